// A game: its headers, its start, and a tree of turns with their notes. Every language edits this one tree.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "game/game.h"
#include "records/tokens/headers.h"

namespace pyboard::records {

inline constexpr int kMostNag = 999, kNoNode = -1;
[[noreturn]] inline void throw_too_deep() {
  throw Error(Fault::kLimit,
              "the variations are past the limit of " + std::to_string(kMostNesting) + " levels");
}

// "!" is NAG 1, and so on.
inline constexpr std::array<std::string_view, 6> kNagSuffixes = {"!", "?", "!!", "??", "!?", "?!"};

// What stands after a move.
struct Notes {
  std::string comment = {};
  std::vector<int> nags = {};  // rising

  bool empty() const { return comment.empty() && nags.empty(); }
  // Throws for a number that is no NAG.
  void add_nag(int nag);
};

inline bool is_result(std::string_view text) { return !text.empty() && text != "*" && text != "?"; }

// The values of the headers Result and Termination.
struct GameEnd {
  std::string result, reason = {};
};

// The position after one turn. Its own notes are those of the turn's last move.
struct Node : Notes {
  int parent = kNoNode, ply = 0;
  std::string move = {};  // in the protocol's spelling, with Gype's rolls
  std::string starting_comment = {};
  std::vector<Notes> move_notes = {};  // empty, or one for each of the turn's moves but the last
  std::optional<GameEnd> ending = {};
  // The first goes on with the line, unless the game ended here. Then all are analysis.
  std::vector<int> variations = {};
  bool is_removed = false;
  mutable std::string san = {};  // once it has been asked for

  bool has_notes() const { return !empty() || !starting_comment.empty() || !move_notes.empty() || ending; }
};

// A node is a number, which it keeps for good. The root is 0. The headers Result and Termination are always
// those of the main line's end. A call that throws changes nothing.
class PYBOARD_EXPORT Record {
 public:
  explicit Record(std::unique_ptr<Game> start, Headers headers = {});

  Record(Record&&) = default;
  Record& operator=(Record&&) = default;
  Record copy() const;

  const Game& start() const { return *start_; }
  const Headers& headers() const { return headers_; }
  // With no value, it removes the header. A result that is given before the first turn waits for the turns.
  void set_header(std::string_view key, std::optional<std::string> value);

  // A node that was removed can still be read and put back. Only its notes may be changed directly.
  const Node& operator[](int node) const;
  Node& operator[](int node);
  // The turn with which the line goes on, or kNoNode.
  int next(int node) const;
  // The turns that follow a node, to the end of their line.
  std::vector<int> line_after(int node) const;
  int end_of(int node) const;
  // Who made a node's turn. The root stands for the first seat to move.
  Seat mover_of(int node) const;

  // It lasts until the next call of either. A walk from one node to its neighbour costs one turn.
  const Game& position_at(int node) const;
  // The node's turn as a record has it. The root has none.
  const std::string& san(int node) const;

  // Requires a legal turn in the protocol's spelling.
  int append(int parent, std::string move);
  // `turn` is in either spelling, and one that is there already gives its node. With a `seed`, that rolls the
  // dice, and a choice that was made before keeps its roll.
  int add_variation(int parent, std::string_view turn, std::optional<std::uint64_t> seed = {});
  // The node of a legal turn that is among the variations, or kNoNode.
  int find_variation(int parent, std::string_view turn) const;
  // Gives a node these variations, each of which it must have had. Any others are removed.
  void arrange(int parent, const std::vector<int>& variations);
  void remove(int node);
  void promote(int node);
  void end_at(int node, GameEnd ending);
  // For a reader, which may meet the result before the last turn. Once the tree is whole, it anchors the
  // result of the headers at the end of the main line.
  void state_result(std::string result) { headers_.set("Result", std::move(result)); }
  void anchor_result();

 private:
  Game& walk_to(int node) const;
  std::vector<std::string> moves_after(int node) const;
  std::vector<int> siblings_of(int node) const;
  void mark_removed(int node, bool is_removed);
  std::optional<GameEnd> ending_in_headers() const;
  void show_ending(bool had_one);

  Headers headers_;
  std::unique_ptr<Game> start_;
  std::vector<Node> nodes_ = {Node()};
  mutable std::unique_ptr<Game> walker_;
  mutable int walker_node_ = 0;
};

// A game's start and its finished turns.
PYBOARD_EXPORT Record record_from(const Game& game);
// The game so far, and then a mate's proof. Requires some steps.
PYBOARD_EXPORT Record proof_record(const Game& game, std::span<const ProofStep> steps);
// Copies a node of another record of the same start, with all that follows it. Returns the copy.
int graft(Record& record, const Record& other, int node);

}  // namespace pyboard::records
