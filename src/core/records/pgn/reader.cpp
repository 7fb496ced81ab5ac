#include "records/pgn/reader.h"

#include "base/text.h"
#include "engine/open.h"
#include "records/imports/importers.h"
#include "records/imports/link.h"
#include "records/json_form.h"
#include "records/pgn/replay.h"
#include "records/pgn/start.h"
#include "records/tokens/escapes.h"
#include "records/tokens/guess.h"
#include "records/tokens/notes.h"

namespace pyboard::records {

namespace {

Headers headers_of(const GameText& text) {
  Headers headers;
  for (const HeaderText& header : text.headers) {
    try {
      headers.set(header.key, unescape_header(header.value));
    } catch (const Error& error) {
      throw Finding{error.what(), header.at};
    }
  }
  return headers;
}

// Of the header or the block that a start's error names.
std::uint32_t place_of(Origin origin, const GameText& text) {
  for (const HeaderText& header : text.headers) {
    if (equal_but_for_case(header.key, origin.part) && !trimmed(header.value).empty()) return header.at;
  }
  return text.blocks.empty() ? text.start.value_or(0)
                             : text.blocks[std::min(origin.index, length(text.blocks) - 1)].at;
}

std::unique_ptr<Game> open_imported(const GameText& text) {
  std::unique_ptr<Game> game = open_game(text.game, text.position);
  if (game->mid_turn() || !game->history().empty())
    throw Error(Fault::kPosition, "the position is not the start of a turn");
  return game;
}

std::unique_ptr<Game> open_written(const GameText& text, std::string_view kind, Headers& headers,
                                   Warnings& warnings) {
  StartText start;
  for (const Token& block : text.blocks)
    start.blocks.append(start.blocks.empty() ? "" : " ").append(join(split(plain_signs(block.text)), ""));
  if (kind == "chess5d") {
    const auto first = std::ranges::find(text.tokens, TokenKind::kWord, &Token::kind);
    start.turn_zero_pass = first != text.tokens.end() && is_pass(first->text);
    start.promotions = promotions_in_use(text, headers, warnings);
  }
  return open_start(kind, headers, start);
}

void play_game(const GameText& text, std::string_view kind, Headers headers, ReadGame& read,
               Warnings& warnings) {
  try {
    std::unique_ptr<Game> start =
        text.position.empty() ? open_written(text, kind, headers, warnings) : open_imported(text);
    read.record = std::make_unique<Record>(std::move(start), std::move(headers));
  } catch (const Error& error) {
    throw Finding{error.what(), place_of(error.origin(), text)};
  }
  read.end = replay(text, *read.record, warnings);
}

// As the file has it or, if that is illegal, with its colours swapped.
ReadGame play_either_way(GameText& text, std::string_view kind, Warnings& warnings) {
  ReadGame read;
  Headers headers = headers_of(text);
  const bool repairable = kind == "chess5d" && text.position.empty();
  if (repairable) {
    translate_notations_of_2020(text, headers, warnings);
    renumber_turns(text, warnings);
  }
  const auto certain_warnings = std::ssize(warnings);
  try {
    play_game(text, kind, std::move(headers), read, warnings);
  } catch (const Finding& first) {
    if (!repairable || !may_have_swapped_colours(text, headers_of(text))) throw;
    warnings.erase(warnings.begin() + certain_warnings, warnings.end());
    swap_colours(text, warnings);
    read = {};
    try {
      play_game(text, kind, headers_of(text), read, warnings);
    } catch (const Finding& second) {
      // The reading that got past its first turn is the one that was meant.
      throw read.record && read.record->line_after(0).size() > 1 && second.at > first.at ? second : first;
    }
  }
  return read;
}

Source whole(std::string text) {
  constexpr std::size_t kChunk = 1 << 18;
  return [text = std::move(text), given = std::size_t{0}]() mutable {
    std::size_t end = std::min(given + kChunk, text.size());
    while (end < text.size() && is_continuation(text[end])) ++end;
    const std::size_t begin = std::exchange(given, end);
    return text.substr(begin, end - begin);
  };
}

std::optional<Remark> refusal_unless_utf8(std::string_view bytes) {
  Remark remark{"the file is not UTF-8: convert it, or save it again as UTF-8."};
  // In UTF-16 a zero byte stands beside each ASCII character, and that would pass for UTF-8.
  if (bytes.substr(0, 2).find('\0') != std::string_view::npos) return remark;
  while (!bytes.empty()) {
    const Character character = first_character(bytes);
    if (!character.valid) return remark;
    bytes.remove_prefix(character.size);
    remark.line += character.code == '\n' ? 1 : 0;
    remark.column = character.code == '\n' ? 1 : remark.column + 1;
  }
  return std::nullopt;
}

}  // namespace

JsonOut json_of_remark(const Remark& remark) {
  return JsonOut::object({{"cause", remark.cause},
                          {"line", remark.line},
                          {"column", remark.column},
                          {"excerpt", remark.excerpt}});
}

Reader::Reader(Source source, ReadOptions options)
    : options_(std::move(options)), splitter_(std::move(source), options_.game) {
  if (!options_.game.empty()) open_game(options_.game, "startpos");
}

Reader::Reader(std::string_view bytes, const ReadOptions& options)
    : Reader(whole(std::string(bytes)), options) {
  refusal_ = refusal_unless_utf8(bytes);
}

void Reader::check_kind(std::string_view kind, std::uint32_t at) const {
  if (!options_.game.empty() && kind != options_.game)
    throw Finding{"this is a game of " + quoted(kind) + ", not of " + options_.game, at};
}

ReadGame Reader::build(GameText& text) {
  Warnings warnings;
  std::string_view kind = text.game.empty() ? options_.game : text.game;
  if (kind.empty()) kind = guess_game(text);
  check_kind(kind, text.start.value_or(0));
  ReadGame read = play_either_way(text, kind, warnings);
  std::ranges::stable_sort(warnings, {}, &Finding::at);
  if (options_.strict && !warnings.empty())
    throw Finding{"a repair is needed: " + warnings[0].cause(), warnings[0].at};
  for (const Finding& warning : warnings) read.warnings.push_back(splitter_.locate(warning));
  return read;
}

ReadGame Reader::read_link(const Token& link) {
  if (is_in_link_) throw Finding{"a link cannot hold another", link.at};
  Reader inner(text_of_link(link), {options_.game, options_.strict});
  inner.is_in_link_ = true;
  ReadGame read = inner.next().value_or(ReadGame());
  const auto move_here = [&](Remark& remark) {
    const Remark here = splitter_.locate(
        {"in line " + std::to_string(remark.line) + " of the link's game: " + remark.cause, link.at});
    remark = {here.cause, here.line, here.column, remark.excerpt};
  };
  if (read.error) move_here(*read.error);
  std::ranges::for_each(read.warnings, move_here);
  return read;
}

ReadGame Reader::read_waiting() {
  const Json json = std::move(waiting_.back());
  waiting_.pop_back();
  if (!is_own_game(json)) return build(text_ = import_json(json));
  ReadGame read{std::nullopt, std::make_unique<Record>(record_in(json))};
  check_kind(read.record->start().name(), json["start"].at);
  read.end = read.record->position_at(read.record->end_of(0)).clone();
  return read;
}

ReadGame Reader::read_foreign(const Token& foreign) {
  if (foreign.kind == TokenKind::kWord) return read_link(foreign);
  if (foreign.kind == TokenKind::kFenLine) return build(text_ = import_fen(foreign));
  if (foreign.kind == TokenKind::kPositionLine)
    return build(text_ = import_position(foreign.text, foreign.at, options_.game));
  waiting_ = games_in(parse_json(foreign.text, foreign.at));
  std::ranges::reverse(waiting_);
  return read_waiting();
}

std::optional<ReadGame> Reader::read_next() {
  if (!waiting_.empty()) return read_waiting();
  if (!splitter_.next(text_)) return std::nullopt;
  if (!text_.foreign) return build(text_);
  const Token foreign = *text_.foreign;
  std::string before, after;
  for (const Token& note : text_.tokens)
    add_note(note, note.at < foreign.at ? before : after, text_.is_quoted);
  ReadGame read = read_foreign(foreign);
  if (!read.record) return read;
  Record& record = *read.record;
  append_words(before, record[0].comment);
  record[0].comment = std::move(before);
  append_words(record[record.end_of(0)].comment, after);
  return read;
}

std::optional<ReadGame> Reader::next() {
  const bool is_first = !std::exchange(gave_any_, true);
  if (refusal_) return is_first ? std::optional(ReadGame{refusal_}) : std::nullopt;
  try {
    std::optional<ReadGame> read = read_next();
    if (read || !is_first) return read;
    return ReadGame{Remark{
        R"(the file holds no game: one starts with a header such as [Board "Standard"], or with "1.")"}};
  } catch (const Finding& finding) {
    return ReadGame{splitter_.locate(finding)};
  }
}

}  // namespace pyboard::records
