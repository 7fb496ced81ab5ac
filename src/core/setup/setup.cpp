#include "setup/setup.h"

#include "base/text.h"

namespace pyboard::setup {

void Setup::add_board(std::string_view /*board*/) {
  throw Error(Fault::kArgument, "only 5D chess has more than one board");
}

void Setup::remove_board(std::string_view board) { Setup::add_board(board); }

JsonOut Setup::view() const {
  // Deciding mate can take for ever, and this warning is only a courtesy.
  constexpr double kMostSeconds = 1;
  JsonOut position;
  JsonOut problem;
  std::vector<std::string> warnings;
  try {
    const std::unique_ptr<Game> game = open();
    position = game->position();
    warnings = oddities(*game);
    Control control;
    control.set_timeout(kMostSeconds);
    if (const std::string_view rule = game->verdict(control).rule; !rule.empty())
      warnings.push_back("the game is already over: " +
                         std::string(rule == "race" ? "the race is won" : rule));
  } catch (const Error& error) {
    if (error.fault() != Fault::kStopped) problem = bare_cause(error);
  }
  JsonOut answer =
      JsonOut::object({{"fen", fen()}, {"position", position}, {"problem", problem}, {"warnings", warnings}});
  add_details(answer);
  return answer;
}

std::string Setup::ranks_of(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> ranks;
  for (const std::vector<std::string>& row : rows) {
    std::string& text = ranks.emplace_back();
    for (auto square = row.begin(); square != row.end();) {
      const auto taken =
          std::find_if(square, row.end(), [](const std::string& each) { return !each.empty(); });
      text += taken == square ? *square : std::to_string(taken - square);
      square = taken == square ? square + 1 : taken;
    }
  }
  return join(ranks, "/");
}

std::unique_ptr<Setup> open_setup(std::string_view game, std::string_view fen) {
  if (fen.size() > kMaxTextBytes) throw Error(Fault::kLimit, "the position is past the limit of 16 MiB");
  if (game == "chess5d") return multiverse_setup(fen);
  if (game == "gype") return table_setup(fen);
  throw Error(Fault::kArgument, quoted(game) + " cannot be set up: choose chess5d or gype");
}

}  // namespace pyboard::setup
