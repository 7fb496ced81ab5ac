#include "records/imports/link.h"

#include <atomic>
#include <memory>

#include "base/limits.h"

namespace pyboard::records {

namespace {

std::atomic<Inflater> hosts_inflater = nullptr;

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

std::optional<std::string> inflated(std::string_view bytes, const Token& link) {
  const Inflater inflate = hosts_inflater;
  if (inflate == nullptr)
    throw Finding{"this program reads no links: it must call pyboard_set_inflater", link.at};
  // Only the part that is written takes any memory.
  unsigned long size = kMaxTextBytes + 1;
  const std::unique_ptr<unsigned char[]> text(new unsigned char[size]);  // NOLINT(modernize-avoid-c-arrays)
  const int fault = inflate(text.get(), &size, reinterpret_cast<const unsigned char*>(bytes.data()),
                            static_cast<unsigned long>(bytes.size()));
  if (fault != 0 && size <= kMaxTextBytes) return std::nullopt;
  return std::string(text.get(), text.get() + size);
}

}  // namespace

void set_inflater(Inflater inflater) { hosts_inflater = inflater; }

std::string text_of_link(const Token& link) {
  const bool is_ours = link.text.find(kOwnLinkKey) != std::string_view::npos;
  const std::string_view key = is_ours ? kOwnLinkKey : kSiteLinkKey;
  const std::optional<std::string> packed = from_base64(link.text.substr(link.text.find(key) + key.size()));
  std::optional<std::string> text = !packed   ? std::nullopt
                                    : is_ours ? inflated(*packed, link)
                                              : from_lzutf8(*packed);
  if (!text) throw Finding{"the link is damaged or cut short: copy it again", link.at};
  if (text->size() > kMaxTextBytes) throw Finding{"the link's game is past the limit of 16 MiB", link.at};
  return std::move(*text);
}

}  // namespace pyboard::records
