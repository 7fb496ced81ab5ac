// What alpha-beta asks of a game.
#pragma once

#include <concepts>
#include <string>

#include "base/watch.h"
#include "search/chances.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::search {

// What a node knows before it picks its turns.
struct Request {
  int depth = 0;  // 0 beyond the horizon
  bool principal = false;
  bool in_check = false;
  Hint hint{};
};

// Which turns a node still wants. It never wants more than it did before.
enum class Appetite : std::uint8_t {
  kEvery,     // all that it has seen so far lose
  kSensible,  // not those that give material away for nothing, near the horizon
  kForcing,   // captures and checks
};

// Of the turn that a picker has just made.
struct TurnFacts {
  bool tactical = false;  // it captures or promotes, and does not lose by it
  bool loses_material = false;
  int history = 0;  // in plies: how much more it deserves than an unknown turn, times kHistoryPerPly
  int boards = 1;   // that it had to play
};
inline constexpr int kHistoryPerPly = 8192;

// Makes a node's turns, the most promising first.
template <class Picker, class Turn>
concept TurnPicker = requires(Picker picker, const Request& request, Appetite appetite, Turn& turn) {
  picker.start(request);
  // Begins with a legal turn that the caller knows.
  picker.start_from(turn, request);
  // Only the captures that are likely to win something.
  picker.start_captures();
  // Takes back the last turn and makes the next.
  { picker.next(appetite) } -> std::same_as<bool>;
  { picker.facts() } -> std::convertible_to<TurnFacts>;
  picker.write(turn);
  // Stands for the one move in which the turn differs from the best so far. 0 where there is no such move.
  { picker.novelty() } -> std::same_as<std::uint64_t>;
  // The turn just made is the best so far.
  picker.adopt();
  // So is this legal turn, which another thread has found.
  picker.adopt(turn);
  // Makes the move of an earlier turn again, once `next` has returned false, if it still fits the best so
  // far.
  { picker.make_again(picker.ticket()) } -> std::same_as<bool>;
  { picker.best_hint() } -> std::same_as<Hint>;
  // The turn just made has refuted the opponent's.
  picker.reward();
  // The turn just made looks this much better than others.
  picker.nudge(int{});
  // The boards that must be played.
  { picker.breadth() } -> std::same_as<int>;
  // After `next` has returned false to kEvery: whether it has made every legal turn.
  { picker.was_complete() } -> std::same_as<bool>;
  // Takes back the last turn.
  picker.finish();
};

template <class Node>
concept SearchNode =
    std::copy_constructible<Node> && TurnPicker<typename Node::Picker, typename Node::Turn> &&
    requires(Node node, const typename Node::Turn& turn, Watch& watch, typename Node::Memory& memory,
             BoardTable& boards, int ply) {
      node.attach(watch, memory, boards);
      { node.picker(ply) } -> std::same_as<typename Node::Picker&>;
      { node.key() } -> std::same_as<std::uint64_t>;
      { node.evaluate(node.in_check()) } -> std::same_as<int>;
      // A search of this depth has found the static score to be off by so much.
      node.correct(int{}, ply);
      // What the scores of a search of so many nodes mean.
      { node.outlook(std::uint64_t{}) } -> std::same_as<Outlook>;
      { node.in_check() } -> std::same_as<bool>;
      { node.is_drawn() } -> std::same_as<bool>;
      // Whether a turn can be a single move, so that captures can be followed cheaply.
      { node.is_simple() } -> std::same_as<bool>;
      // At the root. The first is whether it has so many turns that pruning hides short mates.
      { node.is_wide() } -> std::same_as<bool>;
      node.play(turn);
      node.undo(turn);
      { Node::text(turn) } -> std::same_as<std::string>;
    };

}  // namespace pyboard::PYBOARD_PATH::search
