// The weights of the 5D network. docs/network.md has its plan.
#pragma once

#include "chess5d/evaluation/orientation.h"
#include "chess5d/evaluation/overview.h"
#include "game/network.h"
#include "network/layers.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Network5d final : public Network {
 public:
  // A summary is all that the head learns of one board, or of all those in one role. The pools are a summary
  // for each role, and then room for the overview.
  struct alignas(64) Pools : std::array<std::int16_t, kRoles * kMostWidth + kOverviewTallies> {};

  // What the layers last made of one timeline's board.
  struct BoardMemory {
    AlignedVector<std::int16_t> pieces, marks;
    network::Dense::Memory tallies;
  };

  explicit Network5d(TensorReader reader);
  // The built-in one, unless `chosen` is for this game.
  static const Network5d& or_built_in(const Network* chosen);

  const network::Embedding& pieces() const { return pieces_; }
  const network::Embedding& marks() const { return marks_; }
  std::size_t summary_width() const { return summary_.width(); }
  void reset(BoardMemory& memory) const;
  void reset_head(network::Dense::Memory& memory) const { head_.reset(memory); }

  void count(const BoardTallies& tallies, BoardMemory& last) const;
  // Of the board in `last`: its summary before the activation, which waits for its surroundings.
  void sketch(const BoardMemory& last, std::int16_t* sketch) const;
  void summarise(const std::int16_t* sketch, const Surroundings& around, std::int16_t* summary) const;
  PYBOARD_INLINE static void clear(Pools& pools, std::size_t width) {
    for (std::size_t step = 0; step < width; step += kWidthStep)
      network::fill<kRoles * kWidthStep>(&pools[kRoles * step],
                                         [](std::size_t /*first*/) { return Shorts{}; });
  }
  PYBOARD_INLINE void pool(const std::int16_t* summary, Role role, Pools& pools) const {
    std::int16_t* pool = &pools[summary_width() * role];
    network::fill(pool, summary_width(), [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
      return network::sum_up_to(kMostPooled, pool + first, summary + first);
    });
  }
  // For the mover, in centipawns.
  int score(Pools& pools, const OverviewTallies& overview, network::Dense::Memory& last) const;
  // In thousandths, of the games that are level.
  int draws() const { return draws_; }

 private:
  static constexpr int kMostPooled = 4095;

  network::Embedding pieces_;
  network::Dense board_, summary_;
  network::Head head_;
  int draws_;
  network::Embedding marks_;
  network::Dense surroundings_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
