// What the mate solver asks of a game.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include "base/bits.h"
#include "base/watch.h"
#include "search/transposition_table.h"

namespace pyboard::PYBOARD_PATH::search {

// To base two, and linear between its powers. Unlike the library's, it is the same on every platform.
constexpr float rough_log(std::uint64_t count) {
  const int whole = static_cast<int>(std::bit_width(count)) - 1;
  return static_cast<float>(whole - 1) + static_cast<float>(count) / static_cast<float>(bit(whole));
}

// Turns are listed in stages, the likely ones first. A stage may repeat the turns of an earlier one.
enum class Stage : std::uint8_t {
  kEchoes,        // the solver's own: what has just worked in similar positions
  kChecks,        // for each move that looks like a check, a turn that has it
  kSingles,       // the same for every move
  kCombinations,  // turns with several promising moves. A defender starts here
  kEvery,         // each turn once, always in the same order
  kDone,
};

// Besides these, a node has two templates that make a turn, call `visit()` and take the turn back:
// - `list(stage, is_last_turn, visit)` goes on for as long as `visit` returns true. Its result is whether the
//   stage has every turn, so that no other is needed.
// - `echo(turn, visit)` makes one that is as like a turn from another position as it can be, if there is any.
template <class Node>
concept MateNode = std::copy_constructible<Node> && requires(Node node, const typename Node::Turn& turn,
                                                             Watch& watch, typename Node::Memory& memory) {
  node.attach(watch, memory);
  // It covers all that decides the result, so in orthodox chess the history too.
  { node.key() } -> std::same_as<std::uint64_t>;
  // The key under which alpha-beta knows the position, and the turn that its hint may stand for.
  { node.table_key() } -> std::same_as<std::uint64_t>;
  { node.turn_of(Hint{}) } -> std::same_as<typename Node::Turn>;
  { node.evaluate(node.in_check()) } -> std::same_as<int>;
  { node.in_check() } -> std::same_as<bool>;
  { node.has_turn() } -> std::same_as<bool>;
  { node.is_drawn() } -> std::same_as<bool>;
  // Roughly the logarithm of the number of really different turns.
  { node.freedom() } -> std::same_as<float>;
  // Within `visit`.
  { node.last_turn() } -> std::convertible_to<typename Node::Turn>;
  { node.last_turn_captures() } -> std::same_as<bool>;
  node.play(turn);
  node.undo(turn);
  { Node::same_moves(turn, turn) } -> std::same_as<bool>;
  { Node::text(turn) } -> std::same_as<std::string>;
};

template <MateNode Node>
std::uint64_t table_key_after(Node& node, const typename Node::Turn& turn) {
  node.play(turn);
  const std::uint64_t key = node.table_key();
  node.undo(turn);
  return key;
}

}  // namespace pyboard::PYBOARD_PATH::search
