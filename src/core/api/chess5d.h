// What 5D chess offers beyond every game. Timelines have 5DUCI's numbers; a1 is square 0 and h8 is 63.
#pragma once

#include <array>
#include <span>

#include "api/game.h"

namespace pyboard {

enum class Piece : std::uint8_t {
  kNone,
  kPawn,
  kBrawn,
  kKnight,
  kBishop,
  kRook,
  kUnicorn,
  kDragon,
  kPrincess,
  kQueen,
  kRoyalQueen,
  kKing,
  kCommonKing,
};
inline constexpr std::string_view kPieceLetters = ".PWNBRUDSQYKC";

struct Place {
  std::int16_t line = 0;
  std::int16_t turn = 0;
  std::uint8_t square = 0;
  bool same_board(Place other) const { return line == other.line && turn == other.turn; }
  bool operator==(const Place&) const = default;
};

struct Move5d {
  Place from, to;
  Piece promotion = Piece::kNone;
  bool is_jump() const { return !from.same_board(to); }
  bool operator==(const Move5d&) const = default;
};

PYBOARD_API std::string to_text(Place place);
PYBOARD_API std::string to_text(const Move5d& move);
PYBOARD_API std::string to_text(std::span<const Move5d> turn);
PYBOARD_API Move5d parse_move5d(std::string_view text);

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

struct Variant {
  std::string_view name, other_names, fen;  // 5DPGN's numbering; "; " separates names
  bool confirmed = false;                   // by two independent sources
};

// A start as a game file gives it. Empty fields were not stated.
struct FileStart {
  std::string variant, blocks, size, parity, initial_timelines, promotions;
  bool turn_zero_pass = false;
};

class PYBOARD_API Chess5d : public Game {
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

PYBOARD_API std::unique_ptr<Chess5d> open_chess5d(const FileStart& start);
PYBOARD_API std::span<const Variant> variants();
// Ignores letter case, spaces and punctuation.
PYBOARD_API const Variant& find_variant(std::string_view name);

}  // namespace pyboard
