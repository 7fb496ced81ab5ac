// The positions that some thread is searching now. Another thread leaves such a turn for last, and by then
// the table usually has its value. The idea is Weill's ABDADA.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace pyboard {

// It may forget one, which costs only time.
class BusyTurns {
 public:
  // Holds a position while it lives. With no `turns`, it does nothing.
  class Mark {
   public:
    Mark(BusyTurns* turns, std::uint64_t key) : cell_(turns != nullptr ? &turns->cell(key) : nullptr) {
      if (cell_ != nullptr) cell_->store(key, std::memory_order_relaxed);
    }
    Mark(const Mark&) = delete;
    Mark& operator=(const Mark&) = delete;
    ~Mark() {
      if (cell_ != nullptr) cell_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint64_t>* cell_;
  };

  bool has(std::uint64_t key) { return cell(key).load(std::memory_order_relaxed) == key; }

 private:
  std::atomic<std::uint64_t>& cell(std::uint64_t key) { return cells_[key % cells_.size()]; }

  std::array<std::atomic<std::uint64_t>, 2048> cells_{};
};

}  // namespace pyboard
