// Self-play's games as a trainer takes them.
#pragma once

#include "game/network.h"
#include "learning/game_log.h"

namespace pyboard {

// A sample is a position in which the engine chose its own turn.
struct Samples {
  std::string game;
  NetworkInputs inputs = {};
  // For each sample in 5D. In Gype there are kMostSeats for each, from the mover on, and 0 for an empty seat.
  std::vector<std::int32_t> scores = {};
  std::vector<float> results = {};  // points from 0 to 1; NaN in an unfinished game
  // For each sample.
  std::vector<std::int32_t> games = {};        // its game's place in the log
  std::vector<std::int32_t> turns_left = {};   // in its game, with its own
  std::vector<std::uint8_t> played_best = {};  // no later turn was played for variety
  std::vector<std::int32_t> values = {};       // the scores of `judge`, with no search
};

// Plays every turn, and throws at one that is not legal.
PYBOARD_EXPORT Samples read_samples(std::string_view log, const Network* judge = nullptr);

}  // namespace pyboard
