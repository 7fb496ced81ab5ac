#include <algorithm>

#include "capi/border.h"
#include "records/editing.h"
#include "records/reader.h"
#include "records/turns.h"
#include "records/writer.h"

struct pyboard_reader {
  pyboard_reader(std::string_view bytes, const pyboard::records::ReadOptions& options)
      : reader(bytes, options) {}
  pyboard::records::Reader reader;
  // Of the last game.
  std::vector<pyboard::records::Remark> remarks;
  std::vector<pyboard_remark> remarks_in_c;
};

using namespace pyboard;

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
    std::optional<records::ReadGame> read = reader->reader.next();
    if (!read) return;
    reader->remarks = read->error ? std::vector{*read->error} : std::move(read->warnings);
    for (const records::Remark& each : reader->remarks)
      reader->remarks_in_c.push_back({each.line, each.column, each.cause.c_str(), each.excerpt.c_str()});
    if (read->error) {
      failure = std::to_string(read->error->line) + ':' + std::to_string(read->error->column) + ": " +
                read->error->cause;
    } else {
      *record = new pyboard_record{std::move(read->record)};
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

pyboard_code pyboard_record_open(const pyboard_board* board, pyboard_record** record) {
  return guarded([&] { *record = new pyboard_record{records::record_from(*board->game)}; }, board, record);
}

void pyboard_record_close(pyboard_record* record) { delete record; }

pyboard_code pyboard_record_write(pyboard_record* record, pyboard_form form, const char** text) {
  return give_text(record, text, [&] {
    return form == PYBOARD_JSON ? records::write_json(record->record)
                                : records::write_pgn(record->record, form == PYBOARD_FULL_PGN);
  });
}

pyboard_code pyboard_record_header(pyboard_record* record, int index, const char** key, const char** value) {
  const auto work = [&] {
    const records::Headers::Items& items = record->record.headers.items();
    const bool exists = index >= 0 && index < length(items);
    *key = exists ? items[index].first.c_str() : nullptr;
    *value = exists ? items[index].second.c_str() : nullptr;
  };
  return guarded(work, record, key, value);
}

pyboard_code pyboard_record_set_header(pyboard_record* record, const char* key, const char* value) {
  const auto work = [&] {
    if (value == nullptr) {
      record->record.headers.erase(key);
    } else {
      record->record.headers.set(key, value);
    }
  };
  return guarded(work, record, key);
}

pyboard_code pyboard_record_node(pyboard_record* record, int node, const pyboard_node** found) {
  const auto work = [&] {
    const records::Node& held = records::node_in(record->record, node);
    record->node = {
        held.parent,       held.move.c_str(), held.starting_comment.c_str(), held.comment.c_str(),
        length(held.nags), held.nags.data(),  length(held.variations),       held.variations.data()};
    *found = &record->node;
  };
  return guarded(work, record, found);
}

pyboard_code pyboard_record_san(pyboard_record* record, int node, const char** text) {
  return give_text(record, text, [&] {
    const records::Node& held = records::node_in(record->record, node);
    return node == 0 ? ""
                     : records::play_and_spell(*records::position_at(record->record, held.parent), held.move);
  });
}

pyboard_code pyboard_record_board(pyboard_record* record, int node, pyboard_board** board) {
  return guarded(
      [&] { *board = new pyboard_board{with_fresh_dice(records::position_at(record->record, node)), {}}; },
      record, board);
}

pyboard_code pyboard_record_add(pyboard_record* record, int parent, const char* turn, int* node) {
  return guarded([&] { *node = records::add_variation(record->record, parent, turn); }, record, turn, node);
}

pyboard_code pyboard_record_remove(pyboard_record* record, int node) {
  return guarded([&] { records::remove_variation(record->record, node); }, record);
}

pyboard_code pyboard_record_promote(pyboard_record* record, int node) {
  return guarded([&] { records::promote_to_main(record->record, node); }, record);
}

pyboard_code pyboard_record_annotate(pyboard_record* record, int node, const char* starting_comment,
                                     const char* comment, const int* nags, int nag_count) {
  const auto work = [&] {
    records::Node changed = records::node_in(record->record, node);
    if (starting_comment != nullptr) changed.starting_comment = starting_comment;
    if (comment != nullptr) changed.comment = comment;
    if (nags != nullptr) changed.nags.assign(nags, nags + std::max(nag_count, 0));
    std::ranges::sort(changed.nags);
    changed.nags.erase(std::unique(changed.nags.begin(), changed.nags.end()), changed.nags.end());
    if (!changed.nags.empty() && (changed.nags.front() < 0 || changed.nags.back() > records::kMostNag))
      throw Error(Fault::kArgument, "a NAG is from 0 to 999");
    record->record.nodes[node] = std::move(changed);
  };
  return guarded(work, record);
}
