#include "review/tags.h"

#include <utility>

#include "base/text.h"
#include "review/tag_text.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

constexpr std::string_view kReviewTag = "review";

std::string chance_words(int thousandths, const std::string& score) {
  return percent_text(thousandths) + (score.empty() ? "" : " (" + score + ")");
}

// It gives the figures that made the mark.
std::string mark_words(const TurnTag& tag, Seat seat) {
  const std::string played = chance_words(tag.after[seat], tag.played_score);
  if (tag.missed_mate > 0)
    return "Missed mate in " + std::to_string(tag.missed_mate) + ": " + tag.better + ". This turn leaves " +
           played + ".";
  std::string name(name_of(tag.grade));
  name[0] = to_upper(name[0]);
  return name + ". Better: " + tag.better + ", with " + chance_words(tag.before[seat], tag.better_score) +
         " against " + played + ".";
}

std::string turn_words(const TurnTag& tag, Seat seat) {
  if (tag.grade == Grade::kNone) return std::string(tag.is_likely_mate ? view::kLikelyMateWords : "");
  if (tag.reply.empty()) return mark_words(tag, seat);
  const std::string why = tag.allowed_mate > 0
                              ? " It allows mate in " + std::to_string(tag.allowed_mate) + ": "
                              : " The best reply is ";
  return mark_words(tag, seat) + why + tag.reply + ".";
}

std::string eval_tag(const TurnTag& tag) { return tag.eval.empty() ? "" : "[%eval " + tag.eval + "] "; }

std::string tally_words(const Tally& tally, const std::string& name) {
  if (tally.turns == 0) return {};
  const auto counted = [](int count, std::string_view one, std::string_view many) {
    return std::to_string(count).append(" ").append(count == 1 ? one : many).append(", ");
  };
  const int mean = (tally.total_loss + tally.turns / 2) / tally.turns;
  const std::string luck = !tally.luck ? ""
                                       : " In all, its choices lost " + percent_text(tally.total_loss) +
                                             ", and the dice " + (*tally.luck < 0 ? "took " : "gave it ") +
                                             percent_text(std::abs(*tally.luck)) + ".";
  return name + ": " + counted(tally.grades[0], "inaccuracy", "inaccuracies") +
         counted(tally.grades[1], "mistake", "mistakes") + counted(tally.grades[2], "blunder", "blunders") +
         std::to_string(mean / 10) + "." + std::to_string(mean % 10) + "% lost a turn." + luck;
}

void prepend_words(std::string& comment, std::string words) {
  append_words(words, comment);
  comment = std::move(words);
}

}  // namespace

bool erase_phrase(std::string& text, std::string_view phrase) {
  const std::vector<std::string_view> words = split(phrase);
  if (words.empty()) return false;
  for (std::size_t start = text.find(words[0]); start != std::string::npos;
       start = text.find(words[0], start + 1)) {
    std::size_t end = start;
    const bool matches = std::ranges::all_of(words, [&](std::string_view word) {
      end = std::min(text.find_first_not_of(kBlanks, end), text.size());
      return text.compare(std::exchange(end, end + word.size()), word.size(), word) == 0;
    });
    if (!matches) continue;
    const auto is_gap = [&](std::size_t place) {
      return place < text.size() && kBlanks.find(text[place]) != std::string_view::npos;
    };
    if (is_gap(end)) {
      ++end;
    } else if (is_gap(start - 1)) {
      --start;
    }
    text.erase(start, end - start);
    return true;
  }
  return false;
}

void Tally::add(Grade grade, int loss) {
  ++turns;
  total_loss += loss;
  if (grade != Grade::kNone) ++grades[static_cast<std::size_t>(grade) - 1];
}

void add_turn_tag(std::string& comment, const TurnTag& tag, Seat seat) {
  TagText text(kReviewTag);
  text.add("before", tag.before);
  text.add("after", tag.after);
  text.add("eval", tag.eval);
  text.add("likely", tag.is_likely_mate ? 1 : 0);
  text.add("nag", nag_of(tag.grade));
  text.add("added", tag.owns_nag ? 1 : 0);
  text.add("missed", tag.missed_mate);
  text.add("better", tag.better);
  text.add("best", tag.better_score);
  text.add("played", tag.played_score);
  text.add("allows", tag.allowed_mate);
  text.add("reply", tag.reply);
  text.add("luck", tag.luck);
  std::string words = eval_tag(tag) + text.whole();
  append_words(words, turn_words(tag, seat));
  prepend_words(comment, std::move(words));
}

std::optional<TurnTag> take_turn_tag(std::string& comment, Seat seat) {
  const std::optional<TagText> text = TagText::find(kReviewTag, comment, "before");
  if (!text) return std::nullopt;
  TurnTag tag{text->numbers("before"),
              text->numbers("after"),
              text->text("eval"),
              text->has("likely"),
              grade_with_nag(text->number("nag")),
              text->has("added"),
              text->number("missed"),
              text->text("better"),
              text->text("best"),
              text->text("played"),
              text->number("allows"),
              text->text("reply"),
              text->numbers("luck")};
  if (tag.before.size() != tag.after.size() || seat >= length(tag.before)) return std::nullopt;
  // An [%eval] is ours only where it stands just before our tag.
  if (!erase_phrase(comment, eval_tag(tag) + text->whole())) erase_phrase(comment, text->whole());
  erase_phrase(comment, turn_words(tag, seat));
  return tag;
}

void add_line_tag(std::string& comment, int turns) {
  TagText text(kReviewTag);
  text.add("line", turns);
  prepend_words(comment, text.whole());
}

int take_line_tag(std::string& comment) {
  const std::optional<TagText> text = TagText::find(kReviewTag, comment, "line");
  return text && erase_phrase(comment, text->whole()) ? text->number("line") : 0;
}

void add_tallies(std::string& comment, const std::vector<Tally>& tallies,
                 const std::vector<std::string>& names) {
  TagText text(kReviewTag);
  for (std::size_t seat = 0; seat < tallies.size(); ++seat) {
    const auto& [turns, grades, total_loss, luck] = tallies[seat];
    std::vector counts{turns, grades[0], grades[1], grades[2], total_loss};
    if (luck) counts.push_back(*luck);
    text.add(names[seat], counts);
    append_words(comment, tally_words(tallies[seat], names[seat]));
  }
  prepend_words(comment, text.whole());
}

void take_tallies(std::string& comment, const std::vector<std::string>& names) {
  const std::optional<TagText> text = TagText::find(kReviewTag, comment, names[0]);
  if (!text) return;
  erase_phrase(comment, text->whole());
  for (const std::string& name : names) {
    const std::vector<int> counts = text->numbers(name);
    if (counts.size() < 5) continue;
    const std::optional<int> luck = counts.size() > 5 ? std::optional(counts[5]) : std::nullopt;
    erase_phrase(comment, tally_words({counts[0], {counts[1], counts[2], counts[3]}, counts[4], luck}, name));
  }
}

}  // namespace pyboard::review
