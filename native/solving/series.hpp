// A cheap test that spares ordinary words the search for a series. It holds wherever quartum.series would answer,
// unless by the names of months and weekdays or by a user's alphabet.
#pragma once

#include <Python.h>

#include "core/hash_map.hpp"
#include "core/symbols.hpp"

namespace quartum {
namespace series {

// As in quartum.series.edits and quartum.series.shapes.
constexpr int kMaxStep = 3, kMaxPeriod = 12;

// A set of steps along an alphabet, a bit for each.
using Steps = uint8_t;
constexpr Steps step(int size) { return Steps(1 << (kMaxStep + size)); }
constexpr Steps kAnyStep = 0xFF, kOneStep = step(1) | step(-1);

inline bool is_ascii_letter(Symbol symbol) { return (symbol | 32) - U'a' < 26; }
inline bool is_letter(Symbol symbol) { return symbol < 128 ? is_ascii_letter(symbol) : Py_UNICODE_ISALNUM(symbol); }
inline Symbol lower(Symbol symbol) { return symbol < 128 ? symbol | 32 : Py_UNICODE_TOLOWER(symbol); }
inline bool is_digit(Symbol symbol) { return symbol - U'0' < 10 || (symbol >= U'٠' && Py_UNICODE_ISDECIMAL(symbol)); }

// The steps that lead from one letter to another, in any alphabet and either case.
class Neighbours {
 public:
  Neighbours() {
    for (Symbol symbol = 0; symbol < 128; ++symbol) ascii_[symbol][symbol] = kAnyStep;
    for (const Term letters : {
#include "solving/alphabets.inc"
         })
      for (int from = 0; from < length(letters); ++from)
        for (int to = std::max(0, from - kMaxStep); to <= std::min(length(letters) - 1, from + kMaxStep); ++to)
          add(letters[from], letters[to], from == to ? kAnyStep : step(to - from));
  }

  Steps between(Symbol from, Symbol to) const {
    if ((from | to) < 128) return ascii_[from][to];
    return from == to ? kAnyStep : others_.get(mix(mix(1, from), to));
  }

 private:
  void add(Symbol from, Symbol to, Steps steps) {
    for (const Symbol x : {from, Symbol(Py_UNICODE_TOUPPER(from))})
      for (const Symbol y : {to, Symbol(Py_UNICODE_TOUPPER(to))})
        ((x | y) < 128 ? ascii_[x][y] : others_[mix(mix(1, x), y)]) |= steps;
  }

  Steps ascii_[128][128] = {};
  HashMap<Steps> others_;
};

inline const Neighbours neighbours;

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
  const auto is_bracket = [](Symbol symbol) { return symbol < 128 && symbol > U' ' && !is_ascii_letter(symbol); };
  while (!term.empty() && is_bracket(term.front())) term.remove_prefix(1);
  while (!term.empty() && is_bracket(term.back())) term.remove_suffix(1);
  if (term.size() < 3) return term.size() == 2 && runs_with_period(term, 1, false);
  // A block has at most two groups of letters, so a longer one starts with a repeat or a separator.
  const bool starts_like_a_word = lower(term[0]) != term[1] && term[0] != term[1] && term[1] != term[2] &&
                                  std::all_of(term.begin(), term.begin() + 3, is_letter);
  const int longest = std::min(starts_like_a_word ? 2 : kMaxPeriod, length(term) - 1);
  for (int period = 1; period <= longest; ++period)
    if (runs_with_period(term, period, starts_like_a_word)) return true;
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
  if (std::any_of(a.begin(), a.end(), is_digit)) return true;
  return may_be_run(a) || may_be_mended(a, b) || may_be_mended(a, c) || may_be_shift(a, b) || may_be_shift(a, c);
}

}  // namespace quartum
