#include "engine/background_search.h"

namespace pyboard {

BackgroundSearch::BackgroundSearch(std::shared_ptr<Engine> engine, const Game& game, SearchOptions options) {
  Engine::check(options);
  for (const std::string& turn : options.only) game.clone()->push_turn(turn);
  auto search = [this, engine = std::move(engine), root = game.clone(),
                 options = std::move(options)]() mutable {
    // A finished search must not keep the engine's table alive.
    const std::shared_ptr<Engine> held = std::move(engine);
    SearchReport answer =
        held->search(*root, options, control_, [this](const SearchReport& report) { publish(report); });
    publish(answer);
    return answer;
  };
  task_ = std::packaged_task<SearchReport()>(std::move(search));
  answer_ = task_.get_future();
  thread_.emplace([this] { task_(); });
}

BackgroundSearch::~BackgroundSearch() { control_.abort(); }

void BackgroundSearch::publish(const SearchReport& report) {
  const std::lock_guard lock(mutex_);
  latest_ = report;
}

std::optional<SearchReport> BackgroundSearch::latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

bool BackgroundSearch::done() const {
  return is_parents() || answer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

SearchReport BackgroundSearch::wait(Control& waiting) const {
  if (is_parents())
    throw Error(Fault::kStopped, "the search runs in the process that this one was forked from");
  while (answer_.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) {
    if (waiting.should_stop()) throw Error(Fault::kStopped, "the search has not ended yet");
  }
  return answer_.get();
}

}  // namespace pyboard
