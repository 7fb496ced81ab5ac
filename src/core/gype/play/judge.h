// The network's view of each move of a position, with what one thread remembers to get it cheaply.
#pragma once

#include <memory>

#include "gype/play/search_state.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::gype {

class Judge final : public ThreadMemory {
 public:
  void forget() override {
    verdicts_.fill({});
    dice_.forget();
  }

  // The state must outlive the calls of `shares_after`.
  void start(const SearchState& state);
  // As `state.after(candidate).evaluate()`.
  search::Shares shares_after(const Candidate& candidate);

 private:
  // About one position in five comes again, by another order of moves or at the next depth.
  struct Verdict {
    std::uint64_t key = 0;
    search::Shares shares{};
  };
  struct Groundwork {
    explicit Groundwork(const Position& position) : worths(position), prospects(position, worths) {}
    Worths worths;
    ProspectMemory prospects;
  };

  const SearchState* state_ = nullptr;
  std::uint64_t key_ = 0;
  std::unique_ptr<Groundwork> groundwork_;  // of the state
  GypeNetwork::DieMemory dice_;
  std::array<Verdict, std::size_t{1} << 15> verdicts_{};
};

}  // namespace pyboard::PYBOARD_PATH::gype
