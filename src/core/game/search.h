// What a caller asks of a search, and what it gets back.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"

namespace pyboard {

struct SearchResources;

enum class Player : std::uint8_t { kSearch, kGreedy, kRandom };

inline Player player_named(std::string_view name) {
  if (name == "search") return Player::kSearch;
  if (name == "greedy") return Player::kGreedy;
  if (name == "random") return Player::kRandom;
  throw Error(Fault::kArgument, "the player is search, greedy or random");
}

inline constexpr int kFullSkill = 20;

// Times are in seconds. A search with no limit runs until it is stopped.
struct SearchOptions {
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  std::optional<int> mate;
  std::optional<double> movetime;
  std::optional<double> clock;  // what the mover has left
  double increment = 0;         // added after the turn
  double delay = 0;             // spent before the clock runs
  int turns_to_go = 0;          // until the clock is refilled; 0 for never
  double overhead = 0;          // lost between the engine and the clock
  int multipv = 1;
  int skill = kFullSkill;
  std::uint64_t seed = 0;
  Player player = Player::kSearch;
  std::vector<std::string> only;  // the first turns to choose from; empty for all

  bool every_mate = false;   // with `mate`: a line for each first turn that mates, and for no other
  bool wants_proof = false;  // with `mate`

  bool is_timed() const { return movetime || clock; }
  bool has_limit() const { return is_timed() || depth || nodes || mate; }
};

// Of a win, a draw and a loss, in thousandths.
using Wdl = std::array<int, 3>;

// How a search's scores turned out in self-play: the logarithm of the odds was (score / scale)^power.
struct Outlook {
  double scale;
  double power;  // below 1 where the first centipawns of a lead count most
  int draws;     // their share of level games
};

// Scores are the mover's, in centipawns or, in Gype, hundredths of a turn.
struct SearchLine {
  std::vector<std::string> turns;
  int score = 0;
  int mate = 0;  // in the mover's own turns, negative when the mover is mated; 0 for no proof
  std::optional<Wdl> wdl = {};
  // In Gype, each seat's chance of winning, in thousandths. What they leave is the chance that no one wins.
  std::vector<int> chances = {};
  // The same in millionths, if no seat ever spoils the race.
  std::vector<int> race_chances = {};
  std::optional<Outlook> outlook = {};  // where `wdl` follows from the score alone
};

enum class MateVerdict : std::uint8_t { kUnknown, kProved, kRefuted };

inline std::string_view word_for(MateVerdict verdict) {
  constexpr std::array kWords = {"unknown", "proved", "refuted"};
  return kWords[static_cast<std::size_t>(verdict)];
}

// A ply from 0 and a turn. A proof is a tree of these, written depth first, and its first line is the main
// one.
using ProofStep = std::pair<int, std::string>;

// Best line first. No line means that there is no legal turn.
struct SearchReport {
  int depth = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::vector<SearchLine> lines = {};

  // For a search with `mate`.
  MateVerdict verdict = MateVerdict::kUnknown;
  bool complete = false;              // the lines have every first turn that mates
  bool shortest = false;              // every mate shorter than the first line has been refuted
  std::vector<ProofStep> proof = {};  // empty when it is too large
};

// Called on the caller's thread after each depth.
using SearchListener = std::function<void(const SearchReport&)>;

}  // namespace pyboard
