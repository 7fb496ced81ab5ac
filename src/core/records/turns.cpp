#include "records/turns.h"

#include "base/text.h"
#include "records/tokens/lexer.h"

namespace pyboard::records {

namespace {

std::string_view timely_check_mark(const Game& game) {
  // Deciding mate can take for ever, and a mark is only a courtesy.
  constexpr double kMostSeconds = 1;
  Control control;
  control.set_timeout(kMostSeconds);
  try {
    return game.check_mark(control);
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    return "+";
  }
}

void play_written_moves(Game& game, std::string_view turn) {
  Lexer lexer(Cursor(turn), true);
  int moves = 0;
  try {
    for (Token token = lexer.next(false); token.kind != TokenKind::kEnd; token = lexer.next(false)) {
      if (token.kind == TokenKind::kIgnored || token.kind == TokenKind::kAssessment) continue;
      if (token.kind != TokenKind::kWord || (moves > 0 && !game.has_long_turns()))
        throw Error(Fault::kInvalidMove, quoted(turn) + " is not one turn");
      play_written_move(game, token.text, true);
      ++moves;
    }
    if (moves == 0) throw Error(Fault::kInvalidMove, quoted(turn) + " is not a move");
    if (game.has_long_turns()) game.push("submit");
  } catch (const Error&) {
    for (; moves > 0; --moves) game.pop();
    throw;
  }
}

}  // namespace

std::vector<std::string> play_and_spell_moves(Game& game, std::string_view turn, bool full) {
  std::vector<std::string> moves;
  for (const std::string_view word : split(turn)) {
    moves.push_back(game.san(word, full).append(word.substr(game.without_rolls(word).size())));
    game.push(word);
  }
  // A person may have made every move of the turn already.
  if (moves.empty()) moves.emplace_back();
  if (game.has_long_turns()) game.push("submit");
  if (!full || !game.has_long_turns()) moves.back() += timely_check_mark(game);
  return moves;
}

std::string play_and_spell(Game& game, std::string_view turn, bool full) {
  return join(play_and_spell_moves(game, turn, full), " ");
}

std::vector<std::string> spell_line(const Game& game, const std::vector<std::string>& turns) {
  const std::unique_ptr<Game> trial = game.clone();
  std::vector<std::string> spelled;
  spelled.reserve(turns.size());
  for (const std::string& turn : turns) spelled.push_back(play_and_spell(*trial, turn));
  return spelled;
}

void play_written_move(Game& game, std::string_view word, bool may_roll) {
  const bool is_plain = std::ranges::none_of(word, [](char c) { return c <= ' ' || c > '~'; });
  is_plain ? game.push_san(word, may_roll) : game.push_san(plain_signs(word), may_roll);
}

void play_written_turn(Game& game, std::string_view turn) {
  if (!game.push_if_protocol_turn(turn)) play_written_moves(game, turn);
}

FoundTurn find_turn(Game& game, std::string_view turn, const std::vector<std::string>& known,
                    bool keeps_roll) {
  play_written_turn(game, turn);
  FoundTurn found{game.last_turn()};
  const std::uint64_t key = game.key();
  const bool is_whole = !game.mid_turn();
  game.pop_turn();
  if (!is_whole)
    throw Error(Fault::kArgument,
                quoted(found.move) + " leaves dice unrolled, and a record holds whole turns");
  const bool takes_any_roll = keeps_roll && game.has_dice() && game.without_rolls(turn) == turn;
  for (int index = 0; index < length(known); ++index) {
    game.push_turn(known[index]);
    const bool leads_there = game.key() == key;
    game.pop_turn();
    // Two rolls in place may both change nothing.
    const bool may_be_twin = leads_there || (takes_any_roll && found.index < 0);
    if (!may_be_twin || (game.has_dice() && !game.is_same_choice(known[index], found.move))) continue;
    found.index = index;
    if (leads_there) break;
  }
  return found;
}

}  // namespace pyboard::records
