#include "records/record.h"

#include <utility>

#include "base/text.h"
#include "engine/open.h"
#include "records/turns.h"

namespace pyboard::records {

void Notes::add_nag(int nag) {
  if (nag < 0 || nag > kMostNag) throw Error(Fault::kArgument, "a NAG is from 0 to 999");
  if (!std::ranges::binary_search(nags, nag)) nags.insert(std::ranges::lower_bound(nags, nag), nag);
}

Record::Record(std::unique_ptr<Game> start, Headers headers)
    : headers_(std::move(headers)), start_(std::move(start)) {
  if (start_->mid_turn()) throw Error(Fault::kArgument, "a game cannot start in the middle of a turn");
}

Record Record::copy() const {
  Record twin(start_->clone(), headers_);
  twin.nodes_ = nodes_;
  return twin;
}

const Node& Record::operator[](int node) const {
  if (node < 0 || node >= length(nodes_)) throw Error(Fault::kArgument, "that node is not in the game");
  return nodes_[node];
}

Node& Record::operator[](int node) { return const_cast<Node&>(std::as_const(*this)[node]); }

Seat Record::mover_of(int node) const {
  return Seat((start_->seat_to_move() + std::max((*this)[node].ply - 1, 0)) % start_->seats());
}

int Record::next(int node) const {
  const Node& here = (*this)[node];
  return here.ending || here.variations.empty() ? kNoNode : here.variations[0];
}

std::vector<int> Record::line_after(int node) const {
  std::vector<int> line;
  for (node = next(node); node != kNoNode; node = next(node)) line.push_back(node);
  return line;
}

int Record::end_of(int node) const {
  while (next(node) != kNoNode) node = next(node);
  return node;
}

std::optional<GameEnd> Record::ending_in_headers() const {
  const std::string_view result = headers_.get("Result");
  if (!is_result(result)) return std::nullopt;
  return GameEnd{std::string(result), std::string(headers_.get("Termination"))};
}

// `had_one` says whether the headers are those of a line that is no longer the main one.
void Record::show_ending(bool had_one) {
  if (const std::optional<GameEnd>& ending = nodes_[end_of(0)].ending) {
    headers_.set("Result", ending->result);
    if (!ending->reason.empty()) headers_.set("Termination", ending->reason);
    if (ending->reason.empty() && !headers_.get("Termination").empty()) headers_.erase("Termination");
  } else if (had_one) {
    headers_.erase("Result");
    headers_.erase("Termination");
  }
}

void Record::set_header(std::string_view key, std::optional<std::string> value) {
  value ? headers_.set(key, std::move(*value)) : headers_.erase(key);
  if (!equal_but_for_case(key, "Result") && !equal_but_for_case(key, "Termination")) return;
  int end = end_of(0);
  if (const std::optional<GameEnd> ending = ending_in_headers()) {
    if (end != 0 || nodes_[0].ending) nodes_[end].ending = ending;
    return;
  }
  // The game goes on, with what was analysis.
  for (; nodes_[end].ending; end = end_of(end)) nodes_[end].ending.reset();
}

void Record::end_at(int node, GameEnd ending) {
  (*this)[node].ending = std::move(ending);
  show_ending(false);
}

void Record::anchor_result() {
  Node& end = nodes_[end_of(0)];
  const std::optional<GameEnd> stated = ending_in_headers();
  if (stated && (!end.ending || end.variations.empty())) end.ending = stated;
  show_ending(false);
}

Game& Record::walk_to(int node) const {
  if (!walker_) walker_ = start_->clone();
  std::vector<int> path;
  while (node != walker_node_) {
    if ((*this)[node].ply > nodes_[walker_node_].ply) {
      path.push_back(std::exchange(node, nodes_[node].parent));
    } else {
      walker_->pop_turn();
      walker_node_ = nodes_[walker_node_].parent;
    }
  }
  for (; !path.empty(); path.pop_back()) {
    walker_->push_turn(nodes_[path.back()].move);
    walker_node_ = path.back();
  }
  return *walker_;
}

const Game& Record::position_at(int node) const { return walk_to(node); }

const std::string& Record::san(int node) const {
  const Node& held = (*this)[node];
  if (node != 0 && held.san.empty()) {
    held.san = play_and_spell(walk_to(held.parent), held.move);
    walker_node_ = node;
  }
  return held.san;
}

int Record::append(int parent, std::string move) {
  Node child;
  child.parent = parent;
  child.ply = (*this)[parent].ply + 1;
  child.move = std::move(move);
  child.is_removed = nodes_[parent].is_removed;
  nodes_.push_back(std::move(child));
  nodes_[parent].variations.push_back(length(nodes_) - 1);
  return length(nodes_) - 1;
}

std::vector<std::string> Record::moves_after(int node) const {
  std::vector<std::string> moves;
  for (const int child : (*this)[node].variations) moves.push_back(nodes_[child].move);
  return moves;
}

int Record::find_variation(int parent, std::string_view turn) const {
  const int index = find_turn(walk_to(parent), turn, moves_after(parent), true).index;
  return index >= 0 ? nodes_[parent].variations[index] : kNoNode;
}

int Record::add_variation(int parent, std::string_view turn, std::optional<std::uint64_t> seed) {
  Game& game = walk_to(parent);
  if (game.has_dice()) game.set_seed(seed ? *seed : fresh_seed());
  FoundTurn found = find_turn(game, turn, moves_after(parent), seed.has_value());
  return found.index >= 0 ? nodes_[parent].variations[found.index] : append(parent, std::move(found.move));
}

void Record::mark_removed(int node, bool is_removed) {
  for (std::vector<int> waiting = {node}; !waiting.empty();) {
    Node& each = nodes_[waiting.back()];
    waiting.pop_back();
    if (std::exchange(each.is_removed, is_removed) != is_removed)
      waiting.insert(waiting.end(), each.variations.begin(), each.variations.end());
  }
}

void Record::arrange(int parent, const std::vector<int>& variations) {
  for (const int child : variations) {
    if ((*this)[child].parent != parent || std::ranges::count(variations, child) > 1)
      throw Error(Fault::kArgument, "a node can have only its own variations, and each once");
  }
  std::vector<int>& held = (*this)[parent].variations;
  const bool keeps_line = !held.empty() && !variations.empty() && held[0] == variations[0];
  const bool had_ending = !keeps_line && nodes_[end_of(0)].ending;
  for (const int child : std::exchange(held, variations)) {
    if (std::ranges::count(variations, child) == 0) mark_removed(child, true);
  }
  for (const int child : variations) mark_removed(child, nodes_[parent].is_removed);
  if (!keeps_line) show_ending(had_ending);
}

std::vector<int> Record::siblings_of(int node) const {
  if (node == 0) throw Error(Fault::kArgument, "the start of a game is not a variation");
  std::vector<int> siblings = nodes_[(*this)[node].parent].variations;
  std::erase(siblings, node);
  return siblings;
}

void Record::remove(int node) {
  const std::vector<int> others = siblings_of(node);
  arrange(nodes_[node].parent, others);
}

void Record::promote(int node) {
  std::vector<int> order = siblings_of(node);
  order.insert(order.begin(), node);
  arrange(nodes_[node].parent, order);
}

Record record_from(const Game& game) {
  Record record(open_game(game.name(), game.start()));
  for (const std::string& name : game.seat_names()) record.set_header(name, "?");
  int node = 0;
  for (std::string& turn : game.finished_turns()) node = record.append(node, std::move(turn));
  return record;
}

Record proof_record(const Game& game, std::span<const ProofStep> steps) {
  Record record = record_from(game);
  // A record holds whole turns, so an unfinished one joins each of the proof's first.
  const std::unique_ptr<Game> trial = game.clone();
  const std::string begun = game.mid_turn() && game.has_long_turns() ? game.last_turn() : "";
  std::vector<int> path = {record.end_of(0)};
  for (const auto& [ply, turn] : steps) {
    path.resize(static_cast<std::size_t>(ply) + 1);
    std::string whole = ply == 0 ? begun : "";
    append_words(whole, turn);
    if (game.has_dice()) {
      trial->push_turn(turn);
      whole = trial->last_turn();
      trial->pop_turn();
    }
    path.push_back(record.append(path.back(), std::move(whole)));
  }
  return record;
}

namespace {

// What the node has already stays.
int copy_turn(Record& record, int parent, const Node& model) {
  const int node = record.add_variation(parent, model.move);
  Node& copy = record[node];
  if (copy.has_notes() || copy.move != model.move) return node;
  static_cast<Notes&>(copy) = model;
  copy.starting_comment = model.starting_comment;
  copy.move_notes = model.move_notes;
  if (model.ending && copy.variations.empty()) record.end_at(node, *model.ending);
  return node;
}

}  // namespace

int graft(Record& record, const Record& other, int node) {
  if (other.start().start() != record.start().start())
    throw Error(Fault::kArgument, "the two games have different starts");
  std::vector<int> path;
  for (int step = node; step != 0; step = other[step].parent) path.push_back(step);
  int copy = 0;
  for (; !path.empty(); path.pop_back()) copy = copy_turn(record, copy, other[path.back()]);
  for (std::vector<std::pair<int, int>> waiting = {{node, copy}}; !waiting.empty();) {
    const auto [model, parent] = waiting.back();
    waiting.pop_back();
    for (const int child : other[model].variations)
      waiting.emplace_back(child, copy_turn(record, parent, other[child]));
  }
  return copy;
}

}  // namespace pyboard::records
