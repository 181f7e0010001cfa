// Cuts four terms into aligned pieces, each with A = B and C = D, or with A = C and B = D.
#pragma once

#include <array>
#include <vector>

#include "core/symbols.hpp"

namespace quartum {

using Cut = std::array<int, 4>;  // Where a piece ends in each term.

struct Factorisation {
  enum Outcome { kFound, kNone, kUndecided } outcome;
  std::vector<Cut> cuts;
};

// The pieces are as few as can be, except for long and repetitive terms, where any cut that is found will do.
Factorisation factorise(const Terms& terms, Term d);

// How many symbols break the count rule, by which A and D together have those of B and C.
int imbalance(const Terms& terms, Term d);

}  // namespace quartum
