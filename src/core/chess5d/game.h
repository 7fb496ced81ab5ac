// What 5D chess offers beyond every game. Timelines have 5DUCI's numbers; a1 is square 0 and h8 is 63.
#pragma once

#include <array>
#include <span>

#include "chess5d/notation/file_start.h"
#include "chess5d/notation/wire.h"
#include "chess5d/rules/variants.h"
#include "game/game.h"

namespace pyboard {

// A board's ply is 2T, plus one for Black.
struct TimelineInfo {
  int line = 0, first_ply = 0, last_ply = 0;
  bool active = false, playable = false, required = false;
  std::optional<std::pair<int, int>> parent;  // the line and ply that it branched from
};

// Every square from the attacker to the royal, all on boards of `colour`.
struct CheckPath {
  int colour = 0;
  std::vector<Place> places;
};

class PYBOARD_EXPORT Chess5d : public Game {
 public:
  using Game::push;
  virtual void push(const Move5d& move) = 0;
  virtual void submit() = 0;
  // The last word played: a move, or nothing for a submit. Requires a history.
  virtual std::optional<Move5d> last_move() const = 0;
  // Each move since the start, with its mover's colour.
  virtual std::vector<std::pair<Move5d, int>> moves_played() const = 0;
  // Why the turn cannot be submitted; empty when it can.
  virtual std::string submit_obstacle() const = 0;

  // Every move that `push` accepts. One may still leave the turn with no legal end.
  virtual std::vector<Move5d> moves() const = 0;
  virtual bool is_softmate(Control& control) const = 0;
  virtual bool is_check() const = 0;
  virtual std::vector<CheckPath> checks() const = 0;

  virtual std::pair<int, int> size() const = 0;
  virtual bool is_even() const = 0;
  virtual std::string promotions() const = 0;
  virtual int present_ply() const = 0;
  virtual std::vector<TimelineInfo> timelines() const = 0;
  // 64 letters from a1, with '.' for an empty square.
  virtual std::string squares(int line, int ply) const = 0;
  // White, Black, unmoved, then one for each Piece from the pawn.
  virtual std::array<std::uint64_t, 15> bitboards(int line, int ply) const = 0;

  // 5DPGN.
  virtual Move5d parse_san(std::string_view text) const = 0;
  virtual std::string san(const Move5d& move, bool full) const = 0;
  virtual std::string file_fen() const = 0;
};

}  // namespace pyboard
