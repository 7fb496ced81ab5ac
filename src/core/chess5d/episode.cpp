// 5D chess for learning agents. docs/learning.md gives the layout of actions and observations.
#include "base/per_thread.h"
#include "chess/board_text.h"
#include "chess5d/checked_game.h"
#include "chess5d/rules/piece_moves.h"
#include "chess5d/rules/referee.h"
#include "chess5d/turns/random_order.h"
#include "chess5d/turns/viability.h"
#include "chess5d/window.h"
#include "game/episode_base.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Working memory is large, and a batch has far more games than threads.
TurnFinder& thread_finder() { return for_this_thread<TurnFinder>(); }

struct Workspace {
  Viability viability;
  std::vector<Move> moves;
};

Multiverse& scratch_copy(const Multiverse& multiverse) {
  return *(for_this_thread<std::optional<Multiverse>>() = multiverse);
}

// No one can stop a step or a playout, so a game that grows too hard or too wide for one is truncated.
constexpr int kWorkForOneAnswer = 2'000'000;
constexpr int kWidestPlayout = 128;
// Most moves in a multiverse are jumps, so choosing among all of them on every turn soon gives dozens of
// timelines, which no real game has. A playout considers them on one turn in this many, and when it must.
constexpr int kTurnsToAJump = 16;

class Episode5d final : public EpisodeBase<Episode5d, Game5d> {
 public:
  Episode5d(const Game5d& game, const EpisodeOptions& options)
      : EpisodeBase(game, options), window_(game, options) {
    update();
    is_at_start_ = true;
  }

  void restart(std::uint64_t /*seed*/) override {
    if (is_at_start_) return;
    rewind();
    update();
    is_at_start_ = true;
  }

  int action_count() const override { return submit_action() + kPieceKinds; }
  std::array<int, 3> observation_shape() const override {
    return {window_.board_planes() + (window_.follows_present() ? kFacts : 1), window_.ranks(),
            window_.files()};
  }

  void observe(std::span<std::int8_t> planes) const override {
    std::ranges::fill(planes, 0);
    const Multiverse& multiverse = game_.multiverse();
    window_.draw(multiverse, planes);
    for (const auto& [place, mark] : {std::pair(from_, kChosenPiece), std::pair(to_, kChosenTarget)}) {
      if (!place) continue;
      std::int8_t& code =
          planes[window_.offset(place->line, ply_of(place->turn, multiverse.mover()), place->square)];
      code = static_cast<std::int8_t>(code + mark);
    }
    const std::array<int, kFacts> facts = {multiverse.mover(), multiverse.rules().even ? 1 : 0,
                                           length(choices_), ending() == Ending::kTruncated ? 1 : 0};
    const int area = window_.files() * window_.ranks();
    auto next = planes.begin() + window_.board_planes() * area;
    for (const int fact : facts)
      next = std::fill_n(next, window_.follows_present() ? area : 1, static_cast<std::int8_t>(fact));
  }

  void step(int action) override {
    assert(std::ranges::binary_search(legal_, action));
    if (action == submit_action()) {
      game_.submit();
    } else if (!from_) {
      from_ = window_.place_of(action);
      choices_.push_back(action);
    } else {
      const Move move = to_ ? Move{*from_, *to_, static_cast<Piece>(action - submit_action())}
                            : Move{*from_, window_.place_of(action)};
      if (!to_ && needs_choice(move)) {
        to_ = move.to;
        choices_.push_back(action);
      } else {
        game_.push(move);
        forget_choices();
      }
    }
    update();
  }

  std::vector<int> actions_of(std::string_view turn) const override {
    const Turn moves = game_.parse_turn(turn);
    Multiverse& multiverse = scratch_copy(game_.multiverse());
    Window window = window_;
    std::vector<int> actions;
    for (const Move& move : moves) {
      actions.insert(actions.end(), {window.action_of(move.from), window.action_of(move.to)});
      if (move.promotion != Piece::kNone && multiverse.rules().promotions.size() > 1) {
        actions.push_back(submit_action() + static_cast<int>(move.promotion));
      }
      multiverse.play_unchecked(move);
      window.follow(multiverse);
    }
    actions.push_back(submit_action());
    return actions;
  }

  std::string describe(int action) const override {
    if (action < submit_action()) return to_text(window_.place_of(action));
    return action == submit_action()
               ? "submit"
               : std::string{'=', letter_of(static_cast<Piece>(action - submit_action()))};
  }

  float progress(Seat /*seat*/) const override {
    throw Error(Fault::kArgument, "only Gype has a measure of progress");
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
  friend EpisodeBase;

  static constexpr int kChosenPiece = 40, kChosenTarget = 80, kFacts = 4;

  int submit_action() const { return window_.places(); }
  void drop_move() { from_ = to_ = std::nullopt; }

  void check_layout(const Game5d& game) const {
    if (window_.follows_present() && game.size() != game_.size())
      throw Error(Fault::kArgument, "the position's boards have another size");
  }

  bool needs_choice(const Move& move) const {
    if (game_.multiverse().rules().promotions.size() == 1) return false;
    return std::ranges::any_of(piece_moves(game_.multiverse()), [&](const Move& each) {
      return each.from == move.from && each.to == move.to && each.promotion != Piece::kNone;
    });
  }

  void update() {
    is_at_start_ = false;
    window_.follow(game_.multiverse());
    legal_.clear();
    Workspace& workspace = for_this_thread<Workspace>();
    Watch watch = Watch::with_allowance(kWorkForOneAnswer);
    const bool is_cut = turns_left() <= 0 || window_.is_outgrown_by(game_.multiverse());
    const bool may_submit = !from_ && game_.mid_turn() && can_submit(game_.multiverse());
    bool has_turn = may_submit || from_;
    list_candidates(workspace.moves);
    try {
      workspace.viability.examine(game_.borrowed_multiverse(), watch, [&] {
        has_turn = has_turn || workspace.viability.has_turn(game_.mid_turn());
        if (has_turn && !is_cut) add_legal_actions(workspace);
      });
    } catch (const Error&) {
      end(Ending::kTruncated);
      return;
    }
    if (may_submit) legal_.push_back(submit_action());
    std::ranges::sort(legal_);
    if (!has_turn) {
      end(Ending::kFinished, game_.is_check() ? Seat(!game_.multiverse().mover()) : kNoSeat);
    } else if (is_cut || legal_.empty()) {
      end(Ending::kTruncated);
    }
  }

  // The moves that fit the choices so far and the window, with steps first because they are quicker to try.
  void list_candidates(std::vector<Move>& moves) const {
    const Multiverse& multiverse = game_.multiverse();
    moves.clear();
    const auto keep = [&](const Move& move) {
      if (from_.value_or(move.from) == move.from && to_.value_or(move.to) == move.to &&
          window_.holds(move.to))
        moves.push_back(move);
    };
    for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
      if (!multiverse.is_playable(line) || (from_ && from_->line != line)) continue;
      const Timeline& timeline = multiverse.timeline(line);
      if (!window_.holds(place_at(line, timeline.last_ply(), Square(0)))) continue;
      for_each_piece_step(multiverse, line, keep);
      for_each_jump(multiverse, line, from_ ? bit(from_->square) : timeline.head().board[multiverse.mover()],
                    keep);
    }
  }

  void add_legal_actions(Workspace& workspace) {
    for (const Move& move : workspace.moves) {
      const int action = to_ ? submit_action() + static_cast<int>(move.promotion)
                             : window_.action_of(from_ ? move.to : move.from);
      if (std::ranges::find(legal_, action) == legal_.end() && workspace.viability.allows(move))
        legal_.push_back(action);
    }
  }

  Window window_;
  std::optional<Place> from_, to_;  // chosen so far
  bool is_at_start_ = false;
};

}  // namespace

std::unique_ptr<Episode> Game5d::episode(const EpisodeOptions& options) const {
  return std::make_unique<Episode5d>(*this, options);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
