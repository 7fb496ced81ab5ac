// A game of Table Gype with its history and its dice, which checks everything that it is given.
#pragma once

#include <span>

#include "gype/game.h"
#include "gype/rules/position.h"
#include "network/file.h"

namespace pyboard::PYBOARD_PATH::gype {

class GypeGame final : public Gype {
 public:
  GypeGame(const Position& start, std::uint64_t seed) : position_(start), seed_(seed) {}

  const Position& now() const { return position_; }
  // Requires a legal move. `faces` has one for each rolled die.
  void play(const SpelledMove& move, const std::vector<Face>& faces);
  std::vector<Face> seeded_faces(Cells dice, int ply) const;

  std::unique_ptr<Game> clone() const override { return std::make_unique<GypeGame>(*this); }
  std::unique_ptr<Game> without_history() const override { return std::make_unique<GypeGame>(position_, 0); }
  std::unique_ptr<Game> after_pass() const override;
  std::string_view name() const override { return "gype"; }
  int seats() const override { return position_.rules().seats; }
  std::vector<std::string> seat_names() const override;
  Seat seat_to_move() const override { return position_.seat(); }
  int turns_played() const override { return turns_; }
  bool mid_turn() const override { return position_.showing(kUnknown).any(); }
  std::uint64_t key() const override { return position_.key(); }

  void push(std::string_view word) override;
  void roll(std::string_view faces) override;
  void pop() override;
  std::vector<std::string> history() const override;
  std::string last_turn() const override { return words_.empty() ? "" : words_.back().text(); }
  std::uint64_t seed() const override { return seed_; }
  void set_seed(std::uint64_t seed) override { seed_ = seed; }

  void arrange(Seat seat, std::string_view order) override;
  std::string order(Seat seat) const override;
  std::string best_order(Seat seat, const Network* network) const override;

  std::string start() const override;
  std::string fen() const override;
  std::string diagram() const override;
  GypeMove parse_move(std::string_view text) const override;
  std::vector<std::string> destinations(std::string_view cell) const override;
  std::vector<std::string> next_hops(std::string_view chain) const override;
  std::vector<GypeMove> short_moves(std::string_view cell) const override;
  std::vector<std::pair<std::string, std::string>> dice() const override;
  GypeZones zones(Seat seat) const override;
  std::array<std::uint64_t, 22> bitboards() const override;

  // In analysis.cpp.
  Verdict verdict(Control& control) const override;
  std::unique_ptr<TurnStream> turns() const override;
  PerftResult perft(const PerftOptions& options, Control& control) const override;
  SearchReport search(const SearchOptions& options, const SearchResources& resources, Control& control,
                      const SearchListener& listener) const override;
  // Both are of the position before the last move's dice were rolled, which is what the search asks about.
  // The score is the mover's odds against the next seat.
  int evaluate(const Network* network) const override;
  void add_network_inputs(NetworkInputs& inputs) const override;

  // In episode.cpp.
  std::unique_ptr<Episode> episode(const EpisodeOptions& options) const override;

 private:
  // A word with no path settles the dice that were unknown at the start.
  struct Word {
    SpelledMove spelled;
    std::vector<Face> faces_before, faces_after;
    std::string text() const;
  };

  Side side_before_play(Seat seat) const;
  int idle_turns() const;
  Position before_the_roll() const;

  Position position_;
  std::vector<Word> words_;
  std::uint64_t seed_;
  int turns_ = 0;
};

std::unique_ptr<Game> open(std::span<const std::string_view> start, std::uint64_t seed);
std::unique_ptr<Gype> open_new(const GypeStart& start);
std::unique_ptr<Network> open_network(const NetworkFile& file);

}  // namespace pyboard::PYBOARD_PATH::gype
