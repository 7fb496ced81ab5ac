#include <algorithm>
#include <array>

#include "capi/border.h"
#include "engine/open.h"

using namespace pyboard;

struct pyboard_stop {
  std::atomic<bool> requested = false;
};

namespace {

// A fixed buffer, so that reporting a failure cannot fail.
std::array<char, 1024>& last_error() {
  thread_local std::array<char, 1024> message{};
  return message;
}

// Many calls may share one stop, while each needs a clock of its own.
class LinkedControl : public Control {
 public:
  explicit LinkedControl(const pyboard_stop* stop) {
    if (stop != nullptr) follow(stop->requested);
  }
};

pyboard_code give_text(pyboard_board* board, const char** text, std::string (Game::*make)() const) {
  return guarded([&] { *text = (board->text = (*board->game.*make)()).c_str(); }, board, text);
}

SearchOptions options_of(const pyboard_limits& limits) {
  check_size(limits);
  SearchOptions options;
  if (limits.nodes != 0) options.nodes = limits.nodes;
  if (limits.depth != 0) options.depth = limits.depth;
  if (limits.mate != 0) options.mate = limits.mate;
  if (limits.milliseconds != 0) options.movetime = limits.milliseconds / 1000.0;
  return options;
}

EngineOptions engine_options_of(const pyboard_limits& limits) {
  EngineOptions options;
  if (limits.threads != 0) options.threads = limits.threads;
  if (limits.hash_megabytes != 0) options.hash_megabytes = limits.hash_megabytes;
  return options;
}

}  // namespace

pyboard_code pyboard::fail(pyboard_code code, const char* message) noexcept {
  last_error()[std::string_view(message).copy(last_error().data(), last_error().size() - 1)] = '\0';
  return code;
}

int pyboard_api_version() { return PYBOARD_API_VERSION; }

const char* pyboard_version() { return PYBOARD_VERSION; }

const char* pyboard_last_error() { return last_error().data(); }

pyboard_code pyboard_open(const char* game, const char* position, uint64_t seed, pyboard_board** board) {
  return guarded([&] { *board = new pyboard_board{open_game(game, position, seed), {}}; }, game, position,
                 board);
}

pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy) {
  return guarded([&] { *copy = new pyboard_board{board->game->clone(), {}}; }, board, copy);
}

void pyboard_close(pyboard_board* board) { delete board; }

pyboard_code pyboard_push(pyboard_board* board, const char* word) {
  return guarded([&] { board->game->push(word); }, board, word);
}

pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn) {
  return guarded([&] { board->game->push_turn(turn); }, board, turn);
}

pyboard_code pyboard_pop(pyboard_board* board) {
  return guarded([&] { board->game->pop(); }, board);
}

pyboard_code pyboard_fen(pyboard_board* board, const char** text) {
  return give_text(board, text, &Game::fen);
}

pyboard_code pyboard_position(pyboard_board* board, const char** text) {
  return give_text(board, text, &Game::position);
}

pyboard_code pyboard_diagram(pyboard_board* board, const char** text) {
  return give_text(board, text, &Game::diagram);
}

pyboard_code pyboard_seat_to_move(const pyboard_board* board, int* seat) {
  return guarded([&] { *seat = board->game->seat_to_move(); }, board, seat);
}

pyboard_code pyboard_stop_open(pyboard_stop** stop) {
  return guarded([&] { *stop = new pyboard_stop; }, stop);
}

void pyboard_stop_request(pyboard_stop* stop) {
  if (stop != nullptr) stop->requested = true;
}

void pyboard_stop_close(pyboard_stop* stop) { delete stop; }

pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback, void* user) {
  const auto* multiverse = board != nullptr ? dynamic_cast<const Chess5d*>(board->game.get()) : nullptr;
  if (multiverse == nullptr) return pyboard_each_turn(board, nullptr, callback, user);
  const auto work = [&] {
    for (const Move5d& move : multiverse->moves()) {
      if (callback(to_text(move).c_str(), user) != 0) return;
    }
  };
  return guarded(work, callback);
}

pyboard_code pyboard_each_turn(const pyboard_board* board, pyboard_stop* stop, pyboard_text_callback callback,
                               void* user) {
  const auto work = [&] {
    LinkedControl control(stop);
    const std::unique_ptr<TurnStream> turns = board->game->turns();
    while (const std::optional<std::string> turn = turns->next(control)) {
      if (stop != nullptr && stop->requested) throw Error(Fault::kStopped, "stopped before the last turn");
      if (callback(turn->c_str(), user) != 0) return;
    }
  };
  return guarded(work, board, callback);
}

pyboard_code pyboard_status(const pyboard_board* board, pyboard_stop* stop, pyboard_state* state,
                            int* winner) {
  const auto work = [&] {
    LinkedControl control(stop);
    const Verdict verdict = board->game->verdict(control);
    *winner = verdict.winner;
    if (verdict.rule.empty()) {
      *state = verdict.status == Status::kCheck ? PYBOARD_CHECK : PYBOARD_PLAYING;
    } else {
      *state = verdict.winner >= 0 ? PYBOARD_WON : PYBOARD_DRAWN;
    }
  };
  return guarded(work, board, state, winner);
}

pyboard_code pyboard_perft(const pyboard_board* board, int depth, int rolls, int threads, int hash_megabytes,
                           pyboard_stop* stop, uint64_t* leaves) {
  const auto work = [&] {
    LinkedControl control(stop);
    *leaves = board->game->perft({depth, threads, hash_megabytes, rolls != 0}, control).leaves;
  };
  return guarded(work, board, leaves);
}

pyboard_code pyboard_search(pyboard_board* board, const pyboard_limits* limits, pyboard_stop* stop,
                            pyboard_info_callback callback, void* user, const char** best) {
  const auto work = [&] {
    const SearchOptions options = options_of(*limits);
    *best = nullptr;
    LinkedControl control(stop);
    // With no time limit, a search must not depend on those before it.
    std::unique_ptr<Engine> cold;
    std::unique_ptr<Engine>& engine = options.is_timed() ? board->engine : cold;
    if (!engine) engine = std::make_unique<Engine>(engine_options_of(*limits));
    engine->configure(engine_options_of(*limits));
    const SearchReport result =
        engine->search(*board->game, options, control, [&](const SearchReport& report) {
          if (callback == nullptr || control.should_stop()) return;
          const SearchLine& line = report.lines[0];
          std::vector<const char*> turns(line.turns.size());
          std::ranges::transform(line.turns, turns.begin(),
                                 [](const std::string& turn) { return turn.c_str(); });
          const pyboard_info info{report.nodes,       report.seconds,
                                  report.depth,       line.score,
                                  line.mate,          static_cast<int>(turns.size()),
                                  turns.data(),       length(line.chances),
                                  line.chances.data()};
          if (callback(&info, user) != 0) control.stop();
        });
    *best = result.lines.empty() ? nullptr : (board->text = result.lines[0].turns[0]).c_str();
  };
  return guarded(work, board, limits, best);
}
