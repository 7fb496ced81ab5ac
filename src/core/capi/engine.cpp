#include <algorithm>
#include <cstddef>

#include "base/text.h"
#include "capi/border.h"
#include "engine/limits.h"
#include "engine/open.h"
#include "engine/reports.h"
#include "questions/questions.h"
#include "review/review.h"

using namespace pyboard;

// An older caller's padding may hold anything, so no field may be added where that lay.
static_assert(offsetof(pyboard_limits, seed) % alignof(pyboard_limits) == 0);

namespace pyboard {

// A report as C reads it. It points into itself.
class ResultInC {
 public:
  explicit ResultInC(SearchReport given) : report_(std::move(given)), turns_(report_.lines.size()) {
    infos_.reserve(report_.lines.size());
    for (const SearchLine& line : report_.lines) {
      std::vector<const char*>& turns = turns_[infos_.size()];
      for (const std::string& turn : line.turns) turns.push_back(turn.c_str());
      const auto& wdl = line.wdl;
      infos_.push_back({report_.nodes, report_.seconds, report_.depth, line.score, line.mate, length(turns),
                        turns.data(), length(line.chances), line.chances.data(),
                        wdl ? wdl->data() : nullptr});
      lines_.push_back(&infos_.back());
    }
    result_ = {report_.nodes,
               report_.seconds,
               report_.depth,
               length(lines_),
               lines_.data(),
               static_cast<pyboard_verdict>(report_.verdict),
               report_.complete ? 1 : 0,
               report_.shortest ? 1 : 0};
  }
  ResultInC(const ResultInC&) = delete;

  const SearchReport& report() const { return report_; }
  const pyboard_result* get() const { return &result_; }

 private:
  SearchReport report_;
  std::vector<std::vector<const char*>> turns_;
  std::vector<pyboard_info> infos_;
  std::vector<const pyboard_info*> lines_;
  pyboard_result result_;
};

}  // namespace pyboard

namespace {

SearchOptions options_of(const pyboard_limits& limits) {
  if (std::min({limits.increment_milliseconds, limits.delay_milliseconds, limits.turns_to_go}) < 0)
    throw Error(Fault::kArgument, "an increment, a delay and the turns to go cannot be negative");
  SearchOptions options;
  if (limits.nodes != 0) options.nodes = limits.nodes;
  if (limits.depth != 0) options.depth = limits.depth;
  if (limits.mate != 0) options.mate = limits.mate;
  if (limits.milliseconds != 0) options.movetime = limits.milliseconds / 1000.0;
  if (limits.multipv != 0) options.multipv = limits.multipv;
  if (limits.limit_skill != 0) options.skill = limits.skill;
  if (limits.on_clock != 0) options.clock = limits.clock_milliseconds / 1000.0;
  if (limits.player != nullptr) options.player = player_named(limits.player);
  options.increment = limits.increment_milliseconds / 1000.0;
  options.delay = limits.delay_milliseconds / 1000.0;
  options.turns_to_go = limits.turns_to_go;
  options.seed = limits.seed;
  options.every_mate = limits.all_mates != 0 && options.mate;
  options.wants_proof = limits.proof != 0 && options.mate;
  for (const std::string_view turn : split(or_empty(limits.root_turns), "\r\n"))
    options.only.emplace_back(turn);
  return options;
}

EngineOptions engine_options_of(int threads, int hash_megabytes) {
  EngineOptions options;
  if (threads != 0) options.threads = threads;
  if (hash_megabytes != 0) options.hash_megabytes = hash_megabytes;
  return options;
}

// `goes_on` gets each depth's result.
template <class Listener>
SearchReport search_for_c(Engine& engine, const Game& game, const SearchOptions& options, pyboard_stop* stop,
                          Listener goes_on) {
  LinkedControl control(stop);
  return engine.search(game, options, control, [&](const SearchReport& report) {
    if (!control.should_stop() && !goes_on(report)) control.stop();
  });
}

}  // namespace

struct pyboard_engine {
  explicit pyboard_engine(const EngineOptions& options) : engine(options) {}
  Engine engine;
  // Of the last search.
  std::unique_ptr<Game> searched;
  std::unique_ptr<ResultInC> result;
  std::string text;

  template <class Listener>
  void search(const Game& given, const SearchOptions& options, pyboard_stop* stop, Listener goes_on) {
    std::unique_ptr<Game> game = given.clone();
    result = std::make_unique<ResultInC>(search_for_c(engine, *game, options, stop, goes_on));
    searched = std::move(game);
  }
};

pyboard_code pyboard_search(pyboard_board* board, const pyboard_limits* given, pyboard_stop* stop,
                            pyboard_info_callback callback, void* user, const char** best) {
  const auto work = [&] {
    const pyboard_limits limits = known_fields(given);
    const SearchOptions options = options_of(limits);
    const EngineOptions settings = engine_options_of(limits.threads, limits.hash_megabytes);
    *best = nullptr;
    // With no time limit, a search must not depend on those before it.
    std::unique_ptr<Engine> cold;
    std::unique_ptr<Engine>& engine = options.is_timed() ? board->engine : cold;
    if (!engine) engine = std::make_unique<Engine>(settings);
    engine->configure(settings);
    const SearchReport report =
        search_for_c(*engine, *board->game, options, stop, [&](const SearchReport& so_far) {
          return callback == nullptr || so_far.lines.empty() ||
                 callback(ResultInC(so_far).get()->lines[0], user) == 0;
        });
    *best = report.lines.empty() ? nullptr : (board->text = report.lines[0].turns[0]).c_str();
  };
  return guarded(work, board, given, best);
}

pyboard_code pyboard_engine_open(int threads, int hash_megabytes, pyboard_engine** engine) {
  return guarded([&] { *engine = new pyboard_engine(engine_options_of(threads, hash_megabytes)); }, engine);
}

void pyboard_engine_close(pyboard_engine* engine) { delete engine; }

pyboard_code pyboard_engine_clear(pyboard_engine* engine) {
  return guarded([&] { engine->engine.clear(); }, engine);
}

pyboard_code pyboard_engine_use_network(pyboard_engine* engine, const void* bytes, size_t size) {
  return guarded(
      [&] {
        engine->engine.use(bytes == nullptr ? nullptr
                                            : open_network({static_cast<const char*>(bytes), size}));
      },
      engine);
}

pyboard_code pyboard_engine_search(pyboard_engine* engine, const pyboard_board* board,
                                   const pyboard_limits* limits, pyboard_stop* stop,
                                   pyboard_result_callback callback, void* user,
                                   const pyboard_result** result) {
  const auto work = [&] {
    *result = nullptr;
    engine->search(*board->game, options_of(known_fields(limits)), stop, [&](const SearchReport& so_far) {
      return callback == nullptr || callback(ResultInC(so_far).get(), user) == 0;
    });
    *result = engine->result->get();
  };
  return guarded(work, engine, board, limits, result);
}

pyboard_code pyboard_engine_search_json(pyboard_engine* engine, const pyboard_board* board,
                                        const char* limits, pyboard_stop* stop,
                                        pyboard_text_callback callback, void* user, const char** report) {
  const auto work = [&] {
    const std::unique_ptr<Game> game = board->game->clone();
    engine->search(*game, limits_from(parse_request(limits)), stop, [&](const SearchReport& so_far) {
      return callback == nullptr || callback(report_json(*game, so_far).text().c_str(), user) == 0;
    });
    return report_json(*game, engine->result->report()).text();
  };
  return give_text(engine, report, work, board, limits);
}

pyboard_code pyboard_engine_review(pyboard_engine* engine, pyboard_record* record, const char* limits,
                                   pyboard_stop* stop, pyboard_text_callback callback, void* user,
                                   const char** review) {
  const auto work = [&] {
    LinkedControl control(stop);
    const review::Reviewer reviewer(record->record, limits_without_default(parse_request(limits)));
    const JsonOut turns = reviewer.run(engine->engine, control, [&](const JsonOut& turn) {
      if (callback != nullptr && callback(turn.text().c_str(), user) != 0)
        throw Error(Fault::kStopped, "stopped before the review was done");
    });
    return review::mark_all(record->record, turns).text();
  };
  return give_text(engine, review, work, record, limits);
}

pyboard_code pyboard_engine_proof(pyboard_engine* engine, pyboard_record** record) {
  const auto work = [&] {
    const bool proved = engine->result && !engine->result->report().proof.empty();
    *record =
        proved ? new pyboard_record{records::proof_record(*engine->searched, engine->result->report().proof)}
               : nullptr;
  };
  return guarded(work, engine, record);
}

pyboard_code pyboard_ask(pyboard_engine* engine, const char* question, const void* request, size_t size,
                         pyboard_stop* stop, pyboard_text_callback callback, void* user) {
  const auto work = [&] {
    const std::string_view text(static_cast<const char*>(request), size);
    if (std::string_view(question) != "search") {
      callback(questions::answer(question, text).c_str(), user);
      return;
    }
    if (engine == nullptr) throw Error(Fault::kArgument, "a search needs an engine");
    LinkedControl control(stop);
    bool listening = true;
    questions::Search(text).run(engine->engine, control, [&](const std::string& line) {
      listening = listening && callback(line.c_str(), user) == 0;
      if (!listening) control.stop();
    });
  };
  return guarded(work, question, request, callback);
}
