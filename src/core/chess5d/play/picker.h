// The order in which the search tries 5D turns.
//
// Values nearly add over boards. So a node starts from a *base* turn, which has the best known move of each
// board, and then tries *changes* of one move each. A change that is better joins the base. That covers a sum
// of the boards' moves, where a list of turns would cover their product.
#pragma once

#include "chess5d/play/changes.h"
#include "chess5d/turns/turn_finder.h"
#include "search/alpha_beta/node.h"

namespace pyboard::PYBOARD_PATH::chess5d {

class Picker {
 public:
  // `parent` picks the turns before these, and the root has none. Only the root may be in the middle of a
  // turn.
  Picker(Multiverse& multiverse, SearchMemory& memory, BoardTable& defaults, TurnFinder& finder, Watch& watch,
         const Picker* parent, bool mid_turn)
      : multiverse_(multiverse),
        finder_(finder),
        watch_(watch),
        parent_(parent),
        mid_turn_(mid_turn),
        composer_(multiverse, memory, defaults),
        changes_(multiverse, memory, composer_) {}

  void start(const search::Request& request);
  void start_from(const Turn& turn, const search::Request& request);
  void start_captures();
  bool next(search::Appetite appetite);
  const search::TurnFacts& facts() const { return facts_; }
  void write(Turn& turn) const { draft().write(composer_.trial(), turn); }
  std::uint64_t novelty() const;
  int ticket() const { return current_; }
  bool make_again(int ticket);
  void adopt();
  void adopt(const Turn& turn);
  Hint best_hint() const { return draft().hint_of(composer_.base()); }
  void reward();
  void nudge(int bonus);
  int breadth() const { return breadth_; }
  bool was_complete() const { return complete_; }
  void finish();

 private:
  // What is listed next, when the changes in hand run out.
  enum class Stage : std::uint8_t {
    kBase,
    // Where the base is not legal.
    kEscapingSteps,
    kEscapingHops,
    kEscapingBranches,
    kAnyEscape,
    kSteps,
    kJumps,
    // Where all of those lose.
    kEnumeration,
    kEnumerating,
    kDone,
  };

  const Draft& draft() const { return composer_.draft(); }
  bool is_troubled(Slot axis) const {
    return (composer_.troubled() & line_set(draft().head(axis).line)) != 0;
  }
  bool is_root() const { return parent_ == nullptr; }
  bool is_touched(Slot axis) const { return (touched_ & line_set(draft().head(axis).line)) != 0; }
  bool wants_every() const { return appetite_ == search::Appetite::kEvery; }
  // Whether it may save on turns that seldom matter.
  bool is_thrifty() const {
    return !wants_every() && !request_.principal && !request_.in_check && !is_single();
  }
  bool has_tried_enough_checks() const { return late_checks_ >= tuning::kLateChecksPerPly * request_.depth; }
  bool gives_up_escaping() const { return !is_single() && failures_ > tuning::kMostFailedEscapes; }
  // With one playable board, the changes are all the turns that there are.
  bool is_single() const { return draft().axis_count() == 1 && !mid_turn_; }

  void reset(const search::Request& request);
  void count_required_boards();
  bool make_change(int index);
  bool next_change();
  bool next_stage();
  Changes::Filter filter() const;
  void list_escaping_steps();
  void list_escaping_hops();
  bool list_escaping_branches();
  bool offer_base();
  bool offer_any_escape();
  void start_enumerating();
  void list_steps();
  void list_jumps();
  bool offer_enumerated();
  bool offer(int change);

  Multiverse& multiverse_;
  TurnFinder& finder_;
  Watch& watch_;
  const Picker* parent_;
  bool mid_turn_;
  Composer composer_;
  Changes changes_;
  std::unique_ptr<Enumerator> enumerator_;

  search::Request request_;
  search::Appetite appetite_ = search::Appetite::kEvery;
  search::TurnFacts facts_;
  Stage stage_ = Stage::kDone;
  SmallVector<int, 8> offered_;
  int current_ = -1;  // the change that is on the boards, if any
  // The timelines of the turn's change, and of those on the way here from the principal variation.
  LineSet changed_ = 0, touched_ = 0;
  int breadth_ = 0, turns_made_ = 0, failures_ = 0, late_checks_ = 0;
  int cursor_ = 0;  // within a stage that comes several times
  bool submitted_ = false, complete_ = false;
};

}  // namespace pyboard::PYBOARD_PATH::chess5d
