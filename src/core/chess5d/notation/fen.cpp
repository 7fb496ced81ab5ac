#include "chess5d/notation/fen.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "chess/board_text.h"
#include "chess5d/rules/variants.h"

namespace pyboard::PYBOARD_PATH::chess5d {

namespace {

[[noreturn]] void reject(const std::string& cause, Origin origin = {}) {
  throw Error(Fault::kPosition, cause, origin);
}

struct LineNumber {
  char sign = ' ';
  int magnitude = 0;
  bool marks_even_game() const { return magnitude == 0 && sign != ' '; }
};

struct Block {
  std::string_view text;
  Origin origin;
  SizedBoard sized;
  LineNumber number;
  Line line{0};
  Ply ply{0};
};

std::optional<LineNumber> parse_line_number(std::string_view text) {
  LineNumber number;
  if (text.starts_with('-') || text.starts_with('+')) number.sign = text[0];
  const std::optional<int> magnitude = whole_number(text.substr(number.sign == ' ' ? 0 : 1));
  if (!magnitude) return std::nullopt;
  number.magnitude = *magnitude;
  return number;
}

Block parse_block(std::string_view text, Origin origin) {
  try {
    const std::vector<std::string_view> parts = fields(text.substr(1, text.size() - 2), ':');
    if (parts.size() != 4) reject("a block is [ranks:timeline:turn:colour]");
    const std::optional<LineNumber> number = parse_line_number(parts[1]);
    const std::optional<int> turn = whole_number(parts[2]);
    const std::string colour = folded(parts[3]);
    if (!number) reject(quoted(parts[1]) + " is not a timeline number");
    if (!turn) reject(quoted(parts[2]) + " is not a turn number");
    if (*turn > kMaxTurnNumber)
      throw Error(Fault::kLimit, quoted(parts[2]) + " is past the limit of T 4,096");
    if (parts[3].size() != 1 || (colour != "w" && colour != "b")) reject(quoted(parts[3]) + " is not w or b");
    return {text,    origin,  parse_ranks(parts[0]),
            *number, Line(0), ply_of(*turn, colour == "w" ? kWhite : kBlack)};
  } catch (const Error& error) {
    throw Error(error.fault(), quoted(text) + ": " + error.what(), origin);
  }
}

std::vector<Block> parse_blocks(std::string_view text) {
  std::vector<Block> blocks;
  Scanner in(text);
  for (in.skip(kBlanks); !in.done(); in.skip(kBlanks)) {
    const std::size_t end = in.rest().find(']');
    const Origin origin{"blocks", length(blocks)};
    if (in.peek() != '[' || end == std::string_view::npos) {
      reject(quoted(in.rest().substr(0, in.rest().find(' '))) +
                 " is not a 5DFEN block: write [ranks:timeline:turn:colour]",
             origin);
    }
    blocks.push_back(parse_block(in.rest().substr(0, end + 1), origin));
    in.take(blocks.back().text);
  }
  if (blocks.empty()) reject("the 5DFEN has no board");
  return blocks;
}

bool marks_even_game(const std::vector<Block>& blocks) {
  return std::ranges::any_of(blocks, [](const Block& block) { return block.number.marks_even_game(); });
}

void set_promotions(Rules& rules, std::string_view letters) {
  if (letters == kNoPromotions) {
    rules.promotions = {Piece::kNone};
    return;
  }
  rules.promotions.clear();
  for (const char letter : letters == "*" ? "QSRBNCUD" : letters) {
    if (letter == ',' || letter == ' ') continue;
    const std::optional<Piece> piece = piece_of_letter(letter);
    if (!piece)
      reject("the promotions " + quoted(letters) + " hold " + quoted({&letter, 1}) +
             ", which is not a piece");
    if (std::ranges::find(rules.promotions, *piece) == rules.promotions.end())
      rules.promotions.push_back(*piece);
  }
  if (rules.promotions.empty()) reject("the promotions " + quoted(letters) + " name no piece");
  rules.promotes_to_royal = std::ranges::any_of(rules.promotions, is_royal);
}

std::string size_text(int width, int height) { return std::to_string(width) + "x" + std::to_string(height); }

void check_size(std::string_view stated, const Geometry& geometry) {
  const std::string text = folded(stated);
  const std::vector<std::string_view> sides = fields(text, 'x');
  const int width = whole_number(sides.front()).value_or(0);
  const int height = whole_number(sides.back()).value_or(0);
  if (sides.size() != 2 || width == 0 || height == 0) reject(quoted(stated) + " is not a size: write 8x8");
  if (width > 8 || height > 8)
    throw Error(Fault::kLimit, "the size " + quoted(stated) + " is past the limit of 8x8");
  if (width != geometry.width || height != geometry.height) {
    reject("the size is given as " + quoted(stated) + ", but the boards are " +
           size_text(geometry.width, geometry.height));
  }
}

Multiverse assemble(std::vector<Block> blocks, Rules rules, Numbering numbering) {
  const auto name = [&](Line line) { return "timeline " + line_name(line, rules.even, numbering); };
  rules.geometry = Geometry(blocks[0].sized.width, blocks[0].sized.height);
  for (Block& block : blocks) {
    block.line = line_from_file(block.number.sign == '-', block.number.magnitude,
                                rules.even && numbering == Numbering::kFile);
    if (block.sized.width != rules.geometry.width || block.sized.height != rules.geometry.height) {
      reject(quoted(block.text) + " is " + size_text(block.sized.width, block.sized.height) +
                 ", but the first board is " + size_text(rules.geometry.width, rules.geometry.height),
             block.origin);
    }
  }
  std::ranges::stable_sort(blocks, {}, [](const Block& block) { return std::pair(block.line, block.ply); });

  const Line lowest = blocks.front().line;
  std::vector<Timeline> timelines;
  for (const Block& block : blocks) {
    const Line next_line = lowest + length(timelines);
    if (block.line > next_line)
      reject(quoted(block.text) + " leaves a gap: " + name(next_line) + " is missing", block.origin);
    if (block.line == next_line) {
      if (length(timelines) == kMaxTimelines)
        throw Error(Fault::kLimit, "the 5DFEN is past the limit of 1,024 timelines", block.origin);
      timelines.emplace_back().restart(block.ply);
    }
    const Ply next_ply = timelines.back().last_ply() + 1;
    if (block.ply < next_ply)
      reject(quoted(block.text) + " gives a board of " + name(block.line) + " twice", block.origin);
    if (block.ply > next_ply) {
      reject(quoted(block.text) + " leaves a gap in " + name(block.line) + ": " +
                 std::string(name_of(colour_of(next_ply))) + "'s board of T" + std::to_string(next_ply / 2) +
                 " is missing",
             block.origin);
    }
    timelines.back().push(block.sized.board);
  }
  for (const Line centre : {Line(0), Line(rules.even ? -1 : 0)}) {
    if (centre < lowest || centre > blocks.back().line) reject("the 5DFEN lacks the centre, " + name(centre));
  }
  return {std::move(rules), std::move(timelines), lowest};
}

Multiverse from_file_blocks(std::string_view text, Rules rules) {
  std::vector<Block> blocks = parse_blocks(text);
  rules.even = marks_even_game(blocks);
  return assemble(std::move(blocks), std::move(rules), Numbering::kFile);
}

void check_parity(std::string_view stated, bool even) {
  const std::string word = folded(stated);
  if (word != "odd" && word != "even")
    reject("the Timeline header " + quoted(stated) + " is neither odd nor even");
  if ((word == "even") != even) {
    reject("the Timeline header says " + word + ", but the boards make an " + (even ? "even" : "odd") +
           " game. An even game has the timelines -0 and +0");
  }
}

void check_initial_timelines(std::string_view stated, const Multiverse& multiverse) {
  const bool even = multiverse.rules().even;
  std::vector<int> lines;
  for (const std::string_view word : split(stated, " ,")) {
    const std::optional<LineNumber> number = parse_line_number(word);
    if (!number) reject("the InitialMultiverses header holds " + quoted(word) + ", which is not a timeline");
    lines.push_back(line_from_file(number->sign == '-', number->magnitude, even));
  }
  std::ranges::sort(lines);
  std::vector<int> actual;
  std::vector<std::string> names;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    actual.push_back(line);
    names.push_back(line_name(line, even, Numbering::kFile));
  }
  if (lines != actual) {
    reject("the InitialMultiverses header says " + quoted(stated) + ", but the boards are on " +
           quoted(join(names, " ")));
  }
}

}  // namespace

Multiverse parse_start(std::span<const std::string_view> words) {
  Rules rules;
  if (const auto word = std::ranges::find(words, "promotions"); word != words.end()) {
    set_promotions(rules, join(std::span(word + 1, words.end()), " "));
    words = {words.begin(), word};
  }
  std::optional<std::string_view> size;
  std::optional<bool> even;
  for (; !words.empty(); words = words.subspan(1)) {
    if (words[0] == "size" && words.size() > 1) {
      words = words.subspan(1);
      size = words[0];
    } else if (words[0] == "odd" || words[0] == "even") {
      even = words[0] == "even";
    } else {
      break;
    }
  }
  if (words.empty()) reject("the position has no start: give startpos, variant NAME or fen 5DFEN");
  const std::string rest = join(words.subspan(1), " ");
  if (words[0] == "startpos" && !rest.empty())
    reject(quoted(words[1]) + " follows startpos: put 'moves' before it");
  if (words[0] != "startpos" && words[0] != "variant" && words[0] != "fen") {
    reject(quoted(words[0]) + " is not a start: give startpos, variant NAME or fen 5DFEN");
  }

  std::vector<Block> blocks = parse_blocks(
      words[0] == "fen" ? rest : find_variant(words[0] == "variant" ? rest : "Standard - Turn Zero").fen);
  // Only a file's numbering has a -0, and only an even game's does.
  const bool from_file = std::ranges::any_of(
      blocks, [](const Block& block) { return block.number.sign == '-' && block.number.magnitude == 0; });
  if (from_file && even == false) reject("the position says odd, but the timeline -0 makes it even");
  rules.even = from_file || even == true;
  Multiverse multiverse =
      assemble(std::move(blocks), std::move(rules), from_file ? Numbering::kFile : Numbering::kWire);
  if (size) check_size(*size, multiverse.rules().geometry);
  return multiverse;
}

Multiverse parse_start(const FileStart& start) {
  Rules rules;
  if (!start.promotions.empty()) within({"promotions"}, [&] { set_promotions(rules, start.promotions); });
  if (start.blocks.empty() && folded(start.variant) == "custom")
    reject("a custom board needs 5DFEN blocks", {"variant"});
  Multiverse multiverse = from_file_blocks(
      start.blocks.empty() ? find_variant(start.variant.empty() ? "Standard" : start.variant).fen
                           : start.blocks,
      std::move(rules));
  if (!start.size.empty()) within({"size"}, [&] { check_size(start.size, multiverse.rules().geometry); });
  if (!start.parity.empty()) within({"parity"}, [&] { check_parity(start.parity, multiverse.rules().even); });
  if (!start.initial_timelines.empty())
    within({"initial_timelines"}, [&] { check_initial_timelines(start.initial_timelines, multiverse); });
  if (start.turn_zero_pass && multiverse.present_ply() == ply_of(0, kBlack)) {
    for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
      Timeline& timeline = multiverse.timeline(line);
      if (timeline.last_ply() == ply_of(0, kBlack)) timeline.push(Board(timeline.head().board));
    }
    return from_file_blocks(blocks_text(multiverse, Numbering::kFile), multiverse.rules());
  }
  if (start.turn_zero_pass && multiverse.timeline(Line(0)).find(ply_of(0, kBlack)) == nullptr) {
    reject("the pass 0000 needs a board of Black's at T0");
  }
  return multiverse;
}

std::string blocks_text(const Multiverse& multiverse, Numbering numbering) {
  const Rules& rules = multiverse.rules();
  std::string text;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    for (Ply ply = timeline.first_ply(); ply <= timeline.last_ply(); ++ply) {
      text.append(text.empty() ? "[" : " [")
          .append(ranks_text(timeline.find(ply)->board, rules.geometry, true));
      text.append(":")
          .append(line_name(line, rules.even, numbering))
          .append(":")
          .append(std::to_string(ply / 2));
      text.append(colour_of(ply) == kWhite ? ":w]" : ":b]");
    }
  }
  return text;
}

std::string start_text(const Multiverse& multiverse) {
  const Rules& rules = multiverse.rules();
  const std::string promotions = promotion_letters(rules);
  return "size " + size_text(rules.geometry.width, rules.geometry.height) + (rules.even ? " even" : " odd") +
         " fen " + blocks_text(multiverse, Numbering::kWire) +
         (promotions == "Q" ? "" : " promotions " + promotions);
}

std::string diagram(const Multiverse& multiverse) {
  std::string text;
  for (Line line = multiverse.lowest_line(); line <= multiverse.highest_line(); ++line) {
    const Timeline& timeline = multiverse.timeline(line);
    text.append("(").append(std::to_string(line)).append("T").append(std::to_string(timeline.last_ply() / 2));
    text.append(") ").append(name_of(colour_of(timeline.last_ply())));
    text.append(multiverse.is_playable(line) ? ", playable" : "")
        .append(multiverse.is_active(line) ? "" : ", inactive");
    text.append("\n").append(board_diagram(timeline.head().board, multiverse.rules().geometry));
  }
  return text.append(name_of(multiverse.mover())).append(" to move");
}

}  // namespace pyboard::PYBOARD_PATH::chess5d
