// Table Gype for learning agents. docs/learning.md gives the layout of actions and observations.
#include <algorithm>
#include <cassert>

#include "game/episode_base.h"
#include "gype/checked_game.h"
#include "gype/notation.h"
#include "gype/play/players.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// The hundred actions before these are cells.
enum Action : std::uint8_t { kStop = 100, kLongLegFirst, kShortLegFirst, kActionCount };

enum Plane : std::uint8_t {
  kFacePlanes = 4,
  kOrigin = 11,
  kHere,
  kCrossed,
  kBarred,
  kMoverPlanes,
  kChaos = 19,
  kNoblock,
  kPlaneCount
};

constexpr Cell cell_of(int action) { return cell_at(action % 10, action / 10); }

class GypeEpisode final : public EpisodeBase<GypeEpisode, GypeGame> {
 public:
  GypeEpisode(const GypeGame& game, const EpisodeOptions& options) : EpisodeBase(game, options) { update(); }

  void restart(std::uint64_t seed) override {
    rewind();
    if (options_.random_faces)
      begin_at(GypeGame(start_position(game_.now().rules(), seed), seed), options_.max_turns);
    game_.set_seed(seed);
    update();
  }

  void reseed(std::uint64_t seed) override { game_.set_seed(seed); }

  float progress(Seat seat) const override {
    const Side side = game_.now().rules().side(seat);
    const Cells dice = game_.now().dice(side);
    int rows = 0;
    for (const Cell die : dice) rows += gype::progress(side, die);
    return static_cast<float>(rows) / static_cast<float>(9 * dice.count());
  }

  int action_count() const override { return kActionCount; }
  std::array<int, 3> observation_shape() const override { return {kPlaneCount, 10, 10}; }
  bool at_chance_node() const override { return chance_; }

  void observe(std::span<std::int8_t> planes) const override {
    std::ranges::fill(planes, 0);
    const auto mark = [&](int plane, Cell cell) { planes[100 * plane + dense_index(cell)] = 1; };
    const auto fill = [&](int plane) { std::fill_n(&planes[100 * plane], 100, 1); };
    const Position& position = game_.now();
    for (const Side side : {kSouth, kWest, kNorth, kEast}) {
      for (const Cell cell : position.dice(side)) {
        mark(side, cell);
        mark(kFacePlanes + int{position.face(cell)}, cell);
      }
    }
    if (!chosen_.path.empty()) {
      mark(kOrigin, chosen_.move.from);
      mark(kHere, chosen_.move.to);
      for (const Cell cell : chosen_.move.rolled) mark(kCrossed, cell);
      for (const Cell cell : barred_) mark(kBarred, cell);
    }
    fill(kMoverPlanes + int{position.mover()});
    if (position.rules().chaos) fill(kChaos);
    if (position.rules().noblock) fill(kNoblock);
  }

  void step(int action) override {
    assert(std::ranges::binary_search(legal_, action));
    if (!chance_) choices_.push_back(action);
    if (chance_) {
      game_.roll(kFaceLetters.substr(static_cast<std::size_t>(action), 1));
    } else if (chosen_.path.empty()) {
      chosen_ = {{cell_of(action), cell_of(action), {}}, {cell_of(action)}};
      barred_ = {};
    } else if (action == kStop) {
      if (!chosen_.chain) chosen_.move.rolled = Cells::of(chosen_.move.from);
      finish(chosen_);
    } else {
      go_on(action);
    }
    update();
  }

  std::vector<int> actions_of(std::string_view turn) const override {
    const SpelledMove spelled = parse_move(game_.now(), turn.substr(0, turn.find('=')));
    std::vector<int> actions = {dense_index(spelled.move.from)};
    if (spelled.path.size() > 1 && !spelled.chain) {
      actions.push_back(dense_index(spelled.move.to));
      const std::vector<SpelledMove> ways = short_moves(spelled.move.from, spelled.move.to);
      if (ways.size() > 1) actions.push_back(ways[0].move == spelled.move ? kLongLegFirst : kShortLegFirst);
      return actions;
    }
    // A loop that crosses no new die changes nothing, and the mask does not offer it.
    Cells crossed;
    std::ptrdiff_t since_new_die = 0;
    for (std::size_t hop = 1; hop < spelled.path.size(); ++hop) {
      const Cell die = midway(spelled.path[hop - 1], spelled.path[hop]);
      if (!crossed.has(die)) since_new_die = std::ssize(actions);
      crossed |= Cells::of(die);
      const int landing = dense_index(spelled.path[hop]);
      actions.erase(std::find(actions.begin() + since_new_die, actions.end(), landing), actions.end());
      actions.push_back(landing);
    }
    actions.push_back(kStop);
    return actions;
  }

  std::string describe(int action) const override {
    constexpr std::array<std::string_view, 3> kNames = {"stop", "2>1", "1>2"};
    return action < kStop ? name_of(cell_of(action)) : std::string(kNames[action - kStop]);
  }

  Playout playout(std::uint64_t seed) const override {
    Position position = game_.now();
    Random random(seed);
    const auto roll = [&](Cells dice) {
      for (const Cell cell : dice) position.set_face(cell, static_cast<Face>(random.below(kFaceCount)));
    };
    roll(position.showing(kUnknown));
    int turns = 0;
    for (const int limit = turns_left(); turns < limit && position.winner() < 0; ++turns) {
      const Move move = random_move(position, random);
      position.shift(move.from, move.to);
      roll(move.rolled);
    }
    return {position.winner(), turns};
  }

 private:
  friend EpisodeBase;

  static void check_layout(const GypeGame& /*game*/) {}
  void drop_move() { chosen_ = {}; }

  // Where there are two, the first takes the long leg first.
  std::vector<SpelledMove> short_moves(Cell from, Cell to) const {
    std::vector<SpelledMove> moves = Mover(game_.now(), from).short_moves(false);
    std::erase_if(moves, [&](const SpelledMove& each) { return each.move.to != to; });
    return moves;
  }

  bool awaits_hat_path() const { return !chosen_.chain && chosen_.move.to != chosen_.move.from; }

  void go_on(int action) {
    Move& move = chosen_.move;
    const Cell to = action < kStop ? cell_of(action) : move.to;
    const std::vector<SpelledMove> ways =
        chosen_.chain ? std::vector<SpelledMove>() : short_moves(move.from, to);
    if (ways.size() == 1 || action > kStop) {
      finish(ways[action == kShortLegFirst ? 1 : 0]);
      return;
    }
    if (ways.empty()) {
      const Cell die = midway(move.to, to);
      barred_ = (move.rolled.has(die) ? barred_ : Cells()) | Cells::of(to);
      move.rolled |= Cells::of(die);
      chosen_.path.push_back(to);
      chosen_.chain = true;
    }
    move.to = to;
  }

  void finish(const SpelledMove& spelled) {
    const Cells dice = spelled.move.rolled;
    game_.play(spelled, options_.chance_nodes
                            ? std::vector<Face>(static_cast<std::size_t>(dice.count()), kUnknown)
                            : game_.seeded_faces(dice, game_.turns_played()));
    forget_choices();
  }

  void update() {
    const Position& position = game_.now();
    legal_.clear();
    if (!options_.chance_nodes && game_.mid_turn()) game_.roll({});
    chance_ = options_.chance_nodes && game_.mid_turn();
    if (chance_) {
      for (int face = 0; face < kFaceCount; ++face) legal_.push_back(face);
    } else if (position.winner() >= 0) {
      end(Ending::kFinished, position.winner());
    } else if (turns_left() <= 0) {
      end(Ending::kTruncated);
    } else if (chosen_.path.empty()) {
      for (const Cell cell : position.dice(position.mover())) legal_.push_back(dense_index(cell));
    } else if (awaits_hat_path()) {
      legal_ = {kLongLegFirst, kShortLegFirst};
    } else {
      for (const Cell cell : next_cells()) legal_.push_back(dense_index(cell));
      legal_.push_back(kStop);
    }
  }

  Cells next_cells() const {
    const Move& move = chosen_.move;
    const Mover die(game_.now(), move.from);
    Cells cells;
    if (!chosen_.chain)
      die.for_each_short_move([&](const Move& each, Cell /*turning*/) { cells |= Cells::of(each.to); });
    for (const int direction : Bits{die.hops(move.to)}) {
      const Cell landing = move.to + 2 * kSteps[direction];
      if (!barred_.has(landing) || !move.rolled.has(move.to + kSteps[direction])) cells |= Cells::of(landing);
    }
    return cells;
  }

  SpelledMove chosen_;  // so far
  Cells barred_;        // where the chain has stood since it last crossed a new die
  bool chance_ = false;
};

}  // namespace

std::unique_ptr<Episode> GypeGame::episode(const EpisodeOptions& options) const {
  return std::make_unique<GypeEpisode>(*this, options);
}

}  // namespace pyboard::PYBOARD_PATH::gype
