// The 5D part of a board's view. docs/frontends.md lists the fields.
#include <set>

#include "base/json_out.h"
#include "base/text.h"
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

// The boards that only a pass would make, and that a check needs.
JsonOut phantoms_of(const std::vector<CheckPath>& checks, const std::vector<TimelineInfo>& timelines) {
  std::set<std::pair<int, int>> boards;
  for (const CheckPath& check : checks) {
    for (const Place place : check.places) {
      const int ply = 2 * place.turn + check.colour;
      if (ply > timelines[place.line - timelines[0].line].last_ply) boards.emplace(place.line, ply);
    }
  }
  JsonOut list = JsonOut::list();
  for (const auto& [line, ply] : boards) list.push(JsonOut::list({line, ply}));
  return list;
}

JsonOut ends_of(const Move5d& move, int colour) {
  return JsonOut::list({spot_of(move.from, colour), spot_of(move.to, colour)});
}

}  // namespace

JsonOut Chess5d::path_of(std::string_view move) const { return ends_of(parse_move(move), seat_to_move()); }

// The board that a pass would make is a copy of its timeline's last, which stands in for it.
JsonOut Chess5d::path_of_threat(std::string_view move) const {
  const std::vector<TimelineInfo> lines = timelines();
  const auto shown = [&](Place place) {
    const int last = lines.at(static_cast<std::size_t>(place.line - lines[0].line)).last_ply;
    return JsonOut::list({place.line, std::min(2 * place.turn + 1 - seat_to_move(), last), place.square});
  };
  const Move5d threat = parse_move(move);
  return JsonOut::list({shown(threat.from), shown(threat.to)});
}

std::string Chess5d::why_not_between(Spot from, std::optional<Spot> to) const {
  const std::vector<TimelineInfo> lines = timelines();
  const auto timeline_of = [&](Spot spot) -> const TimelineInfo& {
    const auto found = std::ranges::find(lines, spot.line, &TimelineInfo::line);
    if (found == lines.end() || spot.ply < found->first_ply || spot.ply > found->last_ply + 1 ||
        spot.square < 0 || spot.square >= 64)
      throw Error(Fault::kArgument, "that spot is not in the multiverse");
    return *found;
  };
  const auto board_text = [&](Spot spot) {
    return seat_names()[spot.ply % 2] + "'s (" + timeline_of(spot).name + 'T' + std::to_string(spot.ply / 2) +
           ')';
  };
  const auto place_of = [](Spot spot) {
    return Place{spot.line, static_cast<std::int16_t>(spot.ply / 2), Square(spot.square)};
  };
  const std::string mover = seat_names()[seat_to_move()];
  for (const Spot spot : {from, to.value_or(from)}) {
    if (spot.ply > timeline_of(spot).last_ply) return board_text(spot) + " is only what a pass would make";
  }
  if (from.ply < timeline_of(from).last_ply)
    return board_text(from) + " is in the past, and a move starts on the last board of a timeline";
  if (!timeline_of(from).playable) return mover + " is to move, and that board is " + board_text(from);
  const char letter = squares(from.line, from.ply)[from.square];
  if (letter == '.') return "that square is empty";
  if (is_lower(letter) != (seat_to_move() == 1))
    return mover + " is to move, and that piece is " + seat_names()[1 - seat_to_move()] + "'s";
  if (!to) {
    const std::vector<Move5d> all = moves();
    return std::ranges::find(all, place_of(from), &Move5d::from) == all.end() ? "that piece has no move" : "";
  }
  if (to->ply % 2 != from.ply % 2)
    return mover + " moves only between " + mover + "'s boards, and that one is " + board_text(*to);
  return move_obstacle({place_of(from), place_of(*to)});
}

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
       {"phantoms", phantoms_of(checks, timelines)},
       {"check_texts", JsonOut::list_of(checks, [](const CheckPath& each) { return each.text; })},
       {"legal", JsonOut::list_of(game.moves(), offer)}});
}

}  // namespace pyboard
