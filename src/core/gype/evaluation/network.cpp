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
  const Rules& rules = position.rules();
  const Worths worths(position);
  std::array<SeatInputs, kMostSeats> seats;
  for (int later = 0; later < rules.seats; ++later) survey_seat(position, worths, later, seats[later]);

  std::array<Summary, kMostSeats> summaries;
  Summary total{};
  for (int later = 0; later < rules.seats; ++later) {
    const Summary sum =
        inputs_.sum_of({seats[later].rows.data(), static_cast<std::size_t>(seats[later].count)});
    for (int lane = 0; lane < kSeatWidth; ++lane) {
      summaries[later][lane] =
          std::min<std::int16_t>(std::max<std::int16_t>(sum[lane], 0), network::kMostActivation);
      total[lane] = static_cast<std::int16_t>(total[lane] + summaries[later][lane]);
    }
  }

  search::Strengths strengths{};
  for (int later = 0; later < rules.seats; ++later) {
    network::Values<2 * kSeatWidth> both;
    for (int lane = 0; lane < kSeatWidth; ++lane) {
      both[lane] = summaries[later][lane];
      both[kSeatWidth + lane] = static_cast<std::int16_t>(total[lane] - summaries[later][lane]);
    }
    strengths[rules.later(position.seat(), later)] = heads_[rules.seats - 2].odds(both);
  }
  return strengths;
}

}  // namespace pyboard::PYBOARD_PATH::gype
