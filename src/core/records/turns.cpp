#include "records/turns.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/lexer.h"

namespace pyboard::records {

namespace {

bool is_5d(const Game& game) { return game.name() == "chess5d"; }

std::string_view check_mark(const Game& game) {
  // Deciding mate can take for ever, and a mark is only a courtesy.
  constexpr double kMostSeconds = 1;
  const auto* multiverse = is_5d(game) ? static_cast<const Chess5d*>(&game) : nullptr;
  if (multiverse != nullptr && !multiverse->is_check()) return "";
  Control control;
  control.set_timeout(kMostSeconds);
  try {
    if (multiverse != nullptr && multiverse->is_softmate(control)) return "*";
    const Status status = game.verdict(control).status;
    return status == Status::kCheckmate ? "#" : status == Status::kCheck ? "+" : "";
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) throw;
    return "+";
  }
}

std::string play_gype_move(Gype& game, std::string_view word) {
  const std::size_t equals = std::min(word.find('='), word.size());
  std::string move = lowered(word.substr(0, equals));
  const std::string_view faces = word.substr(equals);
  const std::vector<std::string> rolled = game.parse_move(move).rolled;
  if ((!rolled.empty() && faces.size() < 2) || faces.find('?') != std::string_view::npos)
    throw Error(Fault::kIllegalMove, quoted(word) + " does not say what " + join(rolled, ", ") +
                                         " rolled: add '=' and a face for each");
  for (const char face : faces) move += to_upper(face);
  game.push(move);
  return game.last_word();
}

void play_written_moves(Game& game, std::string_view turn) {
  Lexer lexer(Cursor(turn), true);
  int moves = 0;
  for (Token token = lexer.next(false); token.kind != TokenKind::kEnd; token = lexer.next(false)) {
    if (token.kind == TokenKind::kIgnored || token.kind == TokenKind::kAssessment) continue;
    if (token.kind != TokenKind::kWord || (++moves > 1 && !is_5d(game)))
      throw Error(Fault::kInvalidMove, quoted(turn) + " is not one turn");
    play_written_move(game, token.text);
  }
  if (moves == 0) throw Error(Fault::kInvalidMove, quoted(turn) + " is not a move");
  if (is_5d(game)) game.push("submit");
}

}  // namespace

std::string play_and_spell(Game& game, std::string_view turn, bool full) {
  if (!is_5d(game)) {
    const std::string text = game.name() == "chess" ? static_cast<Chess&>(game).san(turn) : std::string(turn);
    game.push(turn);
    return text + std::string(check_mark(game));
  }
  auto& multiverse = static_cast<Chess5d&>(game);
  std::vector<std::string> moves;
  for (const std::string_view word : split(turn)) {
    const Move5d move = multiverse.parse_move(word);
    moves.push_back(multiverse.san(move, full));
    multiverse.push(move);
  }
  multiverse.submit();
  return join(moves, " ").append(full ? "" : check_mark(game));
}

std::string play_written_move(Game& game, std::string_view word) {
  std::string plain;
  if (std::ranges::any_of(word, [](char c) { return c <= ' ' || c > '~'; })) word = plain = plain_signs(word);
  if (is_5d(game)) {
    auto& multiverse = static_cast<Chess5d&>(game);
    const Move5d move = multiverse.parse_san(word);
    multiverse.push(move);
    return to_text(move);
  }
  if (game.name() == "gype")
    return play_gype_move(static_cast<Gype&>(game), word.substr(0, word.find_last_not_of("!?") + 1));
  std::string move = static_cast<Chess&>(game).parse_san(word);
  game.push(move);
  return move;
}

std::string play_written_turn(Game& game, std::string_view turn) {
  const std::size_t before = game.history().size();
  // A record's timeline -0 is the protocol's -1.
  bool is_written = turn.find("(-0T") != std::string_view::npos;
  try {
    if (!is_written) game.push_turn(turn);
  } catch (const Error& error) {
    if (error.fault() != Fault::kInvalidMove) throw;
    is_written = true;
  }
  try {
    if (is_written) play_written_moves(game, turn);
  } catch (const Error&) {
    for (std::size_t words = game.history().size(); words > before; --words) game.pop();
    throw;
  }
  const std::vector<std::string> words = game.history();
  return join(std::span(words).subspan(before, words.size() - before - (is_5d(game) ? 1 : 0)), " ");
}

void undo_turn(Game& game) {
  game.pop();
  while (is_5d(game) && game.mid_turn()) game.pop();
}

}  // namespace pyboard::records
