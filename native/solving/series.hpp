// A cheap test that spares ordinary words the search for a series. It holds wherever quartum.series would answer,
// unless by the names of months and weekdays or by a user's alphabet.
#pragma once

#include <Python.h>

#include <cctype>
#include <vector>

#include "core/symbols.hpp"

namespace quartum {
namespace series {

// As in quartum.series.edits and quartum.series.shapes.
constexpr int kMaxStep = 3, kMaxPeriod = 12;

// A set of steps along an alphabet, a bit for each.
using Steps = uint8_t;
constexpr Steps step(int size) { return Steps(1 << (kMaxStep + size)); }
constexpr Steps kAnyStep = 0xFF, kOneStep = step(1) | step(-1);

inline Symbol lower(Symbol symbol) { return Py_UNICODE_TOLOWER(symbol); }

constexpr Term kAlphabets[] = {
#include "solving/alphabets.inc"
};

// The steps that lead from one letter to another, in any alphabet and either case.
class Neighbours {
 public:
  static constexpr Symbol kTabled = 0x10000;

  Neighbours() {
    for (const Term letters : kAlphabets)
      for (const Symbol letter : letters) {
        if (numbers_[letter]) continue;
        numbers_[letter] = uint16_t(count_++);
        if (uint16_t& capital = numbers_[Py_UNICODE_TOUPPER(letter)]; !capital) capital = numbers_[letter];
      }
    steps_.resize(count_ * count_);
    for (const Term letters : kAlphabets)
      for (int from = 0; from < length(letters); ++from)
        for (int to = std::max(0, from - kMaxStep); to <= std::min(length(letters) - 1, from + kMaxStep); ++to)
          steps_[number(letters[from]) * count_ + number(letters[to])] |= from == to ? kAnyStep : step(to - from);
  }

  Steps between(Symbol from, Symbol to) const { return from == to ? kAnyStep : row(number(from))[number(to)]; }

  // 0 for a symbol that is in no alphabet.
  size_t number(Symbol symbol) const { return symbol < kTabled ? numbers_[symbol] : 0; }
  size_t tabled_number(Symbol symbol) const { return numbers_[symbol]; }
  const Steps* row(size_t number) const { return &steps_[number * count_]; }

 private:
  uint16_t numbers_[kTabled] = {};
  size_t count_ = 1;
  std::vector<Steps> steps_;
};

inline const Neighbours neighbours;

inline bool is_letter(Symbol symbol) { return neighbours.number(symbol) || Py_UNICODE_ISALPHA(symbol); }

// True of most words: their first four letters start no run, be it plain, interleaved or in groups.
inline bool starts_no_run(Term term) {
  if (term.size() < 4 || (term[0] | term[1] | term[2] | term[3]) >= Neighbours::kTabled) return false;
  const auto letter = [term](int at) { return neighbours.tabled_number(term[at]); };
  const size_t w = letter(0), x = letter(1), y = letter(2), z = letter(3);
  if (!(w && x && y && z)) return false;
  const Steps *const from_w = neighbours.row(w), *const from_x = neighbours.row(x);
  const bool may_be_plain = w == x || (from_w[x] & from_x[y]);
  const bool may_be_interleaved = from_w[y] && from_x[z];
  const bool may_be_grouped = x == y && (y == z || from_w[z]);
  return !(may_be_plain || may_be_interleaved || may_be_grouped);
}

// Whether each symbol is the same as the one a period before it, or a steady step from that.
inline bool runs_with_period(Term term, int period, bool starts_like_a_word) {
  const int size = length(term);
  int strands = 0;
  for (int start = 0; start < period; ++start) {
    Steps steps = kAnyStep;
    for (int at = start + period; at < size; at += period)
      if (!(steps &= neighbours.between(term[at - period], term[at]))) return false;
    if (steps == kAnyStep) continue;
    const bool is_cut_short = size % period && start >= size % period;
    if (is_cut_short || (size <= 2 * period && !(steps & kOneStep))) return false;
    ++strands;
  }
  if (starts_like_a_word && period == 2) return size >= 2 + 2 * strands && strands > 0;
  return size >= 2 * period || !is_letter(term[period - 1]);
}

inline bool may_be_run(Term term) {
  const auto is_bracket = [](Symbol symbol) { return symbol < 128 && !is_letter(symbol) && std::ispunct(int(symbol)); };
  while (!term.empty() && is_bracket(term.front())) term.remove_prefix(1);
  while (!term.empty() && is_bracket(term.back())) term.remove_suffix(1);
  if (term.size() < 3) return term.size() == 2 && runs_with_period(term, 1, false);
  // A block has at most two groups of letters, so a longer one starts with a repeat or a separator.
  const bool starts_like_a_word = neighbours.between(term[0], term[1]) != kAnyStep && term[1] != term[2] &&
                                  std::all_of(term.begin(), term.begin() + 3, is_letter);
  const int longest = std::min(starts_like_a_word ? 2 : kMaxPeriod, length(term) - 1);
  for (int period = 1; period <= longest; ++period)
    if (neighbours.between(term[0], term[period]) && runs_with_period(term, period, starts_like_a_word)) return true;
  return false;
}

// Whether a term may be a run with a flaw: it has two other letters at most, the flaw and a filler.
inline bool may_be_mended(Term term, Term run) {
  if (!may_be_run(run)) return false;
  TermBuffer known(run);
  std::transform(known.begin(), known.end(), known.begin(), lower);
  for (const Symbol symbol : term) {
    if (is_letter(symbol) && known.find(lower(symbol)) == Term::npos) known += lower(symbol);
    if (known.size() > run.size() + 2) return false;
  }
  return true;
}

// Whether some letters, and more than one, all move by the same step.
inline bool may_be_shift(Term from, Term to) {
  if (from.size() != to.size()) return false;
  Steps steps = kAnyStep;
  int moved = 0;
  for (int at = 0; at < length(from) && steps; ++at)
    steps &= neighbours.between(from[at], to[at]), moved += from[at] != to[at];
  return steps && moved > 1;
}

}  // namespace series

inline bool may_be_series(Term a, Term b, Term c) {
  using namespace series;
  if (a.size() == 1 && (b.size() == 1 || c.size() == 1)) return true;
  for (const Symbol symbol : a)
    if (!neighbours.number(symbol) && Py_UNICODE_ISDECIMAL(symbol)) return true;
  const auto may_be_changed = [a](Term mean) {
    return may_be_shift(a, mean) || (!starts_no_run(mean) && may_be_mended(a, mean));
  };
  return (!starts_no_run(a) && may_be_run(a)) || may_be_changed(b) || may_be_changed(c);
}

}  // namespace quartum
