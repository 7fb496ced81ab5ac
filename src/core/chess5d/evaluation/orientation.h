// A board as the network sees it: its mover plays upward, with most royals on the right.
#pragma once

#include "chess5d/evaluation/board_survey.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// The mover's twelve pieces and the other side's, on a full board and then on a smaller one.
inline constexpr int kSidePieces = chess::kPieceKinds - 1;
inline constexpr int kCellKinds = 4 * kSidePieces;
inline constexpr int kPieceRows = 64 * kCellKinds;
// A row for each piece that is attacked, one for each that is undefended, and the sightlines of both sides.
inline constexpr int kRowsOfMark = 64 * 2 * kSidePieces, kMarkRows = 2 * kRowsOfMark + 2 * 64;

class Orientation {
 public:
  static constexpr int kCount = 4;

  Orientation(const chess::Board& board, chess::Colour mover, const chess::Geometry& geometry)
      : geometry_(geometry), mover_(mover) {
    int lean = 0;
    for (const Square royal : chess::Squares{board.royals(mover)})
      lean += 2 * chess::file_of(royal) - (geometry.width - 1);
    mirrored_ = lean < 0;
  }

  int index() const { return 2 * mover_ + (mirrored_ ? 1 : 0); }

  // In the table of pieces. The square must not be empty.
  PYBOARD_INLINE int row_of(const chess::Board& board, Square square) const {
    const int size = geometry_.area == chess::kEverySquare ? 0 : 2 * kSidePieces;
    return 64 * (size + piece_of(board, square)) + cell_of(square);
  }

  // Calls `visit(row)` for each mark, in the table of those.
  template <class Visit>
  PYBOARD_INLINE void for_each_row(const chess::Board& board, const Marks& marks, Visit visit) const {
    const auto marked = [&](Square square)
                            PYBOARD_INLINE_LAMBDA { return 64 * piece_of(board, square) + cell_of(square); };
    for (const Square square : chess::Squares{marks.attacked}) visit(marked(square));
    for (const Square square : chess::Squares{marks.undefended}) visit(kRowsOfMark + marked(square));
    for (int side = 0; side < 2; ++side) {
      for (const Square square : chess::Squares{marks.sightlines[mover_ ^ side]})
        visit(2 * kRowsOfMark + 64 * side + cell_of(square));
    }
  }

 private:
  PYBOARD_INLINE int cell_of(Square square) const {
    const int file = chess::file_of(square);
    const int rank = chess::rank_of(square);
    return (mirrored_ ? geometry_.width - 1 - file : file) +
           8 * (mover_ == chess::kWhite ? rank : geometry_.height - 1 - rank);
  }

  PYBOARD_INLINE int piece_of(const chess::Board& board, Square square) const {
    return (board.colour_at(square) == mover_ ? 0 : kSidePieces) + static_cast<int>(board.piece_at(square)) -
           1;
  }

  const chess::Geometry& geometry_;
  chess::Colour mover_;
  bool mirrored_;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
