// The border of the code that is compiled once for each CPU path. Everything outside it sees a game only
// through these interfaces. A method that throws leaves the game as it was.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/control.h"
#include "base/limits.h"
#include "game/episode.h"
#include "game/network.h"
#include "game/search.h"

namespace pyboard {

class JsonOut;

// Analysis of orthodox chess has it, to show a threat. It is never among the legal moves.
inline constexpr std::string_view kNullMove = "0000";

enum class Status : std::uint8_t { kNone, kCheck, kCheckmate, kStalemate, kRaceWon };

struct Verdict {
  Status status = Status::kNone;
  Seat winner = kNoSeat;
  std::string_view rule;  // what ended the game; empty while it goes on
};

struct PerftOptions {
  int depth = 1;
  int threads = 1;
  std::int64_t table_megabytes = 0;
  bool rolls = false;
  Count divide_limit = 0;  // also count each first turn, where there are at most this many
};

struct PerftResult {
  Count leaves = 0;
  std::vector<std::pair<std::string, Count>> by_turn;
};

// The legal turns of a snapshot, one at a time.
class TurnStream {
 public:
  virtual ~TurnStream() = default;
  virtual std::optional<std::string> next(Control& control) = 0;
};

class PYBOARD_EXPORT Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> clone() const = 0;
  // A game that starts from this position. Requires the start of a turn.
  virtual std::unique_ptr<Game> without_history() const = 0;
  // A game in which the next seat is to move, as if the mover had passed. Throws in check, and after the end.
  virtual std::unique_ptr<Game> after_pass() const = 0;
  virtual std::string_view name() const = 0;
  // Whether a turn is any number of moves, and then the word "submit".
  virtual bool has_long_turns() const { return false; }
  virtual bool has_dice() const { return false; }
  virtual bool has_null_move() const { return false; }

  virtual int seats() const { return 2; }
  // In order of play, as a record's headers have them.
  virtual std::vector<std::string> seat_names() const { return {"White", "Black"}; }
  // "white", "black", or a Gype seat's letter.
  virtual std::string seat_key(Seat seat) const;
  virtual Seat seat_to_move() const = 0;
  virtual int turns_played() const = 0;
  // The number that a record gives to the round in which the game starts.
  virtual int first_round() const { return 1; }
  virtual int timeline_count() const { return 1; }
  virtual int active_timelines() const { return 1; }
  virtual bool mid_turn() const { return false; }
  virtual std::uint64_t key() const = 0;
  // Equal for the games in which what a search learns about a position stays true.
  virtual std::uint64_t rules_key() const;

  // One word of the protocol's `moves`.
  virtual void push(std::string_view word) = 0;
  // A whole turn, or the rest of one. Spaces or commas separate its moves.
  virtual void push_turn(std::string_view turn) { push(turn); }
  // A copy that has played the turn.
  std::unique_ptr<Game> after(std::string_view turn) const;
  // Returns false for a turn in any other spelling. An illegal one throws.
  bool push_if_protocol_turn(std::string_view turn);
  // A move, or the moves of a turn, as a record has them. It submits nothing. Unless it `may_roll`, the text
  // must give the faces of its dice.
  virtual void push_san(std::string_view text, bool may_roll) = 0;
  // Takes back one word.
  virtual void pop() = 0;
  // Takes back the last turn, finished or not.
  virtual void pop_turn() { pop(); }
  // Why `push` would refuse the word, or nothing if it would not.
  virtual std::string why_not(std::string_view word) const;
  // Chooses the dice that a move rolls when it names no faces.
  virtual void set_seed(std::uint64_t /*seed*/) {}
  virtual std::uint64_t seed() const { return 0; }
  // The words played since the start.
  virtual std::vector<std::string> history() const = 0;
  // Both are in the protocol's spelling, with their rolls. The last turn may be unfinished.
  virtual std::vector<std::string> finished_turns() const;
  virtual std::string last_turn() const = 0;

  // A move, or the moves of a turn, as a record has them, but with no rolls and no mark for check. The `full`
  // form names every 5D board and first square.
  virtual std::string san(std::string_view moves, bool full) const = 0;
  // What a record writes after the turn that led here, such as "+" or "#".
  virtual std::string_view check_mark(Control& control) const;
  // What the mover chose.
  virtual std::string_view without_rolls(std::string_view turn) const { return turn; }
  // A turn in either spelling, as the protocol has it.
  std::string protocol_turn(std::string_view turn) const;
  // The same choice with other faces: all the ways to roll them, or a sample that favours no face.
  virtual std::vector<std::string> fair_rolls(std::string_view turn) const { return {std::string(turn)}; }
  // Whether the mover chose the same, in any order of moves or by any path, whatever the dice then showed.
  virtual bool is_same_choice(std::string_view turn, std::string_view other) const;

  // The start, as the arguments of the protocol's `position`.
  virtual std::string start() const = 0;
  virtual std::string fen() const = 0;
  // A file numbers an even game's timelines in another way than the protocol does.
  virtual std::string file_fen() const { return fen(); }
  virtual std::string diagram() const = 0;
  // Adds what a frontend draws of this game to a JSON object. It never takes long.
  virtual void add_view(JsonOut& view) const = 0;
  // Where a move goes, as the view names places.
  virtual JsonOut path_of(std::string_view move) const = 0;
  // The same for a move of `after_pass`, among the places of this game.
  virtual JsonOut path_of_threat(std::string_view move) const;
  std::string position() const;

  virtual Verdict verdict(Control& control) const = 0;
  virtual std::unique_ptr<TurnStream> turns() const = 0;
  // The number of legal turns or `limit`, whichever is less.
  virtual Count count_turns(Count limit, Control& control) const;
  virtual PerftResult perft(const PerftOptions& options, Control& control) const = 0;
  // For Engine, which checks the options.
  virtual SearchReport search(const SearchOptions& options, const SearchResources& resources,
                              Control& control, const SearchListener& listener) const = 0;

  // With no search, by `network` or, with none, by the built-in one.
  virtual int evaluate(const Network* network) const;
  virtual void add_network_inputs(NetworkInputs& inputs) const;
  virtual std::unique_ptr<Episode> episode(const EpisodeOptions& options) const;

 protected:
  [[noreturn]] void throw_no_network() const;
  [[noreturn]] static void throw_nothing_to_undo();
  [[noreturn]] void throw_pass_in_check() const;
  // Perft's `rolls` is for Gype alone.
  static void reject_rolls(const PerftOptions& options);
};

PYBOARD_EXPORT std::uint64_t fresh_seed();
// The same game with dice that no one can know.
PYBOARD_EXPORT std::unique_ptr<Game> with_fresh_dice(std::unique_ptr<Game> game);

}  // namespace pyboard
