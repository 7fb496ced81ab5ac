// The 5D part of a board's view. docs/frontends.md lists the fields.
#include "base/json_out.h"
#include "chess5d/game.h"

namespace pyboard {

namespace {

JsonOut spot_of(Place place, int colour) {
  return JsonOut::list({place.line, 2 * place.turn + colour, place.square});
}

JsonOut timeline_view(const Chess5d& game, const TimelineInfo& timeline) {
  JsonOut boards = JsonOut::list();
  for (Ply ply = timeline.first_ply; ply <= timeline.last_ply; ++ply)
    boards.push(game.squares(timeline.line, ply));
  return JsonOut::object(
      {{"line", timeline.line},
       {"first", timeline.first_ply},
       {"active", timeline.active},
       {"playable", timeline.playable},
       {"required", timeline.required},
       {"parent",
        timeline.parent ? JsonOut::list({timeline.parent->first, timeline.parent->second}) : JsonOut()},
       {"boards", boards}});
}

// How many moves the last finished turn has, and the unfinished one.
std::pair<int, int> recent_move_counts(const Chess5d& game) {
  std::array<int, 2> counts{};
  std::size_t turns_back = 0;
  const std::vector<std::string> words = game.history();
  for (auto word = words.rbegin(); word != words.rend() && turns_back < counts.size(); ++word) {
    if (*word == "submit") {
      ++turns_back;
    } else {
      ++counts[turns_back];
    }
  }
  return {counts[1], counts[0]};
}

// The page and the pictures both draw by it. A square is 100 wide.
JsonOut layout() {
  return JsonOut::object({{"gap", 190}, {"frame", 14}, {"playable_frame", 44}, {"ring", 58}});
}

// A check runs over boards that only a pass would make, so it is drawn on the boards before them.
JsonOut arrow_of(const CheckPath& check, const std::vector<TimelineInfo>& timelines) {
  return JsonOut::list_of(std::array{check.places.front(), check.places.back()}, [&](Place place) {
    const int last = timelines[place.line - timelines[0].line].last_ply;
    return JsonOut::list({place.line, std::min(2 * place.turn + check.colour, last), place.square});
  });
}

JsonOut ends_of(const Move5d& move, int colour) {
  return JsonOut::list({spot_of(move.from, colour), spot_of(move.to, colour)});
}

}  // namespace

JsonOut Chess5d::path_of(std::string_view move) const { return ends_of(parse_move(move), seat_to_move()); }

void Chess5d::add_view(JsonOut& view) const {
  const Chess5d& game = *this;
  const std::vector<TimelineInfo> timelines = game.timelines();
  const std::vector<CheckPath> checks = game.checks();
  const int mover = game.seat_to_move();
  const auto spots_of = [](const CheckPath& check) {
    return JsonOut::list_of(check.places, [&](Place place) { return spot_of(place, check.colour); });
  };
  const auto offer = [&](const Move5d& move) {
    return JsonOut::list({to_text(move), spot_of(move.from, mover), spot_of(move.to, mover)});
  };
  const auto [last_turn_moves, pending_moves] = recent_move_counts(game);
  view.add(
      {{"size", JsonOut::list({game.size().first, game.size().second})},
       {"layout", layout()},
       {"even", game.is_even()},
       {"present", game.present_ply()},
       {"why_not_submit", text_or_null(game.submit_obstacle())},
       {"timelines",
        JsonOut::list_of(timelines, [&](const TimelineInfo& each) { return timeline_view(game, each); })},
       {"timeline_names", JsonOut::list_of(timelines, [](const TimelineInfo& each) { return each.name; })},
       {"moves", JsonOut::list_of(game.moves_played(),
                                  [](const auto& each) { return ends_of(each.first, each.second); })},
       {"last_turn_moves", last_turn_moves},
       {"pending_moves", pending_moves},
       {"check", game.is_check()},
       {"checks", JsonOut::list_of(checks, spots_of)},
       {"check_arrows",
        JsonOut::list_of(checks, [&](const CheckPath& each) { return arrow_of(each, timelines); })},
       {"check_texts", JsonOut::list_of(checks, [](const CheckPath& each) { return each.text; })},
       {"legal", JsonOut::list_of(game.moves(), offer)}});
}

}  // namespace pyboard
