#include <algorithm>
#include <array>

#include "capi/border.h"
#include "engine/open.h"
#include "records/turns.h"
#include "view/board_view.h"

using namespace pyboard;

namespace {

// A fixed buffer, so that reporting a failure cannot fail.
std::array<char, 1024>& last_error() {
  thread_local std::array<char, 1024> message{};
  return message;
}

pyboard_code give_each(const std::function<std::vector<Move5d>()>& list, pyboard_text_callback callback,
                       void* user) {
  const auto work = [&] {
    for (const Move5d& move : list()) {
      if (callback(to_text(move).c_str(), user) != 0) return;
    }
  };
  return guarded(work, callback);
}

const Chess5d* multiverse_of(const pyboard_board* board) {
  return board != nullptr ? Chess5d::within(*board->game) : nullptr;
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

pyboard_code pyboard_open_gype(int seats, const char* rules, uint64_t seed, pyboard_board** board) {
  return guarded([&] { *board = new pyboard_board{open_gype(seats, or_empty(rules), seed), {}}; }, board);
}

pyboard_code pyboard_copy(const pyboard_board* board, pyboard_board** copy) {
  return guarded([&] { *copy = new pyboard_board{board->game->clone(), {}}; }, board, copy);
}

pyboard_code pyboard_after_pass(const pyboard_board* board, pyboard_board** passed) {
  return guarded([&] { *passed = new pyboard_board{board->game->after_pass(), {}}; }, board, passed);
}

void pyboard_close(pyboard_board* board) { delete board; }

pyboard_code pyboard_push(pyboard_board* board, const char* word) {
  return guarded([&] { board->game->push(word); }, board, word);
}

pyboard_code pyboard_push_turn(pyboard_board* board, const char* turn) {
  return guarded([&] { board->game->push_turn(turn); }, board, turn);
}

pyboard_code pyboard_push_san(pyboard_board* board, const char* san) {
  return guarded([&] { records::play_written_move(*board->game, san, true); }, board, san);
}

pyboard_code pyboard_pop(pyboard_board* board) {
  return guarded([&] { board->game->pop(); }, board);
}

pyboard_code pyboard_reorder(pyboard_board* board, int seat, const char* order) {
  const auto work = [&] {
    Gype& table = Gype::within(*board->game);
    table.arrange(Seat(seat), order != nullptr ? order : table.best_order(Seat(seat), nullptr));
  };
  return guarded(work, board);
}

pyboard_code pyboard_view(pyboard_board* board, const char** json) {
  return give_text(board, json, [&] { return view::board_view(*board->game).text(); });
}

pyboard_code pyboard_choices(pyboard_board* board, const char* chain, const char** json) {
  return give_text(board, json, [&] { return Gype::within(*board->game).choices(chain).text(); }, chain);
}

pyboard_code pyboard_why_not(pyboard_board* board, const char* word, const char** reason) {
  const pyboard_code code = give_text(board, reason, [&] { return board->game->why_not(word); }, word);
  if (code == PYBOARD_OK && board->text.empty()) *reason = nullptr;
  return code;
}

pyboard_code pyboard_san(pyboard_board* board, const char* moves, int full, const char** text) {
  return give_text(board, text, [&] { return board->game->san(moves, full != 0); }, moves);
}

pyboard_code pyboard_fen(pyboard_board* board, const char** text) {
  return give_text(board, text, [&] { return board->game->fen(); });
}

pyboard_code pyboard_file_fen(pyboard_board* board, const char** text) {
  return give_text(board, text, [&] { return board->game->file_fen(); });
}

pyboard_code pyboard_position(pyboard_board* board, const char** text) {
  return give_text(board, text, [&] { return board->game->position(); });
}

pyboard_code pyboard_diagram(pyboard_board* board, const char** text) {
  return give_text(board, text, [&] { return board->game->diagram(); });
}

pyboard_code pyboard_game_name(pyboard_board* board, const char** text) {
  return give_text(board, text, [&] { return board->game->name(); });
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

void pyboard_stop_after(pyboard_stop* stop, double seconds) {
  if (stop != nullptr) stop->seconds = seconds;
}

void pyboard_stop_close(pyboard_stop* stop) { delete stop; }

pyboard_code pyboard_each_move(const pyboard_board* board, pyboard_text_callback callback, void* user) {
  const Chess5d* multiverse = multiverse_of(board);
  if (multiverse == nullptr) return pyboard_each_turn(board, nullptr, callback, user);
  return give_each([&] { return multiverse->moves(); }, callback, user);
}

pyboard_code pyboard_each_viable_move(const pyboard_board* board, pyboard_stop* stop,
                                      pyboard_text_callback callback, void* user) {
  const Chess5d* multiverse = multiverse_of(board);
  if (multiverse == nullptr) return pyboard_each_turn(board, stop, callback, user);
  LinkedControl control(stop);
  return give_each([&] { return multiverse->viable_moves(control); }, callback, user);
}

pyboard_code pyboard_each_variant(pyboard_text_callback callback, void* user) {
  const auto work = [&] {
    for (const Variant& variant : variants()) {
      if (callback(std::string(variant.name).c_str(), user) != 0) return;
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
      if (stop != nullptr && control.should_stop())
        throw Error(Fault::kStopped, "stopped before the last turn");
      if (callback(turn->c_str(), user) != 0) return;
    }
  };
  return guarded(work, board, callback);
}

pyboard_code pyboard_each_snapshot(const pyboard_board* board, pyboard_snapshot_callback callback,
                                   void* user) {
  const auto work = [&] {
    const Chess5d* multiverse = multiverse_of(board);
    if (multiverse == nullptr) throw Error(Fault::kArgument, "only 5D chess has timelines");
    const auto [width, height] = multiverse->size();
    for (const TimelineInfo& timeline : multiverse->timelines()) {
      for (Ply ply = timeline.first_ply; ply <= timeline.last_ply; ++ply) {
        const std::string squares = multiverse->squares(timeline.line, ply);
        const bool last = ply == timeline.last_ply;
        const pyboard_snapshot snapshot{timeline.line,
                                        ply,
                                        width,
                                        height,
                                        timeline.active,
                                        last && timeline.playable,
                                        last && timeline.required,
                                        timeline.name.c_str(),
                                        squares.c_str()};
        if (callback(&snapshot, user) != 0) return;
      }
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

pyboard_code pyboard_standing(pyboard_board* board, pyboard_stop* stop, const char** json) {
  LinkedControl control(stop);
  return give_text(board, json, [&] { return view::standing(*board->game, control).text(); });
}

pyboard_code pyboard_perft(const pyboard_board* board, int depth, int rolls, int threads, int hash_megabytes,
                           pyboard_stop* stop, uint64_t* leaves) {
  const auto work = [&] {
    LinkedControl control(stop);
    *leaves = board->game->perft({depth, threads, hash_megabytes, rolls != 0}, control).leaves;
  };
  return guarded(work, board, leaves);
}
