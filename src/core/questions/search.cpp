// A search, in the words and shapes that a page draws.
#include <utility>

#include "base/text.h"
#include "engine/limits.h"
#include "engine/reports.h"
#include "questions/answers.h"
#include "questions/questions.h"
#include "records/turns.h"
#include "review/judgement.h"
#include "review/openings/book.h"
#include "review/puzzles/puzzles.h"
#include "view/board_view.h"
#include "view/words.h"

namespace pyboard::questions {

namespace {

constexpr int kMostSearchSeconds = 30, kMostShownLines = 8, kMostShownMates = 100;

// A threat's paths are among the places of the game on show, which is the one before the pass.
JsonOut report_view(const Game& game, SearchReport report, bool done, const Game* before_pass = nullptr) {
  const int found = length(report.lines);
  report.lines.resize(static_cast<std::size_t>(std::min(found, kMostShownMates)));
  JsonOut json = report_json(game, report, [&](const SearchLine& line, JsonOut& drawn) {
    drawn.add({{"paths", JsonOut::list_of(split(line.turns[0]),
                                          [&](std::string_view move) {
                                            return before_pass != nullptr ? before_pass->path_of_threat(move)
                                                                          : game.path_of(move);
                                          })},
               {"label", view::score_text(line.score, line.mate, view::score_sign(game))},
               {"san", records::spell_line(game, line.turns)}});
  });
  json.add({{"found", found}, {"done", done}});
  return json;
}

SearchOptions limits_in(const Fields& request) {
  SearchOptions options =
      request.has("limits") ? limits_without_default(request.object("limits")) : SearchOptions();
  if (request.has("milliseconds") || !options.has_limit())
    options.movetime =
        std::clamp(request.number("milliseconds", 1000), 0, 1000 * kMostSearchSeconds) / 1000.0;
  options.multipv = std::clamp(request.number("lines", options.multipv), 1, kMostShownLines);
  options.skill = request.number("skill", options.skill);
  if (request.has("seed")) options.seed = request.seed();
  if (request.has("mate")) options.mate = request.number("mate", 1);
  return options;
}

}  // namespace

Search::Search(std::string_view text) {
  const Json json = parse_request(text);
  const Fields request(json);
  game_ = position_in(request);
  options_ = limits_in(request);
  may_use_book_ = request.flag("book");
  if (request.flag("threat")) before_pass_ = std::exchange(game_, game_->after_pass());
  attempt_ = request.text("attempt", "");
  if (!attempt_.empty()) {
    if (!options_.mate) throw Error(Fault::kArgument, "an attempt needs the turns of its 'mate'");
    Engine::check(options_);
    game_->clone()->push_turn(attempt_);
  }
  judged_ = request.text("judge", "");
  if (judged_.empty()) return;
  game_->clone()->push_turn(judged_);
  options_.multipv = 1;
  options_.skill = kFullSkill;
  options_ = review::review_limits(options_);
}

void Search::run(Engine& engine, Control& control,
                 const std::function<void(const std::string&)>& send) const {
  // A search goes on past its time until it knows one legal turn, but a page cannot wait for ever.
  const double patience = kMostSearchSeconds + view::kVerdictSeconds;
  control.set_timeout(std::min(control.timeout(), patience));
  if (!attempt_.empty()) {
    JsonOut last = report_view(*game_, {}, true);
    last.add("attempt",
             review::judge_attempt(*game_, attempt_, options_.mate.value_or(1), options_, engine, control));
    return send(last.text());
  }
  if (judged_.empty()) {
    const auto tell = [&](const SearchReport& report, bool done) {
      send(report_view(*game_, report, done, before_pass_.get()).text());
    };
    const auto known = may_use_book_ ? review::Book::built_in().answer(*game_, options_) : std::nullopt;
    const auto tell_depth = [&](const SearchReport& so_far) { tell(so_far, false); };
    return tell(known ? *known : engine.search(*game_, options_, control, tell_depth), true);
  }
  // A judgement takes up to about ten times its limit.
  SearchOptions limits = options_;
  if (limits.movetime) limits.movetime = std::min(*limits.movetime, kMostSearchSeconds / 10.0);
  const review::Judgement judgement = review::judge(*game_, judged_, limits, engine, control);
  JsonOut last = report_view(*game_, {.lines = {judgement.best}}, true);
  last.add("judged", review::json_of(*game_, judgement));
  send(last.text());
}

}  // namespace pyboard::questions
