#include "records/decoder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/unicode.h"

namespace pyboard::records {

namespace {

constexpr std::size_t kTellingBytes = 200;

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u32string_view kFrom128 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  return byte < 0xa0 ? kFrom128[byte - 0x80] : byte;
}

}  // namespace

void Decoder::recognise() {
  using namespace std::string_view_literals;
  constexpr std::array<std::pair<std::string_view, Encoding>, 5> kMarks = {{
      {"\xff\xfe\0\0"sv, Encoding::kUtf32Little},
      {"\0\0\xfe\xff"sv, Encoding::kUtf32Big},
      {"\xff\xfe", Encoding::kUtf16Little},
      {"\xfe\xff", Encoding::kUtf16Big},
      {"\xef\xbb\xbf", Encoding::kMixed},
  }};
  for (const auto& [mark, encoding] : kMarks) {
    if (!waiting_.starts_with(mark)) continue;
    encoding_ = encoding;
    waiting_.erase(0, mark.size());
    return;
  }
  // Without a mark, UTF-16 shows in the zero byte that each ASCII character has.
  const std::size_t size = std::min(waiting_.size(), kTellingBytes);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t index = 0; index < size; ++index) zeros[index % 2] += waiting_[index] == '\0' ? 1 : 0;
  encoding_ = zeros[1] > size / 4   ? Encoding::kUtf16Little
              : zeros[0] > size / 4 ? Encoding::kUtf16Big
                                    : Encoding::kMixed;
}

void Decoder::append(char32_t code, std::string& text) {
  if (std::exchange(after_return_, code == '\r') && code == '\n') return;
  append_character(text, code == '\r' ? U'\n' : code);
}

std::size_t Decoder::decode_narrow(std::string_view bytes, bool last, std::string& text) {
  constexpr std::size_t kLongestCharacter = 4;
  std::string_view rest = bytes;
  while (!rest.empty() && (last || rest.size() >= kLongestCharacter)) {
    const auto is_plain = [](char byte) { return static_cast<unsigned char>(byte) < 0x80 && byte != '\r'; };
    if (!after_return_ && is_plain(rest[0])) {
      const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
      text += rest.substr(0, plain);
      rest.remove_prefix(plain);
      continue;
    }
    const Character character = first_character(rest);
    const bool valid = character.valid && (encoding_ == Encoding::kText || !is_surrogate(character.code));
    append(valid ? character.code : from_windows_1252(static_cast<unsigned char>(rest[0])), text);
    rest.remove_prefix(valid ? character.size : 1);
  }
  return bytes.size() - rest.size();
}

std::size_t Decoder::decode_wide(std::string_view bytes, bool last, std::string& text) {
  const std::size_t width = encoding_ >= Encoding::kUtf32Little ? 4 : 2;
  const bool big = encoding_ == Encoding::kUtf16Big || encoding_ == Encoding::kUtf32Big;
  const auto unit_at = [&](std::size_t place) {
    char32_t unit = 0;
    for (std::size_t index = 0; index < width; ++index)
      unit = unit << 8 | static_cast<unsigned char>(bytes[place + (big ? index : width - 1 - index)]);
    return unit;
  };
  std::size_t used = 0;
  for (; used + (last ? width : 2 * width) <= bytes.size(); used += width) {
    char32_t code = unit_at(used);
    if (width == 2 && code >> 10 == 0x36 && used + 4 <= bytes.size() && unit_at(used + 2) >> 10 == 0x37) {
      used += width;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(used) & 0x3ff));
    }
    append(is_surrogate(code) || code > 0x10ffff ? kReplacement : code, text);
  }
  if (last && used < bytes.size()) append(kReplacement, text);
  return last ? bytes.size() : used;
}

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  waiting_ += bytes;
  if (encoding_ == Encoding::kUnknown && (last || waiting_.size() >= kTellingBytes)) recognise();
  if (encoding_ == Encoding::kUnknown) return;
  waiting_.erase(0, encoding_ <= Encoding::kMixed ? decode_narrow(waiting_, last, text)
                                                  : decode_wide(waiting_, last, text));
}

}  // namespace pyboard::records
