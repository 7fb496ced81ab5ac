#include "chess5d/play/evaluate.h"

#include "chess5d/play/tuning.h"
#include "chess5d/play/weights.h"
#include "chess5d/rules/reach.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// An inactive timeline counts for this fraction of an active one.
constexpr int kInactiveDivisor = 4;

struct Activity {
  Bitboard by_pawns = 0, by_minors = 0, all = 0;
  std::array<Bitboard, 3> by_time_sliders{};  // by what slides along time and none, one or two other axes
};

template <Colour Us, class Add>
PYBOARD_INLINE Activity add_pieces(const Board& board, const Geometry& geometry, Add add) {
  const Bitboard ours = board[Us];
  const Bitboard open = geometry.area & ~ours;
  const Bitboard pawns = ours & board[kPawnStep];
  const int brawns = count_bits(pawns & board[kBrawnCapture]);
  add(0, count_bits(pawns) - brawns);
  add(1, brawns);
  const int rank_sum = count_bits(pawns & 0xff00ff00ff00ff00) + 2 * count_bits(pawns & 0xffff0000ffff0000) +
                       4 * count_bits(pawns & 0xffffffff00000000);
  add(kPawnAdvance,
      Us == kWhite ? rank_sum - count_bits(pawns) : (geometry.height - 2) * count_bits(pawns) - rank_sum);
  add(kPawnNearPromotion, count_bits(forward(Us, pawns) & geometry.last_rank[Us]));

  Activity activity;
  activity.by_pawns = pawn_attacks(Us, pawns);
  const auto each = [&](Bitboard pieces, Piece piece, Term mobility, auto attacks_from) {
    Bitboard all = 0;
    add(static_cast<int>(piece) - 1, count_bits(pieces));
    for (const Square square : Squares{pieces}) {
      const Bitboard attacks = attacks_from(square);
      add(mobility, count_bits(attacks & open));
      all |= attacks;
    }
    return all;
  };
  const Bitboard occupied = board.occupied();
  const auto straight = [&](Square square) { return rook_attacks(square, occupied); };
  const auto diagonal = [&](Square square) { return bishop_attacks(square, occupied); };
  const auto both = [&](Square square) { return straight(square) | diagonal(square); };
  const Bitboard knights = ours & board[kKnightLeap];
  const Bitboard bishops = ours & board[kTwoAxes] & ~board[kOneAxis];
  const Bitboard majors = ours & board[kOneAxis] & board[kTwoAxes];
  const Bitboard by_knights = each(knights, Piece::kKnight, kKnightMobility, knight_attacks);
  const Bitboard by_bishops = each(bishops, Piece::kBishop, kBishopMobility, diagonal);
  const Bitboard by_rooks = each(ours & board[kOneAxis] & ~majors, Piece::kRook, kRookMobility, straight);
  Bitboard by_queens = each(majors & board[kFourAxes] & ~board[kRoyal], Piece::kQueen, kQueenMobility, both);
  const Bitboard kings = ours & board[kKingStep];
  add(static_cast<int>(Piece::kKing) - 1, count_bits(kings & board[kRoyal]));
  const Bitboard rare = (majors & (board[kRoyal] | ~board[kFourAxes])) | (kings & ~board[kRoyal]) |
                        (ours & (board[kThreeAxes] ^ board[kFourAxes]));
  for (const Square square : Squares{rare}) {
    by_queens |= each(bit(square), board.piece_at(square), kQueenMobility,
                      [&](Square from) { return has_bit(majors, from) ? both(from) : 0; });
  }
  add(kCentreMinor, count_bits((knights | bishops) & geometry.centre));
  activity.by_minors = by_knights | by_bishops | by_rooks;
  activity.all = activity.by_pawns | activity.by_minors | by_queens | neighbours(kings);
  activity.by_time_sliders = {(by_rooks | by_queens) & open, (by_bishops | by_queens) & open,
                              by_queens & open};
  return activity;
}

// The squares of the hunter's next board from which a slider would see a royal in the recent past.
PYBOARD_INLINE std::array<Bitboard, 3> sightlines(const Timeline& timeline, Colour hunter) {
  constexpr int kTurnsBack = 4;
  const Ply latest = timeline.last_ply() - (colour_of(timeline.last_ply()) ^ hunter);
  Rays rays(0, 0, 0);
  for (Ply ply = latest - 2 * (kTurnsBack - 1); ply <= latest; ply += 2) {
    const Snapshot* snapshot = timeline.find(ply);
    if (snapshot == nullptr) continue;
    rays = rays & ~snapshot->board.occupied();
    rays.add(snapshot->board.royals(!hunter));
    rays.advance();
  }
  return rays.by_axes();
}

// In pawns, roughly: the best capture of a piece that is undefended or worth more than its attacker.
PYBOARD_INLINE int loose_material(const Board& board, Colour owner, const Activity& ours,
                                  const Activity& theirs) {
  const Bitboard pieces = board[owner] & ~board[kRoyal];
  const Bitboard hanging = pieces & theirs.all & ~ours.all;
  const Bitboard majors = pieces & board[kOneAxis] & board[kTwoAxes];
  const Bitboard minors = pieces & ~majors & ~board[kPawnStep];
  if ((majors & hanging) != 0) return 12;
  if ((majors & (theirs.by_pawns | theirs.by_minors)) != 0) return 8;
  if ((minors & hanging) != 0) return 4;
  if ((minors & theirs.by_pawns) != 0) return 3;
  return hanging != 0 ? 1 : 0;
}

template <Colour Us, class Add>
PYBOARD_INLINE void add_dangers(const Timeline& timeline, const Geometry& geometry, const Activity& ours,
                                const Activity& theirs, Add add) {
  const Board& board = timeline.head().board;
  const bool on_move = colour_of(timeline.last_ply()) == Us;
  add(on_move ? kLoosePieceToTake : kLoosePieceToSave, loose_material(board, !Us, theirs, ours));

  const Bitboard royals = board.royals(Us);
  const Bitboard empty = geometry.area & ~board.occupied();
  const Bitboard beside = neighbours(royals) & geometry.area;
  add(kOpenBesideRoyal, count_bits(beside & empty));
  add(kOpenBesideRoyalWithQueens, (board[!Us] & board[kFourAxes]) != 0 ? count_bits(beside & empty) : 0);
  add(kAttackedBesideRoyal, count_bits(beside & theirs.all));
  add(kRoyalOffBackRank, count_bits(royals & ~geometry.last_rank[!Us]));
  add(kChecked, (royals & theirs.all) != 0 ? 1 : 0);
  add(kVacatedRoyalSquares, count_bits(timeline.trail(!Us) & empty));

  const std::array<Bitboard, 3> lines = sightlines(timeline, !Us);
  add(kSightlines, count_bits((lines[0] | lines[1] | lines[2]) & empty));
  const Bitboard in_reach = (lines[0] & theirs.by_time_sliders[0]) | (lines[1] & theirs.by_time_sliders[1]) |
                            (lines[2] & theirs.by_time_sliders[2]);
  const int safely_in_reach = count_bits(in_reach & ~ours.all);
  add(kSightlineInReach, safely_in_reach);
  add(kSightlineInReachOnMove, on_move ? 0 : safely_in_reach);
}

// Calls `add(term, amount)` for the head of a timeline, from White's side.
template <class Add>
PYBOARD_INLINE void add_board(const Timeline& timeline, const Geometry& geometry, Add add) {
  const auto subtract = [&](int term, int amount) { add(term, -amount); };
  const Activity white = add_pieces<kWhite>(timeline.head().board, geometry, add);
  const Activity black = add_pieces<kBlack>(timeline.head().board, geometry, subtract);
  add_dangers<kWhite>(timeline, geometry, white, black, add);
  add_dangers<kBlack>(timeline, geometry, black, white, subtract);
}

// The terms that belong to no one board, from the mover's side.
template <class Add>
PYBOARD_INLINE void add_multiverse(const Multiverse& multiverse, Add add) {
  const Colour us = multiverse.mover();
  const int lead = multiverse.timelines_made(us) - multiverse.timelines_made(!us);
  const int spent = std::clamp(lead, -1, 1);
  add(kSpentTimeline, spent);
  add(kFurtherSpentTimelines, lead - spent);
  add(kTempo, 1);
  add(kBoardsToPlay, -1);
  const auto& last_rank = multiverse.rules().geometry.last_rank;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Board& board = multiverse.timeline(line).head().board;
    const auto queens_out = [&](Colour colour) {
      return count_bits(board[kFourAxes] & board[colour] & ~last_rank[!colour]);
    };
    add(kQueenOutWithTimelineToSpend, (lead <= 0 ? queens_out(us) : 0) - (lead >= 0 ? queens_out(!us) : 0));
    add(kBoardsToPlay, multiverse.is_playable(line) ? 1 : 0);
  }
}

// The head's score for its own mover, after the captures that are worth making on it.
int settled_score(Timeline& timeline, const Rules& rules, int captures_left, int alpha, int beta) {
  const Colour us = colour_of(timeline.last_ply());
  int score = 0;
  int hoped_for = 0;
  add_board(timeline, rules.geometry, [&](int term, int amount) {
    (term == kLoosePieceToTake ? hoped_for : score) += kWeights[term] * (us == kWhite ? amount : -amount);
  });
  if (hoped_for == 0 || captures_left == 0) return score + hoped_for;
  if (score >= beta) return score;
  StepCode best;
  int best_gain = 0;
  for_each_winning_capture(timeline.head().board, us, {rules.geometry, timeline.head().safety}, kPieceValues,
                           rules.promotions, 1, [&](StepCode code, int gain) {
                             if (gain <= best_gain) return;
                             best_gain = gain;
                             best = code;
                           });
  if (!best) return score;
  timeline.push(timeline.head().board.after(best.from(), best.to(), best.promotion()));
  score = std::max(score, -settled_score(timeline, rules, captures_left - 1, -beta, -std::max(alpha, score)));
  timeline.pop();
  return score;
}

}  // namespace

int evaluate(Multiverse& multiverse, BoardCache& cache) {
  int white = 0;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    Timeline& timeline = multiverse.timeline(line);
    if (timeline.head().score == Snapshot::kUnscored) {
      BoardCache::Value& value = cache.value(timeline.hash());
      if (value.key != timeline.hash()) {
        const int score =
            settled_score(timeline, multiverse.rules(), tuning::kSettledCaptures, -INT_MAX, INT_MAX);
        value = {timeline.hash(), colour_of(timeline.last_ply()) == kWhite ? score : -score};
      }
      timeline.head().score = value.score;
    }
    white += multiverse.is_active(line) ? timeline.head().score : timeline.head().score / kInactiveDivisor;
  }
  int score = multiverse.mover() == kWhite ? white : -white;
  add_multiverse(multiverse, [&](int term, int amount) { score += kWeights[term] * amount; });
  return score;
}

std::vector<double> evaluation_terms(const Multiverse& multiverse) {
  std::vector<double> terms(kTermCount);
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const double scale =
        (multiverse.mover() == kWhite ? 1.0 : -1.0) / (multiverse.is_active(line) ? 1 : kInactiveDivisor);
    add_board(multiverse.timeline(line), multiverse.rules().geometry,
              [&](int term, int amount) { terms[term] += scale * amount; });
  }
  add_multiverse(multiverse, [&](int term, int amount) { terms[term] += amount; });
  return terms;
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
