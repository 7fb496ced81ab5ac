#include "records/link.h"

#include "base/limits.h"

namespace pyboard::records {

namespace {

constexpr std::string_view kLinkKey = "?import=";

// The site writes "-_." for "+/=". Chats take the last dots for punctuation, so padding is not required.
std::optional<std::string> from_base64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  std::string bytes;
  unsigned waiting = 0;
  int bits = 0;
  for (const char digit : text.substr(0, text.find_first_not_of(kDigits))) {
    waiting = (waiting << 6 | static_cast<unsigned>(kDigits.find(digit))) & 0xffff;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(waiting >> bits);
  }
  const bool is_whole = bits < 6 && (waiting & ((1U << bits) - 1)) == 0;
  return is_whole ? std::optional(bytes) : std::nullopt;
}

// LZUTF8 is UTF-8 in which a leading byte that no continuation follows repeats earlier text: 110lllll
// 0ddddddd or 111lllll 0ddddddd dddddddd, for a length and a distance.
std::optional<std::string> from_lzutf8(std::string_view bytes) {
  std::string text;
  for (std::size_t index = 0; index < bytes.size() && text.size() <= kMaxTextBytes;) {
    const auto next = [&] { return std::size_t{static_cast<unsigned char>(bytes[index++])}; };
    const std::size_t lead = next();
    if (lead < 0xc0 || (index < bytes.size() && is_continuation(bytes[index]))) {
      text += static_cast<char>(lead);
      continue;
    }
    if (index + (lead < 0xe0 ? 1 : 2) > bytes.size()) return std::nullopt;
    std::size_t distance = next();
    if (lead >= 0xe0) distance = distance << 8 | next();
    if (distance == 0 || distance > text.size()) return std::nullopt;
    for (std::size_t left = lead & 31; left > 0; --left) text += text[text.size() - distance];
  }
  return text;
}

}  // namespace

bool is_share_link(std::string_view word) { return word.find(kLinkKey) != std::string_view::npos; }

std::string text_of_link(const Token& link) {
  const std::optional<std::string> packed =
      from_base64(link.text.substr(link.text.find(kLinkKey) + kLinkKey.size()));
  std::optional<std::string> text = packed ? from_lzutf8(*packed) : std::nullopt;
  if (!text) throw Finding{"the link is damaged or cut short: copy it again", link.at};
  if (text->size() > kMaxTextBytes) throw Finding{"the link's game is past the limit of 16 MiB", link.at};
  return std::move(*text);
}

}  // namespace pyboard::records
