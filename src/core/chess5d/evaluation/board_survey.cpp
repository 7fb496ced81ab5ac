#include "chess5d/evaluation/board_survey.h"

#include "chess5d/evaluation/past_survey.h"
#include "chess5d/rules/threats.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

// What one side's pieces attack.
struct Activity {
  Bitboard by_pawns = 0, by_knights = 0, by_bishops = 0, by_rooks = 0, by_queens = 0;
  Bitboard by_commoners = 0, all = 0, twice = 0;

  PYBOARD_INLINE void add(Bitboard attacks) {
    twice |= all & attacks;
    all |= attacks;
  }
};

PYBOARD_INLINE Activity survey_pieces(const Board& board, Colour us, Bitboard area, SideSheet sheet) {
  const Bitboard ours = board[us];
  const Bitboard occupied = board.occupied();
  const Bitboard majors = ours & majors_of(board);
  Activity activity;
  const Bitboard ahead = forward(us, ours & board[kPawnStep]);
  activity.add(east(ahead));
  activity.add(west(ahead));
  activity.by_pawns = activity.all;
  const auto survey = [&](Bitboard pieces, SideTally mobility, auto attacks_from) PYBOARD_INLINE_LAMBDA {
    Bitboard reached = 0;
    int moves = 0;
    for (const Square square : Squares{pieces}) {
      const Bitboard attacks = attacks_from(square);
      activity.add(attacks);
      moves += count_bits(attacks & area & ~ours);
      reached |= attacks;
    }
    sheet.set(mobility, moves);
    return reached & area & ~ours;
  };
  const auto straight = [&](Square square) { return rook_attacks(square, occupied); };
  const auto diagonal = [&](Square square) { return bishop_attacks(square, occupied); };
  activity.by_knights = survey(ours & board[kKnightLeap], kKnightMobility, knight_attacks);
  activity.by_bishops = survey(ours & board[kTwoAxes] & ~majors, kBishopMobility, diagonal);
  activity.by_rooks = survey(ours & board[kOneAxis] & ~majors, kRookMobility, straight);
  activity.by_queens =
      survey(majors, kQueenMobility, [&](Square square) { return straight(square) | diagonal(square); });
  activity.add(neighbours(ours & board[kKingStep] & ~board[kRoyal]));
  activity.by_commoners = activity.all;
  activity.add(neighbours(ours & board[kKingStep] & board[kRoyal]));
  sheet.count(kQueens, majors);
  return activity;
}

// A royal cannot take a piece that is defended.
PYBOARD_INLINE Bitboard safe_squares(const Activity& ours, const Activity& theirs) {
  return ~theirs.all | (~theirs.by_commoners & ours.twice);
}

// With many boards the search leaves a check to the network, which must know whether it can be answered.
PYBOARD_INLINE void survey_checks(const Timeline& timeline, const Activity& ours, const Activity& theirs,
                                  BoardTallies& tallies) {
  const auto count = [&](BoardTally tally, Bitboard squares) {
    tallies[tally] = static_cast<std::int16_t>(count_bits(squares));
  };
  const Snapshot& head = timeline.head();
  const Bitboard evasions = head.safety.evasions == kEverySquare ? 0 : head.safety.evasions;
  const Bitboard through_time = time_attackers(timeline);
  const Bitboard checkers = through_time | (evasions & head.board[!head.mover]);
  const Bitboard hanging = ours.all & safe_squares(ours, theirs);
  count(kCheckedThroughTime, through_time);
  count(kCheckers, checkers);
  count(kQueenCheckers, checkers & majors_of(head.board));
  count(kAttackedCheckers, checkers & ours.by_commoners);
  count(kHangingCheckers, checkers & hanging);
  count(kSafeTimeCheckers, through_time & ~ours.by_commoners & ~hanging);
  count(kBlocks, evasions & ~head.board.occupied() & ours.by_commoners);
}

// One side's attack on the other.
class Siege {
 public:
  PYBOARD_INLINE Siege(const Timeline& timeline, const Geometry& geometry, Colour us, const Activity& ours,
                       const Activity& theirs, SideSheet sheet)
      : timeline_(timeline),
        board_(timeline.head().board),
        geometry_(geometry),
        us_(us),
        ours_(ours),
        theirs_(theirs),
        sheet_(sheet),
        empty_(geometry.area & ~board_.occupied()),
        safe_(safe_squares(ours, theirs)) {}

  PYBOARD_INLINE Outreach survey(Marks& marks) {
    survey_material();
    survey_pawns();
    survey_royals();
    marks.sightlines[us_] = survey_sightlines();
    survey_the_past(timeline_, geometry_.area, us_, sheet_);
    const Bitboard pieces = board_[us_] & ~board_[kRoyal];
    marks.attacked |= board_[us_] & theirs_.all;
    marks.undefended |= pieces & ~ours_.all;
    return {ours_.by_queens,
            ours_.by_queens & safe_,
            ours_.by_bishops & safe_,
            ours_.by_knights & safe_,
            pieces & ((~ours_.all & ~board_[kPawnStep]) | majors_of(board_)),
            ours_.by_commoners};
  }

 private:
  // How many of its own boards a side looks back.
  static constexpr int kSightTurns = 4;

  Ply next_ply() const { return next_ply_of(timeline_, us_); }

  PYBOARD_INLINE void survey_material() {
    const Bitboard attacked = board_[!us_] & ~board_[kRoyal] & ours_.all;
    const Bitboard majors = attacked & majors_of(board_);
    const Bitboard minors = attacked & ~majors & ~board_[kPawnStep];
    sheet_.count(kSafeQueenMobility, ours_.by_queens & safe_);
    sheet_.count(kHangingPawns, attacked & board_[kPawnStep] & safe_);
    sheet_.count(kHangingMinors, minors & safe_);
    sheet_.count(kHangingMajors, majors & safe_);
    sheet_.count(kMinorsAttackedByPawns, minors & ours_.by_pawns);
    sheet_.count(kMajorsAttackedByLesser,
                 majors & (ours_.by_pawns | ours_.by_knights | ours_.by_bishops | ours_.by_rooks));
    sheet_.count(kMajorsAttacked, majors);
    sheet_.count(kOutnumbered, attacked & ours_.twice & ~theirs_.twice & ~theirs_.by_pawns);
  }

  PYBOARD_INLINE void survey_pawns() {
    const Bitboard pawns = board_[us_] & board_[kPawnStep];
    const Bitboard ahead = forward(us_, pawns);
    Bitboard guarded = forward(!us_, board_[!us_] & board_[kPawnStep]);
    guarded |= sideways(guarded);
    for (const int ranks : {8, 16, 32}) guarded |= us_ == kWhite ? guarded >> ranks : guarded << ranks;
    sheet_.count(kPawnsPromoting,
                 ((ahead & empty_) | (sideways(ahead) & board_[!us_])) & geometry_.last_rank[us_]);
    sheet_.count(kPawnsNearPromotion, forward(us_, ahead & empty_) & geometry_.last_rank[us_]);
    sheet_.count(kPassedPawns, pawns & ~guarded);
  }

  PYBOARD_INLINE void survey_royals() {
    const Snapshot& head = timeline_.head();
    const auto [straight, diagonal, leaps, around] =
        head.mover == us_ ? head.royal_lines() : royal_lines_of(board_, !us_);
    const Bitboard beside = around & geometry_.area;
    sheet_.count(kOpenBeside, beside & empty_);
    sheet_.count(kAttackedBeside, beside & ours_.all);
    sheet_.count(kWeakBeside, beside & ~theirs_.by_commoners);
    sheet_.count(kWeakAttackedBeside, beside & ~theirs_.by_commoners & ours_.all);
    sheet_.count(kQueenAttackedBeside, beside & ours_.by_queens);
    sheet_.count(kFlights, beside & ~board_[!us_] & ~ours_.all);
    const Bitboard by_queens = (straight | diagonal) & ours_.by_queens;
    const Bitboard by_sliders = (straight & ours_.by_rooks) | (diagonal & ours_.by_bishops);
    sheet_.count(kSafeQueenChecks, by_queens & safe_);
    sheet_.count(kSafeKnightChecks, leaps & ours_.by_knights & safe_);
    sheet_.count(kSafeSliderChecks, by_sliders & safe_);
    sheet_.count(kUnsafeChecks, (by_queens | by_sliders | (leaps & ours_.by_knights)) & ~safe_);
  }

  // Rays run forward from the royals, to the board on which a piece that moves next would stand.
  PYBOARD_INLINE Bitboard survey_sightlines() {
    Rays rays(0, 0, 0);
    const auto cross = [&](const Board& board) {
      rays = rays & ~board.occupied();
      rays.add(board.royals(!us_));
      rays.advance();
    };
    for (Ply ply = next_ply() - 2 * (kSightTurns - 1); ply < next_ply(); ply += 2) {
      if (const Snapshot* snapshot = timeline_.find(ply)) cross(snapshot->board);
    }
    cross(board_);
    const auto [still, straight, diagonal] = rays.by_axes();
    const Snapshot* earlier = timeline_.find(next_ply() - 2);
    const Bitboard leaps = two_straight_steps(board_.royals(!us_)) |
                           (earlier != nullptr ? straight_neighbours(earlier->board.royals(!us_)) : 0);
    const Bitboard by_queens = (still | straight | diagonal) & ours_.by_queens;
    const Bitboard by_sliders = (still & ours_.by_rooks) | (straight & ours_.by_bishops);
    sheet_.count(kVacatedSquares, timeline_.trail(us_) & empty_);
    sheet_.count(kStillSightlines, still & empty_);
    sheet_.count(kStraightSightlines, straight & empty_);
    sheet_.count(kDiagonalSightlines, diagonal & empty_);
    sheet_.count(kSafeQueenTimeChecks, by_queens & safe_);
    sheet_.count(kUnsafeQueenTimeChecks, by_queens & ~safe_);
    sheet_.count(kSafeSliderTimeChecks, by_sliders & safe_);
    sheet_.count(kUnsafeSliderTimeChecks, by_sliders & ~safe_);
    sheet_.count(kKnightTimeChecks, leaps & ours_.by_knights & safe_);
    sheet_.count(kStandingTimeChecks,
                 board_[us_] & ((still & board_[kOneAxis]) | (straight & board_[kTwoAxes]) |
                                (diagonal & board_[kThreeAxes]) | (leaps & board_[kKnightLeap])));
    return (still | straight | diagonal) & empty_;
  }

  const Timeline& timeline_;
  const Board& board_;
  const Geometry& geometry_;
  Colour us_;
  const Activity &ours_, &theirs_;
  SideSheet sheet_;
  Bitboard empty_, safe_;
};

}  // namespace

Outreaches survey_board(const Multiverse& multiverse, Line line, BoardSurvey& survey) {
  constexpr int kOldAge = 12;
  auto& [tallies, marks] = survey;
  const Timeline& timeline = multiverse.timeline(line);
  const Geometry& geometry = multiverse.rules().geometry;
  const Board& board = timeline.head().board;
  const Colour mover = colour_of(timeline.last_ply());
  const SideSheet white_sheet(tallies, mover == kWhite);
  const SideSheet black_sheet(tallies, mover == kBlack);
  const Activity white = survey_pieces(board, kWhite, geometry.area, white_sheet);
  const Activity black = survey_pieces(board, kBlack, geometry.area, black_sheet);

  const auto set = [&](BoardTally tally, int amount) {
    survey.tallies[tally] = static_cast<std::int16_t>(amount);
  };
  set(kCheckedOnBoard, timeline.head().safety.evasions != kEverySquare ? 1 : 0);
  set(kMissingFiles, 8 - geometry.width);
  set(kMissingRanks, 8 - geometry.height);
  set(kAge, std::min(timeline.last_ply() - timeline.first_ply(), kOldAge));
  set(kIsFirstBoard, timeline.last_ply() == timeline.first_ply() ? 1 : 0);
  set(kPieces, count_bits(board.occupied() & ~board[kPawnStep]));
  set(kEnemyRoyals, count_bits(board.royals(!mover)));
  survey_checks(timeline, mover == kWhite ? white : black, mover == kWhite ? black : white, tallies);
  std::fill(tallies.begin() + kPadding, tallies.end(), std::int16_t{0});
  marks = {};
  return {Siege(timeline, geometry, kWhite, white, black, white_sheet).survey(marks),
          Siege(timeline, geometry, kBlack, black, white, black_sheet).survey(marks)};
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
