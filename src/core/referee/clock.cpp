#include "referee/clock.h"

#include <cmath>

#include "base/text.h"

namespace pyboard::referee {

namespace {

constexpr std::string_view kClockTag = "[%clk ";

// Takes a number from the front of the text. No locale can change how it is read.
std::optional<double> take_seconds(std::string_view& text) {
  constexpr int kMostDigits = 6;
  double value = 0;
  int digits = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1), ++digits)
    value = 10 * value + (text[0] - '0');
  if (digits == 0 || digits > kMostDigits) return std::nullopt;
  if (text.size() < 2 || text[0] != '.' || !is_digit(text[1])) return value;
  double divisor = 1;
  for (text.remove_prefix(1); !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    if (divisor > 1e9) continue;
    value = 10 * value + (text[0] - '0');
    divisor *= 10;
  }
  return value / divisor;
}

std::string clock_text(double seconds) {
  const std::int64_t thousandths = std::llround(1000 * std::max(seconds, 0.0));
  const auto padded = [](std::int64_t value, std::int64_t next_power) {
    return std::to_string(next_power + value).substr(1);
  };
  std::string text = std::to_string(thousandths / 3'600'000) + ":" + padded(thousandths / 60'000 % 60, 100) +
                     ":" + padded(thousandths / 1000 % 60, 100);
  if (thousandths % 1000 == 0) return text;
  text += "." + padded(thousandths % 1000, 1000);
  return text.erase(text.find_last_not_of('0') + 1);
}

}  // namespace

TimeControl parse_time_control(std::string_view text) {
  TimeControl control{std::string(text)};
  std::string_view rest = text;
  bool is_sound = true;
  const auto take = [&](std::string_view sign, double& value) {
    if (!rest.starts_with(sign)) return;
    rest.remove_prefix(sign.size());
    const std::optional<double> seconds = take_seconds(rest);
    is_sound = is_sound && seconds;
    value = seconds.value_or(0);
  };
  take("", control.base);
  take("+", control.increment);
  take("d", control.delay);
  take("t", control.timeline_delay);
  if (!is_sound || !rest.empty()) {
    throw Error(
        Fault::kArgument,
        quoted(text) +
            " is not a clock: write BASE[+INCREMENT][dDELAY][tDELAY] in seconds, such as 300+2 or 300t3");
  }
  return control;
}

std::optional<double> clock_in(std::string_view comment) {
  const std::size_t start = comment.find(kClockTag);
  if (start == std::string_view::npos) return std::nullopt;
  std::string_view rest = comment.substr(start + kClockTag.size());
  double seconds = 0;
  for (const char after : {':', ':', ']'}) {
    const std::optional<double> part = take_seconds(rest);
    if (!part || !rest.starts_with(after)) return std::nullopt;
    rest.remove_prefix(1);
    seconds = 60 * seconds + *part;
  }
  return seconds;
}

void set_clock(std::string& comment, double seconds) {
  std::string tag = std::string(kClockTag) + clock_text(seconds) + "]";
  if (clock_in(comment)) {
    const std::size_t start = comment.find(kClockTag);
    comment.replace(start, comment.find(']', start) + 1 - start, tag);
    return;
  }
  append_words(tag, comment);
  comment = std::move(tag);
}

}  // namespace pyboard::referee
