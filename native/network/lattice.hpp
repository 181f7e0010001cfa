// The lattice of well-formed answers to A : B :: C : ?.
//
// A state (i, j, k) has read i symbols of A, j of B and k of C, and written j + k - i of D. A move reads one symbol of
// B or C, and either copies it to D or cancels it against the next symbol of A. Moves have no cost of their own.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/symbols.hpp"

namespace quartum::network {

enum Move { kCopyB, kCopyC, kCancelB, kCancelC, kMoves };

struct Equation {
  TermBuffer a, b, c;

  int answer_length() const { return length(b) + length(c) - length(a); }
  const TermBuffer& operator[](int role) const { return role == 0 ? a : role == 1 ? b : c; }
};

// The three pairs of terms, as the roles of their rows and columns: BA, CA and BC.
enum Pair { kBA, kCA, kBC, kPairs };
constexpr int kRowRole[kPairs] = {1, 2, 1}, kColumnRole[kPairs] = {0, 0, 2};

// A number for each move at each pair of places in two terms. A term of n symbols has n + 1 places.
template <class Number>
struct Plane {
  int rows = 0, columns = 0;
  std::vector<Number> values;

  Plane() = default;
  Plane(const Equation& terms, int pair)
      : rows(length(terms[kRowRole[pair]]) + 1),
        columns(length(terms[kColumnRole[pair]]) + 1),
        values(static_cast<size_t>(kMoves) * rows * columns) {}

  Number* row(int move, int index) { return &values[(static_cast<size_t>(move) * rows + index) * columns]; }
  const Number* row(int move, int index) const { return &values[(static_cast<size_t>(move) * rows + index) * columns]; }
};

// A move at (i, j, k) is scored by its cells in all three.
template <class Number>
using Planes = std::array<Plane<Number>, kPairs>;

template <class Number>
Planes<Number> zero_planes(const Equation& terms) {
  return {Plane<Number>(terms, kBA), Plane<Number>(terms, kCA), Plane<Number>(terms, kBC)};
}

// Gives `impossible` to every cancellation of two symbols that differ.
template <class Number>
void forbid_mismatches(const Equation& terms, Planes<Number>& planes, Number impossible) {
  for (const int pair : {kBA, kCA}) {
    const TermBuffer& term = terms[kRowRole[pair]];
    for (int j = 0; j < length(term); ++j) {
      Number* cancel = planes[pair].row(kCancelB + pair, j);
      for (int i = 0; i <= length(terms.a); ++i)
        if (i == length(terms.a) || terms.a[i] != term[j]) cancel[i] = impossible;
    }
  }
}

// A number for each state. States that differ only in i lie side by side, so loops over i become vector code.
template <class Number>
class States {
 public:
  States(const Equation& terms, Number fill)
      : a_(length(terms.a)),
        c_(length(terms.c)),
        d_(terms.answer_length()),
        values_(static_cast<size_t>(length(terms.b) + 1) * (c_ + 1) * (a_ + 2), fill) {}

  Number* row(int j, int k) { return &values_[(static_cast<size_t>(j) * (c_ + 1) + k) * (a_ + 2)]; }

  // The range of i that leaves D neither shorter than nothing nor too long, after `read` symbols of B and C.
  int first(int read) const { return std::max(0, read - d_); }
  int last(int read) const { return std::min(a_, read); }

 private:
  int a_, c_, d_;
  std::vector<Number> values_;
};

}  // namespace quartum::network
