#include "records/tokens/assessments.h"

#include <array>

namespace pyboard::records {

namespace {

struct Symbol {
  std::u32string_view text;
  int nag;
};

// A symbol comes before any shorter one with which it starts.
constexpr auto kSymbols = std::to_array<Symbol>({
    {U"=/∞", 44}, {U"=∞", 44},  {U"=/+", 15}, {U"=+", 15}, {U"==", 10},  {U"=", 10},   {U"+/=", 14},
    {U"+=", 14},  {U"+/-", 16}, {U"+--", 20}, {U"+-", 18}, {U"-/+", 17}, {U"--+", 21}, {U"-+", 19},
    {U"□", 7},    {U"∞", 13},   {U"⩲", 14},   {U"⩱", 15},  {U"±", 16},   {U"∓", 17},   {U"⨀", 22},
    {U"⊙", 22},   {U"○", 26},   {U"⟳", 32},   {U"↑↑", 32}, {U"↑", 36},   {U"→", 40},   {U"⯹", 44},
    {U"©", 44},   {U"⇆", 132},  {U"⇄", 132},  {U"⨁", 138}, {U"⊕", 138},  {U"∆", 140},  {U"Δ", 140},
    {U"∇", 141},  {U"⌓", 142},  {U"≥", 142},  {U"≤", 143}, {U"RR", 145}, {U"N", 146},  {U"TN", 146},
});

bool take_symbol(Cursor& in, const Symbol& symbol) {
  const auto take = [&](char32_t c) { return c == '-' ? in.take_any(U"-−–") : in.take(c); };
  if (!std::ranges::all_of(symbol.text, take)) return false;
  // What follows tells "=" from a promotion, and "N" from a knight's move.
  if (is_letter(symbol.text[0])) return in.done() || is_blank(in.peek()) || is_one_of(in.peek(), U"){");
  return in.done() || is_blank(in.peek()) || is_one_of(in.peek(), U"(){$") ||
         (stands_before_its_move(symbol.nag) && is_wordy(in.peek()));
}

const Symbol* take_any_symbol(Cursor& in) {
  if (in.peek() < 0x80 && !is_one_of(in.peek(), U"=+-NRT")) return nullptr;
  for (const Symbol& symbol : kSymbols) {
    if (in.attempt([&](Cursor& text) { return take_symbol(text, symbol); })) return &symbol;
  }
  return nullptr;
}

}  // namespace

bool assessment(Cursor& in) { return take_any_symbol(in) != nullptr; }

int nag_of_assessment(std::string_view symbol) {
  Cursor in(symbol);
  return take_any_symbol(in)->nag;
}

}  // namespace pyboard::records
