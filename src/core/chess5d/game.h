// What 5D chess offers beyond every game.
#pragma once

#include <array>
#include <span>

#include "chess5d/notation/file_start.h"
#include "chess5d/notation/wire.h"
#include "chess5d/rules/variants.h"
#include "game/game.h"

namespace pyboard {

struct TimelineInfo {
  Line line{0};
  Ply first_ply{0}, last_ply{0};
  bool active = false, playable = false, required = false;
  std::optional<std::pair<Line, Ply>> parent;  // the board that it branched from
  std::string name;                            // as files and messages have it
};

// Every square from the attacker to the royal, all on boards of `colour`.
struct CheckPath {
  int colour = 0;
  std::vector<Place> places;
  std::string text;  // names the attacker, the royal and the way
};

// A square of a board of either colour, as a view has it.
struct Spot {
  Line line{0};
  Ply ply{0};
  int square = 0;
};

class PYBOARD_EXPORT Chess5d : public Game {
 public:
  // Nothing where it is another game.
  static const Chess5d* within(const Game& game) { return dynamic_cast<const Chess5d*>(&game); }

  bool has_long_turns() const final { return true; }
  int active_timelines() const final;
  void push_san(std::string_view text, bool may_roll) final;
  void pop_turn() final;
  std::string why_not(std::string_view word) const final;
  std::vector<std::string> finished_turns() const final;
  std::string san(std::string_view moves, bool full) const final;
  std::string_view check_mark(Control& control) const final;
  // In view.cpp.
  void add_view(JsonOut& view) const final;
  JsonOut path_of(std::string_view move) const final;
  JsonOut path_of_threat(std::string_view move) const final;
  // Why a piece cannot be picked up, or put down on `to`. Empty when it can.
  std::string why_not_between(Spot from, std::optional<Spot> to) const;

  Move5d parse_move(std::string_view text) const { return parse_move5d(text, is_even()); }
  using Game::push;
  virtual void push(const Move5d& move) = 0;
  virtual void submit() = 0;
  // The last move of an unfinished turn.
  virtual std::optional<Move5d> last_move() const = 0;
  // Each move since the start, with its mover's colour.
  virtual std::vector<std::pair<Move5d, int>> moves_played() const = 0;
  // Why the turn cannot be submitted; empty when it can.
  virtual std::string submit_obstacle() const = 0;

  // Every move that `push` accepts. One may still leave the turn with no legal end.
  virtual std::vector<Move5d> moves() const = 0;
  // Why `push` would refuse the move, in a file's numbering; empty when it would not.
  virtual std::string move_obstacle(const Move5d& move) const = 0;
  // The moves after which the turn can still be finished.
  virtual std::vector<Move5d> viable_moves(Control& control) const = 0;
  virtual bool is_softmate(Control& control) const = 0;
  virtual bool is_check() const = 0;
  virtual std::vector<CheckPath> checks() const = 0;

  virtual std::pair<int, int> size() const = 0;
  virtual bool is_even() const = 0;
  virtual std::string promotions() const = 0;
  virtual Ply present_ply() const = 0;
  virtual std::vector<TimelineInfo> timelines() const = 0;
  // 64 letters from a1, with '.' for an empty square.
  virtual std::string squares(Line line, Ply ply) const = 0;
  // White, Black, unmoved, then one for each Piece from the pawn.
  virtual std::array<std::uint64_t, 15> bitboards(Line line, Ply ply) const = 0;

  // 5DPGN.
  virtual Move5d parse_san(std::string_view text) const = 0;
  virtual std::string move_san(const Move5d& move, bool full) const = 0;
};

}  // namespace pyboard
