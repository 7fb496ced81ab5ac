// What the threads of one alpha-beta search have in common.
#pragma once

#include "search/alpha_beta/standings.h"
#include "search/budget.h"
#include "search/claims.h"
#include "search/mates/mate_table.h"
#include "search/resources.h"

namespace pyboard::PYBOARD_PATH::search {

template <class Node>
struct Teamwork {
  using Turn = typename Node::Turn;

  const Node& root;
  const SearchOptions& options;
  const std::vector<Turn>& only;  // the first turns to choose among, or none for all
  const SearchResources& resources;
  Budget& budget;
  Standings<Turn>& standings;
  MateTable<Turn>& mates;
  Claims* claims;  // none for a thread that works alone
};

}  // namespace pyboard::PYBOARD_PATH::search
