// 5D and orthodox chess.
#include "python/binding.h"

namespace pyboard {

namespace {

// A move crosses into Python as one integer, which is much cheaper than an object. From the lowest bit: each
// place's square (6), turn (13) and line (11, signed), then the promotion (4).
constexpr int kPlaceBits = 30;

std::uint64_t pack(Place place) {
  return place.square | static_cast<std::uint64_t>(place.turn) << 6 |
         (static_cast<std::uint64_t>(place.line) & 0x7ff) << 19;
}

std::uint64_t pack(const Move5d& move) {
  return pack(move.from) | pack(move.to) << kPlaceBits |
         static_cast<std::uint64_t>(move.promotion) << 2 * kPlaceBits;
}

Place unpack_place(std::uint64_t code) {
  const auto line = static_cast<int>((code >> 19) & 0x7ff);
  return {Line(line >= 0x400 ? line - 0x800 : line), static_cast<std::int16_t>((code >> 6) & 0x1fff),
          Square(static_cast<int>(code & 63))};
}

Move5d unpack(std::uint64_t code) {
  const std::uint64_t promotion = code >> 2 * kPlaceBits;
  if (promotion >= kPieceLetters.size())
    throw Error(Fault::kInvalidMove, "the move's promotion is not a piece");
  return {unpack_place(code), unpack_place(code >> kPlaceBits), static_cast<Piece>(promotion)};
}

py::tuple as_tuple(Place place) { return py::make_tuple(place.line, place.turn, place.square); }

template <class Items, class Convert>
py::list listed(const Items& items, Convert convert) {
  py::list result;
  for (const auto& item : items) result.append(convert(item));
  return result;
}

bool is_softmate(const Chess5d& game, Control* given) {
  const std::unique_ptr<Game> copy = game.clone();
  return interruptible(
      given, [&](Control& control) { return static_cast<const Chess5d&>(*copy).is_softmate(control); });
}

Count count_turns(const Chess5d& game, Count limit) {
  const std::unique_ptr<Game> copy = game.clone();
  return interruptible(nullptr, [&](Control& control) {
    return static_cast<const Chess5d&>(*copy).count_turns(limit, control);
  });
}

py::list viable_moves(const Chess5d& game, Control* given) {
  const std::unique_ptr<Game> copy = game.clone();
  return listed(
      interruptible(
          given, [&](Control& control) { return static_cast<const Chess5d&>(*copy).viable_moves(control); }),
      [](const Move5d& move) { return pack(move); });
}

void register_moves(py::module_& module) {
  module.def("parse_move", [](const Text& text, bool is_even) { return pack(parse_move5d(text, is_even)); });
  module.def("move_text", [](std::uint64_t code) { return to_text(unpack(code)); });
  module.def("move_parts", [](std::uint64_t code) {
    const Move5d move = unpack(code);
    return py::make_tuple(as_tuple(move.from), as_tuple(move.to),
                          kPieceLetters.substr(static_cast<std::size_t>(move.promotion), 1));
  });
}

void register_starts(py::module_& module) {
  module.def("variants", [] {
    return listed(variants(), [](const Variant& each) {
      return py::make_tuple(each.name, each.other_names, each.fen, each.confirmed);
    });
  });
  module.def("variant_name", [](const Text& name) { return find_variant(name).name; });
  using namespace py::literals;
  module.def(
      "open_chess5d",
      [](Text variant, Text blocks, Text promotions) {
        return open_chess5d({std::move(variant), std::move(blocks), "", "", "", std::move(promotions)});
      },
      "variant"_a = "", "blocks"_a = "", "promotions"_a = "");
}

}  // namespace

void register_chess(py::module_& module) {
  using namespace py::literals;
  py::class_<Chess5d, Game>(module, "Chess5d")
      .def("push_move", [](Chess5d& game, std::uint64_t code) { game.push(unpack(code)); })
      .def("pop_move",
           [](Chess5d& game) {
             const std::optional<Move5d> move = game.last_move();
             game.pop();
             return move ? std::optional(pack(*move)) : std::nullopt;
           })
      .def("push_san",
           [](Chess5d& game, const Text& text) {
             game.push_san(text, false);
             return pack(game.last_move().value_or(Move5d()));
           })
      .def("submit", &Chess5d::submit)
      .def("submit_obstacle", &Chess5d::submit_obstacle)
      .def("moves",
           [](const Chess5d& game) {
             return listed(game.moves(), [](const Move5d& move) { return pack(move); });
           })
      .def("moves_played",
           [](const Chess5d& game) {
             return listed(game.moves_played(),
                           [](const auto& each) { return py::make_tuple(pack(each.first), each.second); });
           })
      .def("is_check", &Chess5d::is_check)
      .def("viable_moves", viable_moves)
      .def("count_turns", count_turns)
      .def("is_softmate", is_softmate, "control"_a = nullptr)
      .def("checks",
           [](const Chess5d& game) {
             return listed(game.checks(), [](const CheckPath& path) {
               return py::make_tuple(path.colour, listed(path.places, as_tuple));
             });
           })
      .def("size", &Chess5d::size)
      .def("is_even", &Chess5d::is_even)
      .def("promotions", &Chess5d::promotions)
      .def("present_ply", &Chess5d::present_ply)
      .def("timelines",
           [](const Chess5d& game) {
             return listed(game.timelines(), [](const TimelineInfo& each) {
               return py::make_tuple(each.line, each.first_ply, each.last_ply, each.active, each.playable,
                                     each.required, each.parent);
             });
           })
      .def("squares", &Chess5d::squares)
      .def("bitboards", &Chess5d::bitboards)
      .def("parse_san", [](const Chess5d& game, const Text& text) { return pack(game.parse_san(text)); });
  register_moves(module);
  register_starts(module);

  py::class_<Chess, Game>(module, "Chess")
      .def("parse_san", [](const Chess& game, const Text& text) { return game.parse_san(text); })
      .def("squares", &Chess::squares);
}

}  // namespace pyboard
