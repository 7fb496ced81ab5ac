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
  virtual std::string_view name() const = 0;

  virtual int seats() const { return 2; }
  // In order of play, as a record's headers have them.
  virtual std::vector<std::string> seat_names() const { return {"White", "Black"}; }
  virtual Seat seat_to_move() const = 0;
  virtual int turns_played() const = 0;
  virtual bool mid_turn() const { return false; }
  virtual std::uint64_t key() const = 0;
  // Equal for the games in which what a search learns about a position stays true.
  virtual std::uint64_t rules_key() const;

  // One word of the protocol's `moves`.
  virtual void push(std::string_view word) = 0;
  // A whole turn, or the rest of one. Spaces or commas separate its moves.
  virtual void push_turn(std::string_view turn) { push(turn); }
  // Takes back one word.
  virtual void pop() = 0;
  // Chooses the dice that a move rolls when it names no faces.
  virtual void set_seed(std::uint64_t /*seed*/) {}
  // The words played since the start.
  virtual std::vector<std::string> history() const = 0;

  // The start, as the arguments of the protocol's `position`.
  virtual std::string start() const = 0;
  virtual std::string fen() const = 0;
  virtual std::string diagram() const = 0;
  std::string position() const;

  virtual Verdict verdict(Control& control) const = 0;
  virtual std::unique_ptr<TurnStream> turns() const = 0;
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
  // Perft's `rolls` is for Gype alone.
  static void reject_rolls(const PerftOptions& options);
};

// The same game with dice that no one can know.
PYBOARD_EXPORT std::unique_ptr<Game> with_fresh_dice(std::unique_ptr<Game> game);

}  // namespace pyboard
