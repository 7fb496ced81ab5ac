#include "review/tags.h"

#include <utility>

#include "base/text.h"
#include "view/words.h"

namespace pyboard::review {

namespace {

// It ends with the version.
constexpr std::string_view kTagStart = "[%review 1,";

// A tag's values by name.
class TagText {
 public:
  TagText() = default;
  // The first tag of the comment that has a value of this name.
  static std::optional<TagText> find(std::string_view comment, std::string_view wanted) {
    for (std::size_t start = comment.find("[%review"); start != std::string_view::npos;) {
      const std::size_t end = comment.find(']', start);
      if (end == std::string_view::npos) break;
      TagText tag;
      tag.text_ = join(split(comment.substr(start, end - start)), " ");
      if (tag.text_.starts_with(kTagStart) && tag.has(wanted)) return tag;
      start = comment.find("[%review", end);
    }
    return std::nullopt;
  }

  void add(std::string_view name, std::string_view value) {
    if (!value.empty()) text_.append(text_.ends_with(',') ? "" : ",").append(name).append("=").append(value);
  }
  void add(std::string_view name, int value) { add(name, value == 0 ? "" : std::to_string(value)); }
  void add(std::string_view name, const std::vector<int>& values) {
    std::string text;
    for (const int value : values) append_words(text, std::to_string(value), "/");
    add(name, text);
  }

  bool has(std::string_view name) const { return !text(name).empty(); }
  std::string text(std::string_view name) const {
    for (const std::string_view field : fields(text_, ',')) {
      if (field.starts_with(std::string(name) + "=")) return std::string(field.substr(name.size() + 1));
    }
    return {};
  }
  int number(std::string_view name) const { return whole_number(text(name)).value_or(0); }
  std::vector<int> numbers(std::string_view name) const {
    const std::string listed = text(name);
    std::vector<int> values;
    for (const std::string_view value : split(listed, "/")) values.push_back(whole_number(value).value_or(0));
    return values;
  }

  std::string whole() const { return text_ + "]"; }

 private:
  std::string text_{kTagStart};
};

std::string chance_words(int thousandths, const std::string& score) {
  return std::to_string((thousandths + 5) / 10) + "%" + (score.empty() ? "" : " (" + score + ")");
}

// It gives the figures that made the mark.
std::string turn_words(const TurnTag& tag, Seat seat) {
  if (tag.grade == Grade::kNone) return std::string(tag.is_likely_mate ? view::kLikelyMateWords : "");
  const std::string played = chance_words(tag.after[seat], tag.played_score);
  if (tag.missed_mate > 0)
    return "Missed mate in " + std::to_string(tag.missed_mate) + ": " + tag.better + ". This turn leaves " +
           played + ".";
  std::string name(name_of(tag.grade));
  name[0] = to_upper(name[0]);
  return name + ". Better: " + tag.better + ", with " + chance_words(tag.before[seat], tag.better_score) +
         " against " + played + ".";
}

std::string eval_tag(const TurnTag& tag) { return tag.eval.empty() ? "" : "[%eval " + tag.eval + "] "; }

std::string tally_words(const Tally& tally, const std::string& name) {
  if (tally.turns == 0) return {};
  const auto counted = [](int count, std::string_view one, std::string_view many) {
    return std::to_string(count).append(" ").append(count == 1 ? one : many).append(", ");
  };
  const int mean = (tally.total_loss + tally.turns / 2) / tally.turns;
  return name + ": " + counted(tally.grades[0], "inaccuracy", "inaccuracies") +
         counted(tally.grades[1], "mistake", "mistakes") + counted(tally.grades[2], "blunder", "blunders") +
         std::to_string(mean / 10) + "." + std::to_string(mean % 10) + "% lost a turn.";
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
  TagText text;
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
  std::string words = eval_tag(tag) + text.whole();
  append_words(words, turn_words(tag, seat));
  prepend_words(comment, std::move(words));
}

std::optional<TurnTag> take_turn_tag(std::string& comment, Seat seat) {
  const std::optional<TagText> text = TagText::find(comment, "before");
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
              text->text("played")};
  if (tag.before.size() != tag.after.size() || seat >= length(tag.before)) return std::nullopt;
  // An [%eval] is ours only where it stands just before our tag.
  if (!erase_phrase(comment, eval_tag(tag) + text->whole())) erase_phrase(comment, text->whole());
  erase_phrase(comment, turn_words(tag, seat));
  return tag;
}

void add_line_tag(std::string& comment, int turns) {
  TagText text;
  text.add("line", turns);
  prepend_words(comment, text.whole());
}

int take_line_tag(std::string& comment) {
  const std::optional<TagText> text = TagText::find(comment, "line");
  return text && erase_phrase(comment, text->whole()) ? text->number("line") : 0;
}

void add_tallies(std::string& comment, const std::vector<Tally>& tallies,
                 const std::vector<std::string>& names) {
  TagText text;
  for (std::size_t seat = 0; seat < tallies.size(); ++seat) {
    const auto& [turns, grades, total_loss] = tallies[seat];
    text.add(names[seat], std::vector{turns, grades[0], grades[1], grades[2], total_loss});
    append_words(comment, tally_words(tallies[seat], names[seat]));
  }
  prepend_words(comment, text.whole());
}

void take_tallies(std::string& comment, const std::vector<std::string>& names) {
  const std::optional<TagText> text = TagText::find(comment, names[0]);
  if (!text) return;
  erase_phrase(comment, text->whole());
  for (const std::string& name : names) {
    if (const std::vector<int> counts = text->numbers(name); counts.size() == 5)
      erase_phrase(comment, tally_words({counts[0], {counts[1], counts[2], counts[3]}, counts[4]}, name));
  }
}

}  // namespace pyboard::review
