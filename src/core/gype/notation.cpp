#include "gype/notation.h"

#include "base/error.h"
#include "base/text.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

constexpr std::array<std::string_view, 4> kSideNames = {"South", "West", "North", "East"};
constexpr std::array<std::string_view, 6> kFaceNames = {"a Flame", "a Book", "Swords",
                                                        "a Tree",  "an Ear", "a Hat"};
constexpr std::array<std::string_view, 3> kSeatings = {"sn", "swn", "swne"};

[[noreturn]] void reject_position(std::string_view token, const std::string& cause) {
  throw Error(Fault::kPosition, quoted(token) + ": " + cause);
}

[[noreturn]] void forbid(const std::string& cause) { throw Error(Fault::kIllegalMove, cause); }

std::optional<Cell> take_cell(Scanner& in) {
  const std::optional<int> file = in.take_between('a', 'j');
  const int rank = in.peek() == '0' ? 0 : in.take_number().value_or(0);
  if (!file || rank < 1 || rank > 10 || !is_cell(cell_at(*file, rank - 1))) return std::nullopt;
  return cell_at(*file, rank - 1);
}

Rules parse_rules(std::string_view seats, std::string_view options) {
  const auto seating = std::ranges::find(kSeatings, seats);
  if (seating == kSeatings.end()) reject_position(seats, "the seats in play are sn, swn or swne");
  Rules rules{static_cast<int>(seating->size())};
  if (options == "-") return rules;
  for (const std::string_view option : fields(options, ',')) {
    if (option != "chaos" && option != "noblock")
      reject_position(options, "the rules are -, chaos, noblock or chaos,noblock");
    (option == "chaos" ? rules.chaos : rules.noblock) = true;
  }
  return rules;
}

void parse_rank(std::string_view text, int rank, Position& position) {
  const std::string which = "rank " + std::to_string(rank + 1);
  Scanner in(text);
  int file = 0;
  while (!in.done() && file < 10) {
    if (const std::optional<int> gap = in.take_number()) {
      if (*gap == 0) reject_position(text, which + " has a run of 0 cells");
      file += *gap;
      continue;
    }
    const Cell cell = cell_at(file++, rank);
    const std::optional<int> letter = in.take_one_of(kSideLetters);
    const std::optional<int> face = in.take_one_of(kFaceLetters);
    if (!letter || !face)
      reject_position(text, "the die on " + name_of(cell) + " needs a seat (swne) and a face (FBSTEH?)");
    const auto side = static_cast<Side>(*letter);
    const std::string owner(kSideNames[side]);
    if (!is_cell(cell)) reject_position(text, name_of(cell) + " is a corner, which is not part of the board");
    const Seat seat = position.rules().seat(side);
    if (seat >= position.rules().seats || position.rules().side(seat) != side) {
      reject_position(text, "the die on " + name_of(cell) + " is " + owner + "'s, who is not in play");
    }
    if (!may_stand(side, cell))
      reject_position(text, name_of(cell) + " is on a row at " + owner + "'s side, where its dice never go");
    position.put(cell, side, static_cast<Face>(*face));
  }
  if (file != 10 || !in.done()) reject_position(text, which + " is not ten cells wide");
}

void check_landing(const Position& position, Cell origin, Cell from, Cell to) {
  const Side side = position.mover();
  if (to != origin && position.occupied().has(to)) forbid(name_of(to) + " is taken");
  if (!may_stand(side, to))
    forbid(name_of(to) + " is on a row at " + std::string(kSideNames[side]) + "'s side");
  if (!may_land(side, from, to, false))
    forbid(name_of(to) + " is on the home row, and a die that has left never returns");
  if (!may_land(side, from, to, Mover::is_held_back(position, side, origin))) {
    forbid(name_of(to) + " is in the far half, which the Rule of Chaos closes while another die is at home");
  }
}

[[noreturn]] void forbid_direction(const Position& position, Cell origin, const std::string& way) {
  forbid(name_of(origin) + " shows " + std::string(kFaceNames[position.face(origin)]) + " and cannot " + way);
}

// In king's steps.
int cells_between(Cell from, Cell to) {
  return std::max(std::abs(file_of(to) - file_of(from)), std::abs(rank_of(to) - rank_of(from)));
}

// `kSteps.size()` where `to` is not so many cells away in a line.
int direction_to(Cell from, Cell to, int cells) {
  const auto leads_there = [&](int step) { return from + cells * step == to; };
  return static_cast<int>(std::ranges::find_if(kSteps, leads_there) - kSteps.begin());
}

bool may_go(const Position& position, Cell origin, int direction) {
  return has_bit(kSideTables[position.mover()].directions[position.face(origin)], direction);
}

// A move's shape is judged before its landing, since no landing would make a wrong shape right.
SpelledMove judge_chain(const Position& position, const std::vector<Cell>& path) {
  const Mover die(position, path[0]);
  SpelledMove spelled{{path[0], path.back(), {}}, path, true};
  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    const Cell from = path[hop - 1];
    const Cell to = path[hop];
    const int direction = direction_to(from, to, 2);
    if (die.is_hat()) forbid(name_of(path[0]) + " shows a Hat, which moves like a knight and never chains");
    if (hop > 1 && cells_between(from, to) == 1)
      forbid(name_of(to) + " is a step from " + name_of(from) + ", and after a hop a die can only hop again");
    if (direction == length(kSteps))
      forbid(name_of(to) + " is not a hop from " + name_of(from) + ": a hop is two cells in a line");
    if (!may_go(position, path[0], direction))
      forbid_direction(position, path[0], "jump from " + name_of(from) + " to " + name_of(to));
    if (midway(from, to) == path[0] || !position.occupied().has(midway(from, to)))
      forbid(name_of(midway(from, to)) + " has no die to jump");
    if (!has_bit(die.hops(from), direction)) check_landing(position, path[0], from, to);
    spelled.move.rolled |= Cells::of(midway(from, to));
  }
  return spelled;
}

SpelledMove judge_short_move(const Position& position, const std::vector<Cell>& path) {
  const Cell from = path[0];
  std::vector<SpelledMove> moves = Mover(position, from).short_moves(path.size() == 3);
  std::erase_if(moves, [&](const SpelledMove& each) {
    return path.size() == 2 ? each.move.to != path[1] : each.path != path;
  });
  if (moves.size() > 1) {
    throw Error(Fault::kAmbiguousMove, "the Hat's two paths roll different dice: write " + text_of(moves[0]) +
                                           " or " + text_of(moves[1]));
  }
  if (!moves.empty()) return moves[0];
  const Cell to = path.back();
  if (position.face(from) == kHat) {
    if (std::abs((file_of(to) - file_of(from)) * (rank_of(to) - rank_of(from))) != 2)
      forbid(name_of(from) + " shows a Hat, and " + name_of(to) + " is not a knight's move away");
    check_landing(position, from, from, to);
    forbid_direction(position, from, "move to " + name_of(to) + " by way of " + name_of(path[1]));
  }
  if (path.size() > 2) forbid("only a Hat moves by way of another cell, and a step is one cell");
  if (const int cells = cells_between(from, to); cells > 1)
    forbid(name_of(to) + " is " + std::to_string(cells) + " cells from " + name_of(from) +
           ", and a step is one cell");
  if (may_go(position, from, direction_to(from, to, 1))) check_landing(position, from, from, to);
  forbid_direction(position, from, "move to " + name_of(to));
}

}  // namespace

std::string name_of(Cell cell) {
  return static_cast<char>('a' + file_of(cell)) + std::to_string(rank_of(cell) + 1);
}

Cell parse_cell(std::string_view text) {
  Scanner in(text);
  const std::optional<Cell> cell = take_cell(in);
  if (!cell || !in.done())
    throw Error(Fault::kInvalidMove,
                quoted(text) + " is not a cell: they run from b1 to i10, without the corners");
  return *cell;
}

std::vector<Face> parse_faces(std::string_view letters) {
  std::vector<Face> faces;
  for (Scanner in(letters); !in.done();) {
    const std::optional<int> face = in.take_one_of(kFaceLetters);
    if (!face)
      throw Error(Fault::kInvalidMove, quoted(letters) + " holds a face other than F, B, S, T, E and H");
    faces.push_back(static_cast<Face>(*face));
  }
  return faces;
}

Position parse_start(std::span<const std::string_view> words) {
  if (words.size() == 1 && words[0] == "startpos") return start_position({}, std::nullopt);
  if (words.empty() || words[0] != "fen")
    reject_position(join(words, " "), "give startpos or fen POSITION, then any moves");
  if (words.size() != 5) {
    reject_position(join(words.subspan(1), " "),
                    "a position has four fields: the ranks, the seat to move, the seats and the rules");
  }
  const Rules rules = parse_rules(words[3], words[4]);
  const std::size_t seat = words[3].find(words[2]);
  if (words[2].size() != 1 || seat == std::string_view::npos)
    reject_position(words[2], "the seat to move is not in play");
  const std::vector<std::string_view> ranks = fields(words[1], '/');
  if (ranks.size() != 10) reject_position(words[1], "the board has ten ranks");

  Position position(rules, Seat(static_cast<int>(seat)));
  for (int rank = 0; rank < 10; ++rank) parse_rank(ranks[9 - rank], rank, position);
  for (Seat each{0}; each < rules.seats; ++each) {
    const int dice = position.dice(rules.side(each)).count();
    if (dice < 1 || dice > 8) {
      reject_position(words[1], std::string(kSideNames[rules.side(each)]) + " has " + std::to_string(dice) +
                                    " dice, but a seat has one to eight");
    }
  }
  position.find_winner();
  return position;
}

std::string fen_of(const Position& position) {
  std::string text;
  for (int rank = 9; rank >= 0; --rank) {
    int gap = 0;
    for (Cell cell = cell_at(0, rank); cell < cell_at(10, rank); ++cell) {
      if (!position.occupied().has(cell)) {
        ++gap;
        continue;
      }
      if (gap > 0) text += std::to_string(gap);
      gap = 0;
      text += {kSideLetters[position.owner(cell)], kFaceLetters[position.face(cell)]};
    }
    if (gap > 0) text += std::to_string(gap);
    text += rank > 0 ? '/' : ' ';
  }
  const Rules& rules = position.rules();
  constexpr std::array<std::string_view, 4> kOptions = {"-", "chaos", "noblock", "chaos,noblock"};
  text += {kSideLetters[position.mover()], ' '};
  return text.append(kSeatings[rules.seats - 2])
      .append(" ")
      .append(kOptions[(rules.chaos ? 1 : 0) + (rules.noblock ? 2 : 0)]);
}

std::string diagram(const Position& position) {
  std::string text;
  for (int rank = 9; rank >= 0; --rank) {
    text.append(rank < 9 ? " " : "").append(std::to_string(rank + 1));
    for (Cell cell = cell_at(0, rank); cell < cell_at(10, rank); ++cell) {
      if (position.occupied().has(cell)) {
        text += {' ', kSideLetters[position.owner(cell)], kFaceLetters[position.face(cell)]};
      } else {
        text += is_cell(cell) ? "  ." : "   ";
      }
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  text += "    a  b  c  d  e  f  g  h  i  j\n";
  if (position.winner() >= 0)
    return text.append(kSideNames[position.rules().side(position.winner())]).append(" has won");
  return text.append(kSideNames[position.mover()]).append(" to move");
}

std::string text_of(const SpelledMove& move) {
  std::string text;
  for (const Cell cell : move.path)
    text.append(text.empty() ? "" : move.chain ? ":" : "-").append(name_of(cell));
  return move.path.size() == 1 ? text + "@" : text;
}

void check_own_die(const Position& position, Cell cell) {
  const Cells unknown = position.showing(kUnknown);
  if (unknown.any()) forbid("the die on " + name_of(unknown.lowest()) + " waits to be rolled");
  if (position.winner() >= 0) forbid("the game is over");
  if (!position.dice(position.mover()).has(cell)) {
    forbid(std::string(kSideNames[position.mover()]) + " is to move and has no die on " + name_of(cell));
  }
}

SpelledMove parse_move(const Position& position, std::string_view text) {
  const bool chain = text.find(':') != std::string_view::npos;
  const bool roll = text.ends_with('@');
  std::vector<Cell> path;
  Scanner in(text.substr(0, text.size() - (roll ? 1 : 0)));
  bool sound = true;
  do {
    const std::optional<Cell> cell = take_cell(in);
    sound = cell.has_value();
    path.push_back(cell.value_or(kNoCell));
  } while (sound && in.take(chain ? ":" : "-"));
  if (!sound || !in.done() || roll != (path.size() == 1) || (!chain && path.size() > 3)) {
    throw Error(
        Fault::kInvalidMove,
        quoted(text) + " is not a move: write d1@, d1-d2, d1:d3:f5 or d1-d3-e3, with cells of the board");
  }
  try {
    const Cell from = path[0];
    check_own_die(position, from);
    if (roll) return {{from, from, Cells::of(from)}, path};
    if (kSideTables[position.mover()].destination.has(from))
      forbid(name_of(from) + " has arrived and cannot move");
    if (position.face(from) == kEar) forbid_direction(position, from, "move");
    return chain ? judge_chain(position, path) : judge_short_move(position, path);
  } catch (const Error& error) {
    throw Error(error.fault(), quoted(text) + ": " + error.what());
  }
}

}  // namespace pyboard::PYBOARD_PATH::gype
