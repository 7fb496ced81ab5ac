#include "learning/batch.h"

#include <algorithm>

#include "base/random.h"

namespace pyboard {

Batch::Batch(const Game& start, const EpisodeOptions& options, std::int64_t size, std::uint64_t seed,
             int threads)
    : seed_(seed), crew_(threads), seats_(start.seats()) {
  constexpr std::int64_t kMaxGames = 1 << 20;
  if (size < 1 || size > kMaxGames)
    throw Error(Fault::kLimit, std::to_string(size) + " games: the limit is 1 to 1,048,576");
  const std::unique_ptr<Episode> first = start.episode(options);
  if (first->ending() != Ending::kNone)
    throw Error(Fault::kArgument, "the start is already over, or lies outside the window");
  action_count_ = first->action_count();
  shape_ = first->observation_shape();
  slots_.resize(static_cast<std::size_t>(size));
  for (Slot& slot : slots_) slot.episode = first->clone();
  reset();
}

// Each game's work depends on that game alone, so the threads may share them out in any way.
template <class Work>
void Batch::for_each(Work work) {
  crew_.share_out(slots_.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) work(index, *slots_[index].episode);
  });
}

void Batch::restart(std::size_t index) {
  Slot& slot = slots_[index];
  slot.episode->restart(slot.restarts == 0 ? seed_ + index : combine(seed_ + index, slot.restarts));
  ++slot.restarts;
}

void Batch::reset() {
  const std::lock_guard lock(mutex_);
  for_each([&](std::size_t index, Episode& /*episode*/) {
    slots_[index].restarts = slots_[index].playouts = 0;
    restart(index);
  });
}

void Batch::observe(std::int8_t* planes) {
  const std::lock_guard lock(mutex_);
  const std::size_t row = static_cast<std::size_t>(shape_[0]) * shape_[1] * shape_[2];
  for_each([&](std::size_t index, const Episode& episode) { episode.observe({planes + index * row, row}); });
}

void Batch::legal_mask(std::uint8_t* mask) {
  const std::lock_guard lock(mutex_);
  for_each([&](std::size_t index, const Episode& episode) {
    std::uint8_t* row = mask + index * static_cast<std::size_t>(action_count_);
    std::fill_n(row, action_count_, 0);
    for (const int action : episode.legal_actions()) row[action] = 1;
  });
}

void Batch::seats_to_move(std::int8_t* seats) {
  const std::lock_guard lock(mutex_);
  for (const Slot& slot : slots_) *seats++ = static_cast<std::int8_t>(slot.episode->game().seat_to_move());
}

void Batch::step(const std::int64_t* actions, float* rewards, std::int8_t* endings, std::int8_t* seats) {
  const std::lock_guard lock(mutex_);
  std::atomic<std::size_t> first_wrong = slots_.size();
  for_each([&](std::size_t index, const Episode& episode) {
    const std::int64_t action = actions[index];
    slots_[index].action = static_cast<int>(action);
    if (std::ranges::binary_search(episode.legal_actions(), action)) return;
    for (std::size_t known = first_wrong;
         index < known && !first_wrong.compare_exchange_weak(known, index);) {
    }
  });
  if (first_wrong < slots_.size()) {
    throw Error(Fault::kIllegalMove, "game " + std::to_string(first_wrong) + ": action " +
                                         std::to_string(actions[first_wrong]) + " is not in its mask");
  }
  for_each([&](std::size_t index, Episode& episode) {
    episode.step(slots_[index].action);
    for (Seat seat{0}; seat < seats_; ++seat) rewards[index * seats_ + seat] = episode.reward(seat);
    endings[index] = static_cast<std::int8_t>(episode.ending());
    if (episode.ending() != Ending::kNone) restart(index);
    seats[index] = static_cast<std::int8_t>(episode.game().seat_to_move());
  });
}

void Batch::playout(std::int8_t* winners, std::int32_t* turns) {
  const std::lock_guard lock(mutex_);
  for_each([&](std::size_t index, const Episode& episode) {
    const Episode::Playout result = episode.playout(combine(mix(seed_ + index), slots_[index].playouts++));
    winners[index] = static_cast<std::int8_t>(result.winner);
    turns[index] = result.turns;
  });
}

std::unique_ptr<Game> Batch::game(std::int64_t index) {
  const std::lock_guard lock(mutex_);
  if (index < 0 || index >= std::ssize(slots_))
    throw Error(Fault::kArgument, "the batch has no game " + std::to_string(index));
  return slots_[static_cast<std::size_t>(index)].episode->game().clone();
}

}  // namespace pyboard
