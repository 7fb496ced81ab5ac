#include "game/game.h"

#include <random>
#include <span>

#include "base/json_out.h"
#include "base/text.h"

namespace pyboard {

std::uint64_t Game::rules_key() const { return std::hash<std::string_view>()(name()); }

std::string Game::position() const {
  const std::vector<std::string> words = history();
  return words.empty() ? start() : start() + " moves " + join(words, " ");
}

std::string Game::seat_key(Seat seat) const { return lowered(seat_names()[seat]); }

std::string Game::why_not(std::string_view word) const {
  try {
    clone()->push(word);
    return {};
  } catch (const Error& error) {
    return bare_cause(error);
  }
}

std::vector<std::string> Game::finished_turns() const {
  std::vector<std::string> words = history();
  if (mid_turn() && !words.empty()) words.pop_back();
  return words;
}

std::string_view Game::check_mark(Control& control) const {
  const Status status = verdict(control).status;
  return status == Status::kCheckmate ? "#" : status == Status::kCheck ? "+" : "";
}

std::unique_ptr<Game> Game::after(std::string_view turn) const {
  std::unique_ptr<Game> later = clone();
  later->push_turn(turn);
  return later;
}

bool Game::push_if_protocol_turn(std::string_view turn) {
  // A record's timeline -0 is the protocol's -1.
  if (turn.find("(-0T") != std::string_view::npos) return false;
  try {
    push_turn(turn);
    return true;
  } catch (const Error& error) {
    if (error.fault() != Fault::kInvalidMove) throw;
    return false;
  }
}

std::string Game::protocol_turn(std::string_view turn) const {
  const std::unique_ptr<Game> trial = clone();
  if (trial->push_if_protocol_turn(turn)) return std::string(turn);
  trial->push_san(turn, true);
  const std::vector<std::string> words = trial->history();
  return std::string(without_rolls(join(std::span(words).subspan(history().size()), " ")));
}

JsonOut Game::path_of_threat(std::string_view move) const { return after_pass()->path_of(move); }

bool Game::is_same_choice(std::string_view turn, std::string_view other) const {
  return after(turn)->key() == after(other)->key();
}

float Episode::reward(Seat seat) const {
  if (winner() < 0) return 0;
  return seat == winner() ? 1.0F : -1.0F / static_cast<float>(game().seats() - 1);
}

int Game::evaluate(const Network* /*network*/) const { throw_no_network(); }

void Game::add_network_inputs(NetworkInputs& /*inputs*/) const { throw_no_network(); }

void Game::throw_no_network() const {
  throw Error(Fault::kArgument, std::string(name()) + " has no network");
}

Count Game::count_turns(Count limit, Control& control) const {
  const std::unique_ptr<TurnStream> stream = turns();
  Count count = 0;
  while (count < limit && stream->next(control)) ++count;
  return count;
}

Network::~Network() = default;

std::unique_ptr<Episode> Game::episode(const EpisodeOptions& /*options*/) const {
  throw Error(Fault::kArgument, std::string(name()) + " has no action space: choose chess5d or gype");
}

void Game::throw_nothing_to_undo() { throw Error(Fault::kIllegalMove, "there is no move to take back"); }

void Game::throw_pass_in_check() const {
  throw Error(Fault::kIllegalMove,
              seat_names()[seat_to_move()] + " is in check, so the threat is to take a royal piece");
}

void Game::reject_rolls(const PerftOptions& options) {
  if (options.rolls)
    throw Error(Fault::kArgument, "'rolls' counts the outcomes of dice, which only Gype has");
}

std::uint64_t fresh_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::unique_ptr<Game> with_fresh_dice(std::unique_ptr<Game> game) {
  game->set_seed(fresh_seed());
  return game;
}

}  // namespace pyboard
