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
  int turns_left() const override { return allowed_turns_ - (game_.turns_played() - first_turn_); }
  const std::vector<int>& choices() const override { return choices_; }

  void resume(const Game& game, int turns_left) override {
    if (game.name() != game_.name() || game.seats() != game_.seats())
      throw Error(Fault::kArgument, "the position is of another game, or has other seats");
    self().check_layout(static_cast<const GameType&>(game));
    begin_at(static_cast<const GameType&>(game), turns_left);
    self().update();
  }

  void play_turn(std::string_view turn) override {
    game_.push_turn(turn);
    forget_choices();
    self().update();
  }

 protected:
  void forget_choices() {
    choices_.clear();
    self().drop_move();
  }

  void end(Ending ending, Seat winner = kNoSeat) {
    ending_ = ending;
    winner_ = winner;
    legal_.clear();
  }

  void begin_at(const GameType& game, int turns) {
    game_ = game;
    first_turn_ = game.turns_played();
    allowed_turns_ = turns;
    forget_choices();
    end(Ending::kNone);
  }

  void rewind() { begin_at(*start_, options_.max_turns); }

  std::shared_ptr<const GameType> start_;
  GameType game_;
  EpisodeOptions options_;
  std::vector<int> legal_, choices_;

 private:
  friend Self;
  EpisodeBase(const GameType& game, const EpisodeOptions& options)
      : start_(std::make_shared<GameType>(game)),
        game_(game),
        options_(options),
        first_turn_(game.turns_played()),
        allowed_turns_(options.max_turns) {
    if (options.max_turns < 1) throw Error(Fault::kArgument, "max_turns must be at least 1");
  }

  Self& self() { return static_cast<Self&>(*this); }

  int first_turn_, allowed_turns_;
  Ending ending_ = Ending::kNone;
  Seat winner_ = kNoSeat;
};

}  // namespace pyboard::PYBOARD_PATH
