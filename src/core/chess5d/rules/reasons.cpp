#include "chess5d/rules/reasons.h"

#include "base/text.h"
#include "chess/board_text.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// Turns, timelines, files and ranks.
using Way = std::array<int, 4>;

Way way_between(Place from, Place to) {
  return {to.turn - from.turn, to.line - from.line, file_of(to.square) - file_of(from.square),
          rank_of(to.square) - rank_of(from.square)};
}

std::string words_for(const Way& way) {
  constexpr std::array<std::array<std::string_view, 3>, 4> kAxes = {
      {{"turn", "back", "forward"},
       {"timeline", "toward Black's side", "toward White's side"},
       {"file", "toward a", "toward h"},
       {"rank", "down", "up"}}};
  std::vector<std::string> legs;
  for (std::size_t axis = 0; axis < way.size(); ++axis) {
    const int far = std::abs(way[axis]);
    if (far == 0) continue;
    legs.push_back(std::to_string(far) + ' ' + std::string(kAxes[axis][0]) + (far > 1 ? "s " : " ") +
                   std::string(kAxes[axis][way[axis] < 0 ? 1 : 2]));
  }
  const std::string last = legs.back();
  legs.pop_back();
  return legs.empty() ? last : join(legs, ", ") + " and " + last;
}

// How many steps a slider on `square` would take to go this way, or 0 if it does not slide so.
int sliding_steps(const Board& board, Square square, const Way& way) {
  const int steps = std::abs(std::ranges::max(way, {}, [](int each) { return std::abs(each); }));
  const auto axes = std::ranges::count_if(way, [&](int each) { return std::abs(each) == steps; });
  if (steps == 0 || axes + std::ranges::count(way, 0) != length(way)) return 0;
  return has_bit(board[static_cast<Trait>(kOneAxis + axes - 1)], square) ? steps : 0;
}

bool would_be_en_passant(const Board& board, Colour us, const Move& move, const Way& way) {
  const Bitboard pawns = board[kPawnStep];
  return way == Way{0, 0, way[2] < 0 ? -1 : 1, us == kWhite ? 1 : -1} && has_bit(pawns, move.from.square) &&
         has_bit(pawns & board[!us], move.from.square + way[2]);
}

// Empty where the piece simply does not move that way. Both of the move's boards must exist.
std::string what_is_in_the_way(const Multiverse& multiverse, const Move& move, Numbering numbering) {
  const Colour us = multiverse.mover();
  const Board& board = multiverse.board_at(move.from);
  const Way way = way_between(move.from, move.to);
  const int steps = sliding_steps(board, move.from.square, way);
  for (int step = 1; step < steps; ++step) {
    const Line line = move.from.line + way[1] / steps * step;
    const int turn = move.from.turn + way[0] / steps * step;
    const Square square = move.from.square + (move.to.square - move.from.square) / steps * step;
    const std::string name = board_name(multiverse, line, turn, numbering);
    const Snapshot* crossed = multiverse.find(line, ply_of(turn, us));
    if (crossed == nullptr) return std::string(name_of(us)) + " has no board " + name + " to cross";
    if (has_bit(crossed->board.occupied(), square))
      return "the " + std::string(name_of(crossed->board.piece_at(square))) + " on " +
             (move.is_jump() ? name : "") + name_of(square) + " is in the way";
  }
  const Board& landing = multiverse.board_at(move.to);
  if (move.to != move.from && has_bit(landing[us], move.to.square))
    return std::string(name_of(us)) + "'s own " + std::string(name_of(landing.piece_at(move.to.square))) +
           " stands there";
  if (would_be_en_passant(board, us, move, way) &&
      multiverse.find(move.from.line, ply_of(move.from.turn - 1, us)) == nullptr)
    return "en passant needs this timeline's board of one turn earlier, and there is none";
  return {};
}

std::string why_no_castling(const Board& board, Colour us, Square from, Square to) {
  if (!has_bit(board[kUnmoved], from)) return "the king has moved";
  if (board.castling_rook(from, to > from) == 0) return "the king has no clear way to an unmoved rook";
  if ((board.attackers(from, board.occupied()) & board[!us]) != 0) return "the king is in check";
  return "the king would cross or land on an attacked square";
}

}  // namespace

std::string why_unplayable(const Multiverse& multiverse, const Move& move, Numbering numbering) {
  assert(!playable(multiverse, move));
  const Colour us = multiverse.mover();
  const std::string mover(name_of(us));
  const std::string source = board_name(multiverse, move.from.line, move.from.turn, numbering);
  const std::string target = board_name(multiverse, move.to.line, move.to.turn, numbering);
  const auto exists = [&](Place place) {
    return multiverse.find(place.line, ply_of(place.turn, us)) != nullptr;
  };
  if (!exists(move.from)) return mover + " is to move and has no board " + source;
  if (!multiverse.is_head(move.from)) return mover + " is to move and has already played " + source;
  if (!exists(move.to)) return mover + " has no board " + target + " to land on";

  const Board& board = multiverse.board_at(move.from);
  const Square from = move.from.square;
  const Square to = move.to.square;
  if (!has_bit(board[us], from)) return mover + " has no piece on " + source + name_of(from);
  if (const std::optional<Move> plain = playable(multiverse, {move.from, move.to})) {
    if (plain->promotion == Piece::kNone) return "it is not a promotion";
    return "no Promotions header or list offers a " + std::string(name_of(move.promotion)) +
           "; the choice is " + promotion_letters(multiverse.rules());
  }
  const Piece piece = board.piece_at(from);
  if (piece == Piece::kKing && !move.is_jump() && rank_of(from) == rank_of(to) && std::abs(from - to) == 2) {
    return why_no_castling(board, us, from, to);
  }
  const std::string cause = what_is_in_the_way(multiverse, move, numbering);
  return "the " + std::string(name_of(piece)) + " on " + name_of(from) + " cannot reach " +
         (move.is_jump() ? target : "") + name_of(to) + (cause.empty() ? "" : ": " + cause);
}

std::string submit_obstacle(const Multiverse& multiverse, Numbering numbering) {
  const Colour us = multiverse.mover();
  const Ply present = multiverse.present_ply();
  for (Line line = multiverse.lowest_line(); colour_of(present) == us; ++line) {
    if (multiverse.is_active(line) && multiverse.timeline(line).last_ply() == present) {
      return std::string(name_of(us)) + " has yet to play " +
             board_name(multiverse, line, present / 2, numbering) + ", which is in the present";
    }
  }
  // Most turns are legal, and to know that there is no threat is far cheaper than to find its path.
  const std::vector<Path> threats =
      has_threat(multiverse) ? find_threats(multiverse, false) : std::vector<Path>();
  return threats.empty() ? "" : describe_threat(multiverse, threats[0], "could capture", numbering);
}

std::string describe_threat(const Multiverse& multiverse, const Path& threat, std::string_view verb,
                            Numbering numbering) {
  bool needs_pass = false;
  for (int step = 0; step <= threat.steps; ++step)
    needs_pass = needs_pass || threat.ply_at(step) > multiverse.timeline(threat.line_at(step)).last_ply();
  const auto piece_text = [&](int step, Square square) {
    const Timeline& timeline = multiverse.timeline(threat.line_at(step));
    // A pass would copy the last board.
    const Board& board = timeline.at(std::min(threat.ply_at(step), timeline.last_ply())).board;
    return "the " + std::string(name_of(board.piece_at(square))) + " on " +
           std::string(name_of(colour_of(threat.ply))) + "'s " +
           board_name(multiverse, threat.line_at(step), threat.ply_at(step) / 2, numbering) + name_of(square);
  };
  const Way way = way_between(place_at(threat.line, threat.ply, threat.from),
                              place_at(threat.line_at(threat.steps), threat.ply_at(threat.steps), threat.to));
  return (needs_pass ? "after a pass, " : "") + piece_text(0, threat.from) + ' ' + std::string(verb) + ' ' +
         piece_text(threat.steps, threat.to) + ", going " + words_for(way);
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
