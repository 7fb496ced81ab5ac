// Setting up a 5D position. The reader of 5DFEN judges each board alone, and then all of them together.
#include <map>

#include "base/text.h"
#include "engine/open.h"
#include "setup/setup.h"

namespace pyboard::setup {

namespace {

struct BoardName {
  // Twice the timeline's number, less one below the centre, so that -0 comes before 0.
  int row = 0;
  int ply = 0;
  auto operator<=>(const BoardName&) const = default;
};

BoardName parse_board_name(std::string_view text) {
  Scanner in(text);
  const bool negative = in.take_one_of("+-") == 1;
  const std::optional<int> line = in.take_number();
  const int turn = in.take(":") ? in.take_number().value_or(-1) : -1;
  const std::optional<int> colour = in.take(":") ? in.take_one_of("wbWB") : std::nullopt;
  if (!line || turn < 0 || !colour || !in.done())
    throw Error(Fault::kPosition,
                quoted(text) + " is not a board: write its timeline, turn and colour, as in 0:1:w");
  if (*line > kMaxTimelines || turn > kMaxTurnNumber)
    throw Error(Fault::kLimit, quoted(text) + " is past the limit of 1,024 timelines and T 4,096");
  return {negative ? -2 * *line - 1 : 2 * *line, 2 * turn + *colour % 2};
}

struct LooseBoard {
  std::pair<int, int> size = {8, 8};
  std::array<std::string, 64> pieces = {};  // from a1, each with its mark
};

LooseBoard parse_loose_board(std::string_view ranks) {
  const std::unique_ptr<Chess5d> alone =
      open_chess5d({"custom", std::string("[").append(ranks).append(":0:1:w]"), "", "", "", ""});
  const std::string letters = alone->squares(Line(0), Ply(2));
  const std::uint64_t unmoved = alone->bitboards(Line(0), Ply(2))[2];
  LooseBoard board{alone->size()};
  for (std::size_t square = 0; square < 64; ++square) {
    if (letters[square] != '.')
      board.pieces[square] = letters.substr(square, 1).append((unmoved >> square & 1) != 0 ? "*" : "");
  }
  return board;
}

class MultiverseSetup final : public Setup {
 public:
  explicit MultiverseSetup(std::string_view text) {
    for (const std::string_view block : split(text, "[] \t\r\n")) {
      const std::size_t colon = block.find(':');
      if (colon == std::string_view::npos)
        throw Error(Fault::kPosition,
                    quoted(block) + " is not a 5DFEN block: write [ranks:timeline:turn:colour]");
      const LooseBoard board = parse_loose_board(block.substr(0, colon));
      if (!boards_.empty() && board.size != size())
        throw Error(Fault::kPosition, quoted(block) + " is not the size of the others");
      insert(block.substr(colon + 1), board);
    }
    if (boards_.empty()) insert("0:1:w", {});
  }

  void put(std::string_view square, std::string_view piece, std::string_view name) override {
    LooseBoard& board = find(name)->second;
    Scanner in(square);
    const std::optional<int> file = in.take_between('a', static_cast<char>('a' + size().first - 1));
    const std::optional<int> rank = in.take_between('1', static_cast<char>('0' + size().second));
    if (!file || !rank || !in.done())
      throw Error(Fault::kArgument, quoted(square) + " is not a square of the board");
    if (!piece.empty() && (!is_lower(to_lower(piece[0])) || (piece.size() > 1 && piece.substr(1) != "*")))
      throw Error(Fault::kArgument,
                  quoted(piece) + " is not a piece: write one letter, and * if it is unmoved");
    // Only some pieces care whether they have moved.
    if (!piece.empty() && std::string_view("PWRK").find(to_upper(piece[0])) == std::string_view::npos)
      piece = piece.substr(0, 1);
    board.pieces[8 * *rank + *file] = piece.empty() ? "" : parse_loose_board(piece).pieces[0];
  }

  void add_board(std::string_view text) override {
    const BoardName name = parse_board_name(text);
    const auto nearest = std::ranges::min_element(boards_, {}, [&](const auto& each) {
      return std::pair(std::abs(each.first.row - name.row), std::abs(each.first.ply - name.ply));
    });
    insert(text, nearest->second);
  }

  void remove_board(std::string_view name) override {
    const auto board = find(name);
    if (boards_.size() == 1) throw Error(Fault::kArgument, "the only board cannot be removed");
    boards_.erase(board);
  }

  void set(std::string_view name, std::string_view value) override {
    if (name == "promotions") {
      promotions_ = open_chess5d({"", "", "", "", "", std::string(value)})->promotions();
    } else if (name == "size") {
      resize(value);
    } else if (name == "turn") {
      give_turn_to(value);
    } else {
      throw Error(Fault::kArgument,
                  quoted(name) + " is not a setting: 5D chess has size, promotions and turn");
    }
  }

  std::string fen() const override {
    std::string text;
    for (const auto& [name, board] : boards_) {
      std::vector<std::vector<std::string>> rows;
      for (int rank = size().second - 1; rank >= 0; --rank)
        rows.emplace_back(board.pieces.begin() + 8 * rank, board.pieces.begin() + 8 * rank + size().first);
      text.append(text.empty() ? "[" : " [").append(ranks_of(rows)).append(":").append(spelled(name)) += ']';
    }
    return text;
  }

  std::unique_ptr<Game> open() const override {
    return open_chess5d({"custom", fen(), "", "", "", promotions_});
  }

 private:
  using Boards = std::map<BoardName, LooseBoard>;

  std::pair<int, int> size() const { return boards_.begin()->second.size; }

  std::string spelled(BoardName name) const {
    const auto minus_zero = boards_.lower_bound({-1, 0});
    const bool even = minus_zero != boards_.end() && minus_zero->first.row == -1;
    const std::string sign = name.row < 0 ? "-" : even ? "+" : "";
    return sign + std::to_string(std::abs(name.row) / 2) + ':' + std::to_string(name.ply / 2) +
           (name.ply % 2 == 0 ? ":w" : ":b");
  }

  Boards::iterator find(std::string_view name) {
    const auto found = name.empty() ? std::prev(boards_.end()) : boards_.find(parse_board_name(name));
    if (found == boards_.end()) throw Error(Fault::kArgument, "there is no board " + quoted(name));
    return found;
  }

  void insert(std::string_view name, const LooseBoard& board) {
    if (!boards_.emplace(parse_board_name(name), board).second)
      throw Error(Fault::kPosition, "the board " + quoted(name) + " is there already");
  }

  // While the setup is unsound, the last board stands for the present.
  int mover() const {
    try {
      return open()->seat_to_move();
    } catch (const Error&) {
      return boards_.rbegin()->first.ply % 2;
    }
  }

  // Every board moves by half a turn, which keeps the multiverse's shape.
  void give_turn_to(std::string_view colour) {
    if (colour != "w" && colour != "b") throw Error(Fault::kArgument, quoted(colour) + " is not w or b");
    if (mover() == (colour == "w" ? 0 : 1)) return;
    const bool is_at_the_start =
        std::ranges::any_of(boards_, [](const auto& each) { return each.first.ply == 0; });
    const int shift = colour == "b" || is_at_the_start ? 1 : -1;
    Boards shifted;
    for (const auto& [name, board] : boards_) shifted.emplace(BoardName{name.row, name.ply + shift}, board);
    boards_ = std::move(shifted);
  }

  void resize(std::string_view text) {
    Scanner in(text);
    const std::optional<int> width = in.take_between('1', '8');
    const std::optional<int> height = in.take("x") ? in.take_between('1', '8') : std::nullopt;
    if (!width || !height || !in.done())
      throw Error(Fault::kArgument, quoted(text) + " is not a size from 1x1 to 8x8");
    for (const auto& [name, board] : boards_) {
      for (int square = 0; square < 64; ++square) {
        if (!board.pieces[square].empty() && (square % 8 > *width || square / 8 > *height))
          throw Error(Fault::kArgument, "a piece on " + spelled(name) + " stands outside " +
                                            std::string(text) + ": move it first");
      }
    }
    for (auto& [name, board] : boards_) board.size = {*width + 1, *height + 1};
  }

  void add_details(JsonOut& view) const override {
    const auto described = [&](const auto& each) {
      return JsonOut::object({{"name", spelled(each.first)},
                              {"pieces", std::vector(each.second.pieces.begin(), each.second.pieces.end())}});
    };
    view.add({{"size", JsonOut::list({size().first, size().second})},
              {"promotions", promotions_},
              {"turn", mover() == 0 ? "w" : "b"},
              {"boards", JsonOut::list_of(boards_, described)}});
  }

  std::vector<std::string> oddities(const Game& game) const override {
    const auto& multiverse = *Chess5d::within(game);
    const int mover = game.seat_to_move();
    const auto is_royal_of = [](int colour, char letter) {
      return std::string_view(colour == 0 ? "KY" : "ky").find(letter) != std::string_view::npos;
    };
    const std::string text = fen();
    std::vector<std::string> found;
    for (const int colour : {0, 1}) {
      if (std::ranges::none_of(text, [&](char letter) { return is_royal_of(colour, letter); }))
        found.push_back(game.seat_names()[colour] + " has no royal piece, and so cannot be mated");
    }
    for (const Move5d& move : multiverse.moves()) {
      if (!is_royal_of(1 - mover,
                       multiverse.squares(move.to.line, Ply(2 * move.to.turn + mover))[move.to.square]))
        continue;
      found.push_back(game.seat_names()[mover] + " is to move, and can capture a royal piece with " +
                      multiverse.move_san(move, false));
      break;
    }
    return found;
  }

  Boards boards_;
  std::string promotions_ = "Q";
};

}  // namespace

std::unique_ptr<Setup> multiverse_setup(std::string_view fen) {
  return std::make_unique<MultiverseSetup>(fen);
}

}  // namespace pyboard::setup
