// The parts of the C interface that a frontend uses: engines, records, setups and questions.
#include <iostream>
#include <string>
#include <string_view>

#include "capi/pyboard.h"

namespace {

int failed = 0;

void expect(bool holds, const char* what) {
  failed += holds ? 0 : 1;
  if (!holds) std::cout << "failed: " << what << " (" << pyboard_last_error() << ")\n";
}

bool has(const char* text, std::string_view part) {
  return text != nullptr && std::string_view(text).find(part) != std::string_view::npos;
}

int collect(const char* text, void* all) {
  static_cast<std::string*>(all)->append(text).append("\n");
  return 0;
}

pyboard_board* before_mate() {
  pyboard_board* board = nullptr;
  pyboard_open("chess5d", "variant Standard", 0, &board);
  for (const char* move : {"e3", "f6", "Qe2", "Nc6"})
    expect(pyboard_push_san(board, move) == PYBOARD_OK && pyboard_push(board, "submit") == PYBOARD_OK, move);
  return board;
}

void check_view() {
  pyboard_board* board = before_mate();
  const char* text = nullptr;
  expect(pyboard_san(board, "(0T3)e2h5", 0, &text) == PYBOARD_OK && has(text, "Qh5"), "SAN");
  expect(pyboard_why_not(board, "(0T3)e2h5", &text) == PYBOARD_OK && text == nullptr, "a good move");
  expect(pyboard_why_not(board, "submit", &text) == PYBOARD_OK && has(text, "(0T3)"), "an early submit");
  expect(pyboard_push_san(board, "Qh6") == PYBOARD_ILLEGAL_MOVE, "bad SAN");
  expect(pyboard_choices(board, "d1", &text) == PYBOARD_BAD_ARGUMENT, "dice in 5D");
  pyboard_push_san(board, "Qh5");
  expect(pyboard_view(board, &text) == PYBOARD_OK && has(text, "\"pending_moves\": 1"), "an unfinished turn");
  std::string names;
  expect(pyboard_each_variant(collect, &names) == PYBOARD_OK && has(names.c_str(), "Standard - Turn Zero\n"),
         "variants");
  pyboard_close(board);
}

void check_engine() {
  pyboard_board* board = before_mate();
  pyboard_engine* engine = nullptr;
  const pyboard_result* result = nullptr;
  pyboard_limits limits{};
  const auto search = [&] {
    return pyboard_engine_search(engine, board, &limits, nullptr, nullptr, nullptr, &result);
  };
  expect(pyboard_engine_open(1, 1, &engine) == PYBOARD_OK, "an engine");
  limits.size = sizeof(limits);
  limits.mate = limits.all_mates = limits.proof = 1;
  expect(search() == PYBOARD_OK && result->verdict == PYBOARD_PROVED && result->complete != 0, "the solver");
  pyboard_record* proof = nullptr;
  const char* text = nullptr;
  pyboard_engine_proof(engine, &proof);
  expect(pyboard_record_write(proof, PYBOARD_PGN, &text) == PYBOARD_OK && has(text, "3. Qh5"), "its proof");
  pyboard_record_close(proof);
  pyboard_close(board);

  pyboard_open("chess5d", "variant Standard", 0, &board);
  limits = {};
  limits.size = sizeof(limits);
  limits.depth = 5;
  limits.multipv = 3;
  expect(search() == PYBOARD_OK && result->line_count == 3 && result->lines[2]->wdl != nullptr, "MultiPV");
  const std::uint64_t cold = result->nodes;
  expect(search() == PYBOARD_OK && result->nodes < cold, "a warm table");
  expect(pyboard_engine_clear(engine) == PYBOARD_OK && search() == PYBOARD_OK && result->nodes == cold,
         "clearing");
  limits.limit_skill = 1;
  expect(search() == PYBOARD_OK && result->depth == 1, "the lowest skill");
  limits.limit_skill = limits.depth = 0;
  limits.on_clock = 1;
  limits.clock_milliseconds = 100;
  limits.root_turns = "(0T1)h2h3";
  expect(search() == PYBOARD_OK && result->line_count == 1 && has(result->lines[0]->turns[0], "h2h3"),
         "a clock");
  expect(pyboard_engine_use_network(engine, "junk", 4) != PYBOARD_OK && search() == PYBOARD_OK,
         "a bad network");

  std::string answers;
  const std::string_view request = R"({"game": "gype", "start": "startpos", "milliseconds": 20})";
  expect(pyboard_ask(engine, "search", request.data(), request.size(), nullptr, collect, &answers) ==
                 PYBOARD_OK &&
             has(answers.c_str(), "\"done\": true"),
         "a question");
  expect(pyboard_ask(nullptr, "why", "{}", 2, nullptr, collect, &answers) == PYBOARD_BAD_ARGUMENT,
         "no question");
  pyboard_engine_close(engine);
  pyboard_close(board);
}

void check_other_encodings_are_refused() {
  using namespace std::string_view_literals;
  for (const std::string_view file : {"1. e3 {caf\xe9}"sv, "\xff\xfe*\0"sv, "1\0.\0 \0"sv}) {
    pyboard_reader* reader = nullptr;
    pyboard_record* record = nullptr;
    pyboard_reader_open(file.data(), file.size(), nullptr, 0, &reader);
    expect(pyboard_reader_next(reader, &record) == PYBOARD_BAD_RECORD &&
               std::string_view(pyboard_last_error()).find("not UTF-8") != std::string_view::npos,
           "a file that is not UTF-8");
    expect(pyboard_reader_next(reader, &record) == PYBOARD_OK && record == nullptr,
           "nothing after a refusal");
    pyboard_reader_close(reader);
  }
}

void check_records() {
  const std::string_view file =
      "[Board \"Standard\"]\n1. e5\n\n[Board \"Standard\"]\n1. e3 (1. d4) / e6 {quiet}";
  pyboard_reader* reader = nullptr;
  pyboard_record* record = nullptr;
  pyboard_reader_open(file.data(), file.size(), nullptr, 0, &reader);
  expect(pyboard_reader_next(reader, &record) == PYBOARD_BAD_RECORD &&
             pyboard_reader_remark(reader, 0)->line == 2,
         "a bad game");
  expect(pyboard_reader_next(reader, &record) == PYBOARD_OK && pyboard_reader_remark(reader, 0) == nullptr,
         "the next game");
  pyboard_reader_close(reader);

  const pyboard_node* node = nullptr;
  int added = 0;
  expect(pyboard_record_node(record, 0, &node) == PYBOARD_OK && node->variation_count == 2, "a variation");
  const int main_line = node->variations[0];
  const int other = node->variations[1];
  expect(pyboard_record_add(record, 0, "d4", &added) == PYBOARD_OK && added == other, "a turn that is there");
  expect(pyboard_record_add(record, other, "d5", &added) == PYBOARD_OK, "a new turn");
  const int good = 1;
  pyboard_record_annotate(record, added, nullptr, "solid", &good, 1);
  pyboard_record_promote(record, other);
  pyboard_record_remove(record, main_line);
  pyboard_record_set_header(record, "White", "a \"bot\"");
  const char* text = nullptr;
  expect(pyboard_record_write(record, PYBOARD_PGN, &text) == PYBOARD_OK && has(text, "1. d4 / d5! {solid}") &&
             !has(text, "e3"),
         "an edited tree");
  for (const int missing : {-1, main_line, 99})
    expect(pyboard_record_node(record, missing, &node) == PYBOARD_BAD_ARGUMENT, "a missing node");
  expect(pyboard_record_remove(record, 0) == PYBOARD_BAD_ARGUMENT, "removing the start");
  pyboard_record_close(record);
}

void check_setup() {
  pyboard_setup* setup = nullptr;
  pyboard_board* board = nullptr;
  const char* text = nullptr;
  pyboard_setup_open("chess5d", nullptr, &setup);
  pyboard_setup_set(setup, "size", "3x3");
  pyboard_setup_put(setup, "a1", "K", nullptr);
  pyboard_setup_add_board(setup, "0:2:w");
  expect(pyboard_setup_board(setup, &board) == PYBOARD_BAD_POSITION && has(pyboard_last_error(), "gap"),
         "a gap");
  pyboard_setup_remove_board(setup, "0:2:w");
  expect(pyboard_setup_view(setup, &text) == PYBOARD_OK && has(text, "Black has no royal"), "a warning");
  expect(pyboard_setup_board(setup, &board) == PYBOARD_OK, "a sound setup");
  pyboard_setup_close(setup);
  pyboard_close(board);
}

}  // namespace

int main() {
  check_view();
  check_engine();
  check_records();
  check_other_encodings_are_refused();
  check_setup();
  return failed == 0 ? 0 : 1;
}
