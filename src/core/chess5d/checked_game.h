// A 5D game with its history, which checks everything that it is given.
#pragma once

#include "chess5d/game.h"
#include "chess5d/rules/multiverse.h"
#include "network/file.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Game5d final : public Chess5d {
 public:
  explicit Game5d(Multiverse start) : multiverse_(std::move(start)) {}

  const Multiverse& multiverse() const { return multiverse_; }
  // For trying moves without a copy. The caller takes them back.
  Multiverse& borrowed_multiverse() { return multiverse_; }

  // The moves of `turn` with their promotions filled in. Throws unless they finish the current turn.
  Turn parse_turn(std::string_view turn) const;

  std::unique_ptr<Game> clone() const override { return std::make_unique<Game5d>(*this); }
  std::unique_ptr<Game> without_history() const override;
  std::unique_ptr<Game> after_pass() const override;
  std::string_view name() const override { return "chess5d"; }
  Seat seat_to_move() const override { return Seat(multiverse_.mover()); }
  int turns_played() const override { return multiverse_.turns_played(); }
  int timeline_count() const override { return multiverse_.line_count(); }
  bool mid_turn() const override { return !words_.empty() && !words_.back().submit; }
  std::uint64_t key() const override { return with_rules(multiverse_.lasting_key()); }
  std::uint64_t rules_key() const override { return with_rules(0); }

  void push(std::string_view word) override;
  void push(const Move& move) override;
  void submit() override;
  void push_turn(std::string_view turn) override;
  void pop() override;
  std::vector<std::string> history() const override;
  std::string last_turn() const override;
  std::optional<Move> last_move() const override;
  std::vector<std::pair<Move, int>> moves_played() const override;
  std::string submit_obstacle() const override;

  std::string start() const override;
  std::string fen() const override;
  std::string file_fen() const override;
  std::string diagram() const override;
  Move parse_san(std::string_view text) const override;
  std::string move_san(const Move& move, bool full) const override;

  std::pair<int, int> size() const override;
  bool is_even() const override { return multiverse_.rules().even; }
  std::string promotions() const override;
  Ply present_ply() const override { return multiverse_.present_ply(); }
  std::vector<TimelineInfo> timelines() const override;
  std::string squares(Line line, Ply ply) const override;
  std::array<std::uint64_t, 15> bitboards(Line line, Ply ply) const override;
  std::vector<Move> moves() const override;
  std::string move_obstacle(const Move& move) const override;
  bool is_check() const override;
  std::vector<CheckPath> checks() const override;

  // In analysis.cpp.
  Verdict verdict(Control& control) const override;
  std::vector<Move> viable_moves(Control& control) const override;
  Count count_turns(Count limit, Control& control) const override;
  bool is_softmate(Control& control) const override;
  std::unique_ptr<TurnStream> turns() const override;
  PerftResult perft(const PerftOptions& options, Control& control) const override;

  // In searching.cpp.
  SearchReport search(const SearchOptions& options, const SearchResources& resources, Control& control,
                      const SearchListener& listener) const override;
  int evaluate(const Network* network) const override;
  void add_network_inputs(NetworkInputs& inputs) const override;

  // In episode.cpp.
  std::unique_ptr<Episode> episode(const EpisodeOptions& options) const override;

 private:
  struct Word {
    Move move;
    bool submit = false, branched = false;
  };

  std::uint64_t with_rules(std::uint64_t key) const;
  Move checked(const Move& move) const;
  const Board& board(Line line, Ply ply) const;
  Multiverse rewound(std::size_t words_kept) const;
  Multiverse at_start_of_turn() const;
  SearchReport within_limits(SearchReport report) const;

  mutable Multiverse multiverse_;  // `key` fills in the boards' hashes
  std::vector<Word> words_;
};

std::unique_ptr<Game> open(std::span<const std::string_view> start);
std::unique_ptr<Chess5d> open_file(const FileStart& start);
std::unique_ptr<Network> open_network(const NetworkFile& file);

}  // namespace pyboard::PYBOARD_PATH::chess5d
