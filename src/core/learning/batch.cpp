#include "learning/batch.h"

#include <algorithm>

#include "base/random.h"
#include "base/text.h"
#include "learning/stored_episode.h"

namespace pyboard {

namespace {

constexpr int kLeftOut = -1;

void require_going_on(const Episode& episode, const std::string& what) {
  if (episode.ending() != Ending::kNone)
    throw Error(Fault::kArgument, what + " is already over, or lies outside the window");
}

}  // namespace

Batch::Batch(const Game& start, const EpisodeOptions& options, std::int64_t size, std::uint64_t seed,
             int threads)
    : first_(start.episode(options)), seed_(seed), crew_(threads) {
  constexpr std::int64_t kMaxGames = 1 << 20;
  if (size < 1 || size > kMaxGames)
    throw Error(Fault::kLimit, std::to_string(size) + " games: the limit is 1 to 1,048,576");
  require_going_on(*first_, "the start");
  slots_.resize(static_cast<std::size_t>(size));
  for (Slot& slot : slots_) slot.episode = first_->clone();
  reset();
}

Batch::Batch(const Batch& other) : first_(other.first_), seed_(0), crew_(other.crew_.size()) {
  const std::lock_guard lock(other.mutex_);
  seed_ = combine(~other.seed_, other.copies_++);
  slots_.reserve(other.slots_.size());
  for (const Slot& slot : other.slots_) {
    slots_.push_back(
        {slot.episode->clone(), slot.ended ? slot.ended->clone() : nullptr, slot.restarts, slot.playouts});
    slots_.back().episode->reseed(combine(~seed_, slots_.size()));
  }
}

// Each game's work depends on that game alone, so the threads may share them out in any way.
template <class Work>
void Batch::for_each(Work work) {
  crew_.share_out(slots_.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) work(index, slots_[index]);
  });
}

std::size_t Batch::checked(std::int64_t index) const {
  if (index < 0 || index >= std::ssize(slots_))
    throw Error(Fault::kArgument, "the batch has no game " + std::to_string(index));
  return static_cast<std::size_t>(index);
}

std::uint64_t Batch::next_dice(std::size_t index) {
  const std::uint64_t restarts = slots_[index].restarts++;
  return restarts == 0 ? seed_ + index : combine(seed_ + index, restarts);
}

void Batch::reset() {
  const std::lock_guard lock(mutex_);
  copies_ = 0;
  for_each([&](std::size_t index, Slot& slot) {
    slot.restarts = slot.playouts = 0;
    slot.ended = nullptr;
    slot.episode->restart(next_dice(index));
  });
}

void Batch::reseed(std::uint64_t seed) {
  const std::lock_guard lock(mutex_);
  seed_ = seed;
  for (std::size_t index = 0; index < slots_.size(); ++index) slots_[index].episode->reseed(next_dice(index));
}

void Batch::observe(bool final, std::int8_t* planes) {
  const std::lock_guard lock(mutex_);
  const auto [depth, height, width] = observation_shape();
  const std::size_t row = static_cast<std::size_t>(depth) * height * width;
  for_each(
      [&](std::size_t index, const Slot& slot) { slot.seen(final).observe({planes + index * row, row}); });
}

void Batch::progress(bool final, float* shares) {
  const std::lock_guard lock(mutex_);
  for (const Slot& slot : slots_) {
    for (Seat seat{0}; seat < seats(); ++seat) *shares++ = slot.seen(final).progress(seat);
  }
}

void Batch::legal_mask(std::uint8_t* mask) {
  const std::lock_guard lock(mutex_);
  const auto count = static_cast<std::size_t>(action_count());
  for_each([&](std::size_t index, const Slot& slot) {
    std::uint8_t* row = mask + index * count;
    std::fill_n(row, count, 0);
    for (const int action : slot.episode->legal_actions()) row[action] = 1;
  });
}

void Batch::seats_to_move(std::int8_t* seats) {
  const std::lock_guard lock(mutex_);
  for (const Slot& slot : slots_) *seats++ = static_cast<std::int8_t>(slot.episode->game().seat_to_move());
}

template <class Move>
void Batch::advance(const Outcomes& outcomes, Move move) {
  const int seat_count = seats();
  for_each([&](std::size_t index, Slot& slot) {
    Episode& episode = *slot.episode;
    if (slot.action != kLeftOut) move(slot);
    for (Seat seat{0}; seat < seat_count; ++seat)
      outcomes.rewards[index * seat_count + seat] = episode.reward(seat);
    outcomes.endings[index] = static_cast<std::int8_t>(episode.ending());
    slot.ended = nullptr;
    if (episode.ending() != Ending::kNone) {
      slot.ended = std::exchange(slot.episode, first_->clone());
      slot.episode->restart(next_dice(index));
    }
    outcomes.seats[index] = static_cast<std::int8_t>(slot.episode->game().seat_to_move());
  });
}

void Batch::step(const std::int64_t* actions, const std::uint8_t* where, const Outcomes& outcomes) {
  const std::lock_guard lock(mutex_);
  std::atomic<std::size_t> first_wrong = slots_.size();
  for_each([&](std::size_t index, Slot& slot) {
    const std::int64_t action = actions[index];
    const bool is_left_out = where != nullptr && where[index] == 0;
    slot.action = is_left_out ? kLeftOut : static_cast<int>(action);
    if (is_left_out || std::ranges::binary_search(slot.episode->legal_actions(), action)) return;
    for (std::size_t known = first_wrong;
         index < known && !first_wrong.compare_exchange_weak(known, index);) {
    }
  });
  if (first_wrong < slots_.size()) {
    throw Error(Fault::kIllegalMove, "game " + std::to_string(first_wrong) + ": action " +
                                         std::to_string(actions[first_wrong]) + " is not in its mask");
  }
  advance(outcomes, [](Slot& slot) { slot.episode->step(slot.action); });
}

void Batch::play(const SearchOptions& options, const std::uint8_t* where, const Outcomes& outcomes) {
  const std::lock_guard lock(mutex_);
  Engine::check(options);
  crew_.share_out(slots_.size(), [&](std::size_t begin, std::size_t end) {
    Engine engine({1, 1});
    for (std::size_t index = begin; index < end; ++index) {
      Slot& slot = slots_[index];
      slot.action = where != nullptr && where[index] == 0 ? kLeftOut : 0;
      if (slot.action == kLeftOut) continue;
      SearchOptions own = options;
      own.seed = combine(combine(~seed_ - index, slot.restarts),
                         static_cast<std::uint64_t>(slot.episode->turns_left()));
      // A game's turn must not depend on its neighbours'.
      if (options.player != Player::kRandom) engine.clear();
      Control control;
      slot.turn = engine.search(slot.episode->game(), own, control).lines.at(0).turns[0];
    }
  });
  advance(outcomes, [](Slot& slot) { slot.episode->play_turn(slot.turn); });
}

void Batch::playout(std::int8_t* winners, std::int32_t* turns) {
  const std::lock_guard lock(mutex_);
  for_each([&](std::size_t index, Slot& slot) {
    const Episode::Playout result = slot.episode->playout(combine(mix(seed_ + index), slot.playouts++));
    winners[index] = static_cast<std::int8_t>(result.winner);
    turns[index] = result.turns;
  });
}

std::unique_ptr<Game> Batch::game(std::int64_t index) {
  const std::lock_guard lock(mutex_);
  return slots_[checked(index)].episode->game().clone();
}

void Batch::set_game(std::int64_t index, const Game& game) {
  const std::lock_guard lock(mutex_);
  Slot& slot = slots_[checked(index)];
  std::unique_ptr<Episode> episode = first_->clone();
  episode->resume(game, first_->turns_left());
  require_going_on(*episode, "the position");
  episode->reseed(next_dice(checked(index)));
  slot.episode = std::move(episode);
  slot.ended = nullptr;
}

void Batch::copy_games(std::span<const std::int64_t> targets, const Batch& source,
                       std::span<const std::int64_t> sources) {
  if (source.observation_shape() != observation_shape() || source.action_count() != action_count() ||
      source.seats() != seats())
    throw Error(Fault::kArgument, "the batches differ in their game, seats or window");
  // All are read before any is written, since the two batches may be one.
  std::vector<std::pair<std::size_t, std::unique_ptr<Episode>>> copies;
  for (const std::lock_guard lock(source.mutex_); const std::int64_t index : sources) {
    const Episode& model = *source.slots_[source.checked(index)].episode;
    std::unique_ptr<Episode> copy =
        source.first_ == first_ ? model.clone() : restore_episode(*first_, store_episode(model));
    copies.emplace_back(checked(targets[copies.size()]), std::move(copy));
  }
  const std::lock_guard lock(mutex_);
  for (auto& [index, episode] : copies) {
    episode->reseed(next_dice(index));
    slots_[index].episode = std::move(episode);
    slots_[index].ended = nullptr;
  }
}

std::string Batch::store() {
  const std::lock_guard lock(mutex_);
  std::string text = std::to_string(seed_);
  if (copies_ > 0) text.append("|").append(std::to_string(copies_));
  for (const Slot& slot : slots_) {
    text.append("\n").append(std::to_string(slot.restarts)).append("|").append(std::to_string(slot.playouts));
    text.append("|")
        .append(store_episode(*slot.episode))
        .append("|")
        .append(slot.ended ? store_episode(*slot.ended) : "");
  }
  return text;
}

void Batch::restore(std::string_view text) {
  const std::lock_guard lock(mutex_);
  const std::vector<std::string_view> lines = fields(text, '\n');
  std::vector<Slot> slots;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string_view> parts = fields(line, '|');
    if (parts.size() != 4) break;
    slots.push_back({restore_episode(*first_, parts[2]),
                     parts[3].empty() ? nullptr : restore_episode(*first_, parts[3]), stored_number(parts[0]),
                     stored_number(parts[1])});
    require_going_on(*slots.back().episode, "a stored game");
  }
  if (slots.size() != slots_.size())
    throw Error(Fault::kArgument, "the stored batch is damaged, or has another size");
  const std::vector<std::string_view> dice = fields(lines[0], '|');
  const std::uint64_t copies = dice.size() > 1 ? stored_number(dice[1]) : 0;
  seed_ = stored_number(dice[0]);
  copies_ = copies;
  slots_ = std::move(slots);
}

}  // namespace pyboard
