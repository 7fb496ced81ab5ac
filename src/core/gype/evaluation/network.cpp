#include "gype/evaluation/network.h"

#include <cstring>
#include <memory>

namespace pyboard::PYBOARD_PATH::gype {

namespace {

// A seat's sum fits 16 bits, since it is no larger than that of this many rows. Its own rows take some of
// that room, and each of its eight dice an eighth of the rest.
constexpr int kMostTerms = 64;
constexpr int kMostOfDie = (kMostTerms - (kGypeInputs - kSeatTurn)) / 8 * (INT16_MAX / kMostTerms);

}  // namespace

GypeNetwork::GypeNetwork(TensorReader reader) : inputs_(reader, kFirstGypeRows.back(), kMostTerms) {
  for (std::size_t seats = 2; seats <= kMostSeats; ++seats)
    heads_.emplace_back(reader, seats * inputs_.width(), network::kMostActivation);
  const Tensor& floors = reader.take(1, static_cast<int>(inputs_.width()));
  if (std::ranges::any_of(floors.values, [](int floor) { return std::abs(floor) > kMostOfDie; }))
    reader.refuse("could overflow its accumulator");
  floors_.assign(floors.values.begin(), floors.values.end());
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
  return strengths(position, worths, prospects_of(position, worths), nullptr);
}

PYBOARD_INLINE void GypeNetwork::sum_die(const SeatInputs::DieRows& rows, std::int16_t* sum) const {
  inputs_.sum(rows, sum, [&](Shorts total, std::size_t first) PYBOARD_INLINE_LAMBDA {
    return lesser_shorts(greater_shorts(total, load_shorts(&floors_[first])), all_shorts(kMostOfDie));
  });
}

PYBOARD_INLINE const std::int16_t* GypeNetwork::remembered_sum(const SeatInputs::DieRows& rows,
                                                               DieMemory& memory) const {
  const auto words = std::bit_cast<std::array<std::uint64_t, sizeof(rows) / 8>>(rows);
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = (hash + word) * kGoldenGamma;
  const std::size_t place = hash >> (64 - DieMemory::kBits);
  std::int16_t* sum = &memory.sums_[place * inputs_.width()];
  if (std::memcmp(&memory.rows_[place], &rows, sizeof(rows)) != 0) {
    memory.rows_[place] = rows;
    sum_die(rows, sum);
  }
  return sum;
}

void GypeNetwork::summarise(const SeatInputs& seat, DieMemory* memory, std::int16_t* summary) const {
  using namespace network;
  const std::size_t width = inputs_.width();
  inputs_.sum(seat.rows, summary, [](Shorts total, std::size_t /*first*/) { return total; });
  for (const SeatInputs::DieRows& rows : std::span(seat.dice).first(static_cast<std::size_t>(seat.count))) {
    Values fresh;
    if (memory == nullptr) sum_die(rows, fresh.data());
    const std::int16_t* sum = memory != nullptr ? remembered_sum(rows, *memory) : fresh.data();
    fill(summary, width, [&](std::size_t first) PYBOARD_INLINE_LAMBDA -> Shorts {
      return load_shorts(summary + first) + load_shorts(sum + first);
    });
  }
  fill(summary, width, [&](std::size_t first) PYBOARD_INLINE_LAMBDA {
    return activated_shorts(load_shorts(summary + first));
  });
}

search::Strengths GypeNetwork::strengths(const Position& position, const Worths& worths,
                                         const Prospects& prospects, DieMemory* memory) const {
  const Rules& rules = position.rules();
  const std::size_t width = inputs_.width();
  if (memory != nullptr && memory->sums_.empty()) {
    memory->rows_.fill({});
    memory->sums_.resize(memory->rows_.size() * width);
  }
  // Twice round the table, so that each seat's inputs are one stretch of it.
  struct alignas(64) Summaries : std::array<std::int16_t, 2 * kMostSeats * kMostWidth> {};
  Summaries summaries;
  const auto summary = [&](int later) { return &summaries[static_cast<std::size_t>(later) * width]; };
  for (int later = 0; later < rules.seats; ++later) {
    SeatInputs seat;
    survey_seat(position, worths, prospects, later, seat);
    summarise(seat, memory, summary(later));
  }
  network::fill(summary(rules.seats), static_cast<std::size_t>(rules.seats - 1) * width,
                [&](std::size_t first) PYBOARD_INLINE_LAMBDA { return load_shorts(&summaries[first]); });
  search::Strengths strengths{};
  for (int later = 0; later < rules.seats; ++later)
    strengths[rules.later(position.seat(), later)] = heads_[rules.seats - 2].odds(summary(later));
  return strengths;
}

}  // namespace pyboard::PYBOARD_PATH::gype
