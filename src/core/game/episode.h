// A game as a learning agent sees it: numbered actions, a mask and planes of bytes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/export.h"
#include "game/seat.h"

namespace pyboard {

class Game;

struct EpisodeOptions {
  int max_turns = 400;        // then the episode is truncated
  int window_timelines = 9;   // 5D: how many timelines, and
  int window_turns = 32;      // how many values of T, the observation holds
  bool chance_nodes = false;  // Gype: the caller rolls the dice
  bool random_faces = false;  // Gype: each restart is a Random start
  bool follow_present =
      false;  // 5D: the window moves with the present, and has the size of the game's boards
};

enum class Ending : std::uint8_t { kNone, kFinished, kTruncated };

class Episode {
 public:
  virtual ~Episode() = default;
  virtual std::unique_ptr<Episode> clone() const = 0;
  // Back to the start, with these dice.
  virtual void restart(std::uint64_t seed) = 0;

  // The dice from here on.
  virtual void reseed(std::uint64_t /*seed*/) {}
  // Goes on from a game, with that game's dice. Throws, and changes nothing, unless it has the same layout.
  virtual void resume(const Game& game, int turns_left) = 0;
  virtual int turns_left() const = 0;
  // The actions since the last whole move.
  virtual const std::vector<int>& choices() const = 0;

  virtual int action_count() const = 0;
  virtual std::array<int, 3> observation_shape() const = 0;
  virtual void observe(std::span<std::int8_t> planes) const = 0;

  // In rising order. At a chance node these are the six faces. Empty once the episode has ended.
  virtual const std::vector<int>& legal_actions() const = 0;
  // Requires a legal action.
  virtual void step(int action) = 0;
  // Plays a turn or the rest of one, in place of any choices so far.
  virtual void play_turn(std::string_view turn) = 0;
  virtual bool at_chance_node() const { return false; }

  // The actions that play `turn` from the start of the current turn.
  virtual std::vector<int> actions_of(std::string_view turn) const = 0;
  virtual std::string describe(int action) const = 0;

  virtual Ending ending() const = 0;
  virtual Seat winner() const = 0;
  virtual const Game& game() const = 0;

  // 1 for the winner, and shares of -1 for the others. Nothing until someone has won.
  PYBOARD_EXPORT float reward(Seat seat) const;

  // Gype: how much of the way its dice have come, from 0 to 1.
  virtual float progress(Seat seat) const = 0;

  // Plays a copy at random to its end or to the turn limit.
  struct Playout {
    Seat winner = kNoSeat;
    int turns = 0;
  };
  virtual Playout playout(std::uint64_t seed) const = 0;
};

}  // namespace pyboard
