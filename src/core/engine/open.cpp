#include "engine/open.h"

#include <algorithm>
#include <cstdlib>

#include "base/intrinsics.h"
#include "base/limits.h"
#include "base/text.h"
#include "engine/factory.h"

namespace pyboard {

namespace {

const Factory& choose_factory() {
#if defined(PYBOARD_HAS_V3) && defined(PYBOARD_HAS_BASELINE)
  const char* setting = std::getenv("PYBOARD_CPU");
  const std::string_view forced = setting != nullptr ? setting : "";
  const bool uses_v3 = forced != "baseline" && cpu_runs_v3() && (forced == "x86-64-v3" || !has_slow_pext());
  return uses_v3 ? v3::factory() : baseline::factory();
#elif defined(PYBOARD_HAS_V3)
  if (!cpu_runs_v3())
    throw Error(Fault::kLimit, "this pyboard was built for a newer CPU: build it on this machine");
  return v3::factory();
#else
  return baseline::factory();
#endif
}

const Factory& factory() {
  static const Factory& chosen = choose_factory();
  return chosen;
}

std::unique_ptr<Game> open_start(std::string_view name, std::span<const std::string_view> start,
                                 std::uint64_t seed) {
  if (name == "chess5d") return factory().chess5d(start);
  if (name == "gype") return factory().gype(start, seed);
  if (name == "chess") return factory().chess(start);
  throw Error(Fault::kArgument, quoted(name) + " is not a game: choose chess5d, gype or chess");
}

}  // namespace

std::unique_ptr<Game> open_game(std::string_view name, std::string_view position, std::uint64_t seed) {
  if (position.size() > kMaxTextBytes) throw Error(Fault::kLimit, "the position is past the limit of 16 MiB");
  const std::vector<std::string_view> words = split(position);
  const auto moves = std::ranges::find(words, "moves");
  std::unique_ptr<Game> game = open_start(name, {words.begin(), moves}, seed);
  if (moves == words.end()) return game;
  for (auto word = moves + 1; word != words.end(); ++word) {
    try {
      game->push(*word);
    } catch (const Error& error) {
      throw Error(error.fault(), "word " + std::to_string(word - moves) + " of the moves: " + error.what(),
                  {"moves", static_cast<int>(word - moves - 1)});
    }
  }
  return game;
}

std::unique_ptr<Chess5d> open_chess5d(const FileStart& start) { return factory().chess5d_from_file(start); }

std::unique_ptr<Gype> open_gype(const GypeStart& start) { return factory().new_gype(start); }

std::unique_ptr<Gype> open_gype(int seats, std::string_view rules, std::uint64_t seed) {
  GypeStart start{.seats = seats, .seed = seed};
  const std::string words = lowered(rules);
  for (const std::string_view word : split(words, " \t\r\n,")) {
    if (word == "-" || word == "none" || word == "<empty>") continue;
    if (word != "chaos" && word != "noblock" && word != "random")
      throw Error(Fault::kArgument,
                  quoted(rules) + " is not a set of rules: give -, or any of chaos,noblock,random");
    (word == "chaos" ? start.chaos : word == "noblock" ? start.noblock : start.random_faces) = true;
  }
  return open_gype(start);
}

std::unique_ptr<Network> open_network(std::string_view bytes) { return open_network(read_network(bytes)); }

std::unique_ptr<Network> open_network(const NetworkFile& file) {
  if (file.game == "chess5d") return factory().chess5d_network(file);
  if (file.game == "gype") return factory().gype_network(file);
  throw Error(Fault::kArgument,
              "the network is for " + quoted(file.game) + ", which has none in this version");
}

std::string_view cpu_path() { return factory().cpu_path; }

std::string_view compiler() { return PYBOARD_COMPILER; }

}  // namespace pyboard
