// The part of a multiverse that an agent sees and acts on. docs/learning.md gives the layout.
#pragma once

#include "chess5d/checked_game.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Window {
 public:
  Window(const Game5d& game, const EpisodeOptions& options)
      : lines_(options.window_timelines),
        turns_(options.window_turns),
        follows_(options.follow_present),
        files_(follows_ ? game.size().first : 8),
        ranks_(follows_ ? game.size().second : 8) {
    if (lines_ < 1 || lines_ > 64 || turns_ < 2 || turns_ > 256)
      throw Error(Fault::kLimit, "the window's limits are 1 to 64 timelines and 2 to 256 turns");
  }

  bool follows_present() const { return follows_; }
  int files() const { return files_; }
  int ranks() const { return ranks_; }
  int board_planes() const { return 2 * lines_ * turns_; }
  int places() const { return lines_ * turns_ * area(); }

  // A quarter of it lies ahead, for the timelines that a branch has left there.
  void follow(const Multiverse& multiverse) {
    if (follows_) first_turn_ = multiverse.present_ply() / 2 + turns_ / 4 + 1 - turns_;
  }

  bool holds(Place place) const {
    return holds(place.line) && place.turn >= first_turn_ && place.turn < first_turn_ + turns_;
  }

  bool is_outgrown_by(const Multiverse& multiverse) const {
    for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
      if (!holds(line) || (!follows_ && multiverse.timeline(line).last_ply() >= 2 * turns_)) return true;
    }
    return false;
  }

  int action_of(Place place) const {
    if (!holds(place))
      throw Error(Fault::kLimit, to_text(place) + " is outside the window of the action space");
    return (row(place.line) * turns_ + place.turn - first_turn_) * area() + index_of(place.square);
  }

  Place place_of(int action) const {
    const int board = action / area();
    const int index = action % area();
    if (first_turn_ + board % turns_ < 0)
      throw Error(Fault::kInvalidMove, "action " + std::to_string(action) + " lies before T0 here");
    return place_at(Line(board / turns_ - lines_ / 2), ply_of(first_turn_ + board % turns_, kWhite),
                    Square(8 * (index / files_) + index % files_));
  }

  // Where an observation has a square.
  std::size_t offset(Line line, Ply ply, Square square) const {
    const int board = 2 * (row(line) * turns_ - first_turn_) + ply;
    return static_cast<std::size_t>(board) * area() + index_of(square);
  }

  // Requires planes of zeros.
  void draw(const Multiverse& multiverse, std::span<std::int8_t> planes) const {
    static constexpr Board kBare{};
    std::array<std::int8_t, 64> empty{};
    for (const Square square : Squares{multiverse.rules().geometry.area}) empty[index_of(square)] = 1;
    for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
      if (!holds(line)) continue;
      const Timeline& timeline = multiverse.timeline(line);
      const Ply last = std::min(timeline.last_ply(), Ply(2 * (first_turn_ + turns_) - 1));
      // A board is nearly the one before it, so only its changes are drawn.
      const Board* before = &kBare;
      const std::int8_t* drawn = empty.data();
      for (Ply ply = std::max(timeline.first_ply(), Ply(2 * first_turn_)); ply <= last; ++ply) {
        const Board& board = timeline.find(ply)->board;
        std::int8_t* codes = &planes[offset(line, ply, Square(0))];
        std::copy_n(drawn, area(), codes);
        for (const Square square :
             Squares{board.differences(*before) | (board[kUnmoved] ^ (*before)[kUnmoved])})
          codes[index_of(square)] = code_at(board, square);
        before = &board;
        drawn = codes;
      }
    }
  }

 private:
  int area() const { return files_ * ranks_; }
  int row(Line line) const { return line + lines_ / 2; }
  bool holds(Line line) const { return row(line) >= 0 && row(line) < lines_; }
  int index_of(Square square) const { return square / 8 * files_ + square % 8; }

  // After 1 for an empty square come White's and Black's twelve pieces, then their unmoved P, W, R and K.
  static std::int8_t code_at(const Board& board, Square square) {
    constexpr std::array<int, kPieceKinds> kUnmovedRank = {0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0};
    const auto piece = static_cast<int>(board.piece_at(square));
    const int black = board.colour_at(square);
    return static_cast<std::int8_t>(has_bit(board[kUnmoved], square) ? 26 + 4 * black + kUnmovedRank[piece]
                                                                     : 1 + 12 * black + piece);
  }

  int lines_, turns_;
  bool follows_;
  int files_, ranks_;
  int first_turn_ = 0;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
