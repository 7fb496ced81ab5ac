// Positions and moves, in C++ and through the C interface.
#include <span>

#include "base/text.h"
#include "capi/pyboard.h"
#include "engine/open.h"
#include "targets.h"

namespace pyboard::fuzz {

namespace {

// Whatever is accepted must be read back alike, and its count must be the length of its list.
void examine(const Game& game) {
  constexpr Count kMostListed = 300;
  require(open_game(game.name(), game.position())->key() == game.key());
  Control control;
  control.set_timeout(0.2);
  game.verdict(control);
  require(!game.diagram().empty());
  const std::unique_ptr<TurnStream> turns = game.turns();
  Count listed = 0;
  for (; listed < kMostListed; ++listed) {
    const std::optional<std::string> turn = turns->next(control);
    if (!turn) break;
    try {
      if (listed < 4) game.clone()->push_turn(*turn);
    } catch (const Error& error) {
      require(error.fault() == Fault::kLimit);
    }
  }
  require(listed == kMostListed || game.perft({}, control).leaves == listed);
}

}  // namespace

void fuzz_5dfen(std::string_view text) { examine(*open_game("chess5d", text)); }

void fuzz_gype(std::string_view text) { examine(*open_game("gype", text)); }

void fuzz_moves(std::string_view text) {
  const std::unique_ptr<Chess5d> game = open_chess5d({"Misc - Timeline Marauders", "", "", "", "", "QNK"});
  for (const std::string_view word : split(text)) {
    const std::uint64_t before = game->key();
    try {
      if (word.starts_with('!')) {
        game->push(game->parse_san(word.substr(1)));
      } else {
        game->push(word);
      }
    } catch (const Error&) {
      require(game->key() == before);
    }
  }
  examine(*game);
}

// The first line is a game's name, the second a position, and each other a letter for a call and its text.
void fuzz_c_interface(std::string_view text) {
  const std::vector<std::string_view> lines = fields(text, '\n');
  pyboard_board* board = nullptr;
  if (lines.size() < 2 ||
      pyboard_open(std::string(lines[0]).c_str(), std::string(lines[1]).c_str(), 1, &board) != PYBOARD_OK)
    return;
  const auto at_once = [](const char* /*text*/, void* /*user*/) { return 1; };
  pyboard_stop* stop = nullptr;
  pyboard_stop_open(&stop);
  pyboard_stop_request(stop);
  for (const std::string_view line :
       std::span(lines).subspan(2).first(std::min<std::size_t>(lines.size() - 2, 12))) {
    if (line.empty()) continue;
    const std::string word(line.substr(1));
    const int number = std::atoi(word.substr(0, 3).c_str());
    const char* answer = nullptr;
    std::uint64_t leaves = 0;
    pyboard_state state{};
    int seat = 0;
    pyboard_batch* batch = nullptr;
    pyboard_limits limits{};
    limits.size = sizeof(limits);
    limits.nodes = 60;
    limits.depth = number;
    limits.mate = number % 3;
    limits.hash_megabytes = 1;
    limits.multipv = static_cast<int>(word.size() % 4);
    limits.limit_skill = static_cast<int>(word.size() % 2);
    limits.skill = number;
    const pyboard_batch_options options{sizeof(options), 0,      1,          number,
                                        number % 7,      number, number % 2, number % 3};
    pyboard_code code = PYBOARD_OK;
    if (line[0] == 'm') code = pyboard_push(board, word.c_str());
    if (line[0] == 't') code = pyboard_push_turn(board, word.c_str());
    if (line[0] == 'u') code = pyboard_pop(board);
    if (line[0] == 'f') code = pyboard_fen(board, &answer);
    if (line[0] == 'e') code = pyboard_each_move(board, at_once, nullptr);
    if (line[0] == 'v') code = pyboard_status(board, stop, &state, &seat);
    if (line[0] == 'p') code = pyboard_perft(board, number, number % 2, 1, 0, stop, &leaves);
    if (line[0] == 's') code = pyboard_search(board, &limits, nullptr, nullptr, nullptr, &answer);
    if (line[0] == 'b') code = pyboard_batch_open(board, 1, &options, &batch);
    require(code != PYBOARD_INTERNAL_ERROR);
    pyboard_batch_close(batch);
  }
  pyboard_stop_close(stop);
  pyboard_close(board);
}

}  // namespace pyboard::fuzz
