#include "network/file.h"

#include "base/error.h"
#include "base/random.h"
#include "network/upgrade.h"

namespace pyboard {

namespace {

constexpr std::string_view kNetworkMagic = "pyboard network\n";
constexpr std::uint64_t kNetworkVersion = 2;

[[noreturn]] void refuse_network(const std::string& cause) { throw Error(Fault::kArgument, cause); }

std::uint64_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = 0;
  for (const char byte : bytes) sum = combine(sum, static_cast<unsigned char>(byte));
  return sum;
}

void append_number(std::string& bytes, std::uint64_t number, int size) {
  for (int index = 0; index < size; ++index) bytes += static_cast<char>(number >> 8 * index & 0xff);
}

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view taken() const { return bytes_.substr(0, place_); }
  bool done() const { return place_ == bytes_.size(); }

  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - place_)
      refuse_network("the network is cut short: it ends after " + std::to_string(bytes_.size()) + " bytes");
    const std::string_view part = bytes_.substr(place_, static_cast<std::size_t>(size));
    place_ += part.size();
    return part;
  }

  std::uint64_t number(int size) {
    std::uint64_t number = 0;
    const std::string_view part = take(static_cast<unsigned>(size));
    for (int index = 0; index < size; ++index)
      number |= std::uint64_t{static_cast<unsigned char>(part[index])} << 8 * index;
    return number;
  }

 private:
  std::string_view bytes_;
  std::size_t place_ = 0;
};

Tensor read_tensor(ByteReader& reader) {
  const std::uint64_t rows = reader.number(2);
  const std::uint64_t columns = reader.number(2);
  Tensor tensor{static_cast<int>(rows), static_cast<int>(columns)};
  for (ByteReader values(reader.take(2 * rows * columns)); !values.done();)
    tensor.values.push_back(static_cast<std::int16_t>(values.number(2)));
  return tensor;
}

}  // namespace

std::string write_network(const NetworkFile& file) {
  std::string bytes(kNetworkMagic);
  append_number(bytes, kNetworkVersion, 2);
  append_number(bytes, file.game.size(), 2);
  bytes += file.game;
  append_number(bytes, file.tensors.size(), 2);
  for (const Tensor& tensor : file.tensors) {
    append_number(bytes, static_cast<unsigned>(tensor.rows), 2);
    append_number(bytes, static_cast<unsigned>(tensor.columns), 2);
    for (const std::int16_t value : tensor.values) append_number(bytes, static_cast<std::uint16_t>(value), 2);
  }
  append_number(bytes, checksum_of(bytes), 8);
  return bytes;
}

NetworkFile read_network(std::string_view bytes) {
  if (bytes.empty()) refuse_network("the file is empty");
  if (!bytes.starts_with(kNetworkMagic) && !kNetworkMagic.starts_with(bytes))
    refuse_network("this is not a network of pyboard's");
  ByteReader reader(bytes);
  reader.take(kNetworkMagic.size());
  const std::uint64_t version = reader.number(2);
  if (version < 1 || version > kNetworkVersion) {
    refuse_network("the network's version " + std::to_string(version) +
                   " is unknown to this one: upgrade pyboard");
  }
  if (bytes.size() > kMostNetworkBytes) throw Error(Fault::kLimit, "the network is past the limit of 64 MB");
  NetworkFile file{std::string(reader.take(reader.number(2)))};
  for (std::uint64_t left = reader.number(2); left > 0; --left) file.tensors.push_back(read_tensor(reader));
  const std::uint64_t checksum = checksum_of(reader.taken());
  if (reader.number(8) != checksum) refuse_network("the network is damaged: its checksum is wrong");
  if (!reader.done()) refuse_network("the network is damaged: there are bytes after its end");
  if (version == 1) upgrade_from_version_1(file);
  return file;
}

const Tensor& TensorReader::take(int rows, int columns) {
  if (taken_++ == file_.tensors.size()) refuse("is missing");
  const Tensor& tensor = file_.tensors[taken_ - 1];
  const auto shape = [](int height, int width) {
    return std::to_string(height) + "x" + std::to_string(width);
  };
  if (tensor.rows != rows || tensor.columns != columns)
    refuse("is " + shape(tensor.rows, tensor.columns) + ", and should be " + shape(rows, columns));
  return tensor;
}

const Tensor& TensorReader::take_layer(int rows) {
  const Tensor& tensor = take(rows, taken_ < file_.tensors.size() ? file_.tensors[taken_].columns : 0);
  const auto width = static_cast<std::size_t>(tensor.columns);
  if (width == 0 || width % kWidthStep != 0 || width > kMostWidth)
    refuse("is " + std::to_string(width) + " wide, and should be a multiple of 32 up to 512");
  return tensor;
}

void TensorReader::refuse(const std::string& cause) const {
  refuse_network("the network's tensor " + std::to_string(taken_) + " " + cause);
}

void TensorReader::finish() const {
  if (taken_ < file_.tensors.size()) refuse("should be its last");
}

}  // namespace pyboard
