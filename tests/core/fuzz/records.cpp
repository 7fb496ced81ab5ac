// Game files, the trees that are made of them, and a page's questions.
#include "base/json.h"
#include "base/unicode.h"
#include "questions/questions.h"
#include "records/json_form.h"
#include "records/pgn/reader.h"
#include "records/pgn/writer.h"
#include "review/openings/book.h"
#include "review/openings/growth.h"
#include "review/openings/merger.h"
#include "review/review.h"
#include "targets.h"

namespace pyboard::fuzz {

namespace {

// A game's JSON after its headers, or its error's place.
std::string outline(const records::ReadGame& read) {
  if (read.error)
    return std::to_string(read.error->line).append(":").append(std::to_string(read.error->column));
  const std::string json = records::json_of(*read.record).text();
  return json.substr(parse_json(json)["start"].at);
}

// It gives `step` characters at a time.
records::Source chunks_of(std::string_view text, std::size_t step) {
  return [=]() mutable {
    std::size_t size = 0;
    for (std::size_t count = 0; count < step && size < text.size(); ++count)
      size += first_character(text.substr(size)).size;
    const std::string chunk(text.substr(0, size));
    text.remove_prefix(size);
    return chunk;
  };
}

bool is_utf8(std::string_view text) {
  for (Character character{}; !text.empty(); text.remove_prefix(character.size)) {
    character = first_character(text);
    if (!character.valid) return false;
  }
  return true;
}

}  // namespace

// Where a file is cut into chunks must not matter, and whatever is read must be read back from what we write.
void fuzz_records(std::string_view text) {
  if (!is_utf8(text)) return require(records::Reader(text, {}).next().value().error.has_value());
  const std::size_t step = 1 + text.size() % 23;
  records::Reader whole(chunks_of(text, text.size()), {});
  records::Reader piecemeal(chunks_of(text, step), {});
  while (const std::optional<records::ReadGame> read = whole.next()) {
    const std::string expected = outline(*read);
    const std::optional<records::ReadGame> same = piecemeal.next();
    require(same && outline(*same) == expected);
    if (read->error) continue;
    for (const std::string& form :
         {records::write_pgn(*read->record, step % 2 == 0), records::json_of(*read->record).text()}) {
      const std::optional<records::ReadGame> again = records::Reader(form, {"", true}).next();
      require(again && outline(*again) == expected);
    }
  }
  require(!piecemeal.next());
}

// Any games may be merged, searched for a review's tags, or taken as a book, which must give a legal turn.
void fuzz_trees(std::string_view text) {
  records::Reader reader(text, {});
  review::Merger merger(text.size() % 2 == 0 ? "" : "A");
  while (const std::optional<records::ReadGame> read = reader.next()) {
    if (read->error) continue;
    const records::Record& record = *read->record;
    require(parse_json(review::marks_json(record).text()).kind == Json::Kind::kList);
    merger.add(record);
    review::Book book;
    book.add(record);
    for (const review::BookTurn& each : book.turns_at(record.start()))
      require_no_error([&] { record.start().after(each.turn); });
    if (record.headers().get(review::kBookHeader).empty()) continue;
    Control control;
    review::count_book_positions(record);
    review::grown_book(record.copy(), 1, 20, 1, control);
  }
  for (const records::Record& tree : merger.trees())
    require(!records::Reader(records::write_pgn(tree, false), {"", true}).next().value().error);
}

// The first line names a question, and the rest is its request. Whatever it answers must be JSON.
void fuzz_questions(std::string_view text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::string answer = questions::answer(text.substr(0, end), text.substr(end));
  require(parse_json(answer).kind == Json::Kind::kObject);
}

}  // namespace pyboard::fuzz
