#include "questions/edits.h"

#include "base/text.h"
#include "questions/answers.h"
#include "records/json_form.h"
#include "records/turns.h"
#include "review/review.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard::questions {

namespace {

using records::Record;

int index_among_siblings(const Record& record, int node) {
  const std::vector<int>& siblings = record[record[node].parent].variations;
  return static_cast<int>(std::ranges::find(siblings, node) - siblings.begin());
}

std::vector<int> path_to(const Record& record, int node) {
  std::vector<int> path;
  for (; node != 0; node = record[node].parent) path.push_back(index_among_siblings(record, node));
  std::ranges::reverse(path);
  return path;
}

// As a player makes them: the dice follow from the seed, and a turn that ends the game gives it its result.
int play_turns(Record& record, int node, const Fields& request) {
  const std::unique_ptr<Game> trial = record.position_at(node).clone();
  trial->set_seed(request.seed());
  const std::vector<std::string> turns = request.texts("turns");
  for (const std::string& turn : turns) {
    records::find_turn(*trial, turn, {}, false);
    records::play_written_turn(*trial, turn);
  }
  for (const std::string& turn : turns) {
    const std::size_t known = record[node].variations.size();
    const int parent = std::exchange(node, record.add_variation(node, turn, request.seed()));
    if (request.flag("replaces")) record.promote(node);
    if (record[parent].variations.size() == known) continue;
    const Game& game = record.position_at(node);
    if (const std::optional<Verdict> verdict = view::timely_verdict(game); verdict && !verdict->rule.empty())
      record.end_at(node, {view::result_text(game.seats(), verdict->winner)});
  }
  return node;
}

// It comes back at the place among its siblings that it had.
int restore(Record& record, const Fields& request) {
  const Record earlier = record_in_field(request, "earlier");
  const int model = node_along(earlier, request.numbers("earlier_path"));
  const int node = records::graft(record, earlier, model);
  if (node == 0) return node;
  std::vector<int> order = record[record[node].parent].variations;
  std::erase(order, node);
  order.insert(order.begin() + std::min(length(order), index_among_siblings(earlier, model)), node);
  record.arrange(record[node].parent, order);
  return node;
}

int apply_named_edit(Record& record, const Fields& request) {
  const std::string edit = request.text("edit");
  const int node = request.number("node", node_along(record, request.numbers("path")));
  const int parent = record[node].parent;
  if (edit == "play") return play_turns(record, node, request);
  if (edit == "restore") return restore(record, request);
  if (edit == "remove") {
    record.remove(node);
    return parent;
  }
  if (edit == "promote") {
    for (int step = node; step != 0; step = record[step].parent) record.promote(step);
  } else if (edit == "annotate") {
    records::set_notes(record[node], request.json());
  } else if (edit == "review") {
    std::vector<review::Judgement> judgements;
    for (const Fields& each : request.objects("turns")) judgements.push_back(review::judgement_in(each));
    review::mark(record, request.number("first", 0), judgements);
  } else if (edit != "none") {
    throw Error(
        Fault::kArgument,
        quoted(edit) + " is not an edit: ask for play, remove, restore, promote, annotate, review or none");
  }
  return node;
}

template <class Work>
auto with_plain_errors(Work work) {
  try {
    return work();
  } catch (const Finding& finding) {
    throw Error(Fault::kArgument, finding.cause());
  }
}

JsonOut answer_at(const Record& record, int node) {
  // A new review takes out the lines of the last.
  while (record[node].is_removed) node = record[node].parent;
  return JsonOut::object(
      {{"node", node}, {"path", path_to(record, node)}, {"review", review::marks_json(record)}});
}

}  // namespace

int node_along(const Record& record, const std::vector<int>& path) {
  int node = 0;
  for (const int index : path) {
    if (index < 0 || index >= length(record[node].variations))
      throw Error(Fault::kArgument, "that path is not in the game");
    node = record[node].variations[index];
  }
  return node;
}

Record record_in_field(const Fields& request, std::string_view name) {
  return with_plain_errors([&] { return records::record_in(request.object(name).json(), true); });
}

int apply_edit(Record& record, const Fields& request) {
  return with_plain_errors([&] { return apply_named_edit(record, request); });
}

JsonOut answer_edit_of(Record& record, const Fields& request) {
  return answer_at(record, apply_edit(record, request));
}

JsonOut whole_answer(const Record& record, int node) {
  JsonOut answer = answer_at(record, node);
  answer.add("record", records::json_of(record));
  return answer;
}

JsonOut answer_edit(const Fields& request) {
  Record record = record_in_field(request, "record");
  return whole_answer(record, apply_edit(record, request));
}

}  // namespace pyboard::questions
