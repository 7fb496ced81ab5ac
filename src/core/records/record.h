// A game as a file holds it: headers, a start and a tree of turns.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "game/game.h"
#include "records/headers.h"

namespace pyboard::records {

inline constexpr int kMostNesting = 256, kMostNag = 999;
[[noreturn]] inline void throw_too_deep() {
  throw Error(Fault::kLimit,
              "the variations are past the limit of " + std::to_string(kMostNesting) + " levels");
}

// "!" is NAG 1, and so on.
inline constexpr std::array<std::string_view, 6> kNagSuffixes = {"!", "?", "!!", "??", "!?", "?!"};

// The position after one turn.
struct Node {
  int parent = -1;
  std::string move = {};  // in the protocol's spelling, with Gype's rolls
  std::string starting_comment = {}, comment = {};
  std::vector<int> nags = {};        // rising
  std::vector<int> variations = {};  // the first is the main line
};

struct Record {
  Headers headers;
  std::unique_ptr<Game> start;
  std::vector<Node> nodes = {Node()};  // from the root. A parent comes before its children.
};

// A fault or a repair. Lines and columns count characters, from 1.
struct Remark {
  std::string cause;
  std::int64_t line = 1, column = 1;
  std::string excerpt = {};
};

}  // namespace pyboard::records
