#include "review/untagged.h"

#include "base/text.h"
#include "records/turns.h"
#include "review/tags.h"

namespace pyboard::review {

namespace {

// "White: 1 inaccuracy, 0 mistakes, 2 blunders, 3.1% lost a turn."
bool erase_untagged_tally(std::string& comment, const std::string& name) {
  const std::string plain = join(split(comment), " ");
  for (std::size_t start = plain.find(name + ": "); start != std::string::npos;
       start = plain.find(name + ": ", start + 1)) {
    Scanner in(std::string_view(plain).substr(start + name.size() + 2));
    const auto counted = [&](std::string_view stem) {
      return in.take_number() && in.take(stem) && (in.skip("yies"), in.take(", "));
    };
    if (counted(" inaccurac") && counted(" mistak") && counted(" blunder") && in.take_number() &&
        in.take(".") && in.take_number() && in.take("% lost a turn."))
      return erase_phrase(comment, plain.substr(start, plain.size() - in.rest().size() - start));
  }
  return false;
}

// "[%eval +0.25]" or "[%eval #-3]". A match's has a depth, and other programs write no plus.
bool take_untagged_eval(Scanner& in) {
  if (!in.take("[%eval ")) return false;
  if (in.take("#")) return (in.take("-"), in.take_number()) && in.take("]");
  return in.take_one_of("+-") && in.take_number() && in.take(".") && in.take_between('0', '9') &&
         in.take_between('0', '9') && in.take("]");
}

// The NAG that "Blunder. Better: " or "Missed mate in 3: " added, or 0 where the turn had it already.
std::optional<int> take_untagged_verdict(Scanner& in) {
  const Grade grade = in.take(" Inaccuracy") ? Grade::kInaccuracy
                      : in.take(" Mistake")  ? Grade::kMistake
                      : in.take(" Blunder") || (in.take(" Missed mate in ") && in.take_number())
                          ? Grade::kBlunder
                          : Grade::kNone;
  const bool was_marked = in.take(", as marked");
  in.take(". Better");
  if (grade == Grade::kNone || !in.take(": ")) return std::nullopt;
  return was_marked ? 0 : nag_of(grade);
}

// The longest turn with which the text begins: as it is written there, and in the protocol's spelling.
std::pair<std::string, std::string> leading_turn(const Game& game, std::string_view text) {
  std::vector<std::string_view> words = split(text);
  words.resize(std::min(words.size(), static_cast<std::size_t>(game.timeline_count())));
  for (; !words.empty(); words.pop_back()) {
    try {
      const std::unique_ptr<Game> after = game.clone();
      records::play_written_turn(*after, join(words, " "));
      return {join(words, " "), after->last_turn()};
    } catch (const Error&) {
      continue;
    }
  }
  return {};
}

void forget_untagged_turn(records::Record& record, int node, bool was_reviewed) {
  const std::string plain = join(split(record[node].comment), " ");
  Scanner in(plain);
  if (!take_untagged_eval(in)) return;
  std::string own = plain.substr(0, plain.size() - in.rest().size());
  const int parent = record[node].parent;
  const std::optional<int> nag = take_untagged_verdict(in);
  const auto [written, better] = leading_turn(record.position_at(parent), nag ? in.rest() : "");
  if (nag && !better.empty()) {
    own = plain.substr(0, plain.size() - in.rest().size()) + written;
    if (*nag != 0) std::erase(record[node].nags, *nag);
    for (const int other : std::vector(record[parent].variations)) {
      records::Node& advice = record[other];
      if (other == node || !record.position_at(parent).is_same_choice(advice.move, better) ||
          join(split(advice.comment), " ") != "The engine's choice.")
        continue;
      advice.comment.clear();
      if (!advice.has_notes() && advice.variations.empty()) record.remove(other);
    }
  }
  if (was_reviewed || !better.empty()) erase_phrase(record[node].comment, own);
}

}  // namespace

void forget_untagged_review(records::Record& record) {
  bool was_reviewed = false;
  for (const std::string& name : record.start().seat_names()) {
    if (erase_untagged_tally(record[0].comment, name)) was_reviewed = true;
  }
  for (const int node : record.line_after(0)) forget_untagged_turn(record, node, was_reviewed);
}

}  // namespace pyboard::review
