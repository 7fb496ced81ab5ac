#include "referee/referee.h"

#include <cmath>

#include "base/text.h"
#include "records/turns.h"
#include "referee/engine_seats.h"

namespace pyboard::referee {

namespace {

std::string left_tag(Seat seat) { return "[%left " + std::to_string(seat) + "]"; }

records::Record record_with_clocks(const Game& game, const Terms& terms) {
  if (game.mid_turn()) throw Error(Fault::kArgument, "a referee cannot take over in the middle of a turn");
  records::Record record = records::record_from(game);
  if (const std::optional<TimeControl> first = terms.clocks.empty() ? std::nullopt : terms.clocks[0])
    record.set_header("TimeControl", first->text);
  return record;
}

}  // namespace

Terms terms_in(const Fields& given, int seats) {
  Terms terms;
  std::vector<std::string> clocks = given.texts("clocks");
  if (given.has("clock"))
    clocks.assign(static_cast<std::size_t>(seats), parse_time_control(given.text("clock")).text);
  if (!clocks.empty() && length(clocks) != seats) throw Error(Fault::kArgument, "give a clock for each seat");
  for (const std::string& text : clocks)
    terms.clocks.push_back(text.empty() ? std::nullopt : std::optional(parse_time_control(text)));
  if (given.has("seed")) terms.seed = given.seed();
  if (given.has("grace")) terms.grace = given.real("grace");
  if (given.has("verdict_seconds")) terms.verdict_seconds = given.real("verdict_seconds");
  if (given.has("stand_ins")) terms.has_stand_ins = given.flag("stand_ins");
  return terms;
}

Referee::Referee(const Game& game, Terms terms, Now now)
    : record_(record_with_clocks(game, terms)),
      node_(record_.end_of(0)),
      terms_(std::move(terms)),
      now_(std::move(now)) {
  read_line();
  judge_position();
  start_next_turn();
}

Referee::Referee(records::Record record, int node, Terms terms, Now now, double spent)
    : record_(std::move(record)),
      node_(node),
      terms_(std::move(terms)),
      now_(std::move(now)),
      turn_started_(now_() - spent),
      spent_(spent) {
  if (!(spent >= 0 && spent < 1e9))
    throw Error(Fault::kArgument, "the time spent on a turn cannot be negative or endless");
  read_line();
}

void Referee::read_line() {
  const Game& start = record_.start();
  terms_.clocks.resize(static_cast<std::size_t>(start.seats()));
  std::vector<std::optional<double>> latest(terms_.clocks.size());
  for (int node = node_; node != records::kNoNode; node = record_[node].parent) {
    const std::string& comment = record_[node].comment;
    std::optional<double>& clock = latest[record_.mover_of(node)];
    if (!clock && node != 0) clock = clock_in(comment);
    for (Seat seat{0}; seat < start.seats(); ++seat) {
      if (!has_left(seat) && length(left_) + 1 < start.seats() &&
          comment.find(left_tag(seat)) != std::string::npos)
        left_.push_back(seat);
    }
  }
  for (const std::optional<TimeControl>& control : terms_.clocks)
    clocks_.push_back(latest[clocks_.size()].value_or(control ? control->base : 0));
}

double Referee::delay() const {
  const std::optional<TimeControl>& control = terms_.clocks[game().seat_to_move()];
  return control ? control->delay + control->timeline_delay * game().active_timelines() : 0;
}

double Referee::movers_clock() const {
  return clocks_[game().seat_to_move()] - std::max(0.0, spent_ - delay());
}

void Referee::look_at_clock() {
  if (is_over()) return;
  spent_ = std::max(spent_, now_() - turn_started_);
  const Seat mover = game().seat_to_move();
  if (has_left(mover)) return start_next_turn();
  if (terms_.clocks[mover] && spent_ > delay() && movers_clock() <= -terms_.grace)
    leave(mover, "time forfeit");
}

void Referee::require_in_play(Seat seat) {
  look_at_clock();
  if (seat < 0 || seat >= game().seats())
    throw Error(Fault::kArgument, "there is no seat " + std::to_string(seat) +
                                      ": they are numbered from 0 to " + std::to_string(game().seats() - 1));
  if (const std::optional<records::GameEnd>& ending = record_[node_].ending)
    throw Error(Fault::kIllegalMove, "the game is over: " + ending->result +
                                         (ending->reason.empty() ? "" : ", ") + ending->reason);
  if (has_left(seat)) throw Error(Fault::kIllegalMove, game().seat_names()[seat] + " has left the game");
}

void Referee::play(Seat seat, std::string_view turn) {
  require_in_play(seat);
  const std::unique_ptr<Game> trial = game().clone();
  if (seat != trial->seat_to_move()) {
    const std::vector<std::string> names = trial->seat_names();
    throw Error(Fault::kIllegalMove,
                "it is " + names[trial->seat_to_move()] + "'s turn, and not " + names[seat] + "'s");
  }
  if (trial->without_rolls(turn) != turn) throw Error(Fault::kIllegalMove, "only the referee rolls dice");
  const std::string move = records::find_turn(*trial, turn, {}, false).move;
  if (move == kNullMove) throw Error(Fault::kIllegalMove, "a player cannot pass");

  const std::optional<TimeControl>& control = terms_.clocks[seat];
  const double clock = std::max(0.0, movers_clock());
  add_turn(trial->without_rolls(move));
  if (control) {
    clocks_[seat] = clock + control->increment;
    set_clock(record_[node_].comment, clocks_[seat]);
  }
  if (std::ranges::count(offers_, seat) == 0) offers_.clear();
  start_next_turn();
}

void Referee::add_turn(std::string_view choice) {
  node_ = record_.add_variation(
      node_, choice, terms_.seed.value_or(sip_hash(key_, static_cast<std::uint64_t>(record_[node_].ply))));
  spent_ = 0;
  judge_position();
}

void Referee::judge_position() {
  Control control;
  control.set_timeout(terms_.verdict_seconds);
  try {
    is_undecided_ = false;
    const Verdict verdict = game().verdict(control);
    if (!verdict.rule.empty() && !is_over()) end(verdict.winner, std::string(verdict.rule));
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    // The mover can still find a turn, resign, or run out of time.
    is_undecided_ = true;
  }
}

// The referee's own work costs no one's time.
void Referee::start_next_turn() {
  while (!is_over() && has_left(game().seat_to_move())) add_turn(stand_ins_turn(game()));
  if (is_over()) return;
  spent_ = 0;
  turn_started_ = now_();
}

void Referee::forfeit(Seat seat, const std::string& reason) {
  require_in_play(seat);
  leave(seat, reason);
}

void Referee::leave(Seat seat, const std::string& reason) {
  left_.push_back(seat);
  std::erase(offers_, seat);
  const int staying = game().seats() - length(left_);
  if (game().seats() > 2 && terms_.has_stand_ins)
    append_words(record_[node_].comment,
                 left_tag(seat) + " " + game().seat_names()[seat] + " leaves by " + reason + ".");
  if (staying == 1 || !terms_.has_stand_ins) return end(kNoSeat, reason);
  if (length(offers_) == staying) return end(kNoSeat, "agreement");
  if (seat == game().seat_to_move()) start_next_turn();
}

void Referee::offer_draw(Seat seat) {
  require_in_play(seat);
  if (std::ranges::count(offers_, seat) == 0) offers_.push_back(seat);
  if (length(offers_) + length(left_) == game().seats()) end(kNoSeat, "agreement");
}

void Referee::answer_offers(const std::vector<int>& engine_seats) {
  for (const int number : engine_seats) {
    const Seat seat(number);
    if (offers_.empty() || has_left(seat)) continue;
    require_in_play(seat);
    would_take_draw(game(), seat, game().seats() - length(left_)) ? offer_draw(seat) : offers_.clear();
  }
}

void Referee::rule(Seat winner, const std::string& reason) {
  require_in_play(winner == kNoSeat ? game().seat_to_move() : winner);
  end(winner, reason);
}

// With no winner, the seats that are still there share the point.
void Referee::end(Seat winner, const std::string& reason) {
  const int sharing = winner == kNoSeat ? game().seats() - length(left_) : 1;
  std::string result;
  for (Seat seat{0}; seat < game().seats(); ++seat) {
    const bool scores = winner == kNoSeat ? !has_left(seat) : seat == winner;
    append_words(result, !scores ? "0" : sharing == 1 ? "1" : "1/" + std::to_string(sharing), "-");
  }
  record_.end_at(node_, {result, reason});
  offers_.clear();
}

JsonOut Referee::standing() {
  look_at_clock();
  const auto seconds = [](double value) {
    return JsonOut::millionths(std::llround(1e6 * std::max(value, 0.0)));
  };
  const Seat mover = game().seat_to_move();
  JsonOut clocks = JsonOut::list();
  for (Seat seat{0}; seat < game().seats(); ++seat) {
    const bool has_stand_in = has_left(seat) && game().seats() > 2;
    clocks.push(terms_.clocks[seat] ? seconds(has_stand_in    ? 0
                                              : seat == mover ? movers_clock()
                                                              : clocks_[seat])
                                    : JsonOut());
  }
  const std::optional<records::GameEnd>& ending = record_[node_].ending;
  return JsonOut::object({{"result", text_or_null(ending ? ending->result : "")},
                          {"termination", text_or_null(ending ? ending->reason : "")},
                          {"ply", record_[node_].ply},
                          {"seat", ending ? JsonOut() : JsonOut(mover)},
                          {"clocks", clocks},
                          {"delay", seconds(ending ? 0 : delay() - spent_)},
                          {"offers", offers_},
                          {"left", game().seats() > 2 ? left_ : std::vector<Seat>()},
                          {"undecided", is_undecided_}});
}

std::unique_ptr<Game> Referee::board() {
  look_at_clock();
  return game().has_dice() ? with_fresh_dice(game().clone()) : game().clone();
}

const records::Record& Referee::record() {
  look_at_clock();
  return record_;
}

void Referee::set_header(std::string_view key, std::string value) {
  if (equal_but_for_case(key, "Result") || equal_but_for_case(key, "Termination"))
    throw Error(Fault::kArgument, "only the referee sets the header " + std::string(key));
  record_.set_header(key, std::move(value));
}

}  // namespace pyboard::referee
