// The files of networks, and of the games that they learn from.
#include "base/random.h"
#include "engine/open.h"
#include "learning/samples.h"
#include "network/file.h"
#include "network/upgrade.h"
#include "targets.h"

namespace pyboard::fuzz {

namespace {

// No input would get past the checksum otherwise.
std::string with_checksum(std::string_view text) {
  std::uint64_t sum = 0;
  for (const char byte : text) sum = combine(sum, static_cast<unsigned char>(byte));
  std::string file(text);
  for (int byte = 0; byte < 8; ++byte) file += static_cast<char>(sum >> 8 * byte);
  return file;
}

void reshape(Tensor& tensor, int rows, int columns) {
  tensor = {rows, columns,
            std::vector<std::int16_t>(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns))};
}

// The smallest sound networks, since to open one takes as long as it is large.
NetworkFile blank_network(bool is_gype, bool is_old) {
  using Shapes = std::vector<std::pair<int, int>>;
  Shapes of_5d = {{3072, 32}, {129, 32}, {33, 32}, {209, 32}, {1, 32}, {1, 1}, {3200, 32}, {49, 32}};
  Shapes of_gype = {{22540, 32}, {65, 32}, {1, 32}, {97, 32}, {1, 32}, {129, 32}, {1, 32}, {1, 32}};
  if (is_old) {
    of_5d = {{3072, 32}, {97, 32}, {33, 32}, {209, 32}, {1, 32}, {1, 1}};
    of_gype = {{14805, 32}, {65, 32}, {1, 32}, {65, 32}, {1, 32}, {65, 32}, {1, 32}};
  }
  NetworkFile file{is_gype ? "gype" : "chess5d"};
  for (const auto& [rows, columns] : is_gype ? of_gype : of_5d)
    reshape(file.tensors.emplace_back(), rows, columns);
  return file;
}

// Each six bytes name a tensor, a place, a length and a value. A length of 0 gives the tensor a new shape.
void change(NetworkFile& file, std::string_view text) {
  const auto byte = [&](std::size_t index) -> unsigned { return static_cast<unsigned char>(text[index]); };
  for (; text.size() >= 6; text.remove_prefix(6)) {
    Tensor& tensor = file.tensors[byte(0) % file.tensors.size()];
    if (byte(3) == 0) reshape(tensor, static_cast<int>(byte(1) + byte(2)), static_cast<int>(byte(4)));
    const std::size_t size = tensor.values.size();
    const std::size_t first = (byte(1) << 8 | byte(2)) * size >> 16;
    std::fill_n(tensor.values.data() + first,
                std::min<std::size_t>(size - first, std::size_t{byte(3)} * byte(3)),
                static_cast<std::int16_t>(byte(4) << 8 | byte(5)));
  }
}

}  // namespace

// A text that begins as a file does is read as one. Any other has changes to a sound network of either
// version.
void fuzz_network(std::string_view text) {
  if (text.starts_with("pyboard")) {
    open_network(with_checksum(text));
    return;
  }
  static const auto kMultiverse = open_game("chess5d", "variant Misc - Timeline Marauders");
  static const auto kTable = open_game("gype", "startpos");
  // Its network is the larger, and so gets fewer tries.
  const bool is_gype = text.size() % 6 == 1;
  const bool is_old = text.size() / 6 % 2 == 1;
  NetworkFile file = blank_network(is_gype, is_old);
  change(file, text);
  if (is_old) upgrade_from_version_1(file);
  (is_gype ? kTable : kMultiverse)->evaluate(open_network(file).get());
}

void fuzz_games(std::string_view text) { read_samples(text); }

}  // namespace pyboard::fuzz
