// Growing and pruning a record's tree. A node is its place in `nodes`, which it keeps for good.
#pragma once

#include <span>

#include "records/record.h"

namespace pyboard::records {

// In the protocol's spelling.
PYBOARD_EXPORT std::vector<std::string> finished_turns(const Game& game);
// A game's start and its finished turns.
Record record_from(const Game& game);
// The game so far, and then a mate's proof. Requires some steps.
PYBOARD_EXPORT Record proof_record(const Game& game, std::span<const ProofStep> steps);

// Whether the mover chose the same, in any order of moves or by any path, whatever the dice then showed.
PYBOARD_EXPORT bool is_same_choice(const Game& game, std::string_view turn, std::string_view other);

struct FoundTurn {
  std::string move;  // in the protocol's spelling, with Gype's rolls
  int index = -1;    // among the known turns
};
// `turn` is in either spelling.
PYBOARD_EXPORT FoundTurn find_turn(const Game& game, std::string_view turn,
                                   const std::vector<std::string>& known);

// Each throws for a node that is not in the tree.
Node& node_in(Record& record, int node);
std::unique_ptr<Game> position_at(Record& record, int node);
// A turn that is there already gives its node.
int add_variation(Record& record, int parent, std::string_view turn);
void remove_variation(Record& record, int node);
void promote_to_main(Record& record, int node);

}  // namespace pyboard::records
