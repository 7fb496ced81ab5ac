#include "chess5d/rules/variants.h"

#include <array>

#include "base/error.h"
#include "base/text.h"

namespace pyboard {

namespace {

constexpr auto kVariants = std::to_array<Variant>({
    {"Standard", "standard; Standard - Default",
     "[r*nbqk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:0:1:w]", true,
     "The usual chess start, on one timeline."},
    {"Simple - No Bishops", "", "[r*nqk*nr*/p*p*p*p*p*p*/6/6/P*P*P*P*P*P*/R*NQK*NR*:0:1:w]", false,
     "A 6x6 board with no bishops."},
    {"Simple - No Knights", "", "[r*bqk*br*/p*p*p*p*p*p*/6/6/P*P*P*P*P*P*/R*BQK*BR*:0:1:w]", false,
     "A 6x6 board with no knights."},
    {"Simple - No Rooks", "", "[nbqk*bn/p*p*p*p*p*p*/6/6/P*P*P*P*P*P*/NBQK*BN:0:1:w]", false,
     "A 6x6 board with no rooks."},
    {"Simple - No Queens", "", "[r*nbk*nbr*/p*p*p*p*p*p*p*/7/7/7/P*P*P*P*P*P*P*/R*NBK*NBR*:0:1:w]", false,
     "A 7x7 board with no queens."},
    {"Simple - Knights vs. Bishops", "Simple - Knights vs. Bishop; Simple - Knights vs Bishops",
     "[r*bqk*br*/p*p*p*p*p*p*/6/6/P*P*P*P*P*P*/R*NQK*NR*:0:1:w]", false,
     "A 6x6 board where White has knights, and Black has bishops in their place."},
    {"Simple - Simple Set", "", "[r*nbqk*r*/p*p*p*p*p*p*/6/6/P*P*P*P*P*P*/R*K*QBNR*:0:1:w]", false,
     "A 6x6 board with two rooks and one of each other piece. The kings start on opposite wings."},
    {"Small", "Misc - Small", "[k*qbnr*/p*p*p*p*p*/5/P*P*P*P*P*/K*QBNR*:0:1:w]", false,
     "A 5x5 board with one of each piece, and the kings in the a-file."},
    {"Small - Flipped", "Misc - Small Flipped", "[nbr*qk*/p*p*p*p*p*/5/P*P*P*P*P*/K*QR*BN:0:1:w]", false,
     "A 5x5 board with one of each piece, and the kings in opposite corners."},
    {"Small - Centered", "Misc - Small Centered", "[r*nk*qr*/p*p*p*p*p*/5/P*P*P*P*P*/R*QK*NR*:0:1:w]", false,
     "A 5x5 board with the kings in the middle, two rooks and no bishop."},
    {"Small - Open", "Misc - Small Open", "[p*r*nbk*/3p*p*/5/P*P*3/K*BNR*P*:0:1:w]", false,
     "A 5x5 board with open files and no queens. Each army starts in a corner."},
    {"Very Small", "Misc - Very Small", "[nbr*k*/p*p*p*p*/P*P*P*P*/K*R*BN:0:1:w]", false,
     "A 4x4 board where the pawns stand face to face."},
    {"Very Small - Open", "Misc - Very Small Open", "[nbr*k*/3p*/P*3/K*R*BN:0:1:w]", true,
     "A 4x4 board with one pawn each, so the pieces meet at once."},
    {"Misc - Timeline Invasion", "",
     "[nbk*r*b/p*p*p*p*p*/5/5/P*P*P*P*P*:-0:1:w]"
     "[p*p*p*p*p*/5/5/P*P*P*P*P*/NBK*R*B:+0:1:w]",
     false, "Two 5x5 timelines. Each army is at home on one, and has only pawns on the other."},
    {"Misc - Timeline Formations", "Misc - Timeline Formation",
     "[p*p*p*p*p*/5/5/5/2K*2:-0:1:w]"
     "[2k*2/5/5/5/P*P*P*P*P*:+0:1:w]",
     false, "Two 5x5 timelines. Each king faces five pawns, and its own pawns are on the other."},
    {"Misc - Timeline Tactician", "Misc - Timeline Tactitian",
     "[k*bnr*/p*p*p*p*/4/4:-0:1:w]"
     "[4/4/P*P*P*P*/K*BNR*:+0:1:w]",
     false, "Two 4x4 timelines. Each army is alone on its own, and must jump across to attack."},
    {"Misc - Timeline Strategos", "",
     "[nbk*ur*/p*p*p*p*p*/5/5/5:-0:1:w]"
     "[5/5/5/P*P*P*P*P*/R*UK*BN:+0:1:w]",
     true, "Two 5x5 timelines. Each army is alone on its own, and has a unicorn."},
    {"Misc - Timeline Battleground", "Misc - Timeline Battlegrounds",
     "[r*r*k*r*r*/bbqbb/p*p*p*p*p*/5/P*P*P*P*P*:-1:1:w]"
     "[nnnnn/p*p*p*p*p*/5/P*P*P*P*P*/NNNNN:0:1:w]"
     "[p*p*p*p*p*/5/P*P*P*P*P*/BBQBB/R*R*K*R*R*:1:1:w]",
     true, "Three 5x5 timelines, with an army on each outer one, and knights between them."},
    {"Misc - Timeline Skirmish", "",
     "[3r*k*/3p*p*/5/BB3/NN3:-0:1:w]"
     "[3nn/3bb/5/P*P*3/K*R*3:+0:1:w]",
     false, "Two 5x5 timelines. On each, bishops and knights face a king with a rook and two pawns."},
    {"Misc - Timeline Fragments", "",
     "[k*p*p*p*/4/4/NBR*U:-0:1:b]"
     "[nbr*u/4/4/K*P*P*P*:+0:1:w]",
     false, "Two 4x4 timelines that are half a turn apart. Each king is on the board of the enemy's pieces."},
    {"Misc - Timeline Marauders", "",
     "[w*r*k*r*w*/1w*w*w*1/5/5/5:-1:1:w]"
     "[w*1w*1w*/5/5/5/W*1W*1W*:0:1:w]"
     "[5/5/5/1W*W*W*1/W*R*K*R*W*:1:1:w]",
     true, "Three 5x5 timelines with kings, rooks and many brawns."},
    {"Standard - Half Reflected", "half_reflected; Misc - Reflected Standard; Misc - Reflected",
     "[r*nbk*qbnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:0:1:w]", true,
     "The usual start, but Black's king and queen have changed places."},
    {"Standard - Defended Pawn", "defended_pawn",
     "[r*qbnk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*QBNK*BNR*:0:1:w]", true,
     "The usual start, but each queen has changed places with a knight."},
    {"Standard - Princess", "princess",
     "[r*nbsk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBSK*BNR*:0:1:w]", true,
     "The usual start, with princesses in place of the queens. A princess moves as a rook or a bishop."},
    {"Standard - Turn Zero", "turn_zero; Standard-T0",
     "[r*nbqk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:0:0:b]"
     "[r*nbqk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:0:1:w]",
     true,
     "The usual start, with one earlier board that Black can travel to. Leagues play this, since it is "
     "fairer to Black."},
    {"Standard - Two Timelines", "two_timelines",
     "[r*nbqk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:-0:1:w]"
     "[r*nbqk*bnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBQK*BNR*:+0:1:w]",
     true, "Two timelines, each with the usual start."},
    {"Standard - Reversed Royalty", "reversed_royalty",
     "[r*nbycbnr*/p*p*p*p*p*p*p*p*/8/8/8/8/P*P*P*P*P*P*P*P*/R*NBYCBNR*:0:1:w]", true,
     "The usual start, but the queens are royal and must be mated, while the kings are common pieces."},
    {"Misc - Excessive", "",
     "[k*r*uqdr*k*/r*nbk*nbr*/p*p*p*p*p*p*p*/7/P*P*P*P*P*P*P*/R*NBK*NBR*/K*R*UQDR*K*:0:1:w]", false,
     "A crowded 7x7 board where each side has three kings, a unicorn and a dragon."},
    {"Misc - Global Warming", "Misc - Gobal Warming; misc_globalwarming", "[1:0:1:w]", true,
     "A joke: one empty square, and so a stalemate at once."},
    {"Misc - King of Kings", "", "[cck*cc/5/5/5/CCK*CC:0:1:w]", false,
     "A 5x5 board where each side has a royal king and four common kings."},
    {"Misc - Royal Queen Showdown", "", "[4y1/6/6/6/6/1Y4:0:1:w]", false,
     "A 6x6 board with nothing but two royal queens."},
    {"Focused - Just Knights", "", "[n1k*n1/5/5/5/1NK*1N:0:1:w]", false,
     "A 5x5 board with a king and two knights each."},
    {"Focused - Just Bishops", "", "[1bbk*1/5/5/5/1K*BB1:0:1:w]", false,
     "A 5x5 board with a king and two bishops each."},
    {"Focused - Just Rooks", "", "[1r*k*1r*/5/5/5/R*1K*R*1:0:1:w]", false,
     "A 5x5 board with a king and two rooks each."},
    {"Focused - Just Queens", "", "[1q1k*2/6/6/6/6/2K*1Q1:0:1:w]", false,
     "A 6x6 board with a king and a queen each."},
    {"Focused - Just Pawns", "", "[p*p*p*p*k*/5/5/5/K*P*P*P*P*:0:1:w]", true,
     "A 5x5 board with a king and four pawns each."},
    {"Focused - Just Kings", "", "[2k*/3/K*2:0:1:w]", true, "A 3x3 board with nothing but the two kings."},
    {"Focused - Just Unicorns", "", "[1u1uk*/5/5/5/K*U1U1:0:1:w]", true,
     "A 5x5 board with a king and two unicorns each. A unicorn moves along three axes at once."},
    {"Focused - Just Dragons", "", "[2ddk*/5/5/5/K*DD2:0:1:w]", false,
     "A 5x5 board with a king and two dragons each. A dragon moves along all four axes at once."},
    {"Focused - Just Brawns", "Focused-Just Brawns; Brawns - Small", "[w*w*w*w*k*/5/5/5/K*W*W*W*W*:0:1:w]",
     true, "A 5x5 board with a king and four brawns each. A brawn is a pawn with more captures."},
    {"Checkmate Practice - Knight", "", "[5n/6/6/6/6/K*5:0:1:w]", false,
     "Black has one knight, and tries to mate White's lone king."},
    {"Checkmate Practice - Bishop", "", "[4b1/6/6/6/6/K*5:0:1:w]", false,
     "Black has one bishop, and tries to mate White's lone king."},
    {"Checkmate Practice - Rook", "", "[5r*/6/6/6/6/K*5:0:1:w]", false,
     "Black has one rook, and tries to mate White's lone king."},
    {"Checkmate Practice - Queen", "", "[4q1/6/6/6/6/K*5:0:1:w]", false,
     "Black has one queen, and tries to mate White's lone king."},
    {"Checkmate Practice - Pawns", "", "[2p*p*p*1/6/6/6/6/3K*2:0:1:w]", false,
     "Black has three pawns, and tries to mate White's lone king."},
});

}  // namespace

std::span<const Variant> variants() { return kVariants; }

const Variant* variant_named(std::string_view name) {
  // Folding every name takes as long as replaying several turns.
  for (const Variant& variant : kVariants) {
    if (variant.name == name) return &variant;
  }
  const std::string wanted = folded(name);
  const auto matches = [&](std::string_view spelling) { return folded(spelling) == wanted; };
  for (const Variant& variant : kVariants) {
    if (matches(variant.name) || std::ranges::any_of(split(variant.other_names, ";"), matches))
      return &variant;
  }
  return nullptr;
}

const Variant& find_variant(std::string_view name) {
  if (const Variant* variant = variant_named(name)) return *variant;
  throw Error(Fault::kPosition,
              "unknown variant " + quoted(name) + ". `pyboard variants` lists the names; or give a 5DFEN",
              {"variant"});
}

}  // namespace pyboard
