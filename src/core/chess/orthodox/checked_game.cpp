#include "chess/orthodox/checked_game.h"

#include "base/json_out.h"
#include "base/text.h"
#include "chess/board_text.h"
#include "chess/orthodox/node.h"
#include "chess/orthodox/notation.h"
#include "chess/orthodox/walker.h"
#include "search/alpha_beta/whole_search.h"
#include "search/perft.h"
#include "search/skill.h"

namespace pyboard::PYBOARD_PATH::chess {

namespace {

class Stream final : public TurnStream {
 public:
  explicit Stream(std::vector<Step> steps) : steps_(std::move(steps)) {}
  std::optional<std::string> next(Control& /*control*/) override {
    return next_ < steps_.size() ? std::optional(uci_of(steps_[next_++])) : std::nullopt;
  }

 private:
  std::vector<Step> steps_;
  std::size_t next_ = 0;
};

class OrthodoxGame final : public Chess {
 public:
  explicit OrthodoxGame(const Orthodox& start) : positions_{start} {}

  std::unique_ptr<Game> clone() const override { return std::make_unique<OrthodoxGame>(*this); }
  std::unique_ptr<Game> without_history() const override { return std::make_unique<OrthodoxGame>(now()); }
  std::unique_ptr<Game> after_pass() const override {
    if (now().in_check()) throw_pass_in_check();
    return std::make_unique<OrthodoxGame>(now().after_null_move());
  }
  std::string_view name() const override { return "chess"; }
  bool has_null_move() const override { return true; }
  int first_round() const override { return whole_number(split(fen_of(positions_[0])).back()).value_or(1); }
  Seat seat_to_move() const override { return Seat(now().mover); }
  int turns_played() const override { return length(steps_); }
  std::uint64_t key() const override { return now().key(); }

  void push(std::string_view word) override {
    if (word == kNullMove && now().in_check())
      throw Error(Fault::kIllegalMove, "a null move is illegal in check");
    const std::optional<Step> step = word == kNullMove ? std::nullopt : std::optional(parse_uci(now(), word));
    steps_.push_back(step);
    positions_.push_back(step ? now().after(*step) : now().after_null_move());
  }

  void push_san(std::string_view text, bool /*may_roll*/) override { push(parse_san(text)); }

  void pop() override {
    if (steps_.empty()) throw_nothing_to_undo();
    steps_.pop_back();
    positions_.pop_back();
  }

  std::vector<std::string> history() const override {
    std::vector<std::string> words(steps_.size());
    std::ranges::transform(steps_, words.begin(), word_of);
    return words;
  }
  std::string last_turn() const override { return steps_.empty() ? "" : word_of(steps_.back()); }

  std::string start() const override { return "fen " + fen_of(positions_[0]); }
  std::string fen() const override { return fen_of(now()); }
  std::string diagram() const override {
    return board_diagram(now().board, kOrthodoxGeometry).append(name_of(now().mover)).append(" to move");
  }
  std::string squares() const override { return square_letters(now().board); }
  std::string parse_san(std::string_view text) const override {
    const std::string_view bare = text.substr(0, text.find_last_not_of("!?") + 1);
    if (bare == "--" || bare == "Z0" || bare == kNullMove) return std::string(kNullMove);
    return uci_of(chess::parse_san(now(), text));
  }
  void add_view(JsonOut& view) const override { view.add("board", squares()); }
  JsonOut path_of(std::string_view move) const override {
    const auto is_square = [&](std::size_t at) {
      return move[at] >= 'a' && move[at] <= 'h' && move[at + 1] >= '1' && move[at + 1] <= '8';
    };
    if (move.size() < 4 || !is_square(0) || !is_square(2))
      throw Error(Fault::kInvalidMove, quoted(move) + " is not a move");
    return JsonOut::list({move.substr(0, 2), move.substr(2, 2)});
  }
  std::string san(std::string_view move, bool /*full*/) const override {
    return move == kNullMove ? "--" : san_of(now(), parse_uci(now(), move));
  }

  Verdict verdict(Control& /*control*/) const override {
    const bool check = now().in_check();
    if (now().count_moves() == 0) {
      return check ? Verdict{Status::kCheckmate, Seat(!now().mover), "checkmate"}
                   : Verdict{Status::kStalemate, kNoSeat, "stalemate"};
    }
    const Status status = check ? Status::kCheck : Status::kNone;
    if (now().lacks_mating_material()) return {status, kNoSeat, "insufficient material"};
    if (now().quiet_plies >= 100) return {status, kNoSeat, "fifty moves"};
    if (std::ranges::count(repeatable_keys(), key()) >= 3) return {status, kNoSeat, "repetition"};
    return {status, kNoSeat, {}};
  }

  std::unique_ptr<TurnStream> turns() const override { return std::make_unique<Stream>(now().steps()); }

  PerftResult perft(const PerftOptions& options, Control& control) const override {
    reject_rolls(options);
    return search::perft(OrthodoxWalker(now()), options, control);
  }

  SearchReport search(const SearchOptions& options, const SearchResources& resources, Control& control,
                      const SearchListener& listener) const override {
    std::vector<Step> only;
    only.reserve(options.only.size());
    for (const std::string& move : options.only) only.push_back(parse_uci(now(), move));
    if (const std::vector<Step> steps = now().steps();
        options.player == Player::kRandom && only.empty() && !steps.empty()) {
      only.push_back(steps[Random(combine(options.seed, key())).below(length(steps))]);
    }
    return search::search_with_skill(search::kChessLadder, options, key(), listener,
                                     [&](const SearchOptions& strong, const SearchListener& heard) {
                                       return search::search_by_deepening(
                                           OrthodoxNode(now(), repeatable_keys()), strong, only, resources,
                                           control, heard);
                                     });
  }

 private:
  static std::string word_of(std::optional<Step> step) {
    return step ? uci_of(*step) : std::string(kNullMove);
  }
  const Orthodox& now() const { return positions_.back(); }

  // Since the last capture or pawn move, and ending with the present position's.
  std::vector<std::uint64_t> repeatable_keys() const {
    std::vector<std::uint64_t> keys;
    for (int index = std::max(0, turns_played() - now().quiet_plies); index <= turns_played(); ++index)
      keys.push_back(positions_[index].key());
    return keys;
  }

  std::vector<Orthodox> positions_;
  std::vector<std::optional<Step>> steps_;
};

}  // namespace

std::unique_ptr<Game> open_orthodox(std::span<const std::string_view> start) {
  return std::make_unique<OrthodoxGame>(parse_orthodox_start(start));
}

}  // namespace pyboard::PYBOARD_PATH::chess
