// A game in play, between people who are not trusted: seats, clocks, dice, offers and the result.
#pragma once

#include <functional>

#include "base/fields.h"
#include "base/json_out.h"
#include "records/record.h"
#include "referee/clock.h"
#include "referee/secret_dice.h"

namespace pyboard::referee {

// In seconds, from any origin.
using Now = std::function<double()>;

struct Terms {
  std::vector<std::optional<TimeControl>> clocks = {};  // by seat
  // With a seed the dice repeat, for a match or a game on one screen. Otherwise they are secret.
  std::optional<std::uint64_t> seed = {};
  double grace = 0;            // how far a clock may run below zero
  double verdict_seconds = 5;  // for deciding whether a legal turn exists
  // Without them, a game of three or four ends when one seat leaves, and the others share the point.
  bool has_stand_ins = true;
};

// From `clock` or each seat's in `clocks`, and from fields with the names of the others.
PYBOARD_EXPORT Terms terms_in(const Fields& given, int seats);

// The record holds the clocks and the seats that have left, so a referee can take up a game at any turn.
// Every call first notices a clock that has run out. Beyond that, a call that throws changes nothing.
class PYBOARD_EXPORT Referee {
 public:
  // The mover's clock starts now.
  Referee(const Game& game, Terms terms, Now now);
  // The mover has `spent` so many seconds on the turn after `node`.
  Referee(records::Record record, int node, Terms terms, Now now, double spent);

  // It holds the key of the dice. The time until it is restored costs nobody.
  JsonOut stored();
  static Referee restored(const Json& stored, Now now);

  // A whole turn in either spelling, with no rolls.
  void play(Seat seat, std::string_view turn);
  void resign(Seat seat) { forfeit(seat, "resignation"); }
  void forfeit(Seat seat, const std::string& reason);
  // The game is drawn once every seat that is left has offered. A turn by a seat that has not declines them
  // all.
  void offer_draw(Seat seat);
  // The seats that an engine plays answer an offer at once.
  void answer_offers(const std::vector<int>& engine_seats);
  // For a host that adjudicates. With kNoSeat it is a draw.
  void rule(Seat winner, const std::string& reason);

  // docs/frontends.md lists the fields.
  JsonOut standing();
  // It does not know the dice to come.
  std::unique_ptr<Game> board();
  const records::Record& record();
  // For the players' names and the like. The result is the referee's alone.
  void set_header(std::string_view key, std::string value);
  int node() const { return node_; }

 private:
  const Game& game() const { return record_.position_at(node_); }
  bool is_over() const { return record_[node_].ending.has_value(); }
  bool has_left(Seat seat) const { return std::ranges::count(left_, seat) > 0; }
  void read_line();
  double delay() const;
  double movers_clock() const;

  void look_at_clock();
  void require_in_play(Seat seat);
  void add_turn(std::string_view choice);
  void judge_position();
  void leave(Seat seat, const std::string& reason);
  void start_next_turn();
  void end(Seat winner, const std::string& reason);

  records::Record record_;
  int node_;
  Terms terms_;
  Now now_;
  SecretKey key_ = {fresh_seed(), fresh_seed()};
  std::vector<double> clocks_;  // as they stood at the start of this turn
  std::vector<Seat> left_, offers_;
  double turn_started_ = 0, spent_ = 0;
  bool is_undecided_ = false;
};

}  // namespace pyboard::referee
