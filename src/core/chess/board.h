// One board. A piece is a set of traits and each trait is a bitboard, so "everything that slides along two
// axes" is one load, and a move is the same few vector operations whatever the piece.
#pragma once

#include <array>
#include <cstdlib>

#include "base/random.h"
#include "chess/attacks.h"
#include "chess/piece.h"

namespace pyboard::PYBOARD_PATH::chess {

// Planes 0 and 1 are the colours.
enum Trait : std::uint8_t {
  kUnmoved = 2,
  kRoyal,
  kOneAxis,  // slides along this many axes at once
  kTwoAxes,
  kThreeAxes,
  kFourAxes,
  kKingStep,
  kKnightLeap,
  kPawnStep,
  kBrawnCapture,
  kPlaneCount,
};

inline constexpr auto kQueenTraits = bit(kOneAxis) | bit(kTwoAxes) | bit(kThreeAxes) | bit(kFourAxes);
inline constexpr std::array<std::uint64_t, 13> kTraits = {
    0,
    bit(kPawnStep),
    bit(kPawnStep) | bit(kBrawnCapture),
    bit(kKnightLeap),
    bit(kTwoAxes),
    bit(kOneAxis),
    bit(kThreeAxes),
    bit(kFourAxes),
    bit(kOneAxis) | bit(kTwoAxes),
    kQueenTraits,
    kQueenTraits | bit(kRoyal),
    bit(kKingStep) | bit(kRoyal),
    bit(kKingStep),
};
constexpr unsigned traits_of(Piece piece) {
  return static_cast<unsigned>(kTraits[static_cast<std::size_t>(piece)]);
}

constexpr bool is_royal(Piece piece) { return piece == Piece::kRoyalQueen || piece == Piece::kKing; }

inline constexpr int kPieceKinds = 13;
constexpr char letter_of(Piece piece) { return kPieceLetters[static_cast<std::size_t>(piece)]; }

// What all the boards of a game share.
struct Geometry {
  int width = 8, height = 8;
  Bitboard area = kEverySquare;
  Bitboard centre = 0x00003c3c3c3c0000;  // at least two squares from each edge
  std::array<Bitboard, 2> last_rank = {kRank1 << 56, kRank1};

  constexpr Geometry() = default;
  Geometry(int files, int ranks)
      : width(files), height(ranks), area(((bit(files) - 1) * kFileA) & (kEverySquare >> (64 - 8 * ranks))) {
    last_rank = {area & (kRank1 << 8 * (ranks - 1)), area & kRank1};
    centre &= west(west(area)) >> 16;
  }
};

class Board {
 public:
  // Stands in for a board that does not exist. Both colours fill it, so nothing can cross it or land on it.
  static constexpr Board missing() {
    Board board;
    board.planes_[kWhite] = board.planes_[kBlack] = kEverySquare;
    return board;
  }

  Bitboard operator[](int plane) const { return planes_[plane]; }
  Bitboard occupied() const { return planes_[kWhite] | planes_[kBlack]; }
  Bitboard royals(Colour colour) const { return planes_[kRoyal] & planes_[colour]; }
  Colour colour_at(Square square) const { return has_bit(planes_[kBlack], square) ? kBlack : kWhite; }
  bool operator==(const Board&) const = default;

  // Every plane that has `square`, as one bit each.
  PYBOARD_INLINE unsigned traits_at(Square square) const {
    const Quad here(bit(square));
    return (quad(0) & here).nonzero_words() | (quad(4) & here).nonzero_words() << 4 |
           (quad(8) & here).nonzero_words() << 8;
  }

  PYBOARD_INLINE Piece piece_at(Square square) const { return kPieceByTraits[traits_at(square) >> kRoyal]; }

  void put(Square square, Colour colour, Piece piece, bool unmoved = false) {
    const std::uint64_t traits = traits_of(piece) | bit(colour) | (unmoved ? bit(kUnmoved) : 0);
    remove(square);
    for (const int plane : Bits{traits}) planes_[plane] |= bit(square);
  }

  void remove(Square square) { *this = without(square); }

  PYBOARD_INLINE Board without(Square square) const {
    Board result;
    for (int i = 0; i < kPlaneCount; i += 4) (quad(i) & Quad(~bit(square))).store(&result.planes_[i]);
    return result;
  }

  // This board after the piece on `from` of `source` lands on `to`.
  PYBOARD_INLINE Board with_arrival(const Board& source, Square from, Square to, Piece promotion) const {
    return with_piece(source, from, to, promotion, bit(to));
  }

  // This board after a move within it. Castling and en passant show in the move itself.
  PYBOARD_INLINE Board after(Square from, Square to, Piece promotion = Piece::kNone) const {
    const bool sidestep = file_of(from) != file_of(to) && !has_bit(occupied(), to);
    if (sidestep && has_bit(planes_[kPawnStep] | (planes_[kKingStep] & planes_[kUnmoved]), from))
        [[unlikely]] {
      return after_sidestep(from, to);
    }
    if (has_bit(planes_[colour_at(from)], to)) [[unlikely]] {
      return after_sidestep(from, to);
    }
    return with_piece(*this, from, to, promotion, bit(from) | bit(to));
  }

  // Adds `other`'s pieces among `squares` trait by trait, for a board that stands for several.
  PYBOARD_INLINE void overlay(const Board& other, Bitboard squares) {
    for (int i = 0; i < kPlaneCount; i += 4) (quad(i) | (other.quad(i) & Quad(squares))).store(&planes_[i]);
  }

  // The squares whose piece is not the one that `other` has there.
  Bitboard differences(const Board& other) const {
    Bitboard squares = 0;
    for (int i = 0; i < kPlaneCount; ++i) squares |= i == kUnmoved ? 0 : planes_[i] ^ other.planes_[i];
    return squares;
  }

  PYBOARD_INLINE std::uint64_t hash() const {
    static constexpr auto kSalts = [] {
      std::array<std::uint64_t, kPlaneCount> salts{};
      for (unsigned plane = 0; plane < kPlaneCount; ++plane) salts[plane] = kGoldenGamma * (plane + 1);
      return salts;
    }();
    Quad sums(0);
    for (int i = 0; i < kPlaneCount; i += 4) sums = sums + mix_each(quad(i) + Quad::load(&kSalts[i]));
    return sums.sum();
  }

  // The pieces of either colour that attack `square` from this board.
  PYBOARD_INLINE Bitboard attackers(Square square, Bitboard blockers) const {
    const Bitboard pawns = (pawn_attacks(kWhite, bit(square)) & planes_[kBlack]) |
                           (pawn_attacks(kBlack, bit(square)) & planes_[kWhite]);
    return (pawns & planes_[kPawnStep]) | (knight_attacks(square) & planes_[kKnightLeap]) |
           (king_attacks(square) & planes_[kKingStep]) |
           (rook_attacks(square, blockers) & planes_[kOneAxis]) |
           (bishop_attacks(square, blockers) & planes_[kTwoAxes]);
  }

  bool royal_is_attacked(Colour owner) const {
    for (const Square royal : Squares{royals(owner)}) {
      if ((attackers(royal, occupied()) & planes_[!owner]) != 0) return true;
    }
    return false;
  }

  // The rook that an unmoved king would castle with, to the east or to the west; 0 for none.
  Bitboard castling_rook(Square king, bool eastward) const {
    const Bitboard side = eastward ? ~(bit(king) - 1) : bit(king) - 1;
    const Bitboard rooks = planes_[kUnmoved] & planes_[kOneAxis] & planes_[colour_at(king)] & side &
                           (kRank1 << (king & 56)) & ~king_attacks(king);
    return rooks == 0 ? 0 : rooks & rook_attacks(king, occupied());
  }

 private:
  static constexpr auto kPieceByTraits = [] {
    std::array<Piece, 1 << (kPlaneCount - kRoyal)> pieces{};
    for (int kind = 1; kind < kPieceKinds; ++kind) {
      pieces[traits_of(static_cast<Piece>(kind)) >> kRoyal] = static_cast<Piece>(kind);
    }
    return pieces;
  }();

  // As `mix` does to each word.
  PYBOARD_INLINE static Quad mix_each(Quad words) {
    words = (words ^ words >> 30) * kFirstMixer;
    words = (words ^ words >> 27) * kSecondMixer;
    return words ^ words >> 31;
  }

  Quad quad(int first_plane) const { return Quad::load(&planes_[first_plane]); }

  PYBOARD_INLINE Board with_piece(const Board& source, Square from, Square to, Piece promotion,
                                  Bitboard cleared) const {
    Board result;
    for (int i = 0; i < kPlaneCount; i += 4) {
      // The third plane is the unmoved mark, which no move carries along.
      const Quad carried = i == 0 ? Quad(1, 1, 0, 1) : Quad(1);
      const Quad piece = (source.quad(i) >> from) & carried;
      ((quad(i) & Quad(~cleared)) | (piece << to)).store(&result.planes_[i]);
    }
    if (promotion != Piece::kNone) [[unlikely]] {
      result.put(to, source.colour_at(from), promotion);
    }
    return result;
  }

  // En passant, castling, or a plain step of an unmoved king.
  PYBOARD_NOINLINE Board after_sidestep(Square from, Square to) const {
    Board result = *this;
    if (has_bit(planes_[kPawnStep], from)) {
      result.remove(square_at(file_of(to), rank_of(from)));
    } else if (std::abs(to - from) == 2) {
      result.remove(lowest_square(castling_rook(from, to > from)));
      result.put(Square((from + to) / 2), colour_at(from), Piece::kRook);
    }
    return result.with_piece(*this, from, to, Piece::kNone, bit(from) | bit(to));
  }

  std::array<Bitboard, kPlaneCount> planes_{};
};

}  // namespace pyboard::PYBOARD_PATH::chess
