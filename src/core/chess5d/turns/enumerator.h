// Makes each distinct legal turn once, lazily, and proves it when there is none.
//
// The search fills the slots of a TurnSpace one decision at a time, and every decision splits the turns that
// remain into disjoint sets. A dead end is explained by the few facts that cause it, such as "g7 is empty on
// this new board". Decisions that those facts do not mention are jumped over, and so is every alternative
// for which they still hold.
//
// An example. White must play boards A and B, and a black rook on d4 of a third timeline looks through d4 of
// B's next board at a white king beyond it.
//   slot      A's next board, B's next board, and one for each timeline that the turn might open.
//   scenario  Which turns are meant: here, those in which no branch takes the present back. So A and B are
//             both required. The turns with such a branch are a second scenario, which requires neither.
//   frame     One decision. The first fills A's slot, and the second B's.
//   option    A choice of a frame: a step such as e2e3, a hop from A to B, or leaving for a branch.
//   fact      B's e2e3 lets the rook through, because "d4 is empty in B's slot". Each later option with that
//             fact is refuted without a look at the rook. If no option fills d4, B's frame fails, and no fact
//             names A's slot. So A's other steps are skipped, and only its hops to B are left to try.
#pragma once

#include <optional>

#include "base/watch.h"
#include "chess5d/turns/turn_space.h"

namespace pyboard::PYBOARD_PATH::chess5d {

// Ranks moves for a best-first enumeration. Higher comes first.
class MoveOrder {
 public:
  virtual ~MoveOrder() = default;
  virtual int score(const Move& move) = 0;
  // For leaving an optional board alone, and for making no further branch.
  virtual int skip_score() = 0;
  // With one playable board, leave out the moves that score less.
  int floor = INT_MIN;
};

class Enumerator {
 public:
  enum class Scope : std::uint8_t {
    kEvery,
    kShortest,  // only turns that end once the present allows it, of which there is one if there is any turn
    kForward,   // those of them that leave the present no earlier than it is
  };
  static constexpr std::int64_t kEndless = INT64_MAX;

  // With an order, turns come by their total distance from each board's best move. All arguments must
  // outlive the enumeration.
  void start(Multiverse& multiverse, bool mid_turn, Watch& watch, MoveOrder* order = nullptr,
             bool with_jumps = true, Scope scope = Scope::kEvery);
  // The same turns, beginning with the legal `turn` and those that differ least from it.
  void start_at(Multiverse& multiverse, bool mid_turn, Watch& watch, const Turn& turn);
  const TurnSpace& space() const { return space_; }

  // Takes back the last turn and makes the next, without submitting it.
  bool next() { return space_.single() ? next_single() : next_compound(UINT64_MAX) == true; }
  // Nothing after `patience` units of the watch's work. It can then go on, or be abandoned.
  std::optional<bool> next_within(std::int64_t patience) {
    return space_.single() ? next_single()
                           : next_compound(watch_->work() + static_cast<std::uint64_t>(patience));
  }
  // Takes back the last turn, for a caller that stops before `next` returns false.
  void abandon();
  // The moves of the turn just made, in an order in which they can be played.
  const Turn& moves();

 private:
  enum class Kind : std::uint8_t {
    kSkip,
    kStep,   // a move within a board
    kHop,    // a jump that does not branch
    kLeave,  // the first half of a branch: this piece goes, and lands in some later decision
    kLand,   // a branch, of a piece that has left or from a board that is still free
  };

  struct Option {
    Move move;
    Kind kind;
    Slot::As<std::int16_t> source, head;
    int score;
  };

  // A stretch of `options_`. With an order, only the part before `sorted` is in its place.
  struct List {
    int begin = -1, sorted = 0, end = 0;
    int size = 0;  // it may be known before the list is made
  };

  struct Filling {
    int frame = -1;  // the decision that filled it
    Kind kind = Kind::kSkip;
    Square from{0};
    Slot partner = kNoSlot;  // a hop's other axis, or a branch's source
    Slot head = kNoSlot;     // the axis that a branch lands on
    bool waiting = false;    // has left and not landed
    bool rewinds = false;
  };

  struct Fact {
    enum class Type : std::uint8_t {
      kSquare,         // the slot's board meets `need`
      kNotHopping,     // with the axis `value`
      kLeaves,         // with the piece on `value`, or with any when that is -1
      kNotLeaving,     // with the piece on `value`
      kSameSource,     // `value` is twice the branch's source, plus one if it rewinds
      kLandsOnHeadOf,  // the axis `value`
    };
    Type type;
    Slot slot;
    int value = 0;
    Need need = {};
    bool operator==(const Fact&) const = default;
  };
  // No legal turn makes all of these true.
  using Facts = std::vector<Fact>;

  enum class Duty : std::uint8_t {
    kOptional,
    kRequired,  // by the present, or by a branch that is still owed
    kTargeted,  // a branch lands on this board, so it is played first
  };

  struct Frame {
    Slot slot;
    Duty duty;
    List* list;
    int next;
    int successes;
    int cost_before, cost;
    int required_cursor;
    bool explained;
    Facts why;
    Facts refuted;  // of this frame's own slots, each set ended by an entry of `refuted_ends`
    std::vector<int> refuted_ends;
  };

  // The turns of a span in which some branch rewinds, or those in which none does.
  struct Scenario {
    Span span;
    bool rewinding;
  };

  bool next_single();
  std::optional<bool> next_compound(std::uint64_t until);

  void find_scenarios(Scope scope);
  int guided_score(Kind kind, const Move& move) const;
  bool next_scenario();
  void drop_exposing_departures();
  void add_option(Kind kind, const Move& move, Slot source, Slot head);
  List& list_of(Slot slot);
  int size_of_list(Slot axis);
  bool can_leave(const Jump& jump) const { return !has_bit(stayers_[jump.source], jump.move.from.square); }
  void count_jump_options();
  const Option& option_at(List& list, int index);

  bool open_frame();
  void push_frame(Slot slot, Duty duty);
  bool advance(Frame& frame);
  bool is_available(Frame& frame, const Option& option);
  bool can_land(const Option& option, Facts* why_not) const;
  bool fits_scenario(const Option& option) const;
  void apply(const Option& option, Slot slot);
  void revert(const Option& option, Slot slot);
  std::optional<Path> threat_from(const Option& option) const;
  void conclude(bool succeeded, const Facts& why);

  bool holds(const Fact& fact) const;
  bool is_refuted(const Frame& frame) const;
  void learn(Frame& frame, const Facts& why);
  void learn(Frame& frame, const Path& threat);
  void blame_waiting(Facts& why, bool all) const;
  void blame_earlier_branches(Facts& why) const;
  void finish_explanation(Frame& frame);
  void refute_circular_landings(Frame& frame);
  void refute_shortage(Frame& frame);

  int axis_count() const { return length(space_.axes()); }
  Slot next_branch() const { return space_.slot_of_branch(branches_); }
  Line line_of(Slot slot) const {
    return slot < axis_count() ? space_.axes()[slot].line : space_.line_of_branch(slot - axis_count());
  }
  const Scenario& scenario() const { return scenarios_[scenario_index_]; }

  Multiverse* multiverse_ = nullptr;
  Watch* watch_ = nullptr;
  MoveOrder* order_ = nullptr;
  TurnSpace space_;

  SmallVector<Option, 1> options_;
  std::vector<List> lists_;        // one for each axis, then one that all branches share
  std::vector<Bitboard> stayers_;  // for each axis, pieces that are known to be unable to leave
  std::vector<int> jump_options_;  // for each axis, once they have been counted
  std::vector<Span> spans_;
  std::vector<Scenario> scenarios_;
  std::vector<std::pair<int, Slot>> required_;  // options and axis, fewest options first
  std::vector<Filling> slots_;
  std::vector<Frame> frames_;  // keeps its memory beyond `depth_`
  Facts scratch_;
  Turn moves_;
  std::vector<std::pair<Move, bool>> guide_;  // the turn to begin with, and whether each move branches

  int depth_ = 0;
  int cursor_ = 0;  // with a single board, the next option
  int scenario_index_ = -1, fruitful_scenarios_ = 0;
  int branches_ = 0, waiting_ = 0, rewinding_branches_ = 0;
  int closed_at_ = -1;  // the frame that chose to make no further branch
  int cost_limit_ = 0;
  bool cut_by_cost_ = false, made_ = false, paused_ = false, duties_only_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
