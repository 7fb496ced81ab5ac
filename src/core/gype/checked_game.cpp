#include "gype/checked_game.h"

#include <algorithm>
#include <cassert>

#include "base/text.h"
#include "gype/notation.h"
#include "gype/play/players.h"

namespace pyboard::PYBOARD_PATH::gype {

namespace {

std::vector<Face> faces_on(const Position& position, Cells dice) {
  std::vector<Face> faces;
  for (const Cell cell : dice) faces.push_back(position.face(cell));
  return faces;
}

void set_faces(Position& position, Cells dice, const std::vector<Face>& faces) {
  auto face = faces.begin();
  for (const Cell cell : dice) position.set_face(cell, *face++);
}

std::string letters_of(const std::vector<Face>& faces) {
  std::string letters;
  for (const Face face : faces) letters += kFaceLetters[face];
  return letters;
}

template <class Range>
std::vector<std::string> names_of(const Range& cells) {
  std::vector<std::string> names;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): a set of cells has no cheap size
  for (const Cell cell : cells) names.push_back(name_of(cell));
  return names;
}

GypeMove described(const SpelledMove& spelled) {
  return {text_of(spelled), names_of(spelled.path), names_of(spelled.move.rolled)};
}

[[noreturn]] void reject_faces(std::string_view word, Cells dice, std::size_t given) {
  throw Error(Fault::kIllegalMove, quoted(word) + " gives " + std::to_string(given) + " faces, but " +
                                       (dice.any() ? "the dice to roll are on " + join(names_of(dice), ", ")
                                                   : "no die is rolled"));
}

}  // namespace

std::unique_ptr<Game> open(std::span<const std::string_view> start, std::uint64_t seed) {
  return std::make_unique<GypeGame>(parse_start(start), seed);
}

std::unique_ptr<Gype> open_new(const GypeStart& start) {
  if (start.seats < 2 || start.seats > 4)
    throw Error(Fault::kArgument, "Gype has two to four seats, not " + std::to_string(start.seats));
  const auto random_faces = start.random_faces ? std::optional(start.seed) : std::nullopt;
  return std::make_unique<GypeGame>(start_position({start.seats, start.chaos, start.noblock}, random_faces),
                                    start.seed);
}

std::vector<Face> GypeGame::seeded_faces(Cells dice, int ply) const {
  std::vector<Face> faces;
  for (const Cell cell : dice) faces.push_back(rolled_face(seed_, ply, cell));
  return faces;
}

std::vector<std::string> GypeGame::seat_names() const {
  constexpr std::array kNames = {"South", "West", "North", "East"};
  std::vector<std::string> names;
  for (Seat seat{0}; seat < seats(); ++seat) names.emplace_back(kNames[position_.rules().side(seat)]);
  return names;
}

std::unique_ptr<Game> GypeGame::after_pass() const {
  if (position_.winner() >= 0) throw Error(Fault::kIllegalMove, "the game is over");
  Position passed = position_;
  passed.set_seat(passed.rules().later(passed.seat(), 1));
  return std::make_unique<GypeGame>(passed, seed_);
}

void GypeGame::play(const SpelledMove& move, const std::vector<Face>& faces) {
  assert(gype::parse_move(position_, text_of(move)).move == move.move);
  assert(length(faces) == move.move.rolled.count());
  words_.push_back({move, faces_on(position_, move.move.rolled), faces});
  position_.shift(move.move.from, move.move.to);
  set_faces(position_, move.move.rolled, faces);
  ++turns_;
}

void GypeGame::push(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (equals == 0 && word.size() > 1) {
    roll(word.substr(1));
    return;
  }
  const SpelledMove spelled = gype::parse_move(position_, word.substr(0, equals));
  const Cells dice = spelled.move.rolled;
  const std::vector<Face> faces =
      equals == std::string_view::npos ? seeded_faces(dice, turns_) : parse_faces(word.substr(equals + 1));
  if (length(faces) != dice.count()) reject_faces(word, dice, faces.size());
  play(spelled, faces);
}

void GypeGame::roll(std::string_view letters) {
  const Cells unknown = position_.showing(kUnknown);
  std::vector<Face> faces =
      letters.empty() ? seeded_faces(unknown, std::max(turns_ - 1, 0)) : parse_faces(letters);
  if (!unknown.any() || length(faces) > unknown.count()) reject_faces(letters, unknown, faces.size());
  faces.resize(static_cast<std::size_t>(unknown.count()), kUnknown);
  if (words_.empty()) words_.push_back({{{kNoCell, kNoCell, unknown}, {}}, faces_on(position_, unknown), {}});
  set_faces(position_, unknown, faces);
  words_.back().faces_after = faces_on(position_, words_.back().spelled.move.rolled);
}

void GypeGame::pop() {
  if (words_.empty()) throw_nothing_to_undo();
  const Word& word = words_.back();
  if (!word.spelled.path.empty()) {
    position_.undo_shift(word.spelled.move.from, word.spelled.move.to);
    --turns_;
  }
  set_faces(position_, word.spelled.move.rolled, word.faces_before);
  words_.pop_back();
}

std::string GypeGame::Word::text() const {
  return text_of(spelled) + (faces_after.empty() ? "" : "=") + letters_of(faces_after);
}

std::vector<std::string> GypeGame::history() const {
  std::vector<std::string> texts;
  texts.reserve(words_.size());
  for (const Word& word : words_) texts.push_back(word.text());
  return texts;
}

Side GypeGame::side_before_play(Seat seat) const {
  if (seat < 0 || seat >= seats()) throw Error(Fault::kArgument, "that seat is not in play");
  const Side side = position_.rules().side(seat);
  if (!words_.empty() || position_.dice(side) != kSideTables[side].home || mid_turn()) {
    throw Error(Fault::kIllegalMove,
                "dice can be reordered only before play, with all eight on the home row");
  }
  return side;
}

void GypeGame::arrange(Seat seat, std::string_view order) {
  const Cells home = position_.dice(side_before_play(seat));
  const std::vector<Face> faces = parse_faces(order);
  if (!std::ranges::is_permutation(faces, faces_on(position_, home))) {
    throw Error(Fault::kIllegalMove,
                quoted(order) + " is not an order of the seat's dice, " + this->order(seat));
  }
  set_faces(position_, home, faces);
}

std::string GypeGame::order(Seat seat) const {
  return letters_of(faces_on(position_, position_.dice(side_before_play(seat))));
}

std::string GypeGame::best_order(Seat seat, const Network* network) const {
  return letters_of(gype::best_order(position_, side_before_play(seat), GypeNetwork::or_built_in(network)));
}

std::string GypeGame::start() const {
  GypeGame earlier = *this;
  while (!earlier.words_.empty()) earlier.pop();
  return "fen " + earlier.fen();
}

std::string GypeGame::fen() const { return fen_of(position_); }

std::string GypeGame::diagram() const { return gype::diagram(position_); }

GypeMove GypeGame::parse_move(std::string_view text) const {
  return described(gype::parse_move(position_, without_rolls(text)));
}

std::vector<std::string> GypeGame::destinations(std::string_view cell) const {
  check_own_die(position_, parse_cell(cell));
  return names_of(Mover(position_, parse_cell(cell)).destinations());
}

std::vector<std::string> GypeGame::next_hops(std::string_view chain) const {
  const bool started = chain.find(':') != std::string_view::npos;
  const Move move =
      started ? gype::parse_move(position_, chain).move : Move{parse_cell(chain), parse_cell(chain), {}};
  check_own_die(position_, move.from);
  Cells landings;
  for (const int direction : Bits{Mover(position_, move.from).hops(move.to)})
    landings |= Cells::of(move.to + 2 * kSteps[direction]);
  return names_of(landings);
}

std::vector<GypeMove> GypeGame::short_moves(std::string_view cell) const {
  check_own_die(position_, parse_cell(cell));
  std::vector<GypeMove> moves;
  for (const SpelledMove& spelled : Mover(position_, parse_cell(cell)).short_moves(true))
    moves.push_back(described(spelled));
  return moves;
}

std::vector<std::pair<std::string, std::string>> GypeGame::dice() const {
  std::vector<std::pair<std::string, std::string>> found;
  for (const Side side : {kSouth, kWest, kNorth, kEast}) {
    for (const Cell cell : position_.dice(side))
      found.emplace_back(name_of(cell), std::string{kSideLetters[side], kFaceLetters[position_.face(cell)]});
  }
  return found;
}

GypeZones GypeGame::zones(Seat seat) const {
  const Side side = position_.rules().side(seat);
  bool held_back = false;
  for (const Cell die : position_.racers(side))
    held_back = held_back || Mover::is_held_back(position_, side, die);
  GypeZones parts{names_of(kSideTables[side].home), names_of(kSideTables[side].destination), {}, {}};
  for (Cell cell{0}; cell < kCellCount; ++cell) {
    if (is_cell(cell) && !may_land(side, cell, cell, held_back))
      (may_stand(side, cell) ? parts.closed : parts.barred).push_back(name_of(cell));
  }
  return parts;
}

std::array<std::uint64_t, 22> GypeGame::bitboards() const {
  std::array<std::uint64_t, 22> words{};
  for (std::size_t plane = 0; plane < 11; ++plane) {
    const Cells cells = plane < 4 ? position_.dice(static_cast<Side>(plane))
                                  : position_.showing(static_cast<Face>(plane - 4));
    words[2 * plane] = cells.low;
    words[2 * plane + 1] = cells.high;
  }
  return words;
}

}  // namespace pyboard::PYBOARD_PATH::gype
