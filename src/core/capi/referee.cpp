#include "referee/referee.h"

#include <chrono>

#include "capi/border.h"

struct pyboard_referee {
  pyboard::referee::Referee referee;
  std::string text = {};
};

using namespace pyboard;

namespace {

referee::Now now_from(pyboard_now now, void* user) {
  if (now != nullptr) return [now, user] { return now(user); };
  return [] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  };
}

}  // namespace

pyboard_code pyboard_referee_open(const pyboard_board* board, const char* clock, pyboard_now now, void* user,
                                  pyboard_referee** referee) {
  const auto work = [&] {
    referee::Terms terms;
    if (clock != nullptr)
      terms.clocks.assign(static_cast<std::size_t>(board->game->seats()), referee::parse_time_control(clock));
    *referee = new pyboard_referee{{*board->game, std::move(terms), now_from(now, user)}};
  };
  return guarded(work, board, referee);
}

pyboard_code pyboard_referee_restore(const char* json, pyboard_now now, void* user,
                                     pyboard_referee** referee) {
  return guarded(
      [&] {
        *referee = new pyboard_referee{referee::Referee::restored(parse_request(json), now_from(now, user))};
      },
      json, referee);
}

void pyboard_referee_close(pyboard_referee* referee) { delete referee; }

pyboard_code pyboard_referee_store(pyboard_referee* referee, const char** json) {
  return give_text(referee, json, [&] { return referee->referee.stored().text(); });
}

pyboard_code pyboard_referee_play(pyboard_referee* referee, int seat, const char* turn) {
  return guarded([&] { referee->referee.play(Seat(seat), turn); }, referee, turn);
}

pyboard_code pyboard_referee_resign(pyboard_referee* referee, int seat) {
  return guarded([&] { referee->referee.resign(Seat(seat)); }, referee);
}

pyboard_code pyboard_referee_offer_draw(pyboard_referee* referee, int seat) {
  return guarded([&] { referee->referee.offer_draw(Seat(seat)); }, referee);
}

pyboard_code pyboard_referee_set_header(pyboard_referee* referee, const char* key, const char* value) {
  return guarded([&] { referee->referee.set_header(key, value); }, referee, key, value);
}

pyboard_code pyboard_referee_standing(pyboard_referee* referee, const char** json) {
  return give_text(referee, json, [&] { return referee->referee.standing().text(); });
}

pyboard_code pyboard_referee_board(pyboard_referee* referee, pyboard_board** board) {
  return guarded([&] { *board = new pyboard_board{referee->referee.board(), {}}; }, referee, board);
}

pyboard_code pyboard_referee_record(pyboard_referee* referee, pyboard_record** record) {
  return guarded([&] { *record = new pyboard_record{referee->referee.record().copy()}; }, referee, record);
}
