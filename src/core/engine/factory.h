// The entry points that each CPU path provides.
#pragma once

#include <span>

#include "chess/orthodox/game.h"
#include "chess5d/game.h"
#include "gype/game.h"
#include "network/file.h"

namespace pyboard {

struct Factory {
  std::string_view cpu_path;
  // `start` is the words of a position before "moves".
  std::unique_ptr<Game> (*chess5d)(std::span<const std::string_view> start);
  std::unique_ptr<Game> (*chess)(std::span<const std::string_view> start);
  std::unique_ptr<Game> (*gype)(std::span<const std::string_view> start, std::uint64_t seed);
  std::unique_ptr<Chess5d> (*chess5d_from_file)(const FileStart& start);
  std::unique_ptr<Gype> (*new_gype)(const GypeStart& start);
  std::unique_ptr<Network> (*chess5d_network)(const NetworkFile& file);
  std::unique_ptr<Network> (*gype_network)(const NetworkFile& file);
};

namespace baseline {
const Factory& factory();
}
namespace v3 {
const Factory& factory();
}

}  // namespace pyboard
