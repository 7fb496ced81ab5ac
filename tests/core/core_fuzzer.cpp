// libFuzzer targets, chosen by PYBOARD_FUZZ. tools/fuzz.py builds and seeds them.
#include <cstdlib>

#include "base/json.h"
#include "base/text.h"
#include "capi/pyboard.h"
#include "engine/open.h"
#include "learning/samples.h"
#include "network/file.h"
#include "questions/questions.h"
#include "records/pgn/reader.h"
#include "records/pgn/writer.h"

namespace {

using namespace pyboard;

void require(bool holds) {
  if (!holds) std::abort();
}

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

// The text is tried as a file, and then as changes to a sound one: a tensor, a place and a value in each five
// bytes. No input would get past the checksum otherwise.
void fuzz_network(std::string_view text) {
  try {
    open_network(text);
  } catch (const Error& error) {
    require(*error.what() != '\0');
  }
  const bool gype = text.size() % 2 == 1;
  NetworkFile file = read_network(gype ? built_in_gype_network() : built_in_chess5d_network());
  const auto byte = [&](std::size_t index) {
    return static_cast<unsigned>(static_cast<unsigned char>(text[index]));
  };
  for (; text.size() >= 5; text.remove_prefix(5)) {
    std::vector<std::int16_t>& values = file.tensors[byte(0) % file.tensors.size()].values;
    values[(byte(1) << 8 | byte(2)) % values.size()] = static_cast<std::int16_t>(byte(3) << 8 | byte(4));
  }
  open_game(file.game, gype ? "startpos" : "variant Misc - Excessive")
      ->evaluate(open_network(write_network(file)).get());
}

// A game's tree as JSON, or its error's place.
std::string outline(records::ReadGame& read) {
  if (read.error)
    return std::to_string(read.error->line).append(":").append(std::to_string(read.error->column));
  read.record.headers = {};
  return records::write_json(read.record);
}

// Where a file is cut into chunks must not matter, and whatever is read must be read back from what we write.
void fuzz_records(std::string_view text) {
  records::Reader whole(std::string(text), {});
  const std::size_t step = 1 + text.size() % 23;
  records::Reader piecemeal(
      [&] {
        std::string chunk(text.substr(0, step));
        text.remove_prefix(chunk.size());
        return chunk;
      },
      {});
  while (std::optional<records::ReadGame> read = whole.next()) {
    std::vector<std::string> written;
    if (!read->error)
      written = {records::write_pgn(read->record, step % 2 == 0), records::write_json(read->record)};
    const std::string expected = outline(*read);
    std::optional<records::ReadGame> same = piecemeal.next();
    require(same && outline(*same) == expected);
    for (const std::string& form : written) {
      std::optional<records::ReadGame> again = records::Reader(form, {"", true}).next();
      require(again && outline(*again) == expected);
    }
  }
  require(!piecemeal.next());
}

// The first line names a question, and the rest is its request. Whatever it answers must be JSON.
void fuzz_questions(std::string_view text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string answer = questions::answer(text.substr(0, end), text.substr(end));
  require(records::parse_json({answer}).kind == records::Json::Kind::kObject);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string_view kTarget = std::getenv("PYBOARD_FUZZ");
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    if (kTarget == "5dfen") examine(*open_game("chess5d", text));
    if (kTarget == "moves") fuzz_moves(text);
    if (kTarget == "gype") examine(*open_game("gype", text));
    if (kTarget == "c") fuzz_c_interface(text);
    if (kTarget == "network") fuzz_network(text);
    if (kTarget == "games") read_samples(text);
    if (kTarget == "records") fuzz_records(text);
    if (kTarget == "questions") fuzz_questions(text);
  } catch (const Error& error) {
    require(*error.what() != '\0');
  }
  return 0;
}
