// A position that is being set up. It may be unsound for now, and says why.
#pragma once

#include "base/json_out.h"
#include "game/game.h"

namespace pyboard::setup {

// A call that throws changes nothing.
class PYBOARD_EXPORT Setup {
 public:
  virtual ~Setup() = default;

  // `piece` is as the position's text has it, such as "K*" or "sF", or empty to clear the square. A 5D
  // `board` is named as in 5DFEN, such as "0:1:w". Without one, it is the last in the text.
  virtual void put(std::string_view square, std::string_view piece, std::string_view board) = 0;
  // It starts as a copy of the nearest board.
  virtual void add_board(std::string_view board);
  virtual void remove_board(std::string_view board);
  // In 5D: "size" and "promotions". In Gype: "turn", "seats" and "rules".
  virtual void set(std::string_view name, std::string_view value) = 0;

  virtual std::string fen() const = 0;
  // Throws the problem, if there is one.
  virtual std::unique_ptr<Game> open() const = 0;
  // With `problem`, which keeps it from being played, and `warnings`, which do not.
  JsonOut view() const;

 protected:
  virtual void add_details(JsonOut& view) const = 0;
  virtual std::vector<std::string> oddities(const Game& /*game*/) const { return {}; }

  // `rows` are from the top, with an empty text for an empty square.
  static std::string ranks_of(const std::vector<std::vector<std::string>>& rows);
};

// With no `fen`, it is empty.
PYBOARD_EXPORT std::unique_ptr<Setup> open_setup(std::string_view game, std::string_view fen);

std::unique_ptr<Setup> multiverse_setup(std::string_view fen);
std::unique_ptr<Setup> table_setup(std::string_view fen);

}  // namespace pyboard::setup
