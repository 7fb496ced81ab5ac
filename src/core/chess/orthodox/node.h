// Orthodox chess as the search sees it.
#pragma once

#include "chess/orthodox/mate_node.h"
#include "chess/orthodox/picker.h"

namespace pyboard::PYBOARD_PATH::chess {

class OrthodoxNode : public Trail {
 public:
  using ForMates = OrthodoxMateNode;
  using Picker = OrthodoxPicker;
  struct Memory final : ThreadMemory {
    MoveHistory history;
    void forget() override { history.forget(); }
  };

  using Trail::Trail;
  OrthodoxNode(const OrthodoxNode& other) : Trail(other) {}

  void attach(Watch& /*watch*/, Memory& memory) { memory_ = &memory; }
  Picker& picker(int ply) {
    while (length(pickers_) <= ply) pickers_.push_back(std::make_unique<Picker>(*this, memory_->history));
    return *pickers_[ply];
  }

  static bool is_simple() { return true; }

  // A position that has come twice could come a third time.
  bool is_drawn() const {
    if (now().quiet_plies >= 100) return has_turn() || !in_check();
    return std::ranges::count(repeatable_keys(), key()) > 1 || now().lacks_mating_material();
  }

  int evaluate(bool /*in_check*/) const { return standing(now().mover) - standing(!now().mover); }
  // Fitted on self-play at 2,000 nodes a move.
  static Outlook outlook() { return {.scale = 400, .power = 1, .draws = 360}; }

 private:
  // Material, mobility and pawns on their way: enough for a sensible game.
  int standing(Colour colour) const {
    const Board& board = now().board;
    int score = 0;
    for (const Square square : Squares{board[colour] & ~board[kRoyal]}) {
      const Piece piece = board.piece_at(square);
      const int rank = colour == kWhite ? rank_of(square) : 7 - rank_of(square);
      score += kOrthodoxValues[piece] +
               (piece == Piece::kPawn ? rank * rank : 3 * count_bits(piece_attacks(board, square)));
    }
    return score;
  }

  Memory* memory_ = nullptr;
  std::vector<std::unique_ptr<Picker>> pickers_;
};

}  // namespace pyboard::PYBOARD_PATH::chess
