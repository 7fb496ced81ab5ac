// Many episodes of one game, stepped together. Arrays have a row for each game.
#pragma once

#include <mutex>

#include "base/crew.h"
#include "game/game.h"

namespace pyboard {

class Batch {
 public:
  Batch(const Game& start, const EpisodeOptions& options, std::int64_t size, std::uint64_t seed, int threads);

  int seats() const { return seats_; }
  int action_count() const { return action_count_; }
  std::array<int, 3> observation_shape() const { return shape_; }

  void reset();
  void observe(std::int8_t* planes);
  void legal_mask(std::uint8_t* mask);
  void seats_to_move(std::int8_t* seats);
  // Checks every action before it plays any. A game that ends starts again.
  void step(const std::int64_t* actions, float* rewards, std::int8_t* endings, std::int8_t* seats);
  void playout(std::int8_t* winners, std::int32_t* turns);
  std::unique_ptr<Game> game(std::int64_t index);

 private:
  struct Slot {
    std::unique_ptr<Episode> episode;
    std::uint64_t restarts = 0, playouts = 0;
    int action = 0;  // checked and not yet played; the caller's array could change in between
  };

  template <class Work>
  void for_each(Work work);
  void restart(std::size_t index);

  std::vector<Slot> slots_;
  std::uint64_t seed_;
  Crew crew_;
  int seats_, action_count_ = 0;
  std::array<int, 3> shape_{};
  std::mutex mutex_;  // callers on two threads take turns
};

}  // namespace pyboard
