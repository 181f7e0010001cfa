// A cheap test that spares ordinary words the search for a series.
#pragma once

#include <cstdlib>

#include "core/symbols.hpp"

namespace quartum {

inline bool may_be_series(Term a, Term b, Term c) {
  if (a.size() == 1 && b.size() <= 2 && c.size() <= 2) return true;
  int near = 0;
  for (int i = 1; i < length(a); ++i)
    near += a[i] <= U'9' || std::abs(int(a[i] - a[i - 1])) <= 2 || (i > 1 && std::abs(int(a[i] - a[i - 2])) <= 1);
  return a.size() > 1 && 4 * near >= 3 * (length(a) - 1);
}

}  // namespace quartum
