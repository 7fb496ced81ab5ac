#include "engine/limits.h"

#include "base/limits.h"
#include "base/text.h"

namespace pyboard {

namespace {

double amount_of(const Fields& given, std::string_view name) {
  const double amount = given.real(name);
  if (!(amount >= 0)) throw Error(Fault::kArgument, std::string(name) + " cannot be negative");
  return amount;
}

void set_limit(const Fields& given, std::string_view name, SearchOptions& options) {
  if (name == "movetime") {
    options.movetime = amount_of(given, name);
  } else if (name == "nodes") {
    options.nodes = static_cast<std::uint64_t>(std::min(amount_of(given, name), 0x1p63));
  } else if (name == "depth") {
    options.depth = given.number(name, 0);
  } else if (name == "mate") {
    options.mate = given.number(name, 0);
  } else if (name == "clock") {
    // A clock may have run below zero.
    options.clock = given.real(name);
  } else if (name == "increment") {
    options.increment = amount_of(given, name);
  } else if (name == "delay") {
    options.delay = amount_of(given, name);
  } else if (name == "overhead") {
    options.overhead = amount_of(given, name);
  } else if (name == "turns_to_go") {
    options.turns_to_go = static_cast<int>(std::min(amount_of(given, name), 1e9));
  } else if (name == "multipv") {
    options.multipv = given.number(name, 0);
  } else if (name == "skill") {
    options.skill = given.number(name, 0);
  } else if (name == "seed") {
    options.seed = given.seed();
  } else if (name == "player") {
    options.player = player_named(given.text(name));
  } else if (name == "root_moves") {
    options.only = given.texts(name);
  } else if (name == "all") {
    options.every_mate = given.flag(name) && given.has("mate");
  } else if (name == "proof") {
    options.wants_proof = given.flag(name) && given.has("mate");
  } else if (name != "infinite") {
    throw Error(Fault::kArgument, "a search has no limit " + quoted(name));
  }
}

}  // namespace

SearchOptions limits_without_default(const Fields& given) {
  SearchOptions options;
  for (const Json& member : given.json().items) {
    if (member.kind != Json::Kind::kNull) set_limit(given, member.key, options);
  }
  return options;
}

SearchOptions limits_from(const Fields& given) {
  SearchOptions options = limits_without_default(given);
  if (!options.has_limit() && !given.flag("infinite")) options.movetime = 1;
  return options;
}

SearchOptions scaled(SearchOptions options, double factor) {
  if (options.nodes)
    options.nodes =
        static_cast<std::uint64_t>(std::min(factor * static_cast<double>(*options.nodes), 0x1p63));
  if (options.movetime) *options.movetime *= factor;
  if (options.clock) *options.clock *= factor;
  if (options.depth) options.depth = std::clamp(*options.depth + (factor > 1 ? 1 : -1), 1, kMaxDepth);
  return options;
}

}  // namespace pyboard
