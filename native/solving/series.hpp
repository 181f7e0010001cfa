// A cheap test that spares ordinary words the search for a series. It holds wherever quartum.series would answer,
// unless by the names of months and weekdays, by a user's alphabet, or on a lone run among ordinary words.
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

inline bool is_word(Term term) { return std::all_of(term.begin(), term.end(), is_letter); }

// A block has at most two groups of letters, so a longer one starts with a repeat or a separator.
inline bool starts_like_a_word(Term term) {
  if (term.size() < 3) return false;
  return neighbours.between(term[0], term[1]) != kAnyStep && term[1] != term[2] && is_word(head(term, 3));
}

// True of most words: their first five letters start no run, be it plain, interleaved or in groups.
inline bool starts_no_run(Term term) {
  if (term.size() < 4 || (term[0] | term[1] | term[2] | term[3]) >= Neighbours::kTabled) return false;
  const auto letter = [term](int at) { return neighbours.tabled_number(term[at]); };
  const size_t w = letter(0), x = letter(1), y = letter(2), z = letter(3);
  if (!(w && x && y && z)) return false;
  const size_t fifth = term.size() > 4 ? neighbours.number(term[4]) : 0;
  const Steps *const from_w = neighbours.row(w), *const from_x = neighbours.row(x), *const from_y = neighbours.row(y);
  const bool may_be_plain = (w == x) | bool(from_w[x] & from_x[y] & from_y[z]);
  const bool may_be_interleaved = bool(from_w[y] & (fifth ? from_y[fifth] : kAnyStep)) & bool(from_x[z]);
  const bool may_be_grouped = x == y && (y == z || from_w[z]);
  return !(may_be_plain | may_be_interleaved | may_be_grouped);
}

// Whether each symbol is the same as the one a period before it, or a steady step from that.
inline bool runs_with_period(Term term, int period, bool like_a_word) {
  const int size = length(term);
  int strands = 0;
  for (int start = 0; start < period; ++start) {
    Steps steps = kAnyStep;
    bool pauses = false;
    for (int at = start + period; at < size; at += period) {
      if (!(steps &= neighbours.between(term[at - period], term[at]))) return false;
      pauses |= term[at - period] == term[at];
    }
    if (steps == kAnyStep) continue;
    if (pauses && period > 1 && is_word(term)) return false;  // As in tarar, which nobody reads as t, r, r.
    const bool is_cut_short = size % period && start >= size % period;
    if (is_cut_short || (size <= 2 * period && !(steps & kOneStep))) return false;
    ++strands;
  }
  if (like_a_word && period == 2) return size >= 2 + 2 * strands && strands > 0;
  int groups = 0;  // A block has at most two groups of letters.
  for (int at = 0; at < period; ++at) groups += is_letter(term[at]) && term.find(term[at]) == size_t(at);
  if (groups > 2) return false;
  return size >= 2 * period || !is_letter(term[period - 1]);
}

inline bool may_be_run(Term term) {
  const auto is_bracket = [](Symbol symbol) { return symbol < 128 && !is_letter(symbol) && std::ispunct(int(symbol)); };
  while (!term.empty() && is_bracket(term.front())) term.remove_prefix(1);
  while (!term.empty() && is_bracket(term.back())) term.remove_suffix(1);
  if (term.size() < 3) return term.size() == 2 && runs_with_period(term, 1, false);
  const bool like_a_word = starts_like_a_word(term);
  const int longest = std::min(like_a_word ? 2 : kMaxPeriod, length(term) - 1);
  for (int period = 1; period <= longest; ++period)
    if (neighbours.between(term[0], term[period]) && runs_with_period(term, period, like_a_word)) return true;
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

// Whether some letters, and more than one, all move by the same step. In a word, they are all or every other one.
inline bool may_be_shift(Term from, Term to) {
  if (from.size() != to.size()) return false;
  Steps steps = kAnyStep;
  int moved = 0;
  for (int at = 0; at < length(from) && steps; ++at)
    steps &= neighbours.between(from[at], to[at]), moved += from[at] != to[at];
  if (!steps || moved < 2) return false;
  if (!starts_like_a_word(from)) return true;
  for (int at = 2; at < length(from); ++at)
    if (is_letter(from[at]) && (from[at] == to[at]) != (from[at - 2] == to[at - 2])) return !is_word(from);
  return true;
}

// Each group of one letter cut down to that letter.
inline TermBuffer without_repeats(Term term) {
  TermBuffer single(term);
  single.erase(std::unique(single.begin(), single.end()), single.end());
  return single;
}

// How many flaws keep the letters that are `period` apart, from `start` on, from being a run: 0, 1, or 2 for more.
inline int count_flaws(Term word, int start, int period) {
  int pairs = 0, most = 0, fitting[2 * kMaxStep + 1] = {};
  for (int at = start + period; at < length(word); at += period, ++pairs) {
    const Steps steps = neighbours.between(word[at - period], word[at]);
    for (int size = -kMaxStep; size <= kMaxStep; ++size)
      most = std::max(most, fitting[kMaxStep + size] += (steps & step(size)) != 0);
  }
  if (most == pairs) return 0;
  const bool ends_fit = pairs == 2 && neighbours.between(word[start], word[start + 2 * period]);
  return pairs - most <= 2 && (most > 0 || ends_fit) ? 1 : 2;  // A flaw spoils the steps to it and from it.
}

// Whether a word is at most one flaw from a run, be that plain or interleaved.
inline bool is_near_a_run(Term word) {
  return word.size() < 4 || count_flaws(word, 0, 1) <= 1 || count_flaws(word, 0, 2) + count_flaws(word, 1, 2) <= 1;
}

// Whether a term has a word that is far from any run.
inline bool is_ordinary(Term term) {
  for (auto start = term.begin(); start != term.end();) {
    const auto end = std::find_if_not(start, term.end(), is_letter);
    if (!is_near_a_run(without_repeats(term.substr(start - term.begin(), end - start)))) return true;
    start = std::find_if(end, term.end(), is_letter);
  }
  return false;
}

// Whether a pair shows a series whatever the third term is: by two runs, by repeats, by sorting, or by a few letters
// that move along the alphabet.
inline bool shows_series_alone(Term a, Term mean) {
  if (may_be_run(a) && may_be_run(mean)) return true;
  if (a.size() != mean.size()) return without_repeats(a) == without_repeats(mean);
  int moved = 0, replaced = 0;
  for (int at = 0; at < length(a); ++at) moved += a[at] != mean[at], replaced += !neighbours.between(a[at], mean[at]);
  if (!replaced && moved <= std::max(2, length(a) / 3)) return true;
  return may_be_run(mean) && std::is_permutation(a.begin(), a.end(), mean.begin());
}

// Whether the run that some term may be is more than chance. Real words start like runs now and then, and the search
// for a series costs as much as a thousand of their equations.
inline bool may_be_meant(Term a, Term b, Term c) {
  if (shows_series_alone(a, b) || shows_series_alone(a, c)) return true;
  if (is_ordinary(a) || is_ordinary(b) || is_ordinary(c)) return false;
  const auto is_longer_word = [](Term term) { return is_word(term) && starts_like_a_word(term); };
  if (!is_longer_word(a) || !is_longer_word(b) || !is_longer_word(c)) return true;
  // What is left is a repair, of a plain run or of an interleaved one, in both A and the third term.
  const auto is_repair = [a](Term run, Term other) {
    const int growth = std::abs(length(run) - length(a));
    const auto has_two_strands = [](Term word) { return count_flaws(word, 0, 2) + count_flaws(word, 1, 2) <= 1; };
    if (count_flaws(run, 0, 1) == 0) return growth <= 1 && (other.size() < 4 || count_flaws(other, 0, 1) <= 1);
    const bool has_three_blocks = run.size() >= 5;
    return has_three_blocks && (growth == 0 || growth == 2) && may_be_run(run) && has_two_strands(a) &&
           has_two_strands(other);
  };
  return is_repair(b, c) || is_repair(c, b);
}

}  // namespace series

// Of letters. Any digit in A may be part of one too.
inline bool may_be_series(Term a, Term b, Term c) {
  using namespace series;
  if (a.size() == 1 && (b.size() == 1 || c.size() == 1)) return true;
  if (may_be_shift(a, b) || may_be_shift(a, c)) return true;
  const auto may_mend_a = [a](Term mean) { return !starts_no_run(mean) && may_be_mended(a, mean); };
  return ((!starts_no_run(a) && may_be_run(a)) || may_mend_a(b) || may_mend_a(c)) && may_be_meant(a, b, c);
}

}  // namespace quartum
