#include "gype/rules/move_stream.h"

#include <algorithm>

namespace pyboard::PYBOARD_PATH::gype {

MoveStream::MoveStream(const Position& position, Cells dice)
    : position_(position), dice_left_(position.winner() < 0 ? dice : Cells()) {}

void MoveStream::start_die(Cell from) {
  const Mover die(position_, from);
  short_moves_ = die.short_moves(false);
  short_moves_.push_back({{from, from, Cells::of(from)}, {from}});
  std::ranges::reverse(short_moves_);
  chains_.assign(1, {0, 0, static_cast<std::uint8_t>(lattice_.emplace(die).start())});
  seen_.clear();
  given_ = 1;
  extended_ = 0;
}

SpelledMove MoveStream::spell(const Lattice& lattice, std::size_t chain) const {
  SpelledMove spelled{{lattice.cell_of(lattice.start()), lattice.cell_of(chains_[chain].point),
                       lattice.cells_of(chains_[chain].dice)},
                      {},
                      true};
  for (; chain != 0; chain = chains_[chain].shorter)
    spelled.path.push_back(lattice.cell_of(chains_[chain].point));
  spelled.path.push_back(spelled.move.from);
  std::ranges::reverse(spelled.path);
  return spelled;
}

std::optional<SpelledMove> MoveStream::next() {
  for (;;) {
    if (!short_moves_.empty()) {
      SpelledMove move = std::move(short_moves_.back());
      short_moves_.pop_back();
      return move;
    }
    if (lattice_ && given_ < chains_.size()) return spell(*lattice_, given_++);
    if (lattice_ && extended_ < chains_.size()) {
      const Chain chain = chains_[extended_];
      lattice_->for_each_hop(Points{1} << chain.point, 0, [&](int landing, Crossed die) {
        Points& ends = seen_[chain.dice | die];
        if (has_bit(ends, landing)) return;
        ends |= Points{1} << landing;
        chains_.push_back(
            {chain.dice | die, static_cast<std::uint32_t>(extended_), static_cast<std::uint8_t>(landing)});
      });
      ++extended_;
    } else if (dice_left_.any()) {
      start_die(dice_left_.lowest());
      ++dice_left_;
    } else {
      return std::nullopt;
    }
  }
}

}  // namespace pyboard::PYBOARD_PATH::gype
