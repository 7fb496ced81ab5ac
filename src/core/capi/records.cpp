#include <algorithm>

#include "capi/border.h"
#include "questions/edits.h"
#include "records/imports/link.h"
#include "records/json_form.h"
#include "records/pgn/reader.h"
#include "records/pgn/writer.h"

struct pyboard_reader {
  pyboard_reader(std::string_view bytes, const pyboard::records::ReadOptions& options)
      : reader(bytes, options) {}
  pyboard::records::Reader reader;
  // Of the last game.
  std::vector<pyboard::records::Remark> remarks;
  std::vector<pyboard_remark> remarks_in_c;
  std::string text;
};

using namespace pyboard;

namespace {

// C has no handle that could keep a removed node alive.
int present_node(const pyboard_record* record, int node) {
  if (record->record[node].is_removed) throw Error(Fault::kArgument, "that node is not in the game");
  return node;
}

}  // namespace

void pyboard_set_inflater(pyboard_inflater inflater) { records::set_inflater(inflater); }

pyboard_code pyboard_reader_open(const void* bytes, size_t size, const char* game, int strict,
                                 pyboard_reader** reader) {
  const auto work = [&] {
    *reader = new pyboard_reader({static_cast<const char*>(bytes), size},
                                 {std::string(or_empty(game)), strict != 0});
  };
  return guarded(work, bytes, reader);
}

void pyboard_reader_close(pyboard_reader* reader) { delete reader; }

pyboard_code pyboard_reader_next(pyboard_reader* reader, pyboard_record** record) {
  std::string failure;
  const auto work = [&] {
    *record = nullptr;
    reader->remarks_in_c.clear();
    reader->remarks.clear();
    std::optional<records::ReadGame> read = reader->reader.next();
    if (!read) return;
    reader->remarks = read->error ? std::vector{*read->error} : std::move(read->warnings);
    for (const records::Remark& each : reader->remarks)
      reader->remarks_in_c.push_back({each.line, each.column, each.cause.c_str(), each.excerpt.c_str()});
    if (read->error) {
      failure = std::to_string(read->error->line) + ':' + std::to_string(read->error->column) + ": " +
                read->error->cause;
    } else {
      *record = new pyboard_record{std::move(*read->record)};
    }
  };
  const pyboard_code code = guarded(work, reader, record);
  return failure.empty() ? code : fail(PYBOARD_BAD_RECORD, failure.c_str());
}

const pyboard_remark* pyboard_reader_remark(const pyboard_reader* reader, int index) {
  return reader != nullptr && index >= 0 && index < length(reader->remarks_in_c)
             ? &reader->remarks_in_c[index]
             : nullptr;
}

pyboard_code pyboard_reader_remarks(pyboard_reader* reader, const char** json) {
  return give_text(reader, json,
                   [&] { return JsonOut::list_of(reader->remarks, records::json_of_remark).text(); });
}

pyboard_code pyboard_record_open(const pyboard_board* board, pyboard_record** record) {
  return guarded([&] { *record = new pyboard_record{records::record_from(*board->game)}; }, board, record);
}

void pyboard_record_close(pyboard_record* record) { delete record; }

pyboard_code pyboard_record_write(pyboard_record* record, pyboard_form form, const char** text) {
  return give_text(record, text, [&] {
    return form == PYBOARD_JSON ? records::json_of(record->record).text()
                                : records::write_pgn(record->record, form == PYBOARD_FULL_PGN);
  });
}

pyboard_code pyboard_record_header(pyboard_record* record, int index, const char** key, const char** value) {
  const auto work = [&] {
    const records::Headers::Items& items = record->record.headers().items();
    const bool exists = index >= 0 && index < length(items);
    *key = exists ? items[index].first.c_str() : nullptr;
    *value = exists ? items[index].second.c_str() : nullptr;
  };
  return guarded(work, record, key, value);
}

pyboard_code pyboard_record_set_header(pyboard_record* record, const char* key, const char* value) {
  const auto work = [&] {
    record->record.set_header(key, value == nullptr ? std::nullopt : std::optional<std::string>(value));
  };
  return guarded(work, record, key);
}

pyboard_code pyboard_record_node(pyboard_record* record, int node, const pyboard_node** found) {
  const auto work = [&] {
    const records::Node& held = record->record[present_node(record, node)];
    const std::optional<records::GameEnd>& ending = held.ending;
    record->node = {held.parent,
                    held.move.c_str(),
                    held.starting_comment.c_str(),
                    held.comment.c_str(),
                    length(held.nags),
                    held.nags.data(),
                    length(held.variations),
                    held.variations.data(),
                    ending ? ending->result.c_str() : nullptr,
                    ending ? ending->reason.c_str() : nullptr};
    *found = &record->node;
  };
  return guarded(work, record, found);
}

pyboard_code pyboard_record_node_json(pyboard_record* record, int node, const char** json) {
  return give_text(record, json,
                   [&] { return records::json_of_node(record->record, present_node(record, node)).text(); });
}

pyboard_code pyboard_record_edit(pyboard_record* record, const char* edit, const char** json) {
  const auto work = [&] {
    const Json request = parse_request(edit);
    present_node(record, Fields(request).number("node", 0));
    return questions::answer_edit_of(record->record, request).text();
  };
  return give_text(record, json, work, edit);
}

pyboard_code pyboard_record_san(pyboard_record* record, int node, const char** text) {
  return give_text(record, text, [&] { return record->record.san(present_node(record, node)); });
}

pyboard_code pyboard_record_board(pyboard_record* record, int node, pyboard_board** board) {
  const auto work = [&] {
    *board = new pyboard_board{
        with_fresh_dice(record->record.position_at(present_node(record, node)).clone()), {}};
  };
  return guarded(work, record, board);
}

pyboard_code pyboard_record_add(pyboard_record* record, int parent, const char* turn, int* node) {
  return guarded([&] { *node = record->record.add_variation(present_node(record, parent), turn); }, record,
                 turn, node);
}

pyboard_code pyboard_record_remove(pyboard_record* record, int node) {
  return guarded([&] { record->record.remove(present_node(record, node)); }, record);
}

pyboard_code pyboard_record_promote(pyboard_record* record, int node) {
  return guarded([&] { record->record.promote(present_node(record, node)); }, record);
}

pyboard_code pyboard_record_annotate(pyboard_record* record, int node, const char* starting_comment,
                                     const char* comment, const int* nags, int nag_count) {
  const auto work = [&] {
    records::Node& held = record->record[present_node(record, node)];
    records::Node changed = held;
    if (starting_comment != nullptr) changed.starting_comment = starting_comment;
    if (comment != nullptr) changed.comment = comment;
    if (nags != nullptr) changed.nags.clear();
    for (int index = 0; nags != nullptr && index < nag_count; ++index) changed.add_nag(nags[index]);
    held = std::move(changed);
  };
  return guarded(work, record);
}
