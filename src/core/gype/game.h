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
  // Throws where it is another game.
  static Gype& within(Game& game);

  bool has_dice() const final { return true; }
  std::string seat_key(Seat seat) const final;
  void push_san(std::string_view text, bool may_roll) final;
  std::string san(std::string_view moves, bool full) const final;
  std::string_view without_rolls(std::string_view turn) const final { return turn.substr(0, turn.find('=')); }
  std::vector<std::string> fair_rolls(std::string_view turn) const final;
  bool is_same_choice(std::string_view turn, std::string_view other) const final;
  // In view.cpp.
  void add_view(JsonOut& view) const final;
  JsonOut path_of(std::string_view move) const final;
  // `chain` is a die's cell and its landings so far, as in "d1" or "d1:d3".
  JsonOut choices(const std::string& chain) const;
  // Why `cell` cannot be next. With no chain, that is why its die cannot be chosen. Empty when it can.
  std::string why_not_next(const std::string& chain, const std::string& cell) const;
  // Why the die on `cell` cannot change places while `seat` orders its dice. Empty when it can.
  std::string why_not_swap(Seat seat, const std::string& cell) const;

  // Checks a move without playing it, and passes over its rolls.
  virtual GypeMove parse_move(std::string_view text) const = 0;
  // Gives faces to the first dice that show '?', or rolls them all from the seed when `faces` is empty.
  virtual void roll(std::string_view faces) = 0;

  // Before play: puts a seat's dice in this order, by rising file or rank.
  virtual void arrange(Seat seat, std::string_view order) = 0;
  virtual std::string order(Seat seat) const = 0;
  // By `network` or, with none, by the built-in one.
  virtual std::string best_order(Seat seat, const Network* network) const = 0;

  virtual std::vector<std::string> destinations(std::string_view cell) const = 0;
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
