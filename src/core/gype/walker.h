// Table Gype as perft sees it.
#pragma once

#include <memory>
#include <utility>

#include "gype/notation.h"
#include "gype/rules/move_stream.h"
#include "gype/rules/reply_counter.h"

namespace pyboard::PYBOARD_PATH::gype {

// With kRolls a move has a child for each outcome of its dice. Without, they keep their faces.
template <bool kRolls>
class Walker {
 public:
  explicit Walker(const Position& position) : position_(position), unknown_(position.showing(kUnknown)) {}
  Walker(const Walker& other) : Walker(other.position_) {}
  Walker& operator=(const Walker&) = delete;

  void attach(Watch& watch) { watch_ = &watch; }
  std::uint64_t key() const { return position_.key(); }

  PYBOARD_INLINE Count count_turns() {
    if (unknown_.any()) [[unlikely]] {
      return MoveCounter<kFaceCount>::outcomes(unknown_.count());
    }
    return MoveCounter<kRolls ? kFaceCount : 1>(leaf_sets_, *watch_).count(position_);
  }

  Count count_named_turns() {
    return unknown_.any() ? count_turns() : MoveCounter<1>(leaf_sets_, *watch_).count(position_);
  }

  template <class Visit>
  void for_each_turn(Visit visit) {
    if (unknown_.any()) {
      for_each_finish([&] { visit(1); });
      return;
    }
    if (position_.winner() >= 0) return;
    for_each_move([&](const Move& move, Count ways) {
      position_.shift(move.from, move.to);
      for_each_outcome(kRolls ? move.rolled : Cells(), [&] { visit(ways); });
      position_.undo_shift(move.from, move.to);
    });
  }

  Count count_two_turns()
    requires(!kRolls)
  {
    Count leaves = 0;
    if (unknown_.any() || position_.winner() >= 0) {
      for_each_turn([&](Count ways) { leaves += ways * count_turns(); });
      return leaves;
    }
    ReplyCounter replies(position_, {leaf_sets_, *watch_});
    for_each_move([&](const Move& move, Count ways) {
      if (!position_.wins_by(move.from, move.to))
        leaves = exact_sum(leaves, exact_product(ways, replies.after(move.from, move.to)));
    });
    return leaves;
  }

  template <class Visit>
  void for_each_named_turn(Visit visit) {
    if (const Cells dice = unknown_; dice.any()) {
      for_each_finish([&] { visit([&] { return faces_text(dice); }, 1); });
      return;
    }
    const Position parent = position_;
    MoveStream moves(parent);
    while (const std::optional<SpelledMove> spelled = moves.next()) {
      position_.shift(spelled->move.from, spelled->move.to);
      if (kRolls) unknown_ = spelled->move.rolled;
      for (const Cell cell : unknown_) position_.set_face(cell, kUnknown);
      visit([&] { return text_of(*spelled); }, unknown_.any() ? 0 : 1);
      unknown_ = {};
      position_ = parent;
    }
  }

 private:
  // Calls `child(move, ways)`.
  template <class Child>
  void for_each_move(Child child) {
    if (level_ == sets_.size()) sets_.push_back(std::make_unique<ChainSets>());
    ChainSets& sets = *sets_[level_++];
    // While faces are kept, chains with the same ends lead to the same child, and so does every move that
    // leaves its die where it was.
    const Cells dice = position_.dice(position_.mover());
    auto stays = static_cast<Count>(dice.count());
    for (const Cell from : dice) {
      const Mover die(position_, from);
      if (kRolls) child({from, from, Cells::of(from)}, 1);
      die.for_each_short_move([&](const Move& move, Cell /*turning*/) { child(move, 1); });
      if (die.hops(from) == 0) continue;
      const Lattice lattice(die);
      std::array<Count, 25> ways{};
      sets.for_each(lattice, *watch_, [&](Crossed crossed, Points ends) {
        for (const int end : Bits{ends}) {
          if constexpr (kRolls) {
            child({from, lattice.cell_of(end), lattice.cells_of(crossed)}, 1);
          } else {
            ++ways[end];
          }
        }
      });
      stays += std::exchange(ways[lattice.start()], 0);
      for (int end = 0; end < length(ways); ++end) {
        if (ways[end] > 0) child({from, lattice.cell_of(end), {}}, ways[end]);
      }
    }
    if (!kRolls) child({dice.lowest(), dice.lowest(), {}}, stays);
    --level_;
  }

  template <class Visit>
  PYBOARD_INLINE void for_each_outcome(Cells dice, const Visit& visit) {
    if (dice.any()) {
      roll_each(dice, visit);
    } else {
      visit();
    }
  }

  template <class Visit>
  void roll_each(Cells dice, const Visit& visit) {
    const Cell cell = dice.lowest();
    const Face before = position_.face(cell);
    ++dice;
    for (int face = 0; face < kFaceCount; ++face) {
      position_.set_face(cell, static_cast<Face>(face));
      watch_->tick();
      if (dice.any()) {
        roll_each(dice, visit);
      } else {
        visit();
      }
    }
    position_.set_face(cell, before);
  }

  template <class Visit>
  void for_each_finish(const Visit& visit) {
    const Cells dice = std::exchange(unknown_, {});
    roll_each(dice, visit);
    unknown_ = dice;
  }

  std::string faces_text(Cells dice) const {
    std::string text(1, '=');
    for (const Cell cell : dice) text += kFaceLetters[position_.face(cell)];
    return text;
  }

  Position position_;
  Cells unknown_;
  Watch* watch_ = nullptr;
  ChainSets leaf_sets_;
  std::vector<std::unique_ptr<ChainSets>> sets_;  // for each level of turns
  std::size_t level_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::gype
