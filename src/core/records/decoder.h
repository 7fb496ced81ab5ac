// From a file as people save it to UTF-8 with plain line ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/export.h"

namespace pyboard::records {

enum class Encoding : std::uint8_t {
  kUnknown,
  kText,   // UTF-8 that needs no check
  kMixed,  // UTF-8, with Windows-1252 wherever it is not that
  kUtf16Little,
  kUtf16Big,
  kUtf32Little,
  kUtf32Big,
};

class PYBOARD_EXPORT Decoder {
 public:
  explicit Decoder(Encoding encoding = Encoding::kUnknown) : encoding_(encoding) {}

  // Appends to `text`. Unless these are the `last` bytes, it may keep a few for the next call.
  void decode(std::string_view bytes, bool last, std::string& text);

 private:
  void recognise();
  // Both return how many bytes they have used.
  std::size_t decode_narrow(std::string_view bytes, bool last, std::string& text);
  std::size_t decode_wide(std::string_view bytes, bool last, std::string& text);
  void append(char32_t code, std::string& text);

  Encoding encoding_;
  std::string waiting_;
  bool after_return_ = false;
};

}  // namespace pyboard::records
