// The best known move of single boards, whatever stands on the others. Threads share it without locks, so
// they agree on each board's default move. It lasts from depth to depth and from turn to turn, and may
// forget.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "base/intrinsics.h"

namespace pyboard {

class BoardTable {
 public:
  struct Note {
    std::uint16_t move = 0;  // in the game's own code, or 0 for none
    std::uint8_t depth = 0;  // of the search that found it best, or 0 for a guess
  };

  // It hides every note at once, and may not be called while a search is running.
  void clear() { salt_ += 0x9e3779b97f4a7c15; }

  void prefetch(std::uint64_t key) const { prefetch_line(&cell(key)); }

  Note find(std::uint64_t key) const {
    const std::uint64_t word = cell(key).load(std::memory_order_relaxed) ^ tag_of(key);
    if (word > kNoteBits) return {};
    return {static_cast<std::uint16_t>(word), static_cast<std::uint8_t>(word >> 16)};
  }

  void store(std::uint64_t key, Note note) {
    cell(key).store(tag_of(key) | std::uint64_t{note.depth} << 16 | note.move, std::memory_order_relaxed);
  }

 private:
  static constexpr std::uint64_t kNoteBits = 0xffffff;
  using Cells = std::array<std::atomic<std::uint64_t>, std::size_t{1} << 15>;

  std::atomic<std::uint64_t>& cell(std::uint64_t key) const { return (*cells_)[key % cells_->size()]; }
  std::uint64_t tag_of(std::uint64_t key) const { return (key ^ salt_) & ~kNoteBits; }

  std::unique_ptr<Cells> cells_ = std::make_unique<Cells>();
  std::uint64_t salt_ = 0x2545f4914f6cdd1d;
};

}  // namespace pyboard
