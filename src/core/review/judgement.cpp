#include "review/judgement.h"

#include <cmath>

#include "base/text.h"
#include "engine/limits.h"
#include "engine/reports.h"
#include "search/score.h"

namespace pyboard::review {

namespace {

struct GradeRule {
  std::string_view name;
  int nag, least_loss;
};
constexpr std::array<GradeRule, 4> kGradeRules = {
    {{"", 0, 0}, {"inaccuracy", 6, 50}, {"mistake", 2, 100}, {"blunder", 4, 150}}};

Grade grade_for(int loss) {
  const auto beyond = std::ranges::upper_bound(kGradeRules, loss, {}, &GradeRule::least_loss);
  return static_cast<Grade>(beyond - kGradeRules.begin() - 1);
}

// A glance has this much less effort than the limits give, and the proof of a mate this much more.
constexpr double kEffortStep = 3;

bool seems_to_mate(const SearchLine& line) { return line.mate > 0 || likely_mate_in(line.score) > 0; }

// The same line a turn later, in a game of two seats.
SearchLine as_reply(const SearchLine& line) {
  SearchLine reply = line;
  reply.turns.erase(reply.turns.begin());
  reply.score = -line.score + (line.score > kDecisive ? -1 : line.score < -kDecisive ? 1 : 0);
  reply.mate = line.mate > 0 ? 1 - line.mate : -line.mate;
  if (reply.wdl) std::ranges::reverse(*reply.wdl);
  return reply;
}

// A score swings from one depth to the next, so the mean of two looks says more of a longer search than
// either.
SearchLine steadied(SearchLine line, const SearchLine& glance) {
  if (std::max(std::abs(line.score), std::abs(glance.score)) > kDecisive || !line.wdl || !glance.wdl)
    return line;
  Wdl& wdl = *line.wdl;
  for (const int side : {0, 2}) wdl[side] = (wdl[side] + (*glance.wdl)[side]) / 2;
  wdl[1] = 1000 - wdl[0] - wdl[2];
  for (int seat = 0; seat < length(line.chances); ++seat)
    line.chances[seat] = (line.chances[seat] + glance.chances[seat]) / 2;
  const auto [least, most] = std::minmax({line.score, glance.score});
  line.score = (least + most) / 2;
  if (line.outlook) {
    const double odds = std::log((2.0 * wdl[0] + wdl[1]) / (2.0 * wdl[2] + wdl[1]));
    const double score =
        std::copysign(line.outlook->scale * std::pow(std::abs(odds), 1 / line.outlook->power), odds);
    line.score = static_cast<int>(std::lround(std::clamp<double>(score, least, most)));
  }
  return line;
}

class Judge {
 public:
  Judge(const Game& game, std::string_view turn, Engine& engine, Control& control)
      : game_(game),
        engine_(engine),
        control_(control),
        choice_(game.without_rolls(turn)),
        verdict_{std::string(turn), game.seat_to_move()} {}

  Judgement run(const SearchOptions& limits) {
    engine_.clear();
    const SearchOptions brief = scaled(limits, 1 / kEffortStep);
    compare(brief);
    const Judgement glance = verdict_;
    compare(limits);
    // A turn that the deeper look likes best is never marked.
    if (verdict_.loss() > 0)
      set_lines(steadied(verdict_.best, glance.best), steadied(verdict_.played, glance.played));
    if (may_miss_mate()) settle_mate(scaled(limits, kEffortStep));
    verdict_.grade = grade();
    find_refutation(brief);
    if (game_.has_dice()) weigh_luck();
    return std::move(verdict_);
  }

 private:
  SearchReport search(const Game& game, const SearchOptions& options) {
    control_.start_clock();
    SearchReport report = engine_.search(game, options, control_);
    if (control_.should_stop()) throw Error(Fault::kStopped, "stopped before the review was done");
    return report;
  }

  bool is_played(const SearchLine& line) const { return game_.is_same_choice(line.turns[0], choice_); }
  bool may_miss_mate() const { return verdict_.best.mate > 0 && verdict_.played.mate <= 0; }

  Grade grade() const {
    if (verdict_.missed_mate > 0) return Grade::kBlunder;
    // A player who is far behind has little chance to lose, but still wants to hear of this.
    const bool walks_into_mate = verdict_.played.mate == -1 && verdict_.best.score > -kDecisive;
    return std::max(grade_for(verdict_.loss()), walks_into_mate ? Grade::kInaccuracy : Grade::kNone);
  }

  void set_lines(const SearchLine& best, const SearchLine& played) {
    const auto merit = [&](const SearchLine& line) {
      return std::pair(shares_of(game_, line)[verdict_.seat], line.mate > 0);
    };
    verdict_.best = merit(played) > merit(best) ? played : best;
    verdict_.played = played;
    verdict_.before = shares_of(game_, verdict_.best);
    verdict_.after = shares_of(game_, played);
  }

  // Two searches differ in depth and in luck, so the best turn and the played one meet in a third.
  void compare(SearchOptions options) {
    const SearchLine favourite = verdict_.best.mate > 0 ? verdict_.best : search(game_, options).lines.at(0);
    if (choice_ == kNullMove || is_played(favourite)) return set_lines(favourite, favourite);
    // A proof needs no second opinion.
    options.only = {choice_};
    if (favourite.mate <= 0) options.only.insert(options.only.begin(), favourite.turns[0]);
    options.multipv = length(options.only);
    const std::vector<SearchLine> lines = search(game_, options).lines;
    if (length(lines) == 2)
      return is_played(lines[0]) ? set_lines(lines[0], lines[0]) : set_lines(lines[0], lines[1]);
    if (options.multipv == 1) return set_lines(favourite, lines.at(0));
    // The limit was too small for one depth of both.
    options.only = {choice_};
    options.multipv = 1;
    set_lines(favourite, search(game_, options).lines.at(0));
  }

  // A slower mate is not a lost one, and a mate that is only unproved is not a missed one.
  void settle_mate(SearchOptions options) {
    constexpr int kSlowerBy = 2;
    constexpr std::uint64_t kNodesWithNoLimit = 300'000;
    options.depth.reset();
    options.mate.reset();
    if (!options.has_limit()) options.nodes = kNodesWithNoLimit;
    options.only = {choice_};
    options.every_mate = true;
    const auto solve = [&](int turns) {
      options.mate = std::min(turns, kMaxDepth);
      const SearchReport report = search(game_, options);
      if (report.verdict == MateVerdict::kProved) set_lines(verdict_.best, report.lines.at(0));
      return report.verdict;
    };
    const int turns = verdict_.best.mate;
    if (solve(turns) != MateVerdict::kRefuted || solve(turns + kSlowerBy) == MateVerdict::kProved) return;
    if (!seems_to_mate(verdict_.played)) verdict_.missed_mate = turns;
  }

  void find_refutation(const SearchOptions& options) {
    if (game_.seats() == 2 && choice_ != kNullMove && verdict_.played.turns.size() > 1) {
      verdict_.refutation = as_reply(verdict_.played);
      return;
    }
    const std::unique_ptr<Game> after = game_.after(verdict_.move);
    if (after->mid_turn()) return;
    if (const SearchReport report = search(*after, options); !report.lines.empty())
      verdict_.refutation = report.lines[0];
  }

  std::vector<int> shares_at_a_glance(const std::string& turn) {
    const std::unique_ptr<Game> after = game_.after(turn);
    SearchOptions glance;
    glance.depth = 1;
    const SearchReport report = search(*after, glance);
    return report.lines.empty() ? verdict_.after : shares_of(*after, report.lines[0]);
  }

  // Every roll gets the same look, so luck adds up to nothing in the long run.
  void weigh_luck() {
    const std::vector<std::string> rolls = game_.fair_rolls(verdict_.move);
    std::vector<int> sums(verdict_.after.size());
    verdict_.luck = sums;
    if (rolls.size() == 1 || verdict_.move.find('?') != std::string::npos) return;
    for (const std::string& roll : rolls)
      std::ranges::transform(shares_at_a_glance(roll), sums, sums.begin(), std::plus());
    std::ranges::transform(
        shares_at_a_glance(verdict_.move), sums, verdict_.luck.begin(),
        [&](int share, int sum) { return share - static_cast<int>(std::lround(1.0 * sum / length(rolls))); });
  }

  const Game& game_;
  Engine& engine_;
  Control& control_;
  std::string choice_;  // A turn is judged before its dice are rolled.
  Judgement verdict_;
};

SearchLine line_in(const Fields& json) {
  return {json.texts("pv"), json.number("score", 0), json.number("mate", 0)};
}

std::vector<int> thousandths_in(const Fields& json, std::string_view name, int least) {
  std::vector<int> shares;
  for (const double share : json.reals(name)) {
    if (!(share >= least && share <= 1))
      throw Error(Fault::kArgument, quoted(name) + " is from " + std::to_string(least) + " to 1");
    shares.push_back(static_cast<int>(std::lround(1000 * share)));
  }
  return shares;
}

}  // namespace

std::string_view name_of(Grade grade) { return kGradeRules[static_cast<std::size_t>(grade)].name; }

int nag_of(Grade grade) { return kGradeRules[static_cast<std::size_t>(grade)].nag; }

Grade grade_with_nag(int nag) {
  const auto found = std::ranges::find(kGradeRules, nag, &GradeRule::nag);
  return found == kGradeRules.end() ? Grade::kNone : static_cast<Grade>(found - kGradeRules.begin());
}

SearchOptions review_limits(SearchOptions given) {
  constexpr std::uint64_t kUsualNodes = 100'000;
  if (given.multipv != 1 || given.skill != kFullSkill || given.player != Player::kSearch ||
      !given.only.empty() || given.every_mate)
    throw Error(
        Fault::kArgument,
        "a review looks at every turn at full strength: it takes no multipv, skill, player or root_moves");
  if (!given.has_limit()) given.nodes = kUsualNodes;
  Engine::check(given);
  return given;
}

Judgement judge(const Game& game, std::string_view turn, const SearchOptions& limits, Engine& engine,
                Control& control) {
  return Judge(game, turn, engine, control).run(limits);
}

JsonOut json_of(const Game& game, const Judgement& judgement) {
  JsonOut refutation;
  if (judgement.refutation) refutation = line_json(*game.after(judgement.move), *judgement.refutation);
  return JsonOut::object(
      {{"move", judgement.move},
       {"seat", judgement.seat},
       {"before", JsonOut::thousandths(judgement.before[judgement.seat])},
       {"after", JsonOut::thousandths(judgement.after[judgement.seat])},
       {"loss", JsonOut::thousandths(judgement.loss())},
       {"shares", JsonOut::list_of(judgement.after, JsonOut::thousandths)},
       {"grade", text_or_null(name_of(judgement.grade))},
       {"nag", nag_of(judgement.grade)},
       {"missed_mate", number_or_null(judgement.missed_mate)},
       {"luck", judgement.luck.empty() ? JsonOut() : JsonOut::list_of(judgement.luck, JsonOut::thousandths)},
       {"best", line_json(game, judgement.best)},
       {"played", line_json(game, judgement.played)},
       {"refutation", refutation}});
}

Judgement judgement_in(const Fields& json) {
  const Fields best = json.object("best");
  const Fields played = json.object("played");
  return {
      .move = json.text("move"),
      .best = line_in(best),
      .played = line_in(played),
      .refutation = json.has("refutation") ? std::optional(line_in(json.object("refutation"))) : std::nullopt,
      .before = thousandths_in(best, "shares", 0),
      .after = thousandths_in(played, "shares", 0),
      .missed_mate = json.number("missed_mate", 0),
      .luck = thousandths_in(json, "luck", -1),
      .grade = grade_with_nag(json.number("nag", 0)),
      .has_scores = played.has("score")};
}

}  // namespace pyboard::review
