// 5D chess for learning agents. docs/learning.md gives the layout of actions and observations.
#include "chess/board_text.h"
#include "chess5d/checked_game.h"
#include "chess5d/rules/piece_moves.h"
#include "chess5d/turns/random_order.h"
#include "chess5d/turns/turn_finder.h"
#include "game/episode_base.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Working memory is large, and a batch has far more games than threads.
TurnFinder& thread_finder() {
  thread_local TurnFinder finder;
  return finder;
}

Multiverse& scratch_copy(const Multiverse& multiverse) {
  thread_local std::optional<Multiverse> scratch;
  return *(scratch = multiverse);
}

// No one can stop a step or a playout, so a game that grows too hard or too wide for one is truncated.
constexpr int kWorkForOneAnswer = 2'000'000;
constexpr int kWidestPlayout = 128;
// Most moves in a multiverse are jumps, so choosing among all of them on every turn soon gives dozens of
// timelines, which no real game has. A playout considers them on one turn in this many, and when it must.
constexpr int kTurnsToAJump = 16;

class Episode5d final : public EpisodeBase<Episode5d, Game5d> {
 public:
  Episode5d(const Game5d& game, const EpisodeOptions& options) : EpisodeBase(game, options) {
    if (options.window_timelines < 1 || options.window_timelines > 64 || options.window_turns < 2 ||
        options.window_turns > 256) {
      throw Error(Fault::kLimit, "the window's limits are 1 to 64 timelines and 2 to 256 turns");
    }
    update();
  }

  void restart(std::uint64_t /*seed*/) override {
    rewind();
    from_ = to_ = std::nullopt;
    update();
  }

  int action_count() const override { return submit_action() + kPieceKinds; }
  std::array<int, 3> observation_shape() const override { return {board_planes() + 1, 8, 8}; }

  void observe(std::span<std::int8_t> planes) const override {
    std::ranges::fill(planes, 0);
    const Multiverse& multiverse = game_.multiverse();
    for (Line line = std::max(multiverse.lowest_line(), lowest_line());
         line <= std::min(multiverse.highest_line(), highest_line()); ++line) {
      const Timeline& timeline = multiverse.timeline(line);
      for (Ply ply = timeline.first_ply(); ply <= std::min(timeline.last_ply(), Ply(plies() - 1)); ++ply) {
        write_board(timeline.find(ply)->board, plane(planes, line, ply));
      }
    }
    for (const auto& [place, mark] : {std::pair(from_, kChosenPiece), std::pair(to_, kChosenTarget)}) {
      if (!place) continue;
      std::int8_t& code = plane(planes, place->line, ply_of(place->turn, multiverse.mover()))[place->square];
      code = static_cast<std::int8_t>(code + mark);
    }
    const std::span<std::int8_t> facts = planes.last(64);
    facts[0] = static_cast<std::int8_t>(multiverse.mover());
    facts[1] = multiverse.rules().even ? 1 : 0;
    facts[2] = static_cast<std::int8_t>((from_ ? 1 : 0) + (to_ ? 1 : 0));
    facts[3] = ending() == Ending::kTruncated ? 1 : 0;
  }

  void step(int action) override {
    assert(std::ranges::binary_search(legal_, action));
    if (action == submit_action()) {
      game_.submit();
    } else if (!from_) {
      from_ = place_of(action);
    } else {
      const Move move = to_ ? Move{*from_, *to_, static_cast<Piece>(action - submit_action())}
                            : Move{*from_, place_of(action)};
      if (!to_ && needs_choice(move)) {
        to_ = move.to;
      } else {
        game_.push(move);
        from_ = to_ = std::nullopt;
      }
    }
    update();
  }

  std::vector<int> actions_of(std::string_view turn) const override {
    std::vector<int> actions;
    for (const Move& move : game_.parse_turn(turn)) {
      actions.insert(actions.end(), {action_of(move.from), action_of(move.to)});
      if (move.promotion != Piece::kNone && game_.multiverse().rules().promotions.size() > 1) {
        actions.push_back(submit_action() + static_cast<int>(move.promotion));
      }
    }
    actions.push_back(submit_action());
    return actions;
  }

  std::string describe(int action) const override {
    if (action < submit_action()) return to_text(place_of(action));
    return action == submit_action()
               ? "submit"
               : std::string{'=', letter_of(static_cast<Piece>(action - submit_action()))};
  }

  Playout playout(std::uint64_t seed) const override {
    Multiverse& multiverse = scratch_copy(game_.multiverse());
    TurnFinder& turns = thread_finder();
    Random random(seed);
    RandomOrder order(random.next());
    Playout result;
    try {
      for (; result.turns < turns_left() && multiverse.line_count() <= kWidestPlayout; ++result.turns) {
        Watch watch = Watch::with_allowance(kWorkForOneAnswer / 100);
        const bool with_jumps = random.below(kTurnsToAJump) == 0;
        if (!turns.find(multiverse, result.turns == 0 && game_.mid_turn(), watch, &order, with_jumps)) {
          if (is_in_check(multiverse)) result.winner = Seat(!multiverse.mover());
          break;
        }
        for (const Move& move : turns.moves()) multiverse.play_unchecked(move);
        multiverse.submit_unchecked();
      }
    } catch (const Error&) {
      result.winner = kNoSeat;
    }
    return result;
  }

 private:
  static constexpr int kChosenPiece = 40, kChosenTarget = 80;

  Line lowest_line() const { return Line(-options_.window_timelines / 2); }
  Line highest_line() const { return lowest_line() + options_.window_timelines - 1; }
  int plies() const { return 2 * options_.window_turns; }
  int board_planes() const { return options_.window_timelines * plies(); }
  int submit_action() const { return options_.window_timelines * options_.window_turns * 64; }

  int action_of(Place place) const {
    if (place.line < lowest_line() || place.line > highest_line() || place.turn >= options_.window_turns) {
      throw Error(Fault::kLimit, to_text(place) + " is outside the window of the action space");
    }
    return ((place.line - lowest_line()) * options_.window_turns + place.turn) * 64 + place.square;
  }

  Place place_of(int action) const {
    const int board = action / 64;
    return place_at(lowest_line() + board / options_.window_turns,
                    ply_of(board % options_.window_turns, kWhite), Square(action % 64));
  }

  std::span<std::int8_t> plane(std::span<std::int8_t> planes, Line line, Ply ply) const {
    return planes.subspan(static_cast<std::size_t>((line - lowest_line()) * plies() + ply) * 64, 64);
  }

  // 1 is an empty square, then come White's and Black's twelve pieces, then their unmoved P, W, R and K.
  void write_board(const Board& board, std::span<std::int8_t> codes) const {
    constexpr std::array<int, kPieceKinds> kUnmovedRank = {0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0};
    for (const Square square : Squares{game_.multiverse().rules().geometry.area & ~board.occupied()})
      codes[square] = 1;
    for (const Square square : Squares{board.occupied()}) {
      const auto piece = static_cast<int>(board.piece_at(square));
      const int black = board.colour_at(square);
      codes[square] = static_cast<std::int8_t>(
          has_bit(board[kUnmoved], square) ? 26 + 4 * black + kUnmovedRank[piece] : 1 + 12 * black + piece);
    }
  }

  bool needs_choice(const Move& move) const {
    if (game_.multiverse().rules().promotions.size() == 1) return false;
    return std::ranges::any_of(piece_moves(game_.multiverse()), [&](const Move& each) {
      return each.from == move.from && each.to == move.to && each.promotion != Piece::kNone;
    });
  }

  bool fits_window() const {
    const Multiverse& multiverse = game_.multiverse();
    for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
      if (line < lowest_line() || line > highest_line() || multiverse.timeline(line).last_ply() >= plies())
        return false;
    }
    return true;
  }

  void update() {
    try {
      find_legal_actions(scratch_copy(game_.multiverse()));
    } catch (const Error&) {
      end(Ending::kTruncated);
    }
  }

  void find_legal_actions(Multiverse& multiverse) {
    TurnFinder& turns = thread_finder();
    Watch watch = Watch::with_allowance(kWorkForOneAnswer);
    legal_.clear();
    if (!from_ && !turns.has_turn(multiverse, game_.mid_turn(), watch)) {
      end(Ending::kFinished, game_.is_check() ? Seat(!multiverse.mover()) : kNoSeat);
      return;
    }
    if (turns_left() <= 0 || !fits_window()) {
      end(Ending::kTruncated);
      return;
    }
    for (const Move& move : piece_moves(multiverse)) {
      if (from_.value_or(move.from) != move.from || to_.value_or(move.to) != move.to) continue;
      const int action =
          to_ ? submit_action() + static_cast<int>(move.promotion) : action_of(from_ ? move.to : move.from);
      if (std::ranges::find(legal_, action) != legal_.end()) continue;
      const bool branched = multiverse.play_unchecked(move);
      if (turns.has_turn(multiverse, true, watch)) legal_.push_back(action);
      multiverse.undo(move, branched);
    }
    if (!from_ && game_.mid_turn() && game_.submit_obstacle().empty()) legal_.push_back(submit_action());
    std::ranges::sort(legal_);
  }

  std::optional<Place> from_, to_;  // chosen so far
};

}  // namespace

std::unique_ptr<Episode> Game5d::episode(const EpisodeOptions& options) const {
  return std::make_unique<Episode5d>(*this, options);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
