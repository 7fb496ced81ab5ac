#include "records/pgn/start.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/tokens/guess.h"

namespace pyboard::records {

namespace {

constexpr std::string_view kGypeFormatHeader = "GypeFormat", kGypeFormat = "1";
// Shad's parser reads blocks only where the Board is "custom", so the full form keeps its name in this
// header.
constexpr std::string_view kBoardNameHeader = "BoardName";

std::string tidy(std::string_view value) { return join(split(plain_signs(value)), " "); }

std::string_view variant_of(const Headers& headers) {
  const std::string_view board = trimmed(headers.get("Board"));
  return board.empty() ? trimmed(headers.get("Variant")) : board;
}

std::string promotions_of(const Headers& headers, const StartText& text) {
  if (!headers.has("Promotions")) return text.promotions;
  const std::string listed = tidy(headers.get("Promotions"));
  return listed.empty() ? std::string(kNoPromotions) : listed;
}

// Without a position, the players' names tell how many seats there are.
std::unique_ptr<Game> open_default_table(const Headers& headers) {
  const auto is_named = [&](std::string_view seat) { return !trimmed(headers.get(seat)).empty(); };
  if (is_named("East") && !is_named("West"))
    throw Error(Fault::kPosition,
                "East has a player but West has none: three players sit South, West and North", {"east"});
  return open_gype({.seats = is_named("East") ? 4 : is_named("West") ? 3 : 2});
}

std::unique_ptr<Game> open_5d(const Headers& headers, const StartText& text) {
  const std::string_view board = trimmed(headers.get("Board"));
  const std::string_view variant = trimmed(headers.get("Variant"));
  if (!board.empty() && !variant.empty() && text.blocks.empty()) {
    const Variant& first = within({"board"}, [&]() -> const Variant& { return find_variant(board); });
    if (&first != within({"variant"}, [&] { return &find_variant(variant); }))
      throw Error(
          Fault::kPosition,
          "the Board header says " + quoted(board) + ", but the Variant header says " + quoted(variant),
          {"board"});
  }
  try {
    return open_chess5d({std::string(variant_of(headers)), text.blocks, tidy(headers.get("Size")),
                         tidy(headers.get("Timeline")), tidy(headers.get("InitialMultiverses")),
                         promotions_of(headers, text), text.turn_zero_pass});
  } catch (const Error& error) {
    Origin origin = error.origin();
    if (origin.part == "variant" && !board.empty()) origin.part = "board";
    if (origin.part == "parity") origin.part = "timeline";
    if (origin.part == "initial_timelines") origin.part = "initialmultiverses";
    throw Error(error.fault(), error.what(), origin);
  }
}

void restore_board_name(Headers& headers) {
  if (headers.get("Board") != "custom" || !headers.has(kBoardNameHeader)) return;
  headers.set("Board", std::string(headers.get(kBoardNameHeader)));
  headers.erase(kBoardNameHeader);
}

bool describes(Headers headers, std::string blocks, const Game& start) {
  try {
    return open_start(start.name(), headers, {std::move(blocks)})->start() == start.start();
  } catch (const Error&) {
    return false;
  }
}

std::string name_of_start(const std::vector<std::string_view>& blocks) {
  const std::string fen = join(blocks, "");
  const auto known = std::ranges::find(variants(), fen, &Variant::fen);
  return std::string(known == variants().end() ? "custom" : known->name);
}

bool lists_promotions(const Headers& headers, std::string_view promotions) {
  try {
    return open_chess5d({"", "", "", "", "", promotions_of(headers, {})})->promotions() == promotions;
  } catch (const Error&) {
    return false;
  }
}

std::vector<std::string> spell_5d(Headers& headers, const Chess5d& start, bool full) {
  const std::string fen = start.file_fen();
  const std::vector<std::string_view> blocks = split(fen);
  const std::string promotions = start.promotions();
  if (!lists_promotions(headers, promotions)) {
    std::string listed;
    for (const char letter : promotions) listed.append(listed.empty() ? "" : ",") += letter;
    headers.set("Promotions", promotions == kNoPromotions ? "" : listed);
  }
  if (variant_of(headers).empty()) headers.set("Board", name_of_start(blocks));
  if (game_by_headers(headers) == "chess") headers.set("Mode", "5D");
  if (!game_by_headers(headers).empty() && game_by_headers(headers) != "chess5d")
    headers.set("Game", "chess5d");
  // Other programs know few variants by name.
  if (describes(headers, "", start) && (!full || variant_of(headers) == "Standard")) return {};
  if (!describes(headers, fen, start)) {
    for (const std::string_view key : {"Size", "Timeline", "InitialMultiverses"}) headers.erase(key);
  }
  if (const auto [width, height] = start.size(); width != 8 || height != 8)
    headers.set_default("Size", std::to_string(width) + "x" + std::to_string(height));
  if (start.is_even()) headers.set_default("Timeline", "even");
  // That parser misreads a block on the timeline -0, so an even game's name is its only chance.
  if (full && !start.is_even() && folded(variant_of(headers)) != "custom") {
    if (!trimmed(headers.get("Board")).empty())
      headers.set(kBoardNameHeader, std::string(headers.get("Board")));
    headers.set("Board", "custom");
  }
  return {blocks.begin(), blocks.end()};
}

Headers spell_gype(const Headers& given, const Game& start) {
  Headers headers;
  headers.set("Game", "");
  headers.set(kGypeFormatHeader, "");
  for (const auto& [key, value] : given.items()) headers.set(key, value);
  headers.set("Game", "Gype");
  headers.set(kGypeFormatHeader, std::string(kGypeFormat));
  headers.set("Position", start.fen());
  for (const std::string& name : start.seat_names()) headers.set_default(name, "?");
  return headers;
}

void spell_orthodox(Headers& headers, const Record& record) {
  if (!is_orthodox_variant(headers.get("Variant"))) headers.erase("Variant");
  if (!describes(headers, "", record.start())) {
    headers.set("SetUp", "1");
    headers.set("FEN", record.start().fen());
  }
  const std::vector<int>& firsts = record[0].variations;
  const bool moves_tell = !firsts.empty() && record.next(firsts[0]) != kNoNode;
  const std::string_view told = game_by_headers(headers);
  if (told.empty() ? !moves_tell : told != "chess") headers.set("Game", "Chess");
}

}  // namespace

std::unique_ptr<Game> open_start(std::string_view kind, Headers& headers, const StartText& text) {
  if (kind == "chess5d") {
    if (!text.blocks.empty()) restore_board_name(headers);
    return open_5d(headers, text);
  }
  if (!text.blocks.empty())
    throw Error(Fault::kPosition, "5DFEN blocks do not belong in a record of " + std::string(kind),
                {"blocks"});
  const bool gype = kind == "gype";
  if (const std::string_view version = headers.get(kGypeFormatHeader, kGypeFormat);
      gype && version != kGypeFormat)
    throw Error(Fault::kPosition,
                "the GypeFormat " + quoted(version) + " is unknown to this version: upgrade pyboard",
                {"gypeformat"});
  if (gype) headers.erase(kGypeFormatHeader);
  if (!gype && !is_orthodox_variant(headers.get("Variant")))
    throw Error(Fault::kPosition, "the variant " + quoted(headers.get("Variant")) + " is not orthodox chess",
                {"variant"});
  const std::string fen = tidy(headers.get(gype ? "Position" : "FEN"));
  if (gype && fen.empty()) return open_default_table(headers);
  return within({gype ? "position" : "fen"}, [&] {
    std::unique_ptr<Game> game = open_game(kind, fen.empty() ? "startpos" : "fen " + fen);
    if (game->mid_turn() || !game->history().empty())
      throw Error(Fault::kPosition, "the position " + quoted(fen) + " is not the start of a turn");
    return game;
  });
}

SpelledStart spell_start(const Record& record, bool full) {
  const Game& start = record.start();
  if (start.has_dice()) return {spell_gype(record.headers(), start)};
  SpelledStart spelled{record.headers()};
  if (const Chess5d* multiverse = Chess5d::within(start)) {
    spelled.blocks = spell_5d(spelled.headers, *multiverse, full);
  } else {
    spell_orthodox(spelled.headers, record);
  }
  return spelled;
}

}  // namespace pyboard::records
