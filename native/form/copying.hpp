// The exact kinds that copy: repetition, reduplication and mirror. Each is tried both ways and with the means
// exchanged, and none cuts a letter from its marks.
#pragma once

#include <numeric>

#include "form/pool.hpp"

namespace quartum {

// A cheap test that spares nearly every equation the search for a repetition or a mirror.
inline bool may_copy_whole(const Terms& terms) {
  const auto may_copy = [](Term a, Term other) {
    if (a.size() != other.size()) return other.size() >= 2 * a.size() || a.size() >= 2 * other.size();
    return std::accumulate(a.begin(), a.end(), Symbol{}) == std::accumulate(other.begin(), other.end(), Symbol{});
  };
  return may_copy(terms.a, terms.b) || may_copy(terms.a, terms.c);
}

// orang : orang-orang :: anak : anak-anak; abc : aabbcc :: xy : xxyy; and abc : wxyz :: cba : zyxw, or a phrase's
// words backwards.
void add_whole_copies(const Terms& terms, Pool& pool);

// cat : caat :: dog : doog, with the stretch at the same distance from the start or from the end.
void add_reduplications(const Terms& terms, Pool& pool);

}  // namespace quartum
