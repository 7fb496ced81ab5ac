#include "engine/engine.h"

#include <utility>

#include "base/thread.h"

namespace pyboard {

class Engine::Claim {
 public:
  explicit Claim(std::atomic<bool>& busy) : busy_(busy) {
    if (busy_.exchange(true))
      throw Error(Fault::kArgument,
                  "the engine is busy with another search: stop that, or use a second engine");
  }
  ~Claim() { busy_ = false; }

 private:
  std::atomic<bool>& busy_;
};

Engine::Engine(const EngineOptions& options)
    : options_(options), table_(options.hash_megabytes), crew_(std::make_unique<Crew>(options.threads)) {}

Engine::~Engine() = default;

void Engine::configure(const EngineOptions& options) {
  const Claim claim(busy_);
  std::unique_ptr<Crew> crew;
  if (options.threads != options_.threads) crew = std::make_unique<Crew>(options.threads);
  if (options.hash_megabytes != options_.hash_megabytes) table_ = TranspositionTable(options.hash_megabytes);
  if (crew) crew_ = std::move(crew);
  options_ = options;
}

void Engine::use(std::shared_ptr<const Network> network) {
  const Claim claim(busy_);
  network_ = std::move(network);
  forget();
}

void Engine::clear() {
  const Claim claim(busy_);
  forget();
}

void Engine::clear_all_but_mate() {
  const Claim claim(busy_);
  forget_tables();
}

void Engine::forget() {
  kept_mate_.reset();
  forget_tables();
}

void Engine::forget_tables() {
  table_.clear();
  boards_.clear();
  for (const std::unique_ptr<ThreadMemory>& memory : memories_) {
    if (memory) memory->forget();
  }
}

void Engine::check(const SearchOptions& options) {
  constexpr int kMostLines = 256;
  if (options.multipv < 1 || options.multipv > kMostLines)
    throw Error(Fault::kLimit, "MultiPV: the limit is 1 to 256");
  if (options.skill < 0 || options.skill > kFullSkill)
    throw Error(Fault::kLimit, "skill: the limit is 0 to 20");
  for (const int depth : {options.depth.value_or(1), options.mate.value_or(1)}) {
    if (depth < 1 || depth > kMaxDepth)
      throw Error(Fault::kLimit, "depth " + std::to_string(depth) + ": the limit is 1 to 128");
  }
}

SearchReport Engine::search(const Game& game, const SearchOptions& options, Control& control,
                            const SearchListener& listener) {
  check(options);
  const Claim claim(busy_);
  if (std::exchange(rules_key_, game.rules_key()) != game.rules_key()) forget();
  memories_.resize(static_cast<std::size_t>(crew_->size()));
  SearchOptions spelled = options;
  for (std::string& turn : spelled.only) turn = game.protocol_turn(turn);
  table_.begin_search();
  return with_deep_stack(control, [&] {
    return game.search(spelled, {table_, boards_, *crew_, memories_, kept_mate_, network_.get()}, control,
                       listener);
  });
}

}  // namespace pyboard
