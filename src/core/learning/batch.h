// Many episodes of one game, stepped together. Arrays have a row for each game.
#pragma once

#include <mutex>

#include "base/crew.h"
#include "engine/engine.h"

namespace pyboard {

class Batch {
 public:
  // What a step leaves for each game.
  struct Outcomes {
    float* rewards;
    std::int8_t* endings;
    std::int8_t* seats;
  };

  Batch(const Game& start, const EpisodeOptions& options, std::int64_t size, std::uint64_t seed, int threads);
  // Each copy has dice of its own, so that a search on it cannot know the future. They follow from the seed.
  Batch(const Batch& other);

  int seats() const { return first_->game().seats(); }
  int action_count() const { return first_->action_count(); }
  std::array<int, 3> observation_shape() const { return first_->observation_shape(); }

  void reset();
  // The dice from here on, and those that `reset` goes back to.
  void reseed(std::uint64_t seed);

  // With `final`, a game that the last step ended is seen as it ended, and not as it started again.
  void observe(bool final, std::int8_t* planes);
  void progress(bool final, float* shares);
  void legal_mask(std::uint8_t* mask);
  void seats_to_move(std::int8_t* seats);

  // Both leave out the games whose `where` is 0, if there is one. A game that ends starts again.
  // Checks every action before it plays any.
  void step(const std::int64_t* actions, const std::uint8_t* where, const Outcomes& outcomes);
  // A built-in player finishes each game's turn.
  void play(const SearchOptions& options, const std::uint8_t* where, const Outcomes& outcomes);
  void playout(std::int8_t* winners, std::int32_t* turns);

  std::unique_ptr<Game> game(std::int64_t index);
  // A game that is set gets new dice, so that it cannot know those of its model.
  void set_game(std::int64_t index, const Game& game);
  void copy_games(std::span<const std::int64_t> targets, const Batch& source,
                  std::span<const std::int64_t> sources);

  // All but the start and the options.
  std::string store();
  void restore(std::string_view text);

 private:
  struct Slot {
    std::unique_ptr<Episode> episode, ended;
    std::uint64_t restarts = 0, playouts = 0;
    // Checked and not yet played; the caller's arrays could change in between.
    int action = 0;
    std::string turn = {};

    const Episode& seen(bool final) const { return final && ended ? *ended : *episode; }
  };

  template <class Work>
  void for_each(Work work);
  template <class Move>
  void advance(const Outcomes& outcomes, Move move);
  std::size_t checked(std::int64_t index) const;
  std::uint64_t next_dice(std::size_t index);

  std::shared_ptr<const Episode> first_;
  std::vector<Slot> slots_;
  std::uint64_t seed_;
  mutable std::uint64_t copies_ = 0;
  Crew crew_;
  mutable std::mutex mutex_;  // callers on two threads take turns
};

}  // namespace pyboard
