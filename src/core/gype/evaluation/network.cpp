#include "gype/evaluation/network.h"

#include <memory>

namespace pyboard::PYBOARD_PATH::gype {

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

  std::array<Summary, kMostSeats> summaries;
  Summary total;
  network::clear(total);
  for (int later = 0; later < rules.seats; ++later) {
    summaries[later] =
        inputs_.activated_sum({seats[later].rows.data(), static_cast<std::size_t>(seats[later].count)});
    network::add_up_to(INT16_MAX, total.data(), summaries[later]);
  }

  search::Strengths strengths{};
  for (int later = 0; later < rules.seats; ++later) {
    const auto own = [&](std::size_t first) { return load_shorts(&summaries[later][first]); };
    network::Values<2 * kSeatWidth> both;
    network::fill<kSeatWidth>(both.data(), own);
    network::fill<kSeatWidth>(&both[kSeatWidth], [&](std::size_t first) -> Shorts {
      return load_shorts(&total[first]) - own(first);
    });
    strengths[rules.later(position.seat(), later)] = heads_[rules.seats - 2].odds(both);
  }
  return strengths;
}

}  // namespace pyboard::PYBOARD_PATH::gype
