#include "gype/evaluation/network.h"

#include <memory>

namespace pyboard::PYBOARD_PATH::gype {

GypeNetwork::GypeNetwork(TensorReader reader) : inputs_(reader, kFirstRows.back(), SeatInputs::kMost) {
  for (int seats = 2; seats <= kMostSeats; ++seats)
    heads_.emplace_back(reader, 2 * inputs_.width(), (kMostSeats - 1) * network::kMostActivation);
  reader.finish();
}

const GypeNetwork& GypeNetwork::or_built_in(const Network* chosen) {
  if (const auto* own = dynamic_cast<const GypeNetwork*>(chosen)) return *own;
  static const auto built_in =
      std::make_unique<GypeNetwork>(TensorReader(read_network(built_in_gype_network())));
  return *built_in;
}

search::Strengths GypeNetwork::strengths(const Position& position) const {
  const Worths worths(position);
  return strengths(position, worths, prospects_of(position, worths));
}

search::Strengths GypeNetwork::strengths(const Position& position, const Worths& worths,
                                         const Prospects& prospects) const {
  const Rules& rules = position.rules();
  std::array<SeatInputs, kMostSeats> seats;
  for (int later = 0; later < rules.seats; ++later)
    survey_seat(position, worths, prospects, later, seats[later]);

  // A head's inputs: a seat's summary, and then the others'.
  struct alignas(64) Summaries : std::array<std::int16_t, 2 * kMostWidth> {};
  std::array<Summaries, kMostSeats> summaries;
  const std::size_t width = inputs_.width();
  for (int later = 0; later < rules.seats; ++later) {
    inputs_.activate_sum({seats[later].rows.data(), static_cast<std::size_t>(seats[later].count)},
                         summaries[later].data());
  }
  network::Values total;
  network::fill(total.data(), width, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
    Shorts sum = load_shorts(&summaries[0][first]) + load_shorts(&summaries[1][first]);
    for (int later = 2; later < rules.seats; ++later) sum += load_shorts(&summaries[later][first]);
    return sum;
  });

  search::Strengths strengths{};
  for (int later = 0; later < rules.seats; ++later) {
    Summaries& both = summaries[later];
    network::fill(&both[width], width, [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
      return load_shorts(&total[first]) - load_shorts(&both[first]);
    });
    strengths[rules.later(position.seat(), later)] = heads_[rules.seats - 2].odds(both.data());
  }
  return strengths;
}

}  // namespace pyboard::PYBOARD_PATH::gype
