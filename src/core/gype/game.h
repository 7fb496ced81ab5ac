// What Table Gype offers beyond every game. Cells and moves are text, as in "d1" and "d1:d3=E".
#pragma once

#include <array>

#include "game/game.h"

namespace pyboard {

struct GypeMove {
  std::string text;                 // without its rolls
  std::vector<std::string> path;    // the first cell, each landing or a Hat's turning cell, the last cell
  std::vector<std::string> rolled;  // by rising rank, then file
};

struct GypeStart {
  int seats = 2;
  bool chaos = false, noblock = false, random_faces = false;
  std::uint64_t seed = 0;
};

// A seat's parts of the table.
struct GypeZones {
  std::vector<std::string> home, goal;
  std::vector<std::string> barred;  // the rows at its sides
  std::vector<std::string> closed;  // to some of its dice, for now, by the Rule of Chaos
};

class PYBOARD_EXPORT Gype : public Game {
 public:
  // Checks a move without playing it.
  virtual GypeMove parse_move(std::string_view text) const = 0;
  // Gives faces to the first dice that show '?', or rolls them all from the seed when `faces` is empty.
  virtual void roll(std::string_view faces) = 0;
  // The last word of the history, or nothing.
  virtual std::string last_word() const = 0;
  virtual std::uint64_t seed() const = 0;

  // Before play: puts a seat's dice in this order, by rising file or rank.
  virtual void arrange(Seat seat, std::string_view order) = 0;
  virtual std::string order(Seat seat) const = 0;
  // By `network` or, with none, by the built-in one.
  virtual std::string best_order(Seat seat, const Network* network) const = 0;

  virtual std::vector<std::string> destinations(std::string_view cell) const = 0;
  // `chain` is a die's cell and its landings so far, as in "d1" or "d1:d3".
  virtual std::vector<std::string> next_hops(std::string_view chain) const = 0;
  // A die's steps, or a Hat's moves by each of its paths.
  virtual std::vector<GypeMove> short_moves(std::string_view cell) const = 0;

  // Each die's cell, and its seat's and face's letters. They come by seat, and then by rising rank and file.
  virtual std::vector<std::pair<std::string, std::string>> dice() const = 0;
  virtual GypeZones zones(Seat seat) const = 0;
  // Each side's then each face's cells, low word first. Bit 12 * rank + file is a cell.
  virtual std::array<std::uint64_t, 22> bitboards() const = 0;
};

}  // namespace pyboard
