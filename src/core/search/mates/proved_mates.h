// Keeps an announced mate for the turns that follow, whose searches may be too short to prove it again.
#pragma once

#include <span>

#include "search/mates/mate_node.h"
#include "search/mates/mate_table.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::search {

template <MateNode Node>
class ProvedMates final : public KeptMate {
 public:
  using Turn = typename Node::Turn;
  using Table = std::shared_ptr<MateTable<Turn>>;

  // A mate, and the table that has the rest of its proof.
  struct Recalled {
    typename MatingLine<Turn>::Pointer mate;
    Table table;
  };

  // `line` mates from `node` in so many `plies`. Its other defences are in `table` if this search's solver
  // has proved it, and in `earlier` if it was recalled.
  ProvedMates(Node& node, std::span<const Turn> line, int plies, Table table, Table earlier)
      : root_key_(node.key()), tables_{std::move(table), std::move(earlier)} {
    if (length(line) != plies) return;
    for (const Turn& turn : line) node.play(turn);
    typename MatingLine<Turn>::Pointer rest;
    for (auto turn = line.rbegin(); turn != line.rend(); ++turn) {
      node.undo(*turn);
      rest = MatingLine<Turn>::make(*turn, rest);
      if (rest->plies % 2 == 1) tables_[0]->add_mate(node.key(), rest);
    }
  }

  // A search recalls nothing of its own, so that it is repeatable.
  static Recalled recall(const KeptMate* kept, std::uint64_t key) {
    const auto* own = dynamic_cast<const ProvedMates*>(kept);
    if (own == nullptr) return {};
    Recalled best;
    for (const Table& table : std::span(own->tables_).subspan(key == own->root_key_ ? 1 : 0)) {
      const auto mate = table ? table->find(key).mate : nullptr;
      if (mate && (!best.mate || mate->plies < best.mate->plies)) best = {mate, table};
    }
    return best;
  }

 private:
  std::uint64_t root_key_;
  std::array<Table, 2> tables_;
};

}  // namespace pyboard::PYBOARD_PATH::search
