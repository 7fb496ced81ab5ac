#include "review/review.h"

#include "records/turns.h"
#include "review/tags.h"
#include "review/untagged.h"
#include "search/score.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

using records::Record;

// Of the turns that a review added, those stay that a person has since noted or gone on from.
void forget_line(Record& record, int first, int turns) {
  std::vector<int> line = {first};
  while (length(line) < turns && !record[line.back()].variations.empty())
    line.push_back(record[line.back()].variations[0]);
  const bool is_promoted = record.next(record[first].parent) == first;
  for (; !is_promoted && !line.empty() && !record[line.back()].has_notes() &&
         record[line.back()].variations.empty();
       line.pop_back())
    record.remove(line.back());
}

void forget_turn(Record& record, int node) {
  const std::optional<TurnTag> tag = take_turn_tag(record[node].comment, record.mover_of(node));
  if (tag && tag->owns_nag) std::erase(record[node].nags, nag_of(tag->grade));
}

void forget_reviews(Record& record) {
  std::vector<int> nodes = record[0].variations;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const std::vector<int>& children = record[nodes[index]].variations;
    nodes.insert(nodes.end(), children.begin(), children.end());
    forget_turn(record, nodes[index]);
  }
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (const int turns = take_line_tag(record[*node].comment); turns > 0) forget_line(record, *node, turns);
  }
  forget_untagged_review(record);
}

// A mate is shown to its end.
std::span<const std::string> shown_turns(const SearchLine& line) {
  constexpr std::size_t kMostTurns = 4;
  return std::span(line.turns)
      .first(line.mate > 0 ? line.turns.size() : std::min(line.turns.size(), kMostTurns));
}

// The dice of a suggested move are only an example, and a review must repeat.
void extend_line(Record& record, int first, std::span<const std::string> rest) {
  int node = first;
  for (const std::string& turn : rest) node = record.add_variation(node, turn, 0);
  add_line_tag(record[first].comment, 1 + length(rest));
}

// A turn that is among the variations already is the game's, or starts a line of its own.
void add_line(Record& record, int parent, std::span<const std::string> turns) {
  const std::size_t known = record[parent].variations.size();
  const int first = record.add_variation(parent, turns[0], 0);
  if (record[parent].variations.size() > known) extend_line(record, first, turns.subspan(1));
}

// It comes before the refutation of the last turn, which is from a search that saw less of this position.
void add_better_line(Record& record, int parent, std::span<const std::string> turns) {
  std::string last_comment = record[record[parent].variations.back()].comment;
  const std::size_t known = record[parent].variations.size();
  add_line(record, parent, turns);
  std::vector<int> order = record[parent].variations;
  if (known < 2 || order.size() == known || take_line_tag(last_comment) == 0) return;
  std::swap(order[known - 1], order[known]);
  record.arrange(parent, order);
}

// After the last turn of an open game, a line would join the game. So there it repeats that turn.
void add_refutation(Record& record, int node, std::span<const std::string> turns) {
  if (record[node].ending || record.next(node) != records::kNoNode) return add_line(record, node, turns);
  extend_line(record, record.append(record[node].parent, record[node].move), turns);
}

// Throws unless the whole line is legal.
std::string first_turn_spelled(const Game& game, const SearchLine& line) {
  const std::unique_ptr<Game> trial = game.clone();
  trial->set_seed(0);
  return records::spell_line(*trial, line.turns)[0];
}

// Throws unless the judgement is of this turn.
TurnTag tag_for(const Record& record, int node, const Judgement& judgement) {
  const Game& game = record.position_at(record[node].parent);
  const auto seats = static_cast<std::size_t>(game.seats());
  if (judgement.move != record[node].move || judgement.before.size() != seats ||
      judgement.after.size() != seats || judgement.best.turns.empty() ||
      (!judgement.luck.empty() && judgement.luck.size() != seats))
    throw Error(Fault::kArgument, "the review is not of this game's main line");
  const SearchLine &best = judgement.best, &played = judgement.played;
  TurnTag tag{judgement.before, judgement.after};
  tag.grade = judgement.grade;
  tag.luck = judgement.luck;
  if (judgement.has_scores) {
    tag.eval = view::eval_text(game, played.score, played.mate);
    tag.is_likely_mate = likely_mate_in(played.score) != 0;
  }
  if (tag.grade == Grade::kNone) return tag;
  tag.missed_mate = judgement.missed_mate;
  tag.better = first_turn_spelled(game, best);
  if (judgement.has_scores) {
    tag.better_score = view::score_text(best.score, best.mate, view::score_sign(game));
    tag.played_score = view::score_text(played.score, played.mate, view::score_sign(game));
  }
  if (const std::optional<SearchLine>& reply = judgement.refutation; reply && !reply->turns.empty()) {
    tag.allowed_mate = std::max(reply->mate, 0);
    tag.reply = first_turn_spelled(record.position_at(node), *reply);
  }
  return tag;
}

// As far as the main line is marked. A null move has no tag, and is passed over.
std::vector<std::pair<int, TurnTag>> main_line_tags(const Record& record) {
  std::vector<std::pair<int, TurnTag>> tags;
  for (const int node : record.line_after(0)) {
    if (record[node].move == kNullMove) continue;
    std::string comment = record[node].comment;
    std::optional<TurnTag> tag = take_turn_tag(comment, record.mover_of(node));
    if (!tag || length(tag->before) != record.start().seats()) break;
    tags.emplace_back(node, std::move(*tag));
  }
  return tags;
}

std::vector<Tally> tallies_of(const Record& record, const std::vector<std::pair<int, TurnTag>>& tags) {
  std::vector<Tally> tallies(static_cast<std::size_t>(record.start().seats()));
  for (const auto& [node, tag] : tags) {
    const Seat seat = record.mover_of(node);
    tallies[seat].add(tag.grade, std::clamp(tag.before[seat] - tag.after[seat], 0, 1000));
    for (std::size_t each = 0; each < std::min(tag.luck.size(), tallies.size()); ++each)
      tallies[each].luck = tallies[each].luck.value_or(0) + std::clamp(tag.luck[each], -1000, 1000);
  }
  return tallies;
}

// Among the turn's siblings, or 0 where a person has removed it.
int index_of_better(const Record& record, int node, const TurnTag& tag) {
  const std::vector<int>& siblings = record[record[node].parent].variations;
  const auto found = std::ranges::find_if(
      siblings, [&](int each) { return record.start().without_rolls(record.san(each)) == tag.better; });
  return tag.better.empty() || found == siblings.end() ? 0 : static_cast<int>(found - siblings.begin());
}

}  // namespace

Reviewer::Reviewer(const Record& record, const SearchOptions& limits)
    : start_(record.start().clone()), limits_(review_limits(limits)) {
  for (const int node : record.line_after(0)) moves_.push_back(record[node].move);
}

JsonOut Reviewer::run(Engine& engine, Control& control,
                      const std::function<void(const JsonOut&)>& on_turn) const {
  const std::unique_ptr<Game> game = start_->clone();
  JsonOut turns = JsonOut::list();
  for (const std::string& move : moves_) {
    const JsonOut turn = json_of(*game, judge(*game, move, limits_, engine, control));
    turns.push(turn);
    on_turn(turn);
    game->push_turn(move);
  }
  return turns;
}

void mark(Record& record, int first, const std::vector<Judgement>& judgements) {
  const std::vector<int> line = record.line_after(0);
  if (first < 0 || first + length(judgements) > length(line))
    throw Error(Fault::kArgument, "the review is not of this game's main line");
  std::vector<TurnTag> tags;
  tags.reserve(judgements.size());
  for (const Judgement& judgement : judgements)
    tags.push_back(tag_for(record, line[first + length(tags)], judgement));

  const std::vector<std::string> names = record.start().seat_names();
  take_tallies(record[0].comment, names);
  if (first == 0) forget_reviews(record);
  for (int index = 0; index < length(tags); ++index) {
    const int node = line[first + index];
    if (record[node].move == kNullMove) continue;
    forget_turn(record, node);
    if (TurnTag& tag = tags[index]; tag.grade != Grade::kNone) {
      tag.owns_nag = std::ranges::count(record[node].nags, nag_of(tag.grade)) == 0;
      record[node].add_nag(nag_of(tag.grade));
      add_better_line(record, record[node].parent, shown_turns(judgements[index].best));
      if (const std::optional<SearchLine>& reply = judgements[index].refutation; reply && !tag.reply.empty())
        add_refutation(record, node, shown_turns(*reply));
    }
    add_turn_tag(record[node].comment, tags[index], record.mover_of(node));
  }
  if (const auto marked = main_line_tags(record); !marked.empty())
    add_tallies(record[0].comment, tallies_of(record, marked), names);
}

JsonOut marks_json(const Record& record) {
  const auto shares = [](const std::vector<int>& each) {
    return JsonOut::list_of(each, JsonOut::thousandths);
  };
  JsonOut turns = JsonOut::list();
  for (const auto& [node, tag] : main_line_tags(record)) {
    turns.push(JsonOut::object({{"move", record[node].move},
                                {"before", shares(tag.before)},
                                {"shares", shares(tag.after)},
                                {"nag", nag_of(tag.grade)},
                                {"better", text_or_null(tag.better)},
                                {"reply", text_or_null(tag.reply)},
                                {"allowed_mate", number_or_null(tag.allowed_mate)},
                                {"variation", number_or_null(index_of_better(record, node, tag))}}));
  }
  return turns;
}

JsonOut mark_all(Record& record, const JsonOut& turns) {
  const Json parsed = parse_json(turns.text());
  std::vector<Judgement> judgements;
  for (const Json& each : parsed.list()) judgements.push_back(judgement_in(each));
  mark(record, 0, judgements);
  JsonOut players = JsonOut::object();
  const std::vector<std::string> names = record.start().seat_names();
  const std::vector<Tally> tallies = tallies_of(record, main_line_tags(record));
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    const auto& [count, grades, total_loss, luck] = tallies[seat];
    const std::int64_t mean_loss = (std::int64_t{10} * total_loss + count / 2) / std::max(count, 1);
    JsonOut sums = JsonOut::object({{"turns", count},
                                    {"inaccuracies", grades[0]},
                                    {"mistakes", grades[1]},
                                    {"blunders", grades[2]},
                                    {"mean_loss", JsonOut::millionths(100 * mean_loss)}});
    if (record.start().has_dice())
      sums.add(
          {{"loss", JsonOut::thousandths(total_loss)}, {"luck", JsonOut::thousandths(luck.value_or(0))}});
    players.add(names[seat], sums);
  }
  return JsonOut::object({{"turns", turns}, {"players", players}});
}

}  // namespace pyboard::review
