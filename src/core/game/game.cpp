#include "game/game.h"

#include <random>

#include "base/text.h"

namespace pyboard {

std::uint64_t Game::rules_key() const { return std::hash<std::string_view>()(name()); }

std::string Game::position() const {
  const std::vector<std::string> words = history();
  return words.empty() ? start() : start() + " moves " + join(words, " ");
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

Network::~Network() = default;

std::unique_ptr<Episode> Game::episode(const EpisodeOptions& /*options*/) const {
  throw Error(Fault::kArgument, std::string(name()) + " has no action space: choose chess5d or gype");
}

void Game::throw_nothing_to_undo() { throw Error(Fault::kIllegalMove, "there is no move to take back"); }

void Game::reject_rolls(const PerftOptions& options) {
  if (options.rolls)
    throw Error(Fault::kArgument, "'rolls' counts the outcomes of dice, which only Gype has");
}

std::unique_ptr<Game> with_fresh_dice(std::unique_ptr<Game> game) {
  std::random_device device;
  game->set_seed(std::uniform_int_distribution<std::uint64_t>()(device));
  return game;
}

}  // namespace pyboard
