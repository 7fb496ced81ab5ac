// Setting up a Gype position. Any die may stand anywhere here, and the reader of positions judges the whole.
#include "base/text.h"
#include "engine/open.h"
#include "setup/setup.h"

namespace pyboard::setup {

namespace {

constexpr int kTableWidth = 10;

std::string checked_die(std::string_view text) {
  Scanner in(text);
  if (!in.take_one_of("swne") || !in.take_one_of("FBSTEH") || !in.done())
    throw Error(Fault::kPosition,
                quoted(text) + " is not a die: write its seat (swne) and its face (FBSTEH)");
  return std::string(text);
}

std::vector<std::string> parse_loose_rank(std::string_view text) {
  std::vector<std::string> row;
  Scanner in(text);
  while (!in.done() && length(row) <= kTableWidth) {
    if (const std::optional<int> gap = in.take_number()) {
      row.resize(row.size() + static_cast<std::size_t>(std::min(*gap, kTableWidth + 1)));
    } else {
      row.push_back(checked_die(in.rest().substr(0, 2)));
      in.take(row.back());
    }
  }
  if (length(row) != kTableWidth) throw Error(Fault::kPosition, quoted(text) + " is not ten cells wide");
  return row;
}

class TableSetup final : public Setup {
 public:
  explicit TableSetup(std::string_view text) {
    const std::vector<std::string_view> parts = split(text);
    if (parts.empty()) return;
    const std::vector<std::string_view> ranks = fields(parts[0], '/');
    if (parts.size() != 4 || length(ranks) != kTableWidth)
      throw Error(Fault::kPosition,
                  "a position has four fields: ten ranks, the seat to move, the seats and the rules");
    std::ranges::transform(ranks, rows_.begin(), parse_loose_rank);
    set("turn", parts[1]);
    set("seats", parts[2]);
    set("rules", parts[3]);
  }

  void put(std::string_view cell, std::string_view die, std::string_view board) override {
    if (!board.empty()) add_board(board);
    Scanner in(cell);
    const std::optional<int> file = in.take_between('a', 'j');
    const int rank = in.take_number().value_or(0);
    if (!file || rank < 1 || rank > kTableWidth || !in.done())
      throw Error(Fault::kArgument, quoted(cell) + " is not a cell of the table");
    rows_[kTableWidth - rank][*file] = die.empty() ? "" : checked_die(die);
  }

  void set(std::string_view name, std::string_view value) override {
    if (name != "turn" && name != "seats" && name != "rules")
      throw Error(Fault::kArgument, quoted(name) + " is not a setting: Gype has turn, seats and rules");
    if (name == "rules" && value.empty()) value = "-";
    if (value.empty() || value.find_first_of(kBlanks) != std::string_view::npos)
      throw Error(Fault::kArgument, "the " + std::string(name) + " must be one word");
    (name == "turn" ? turn_ : name == "seats" ? seats_ : rules_) = value;
  }

  std::string fen() const override { return join(std::array{ranks_of(rows_), turn_, seats_, rules_}, " "); }

  std::unique_ptr<Game> open() const override { return open_game("gype", "fen " + fen()); }

 private:
  void add_details(JsonOut& view) const override {
    JsonOut dice = JsonOut::object();
    for (int row = 0; row < kTableWidth; ++row) {
      for (int file = 0; file < kTableWidth; ++file) {
        if (!rows_[row][file].empty())
          dice.add(static_cast<char>('a' + file) + std::to_string(kTableWidth - row), rows_[row][file]);
      }
    }
    view.add({{"dice", dice}, {"turn", turn_}, {"seats", seats_}, {"rules", split(rules_, ",-")}});
  }

  std::vector<std::vector<std::string>> rows_{kTableWidth,
                                              std::vector<std::string>(kTableWidth)};  // from the top
  std::string turn_ = "s", seats_ = "sn", rules_ = "-";
};

}  // namespace

std::unique_ptr<Setup> table_setup(std::string_view fen) { return std::make_unique<TableSetup>(fen); }

}  // namespace pyboard::setup
