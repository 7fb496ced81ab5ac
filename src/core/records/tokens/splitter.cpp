#include "records/tokens/splitter.h"

#include "base/limits.h"
#include "records/tokens/scanner.h"
#include "records/tokens/shapes.h"

namespace pyboard::records {

namespace {

std::int64_t count_characters(std::string_view text) {
  return static_cast<std::int64_t>(text.size()) - std::ranges::count_if(text, is_continuation);
}

}  // namespace

Splitter::Spot Splitter::moved(Spot spot, std::size_t at) const {
  const std::string_view passed = std::string_view(buffer_).substr(spot.at, at - spot.at);
  const std::size_t line_start = passed.rfind('\n') + 1;
  return {at, spot.line + std::ranges::count(passed, '\n'),
          (line_start == 0 ? spot.column : 1) + count_characters(passed.substr(line_start))};
}

Remark Splitter::locate(const Finding& finding) {
  constexpr std::size_t kShownAround = 60;
  latest_ = moved(finding.at < latest_.at ? first_ : latest_, finding.at);
  std::size_t from = finding.at;
  std::size_t before = 0;
  while (from > 0 && buffer_[from - 1] != '\n' && before < kShownAround)
    before += is_continuation(buffer_[--from]) ? 0 : 1;
  Cursor in(buffer_, from);
  in.skip([](char32_t c) { return c != '\n'; }, before + kShownAround);
  std::string excerpt = "  ";
  for_each_character(in.since(from), [&](char32_t c, std::string_view /*rest*/) {
    append_character(excerpt, is_control(c) || is_blank(c) ? U' ' : c);
  });
  excerpt.append("\n").append(2 + before, ' ').append("^");
  const std::string cause = finding.cause();
  return {cause + (cause.ends_with('.') ? "" : "."), latest_.line, latest_.column, excerpt};
}

// Every kind of line end becomes '\n'.
void Splitter::append(std::string_view text) {
  if (buffer_.empty() && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty()) {
    if (after_return_ && text[0] == '\n') text.remove_prefix(1);
    const std::size_t end = std::min(text.find('\r'), text.size());
    after_return_ = end < text.size();
    buffer_.append(text.substr(0, end)).append(after_return_ ? "\n" : "");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void Splitter::read_more() {
  // The lexer looks back to see whether a line starts.
  constexpr std::size_t kLookBack = 3;
  std::size_t used = place_ - std::min(place_, kLookBack);
  while (used > 0 && is_continuation(buffer_[used])) --used;
  first_ = moved(latest_.at <= used ? latest_ : first_, used);
  first_.at = 0;
  latest_ = first_;
  buffer_.erase(0, used);
  place_ -= used;
  // Doubling keeps the rescans of a long game within twice its length.
  const std::size_t wanted = std::min(2 * buffer_.size(), place_ + kMaxTextBytes);
  do {
    const std::string text = source_();
    complete_ = text.empty();
    append(text);
  } while (!complete_ && buffer_.size() <= wanted);
}

void Splitter::skip_long_game() {
  constexpr std::size_t kLongestGameStart = 80;
  for (;; read_more()) {
    Cursor in(buffer_, place_);
    if (next_game(in) || complete_) {
      place_ = in.place();
      return;
    }
    place_ = std::max(place_, buffer_.size() - std::min(buffer_.size(), kLongestGameStart));
  }
}

bool Splitter::next(GameText& game) {
  if (std::exchange(in_long_game_, false)) skip_long_game();
  for (;; read_more()) {
    bool saw_end = false;
    const std::size_t end = scan_game(Cursor(buffer_, place_, &saw_end), kind_, game);
    const bool unfinished = saw_end && !complete_;
    const std::size_t start = game.start.value_or(place_);
    if ((unfinished ? buffer_.size() : end) - start > kMaxTextBytes) {
      in_long_game_ = unfinished;
      place_ = unfinished ? start + kMaxTextBytes : end;
      throw Finding{"the game is past the limit of 16 MiB", static_cast<std::uint32_t>(start)};
    }
    if (unfinished) continue;
    place_ = end;
    return game.start.has_value();
  }
}

}  // namespace pyboard::records
