// What the episodes of both games share.
#pragma once

#include "game/game.h"

namespace pyboard::PYBOARD_PATH {

template <class Self, class GameType>
class EpisodeBase : public Episode {
 public:
  std::unique_ptr<Episode> clone() const override {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }
  const std::vector<int>& legal_actions() const override { return legal_; }
  Ending ending() const override { return ending_; }
  Seat winner() const override { return winner_; }
  const Game& game() const override { return game_; }

 protected:
  int turns_left() const { return options_.max_turns - (game_.turns_played() - start_->turns_played()); }

  void end(Ending ending, Seat winner = kNoSeat) {
    ending_ = ending;
    winner_ = winner;
    legal_.clear();
  }

  void rewind() {
    game_ = *start_;
    end(Ending::kNone);
  }

  std::shared_ptr<const GameType> start_;
  GameType game_;
  EpisodeOptions options_;
  std::vector<int> legal_;

 private:
  friend Self;
  EpisodeBase(const GameType& game, const EpisodeOptions& options)
      : start_(std::make_shared<GameType>(game)), game_(game), options_(options) {
    if (options.max_turns < 1) throw Error(Fault::kArgument, "max_turns must be at least 1");
  }

  Ending ending_ = Ending::kNone;
  Seat winner_ = kNoSeat;
};

}  // namespace pyboard::PYBOARD_PATH
