#include "learning/batch.h"

#include <algorithm>

#include "capi/border.h"

using namespace pyboard;

struct pyboard_batch : Batch {
  using Batch::Batch;
  std::string text;
};

pyboard_code pyboard_batch_open(const pyboard_board* start, int64_t games, const pyboard_batch_options* given,
                                pyboard_batch** batch) {
  const auto work = [&] {
    const pyboard_batch_options options = known_fields(given);
    EpisodeOptions episode;
    if (options.max_turns != 0) episode.max_turns = options.max_turns;
    if (options.window_timelines != 0) episode.window_timelines = options.window_timelines;
    if (options.window_turns != 0) episode.window_turns = options.window_turns;
    episode.random_faces = options.random_start != 0;
    episode.follow_present = options.follow_present != 0;
    *batch = new pyboard_batch(*start->game, episode, games, options.seed,
                               options.threads != 0 ? options.threads : 1);
  };
  return guarded(work, start, given, batch);
}

void pyboard_batch_close(pyboard_batch* batch) { delete batch; }

pyboard_code pyboard_batch_layout(const pyboard_batch* batch, int* seats, int* actions, int shape[3]) {
  const auto work = [&] {
    *seats = batch->seats();
    *actions = batch->action_count();
    std::ranges::copy(batch->observation_shape(), shape);
  };
  return guarded(work, batch, seats, actions, shape);
}

pyboard_code pyboard_batch_reset(pyboard_batch* batch) {
  return guarded([&] { batch->reset(); }, batch);
}

pyboard_code pyboard_batch_observe(pyboard_batch* batch, int8_t* planes) {
  return guarded([&] { batch->observe(false, planes); }, batch, planes);
}

pyboard_code pyboard_batch_observe_final(pyboard_batch* batch, int8_t* planes) {
  return guarded([&] { batch->observe(true, planes); }, batch, planes);
}

pyboard_code pyboard_batch_progress(pyboard_batch* batch, int final, float* shares) {
  return guarded([&] { batch->progress(final != 0, shares); }, batch, shares);
}

pyboard_code pyboard_batch_legal_mask(pyboard_batch* batch, uint8_t* mask) {
  return guarded([&] { batch->legal_mask(mask); }, batch, mask);
}

pyboard_code pyboard_batch_seats_to_move(pyboard_batch* batch, int8_t* seats) {
  return guarded([&] { batch->seats_to_move(seats); }, batch, seats);
}

pyboard_code pyboard_batch_step(pyboard_batch* batch, const int64_t* actions, float* rewards, int8_t* endings,
                                int8_t* seats) {
  return pyboard_batch_step_some(batch, actions, nullptr, rewards, endings, seats);
}

pyboard_code pyboard_batch_step_some(pyboard_batch* batch, const int64_t* actions, const uint8_t* where,
                                     float* rewards, int8_t* endings, int8_t* seats) {
  return guarded([&] { batch->step(actions, where, {rewards, endings, seats}); }, batch, actions, rewards,
                 endings, seats);
}

pyboard_code pyboard_batch_play(pyboard_batch* batch, const char* player, int skill, uint64_t nodes,
                                const uint8_t* where, float* rewards, int8_t* endings, int8_t* seats) {
  const auto work = [&] {
    SearchOptions options;
    options.player = player_named(player);
    options.skill = skill;
    options.nodes = nodes;
    batch->play(options, where, {rewards, endings, seats});
  };
  return guarded(work, batch, player, rewards, endings, seats);
}

pyboard_code pyboard_batch_playout(pyboard_batch* batch, int8_t* winners, int32_t* turns) {
  return guarded([&] { batch->playout(winners, turns); }, batch, winners, turns);
}

pyboard_code pyboard_batch_board(pyboard_batch* batch, int64_t index, pyboard_board** board) {
  return guarded([&] { *board = new pyboard_board{with_fresh_dice(batch->game(index)), {}}; }, batch, board);
}

pyboard_code pyboard_batch_reseed(pyboard_batch* batch, uint64_t seed) {
  return guarded([&] { batch->reseed(seed); }, batch);
}

pyboard_code pyboard_batch_set_board(pyboard_batch* batch, int64_t index, const pyboard_board* board) {
  return guarded([&] { batch->set_game(index, *board->game); }, batch, board);
}

pyboard_code pyboard_batch_copy_games(pyboard_batch* batch, const int64_t* targets,
                                      const pyboard_batch* source, const int64_t* sources, size_t count) {
  return guarded([&] { batch->copy_games({targets, count}, *source, {sources, count}); }, batch, targets,
                 source, sources);
}

pyboard_code pyboard_batch_copy(const pyboard_batch* batch, pyboard_batch** copy) {
  return guarded([&] { *copy = new pyboard_batch(*batch); }, batch, copy);
}

pyboard_code pyboard_batch_store(pyboard_batch* batch, const char** text) {
  return give_text(batch, text, [&] { return batch->store(); });
}

pyboard_code pyboard_batch_restore(pyboard_batch* batch, const char* text) {
  return guarded([&] { batch->restore(text); }, batch, text);
}
