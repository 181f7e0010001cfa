// The exact kinds that copy: repetition, reduplication and mirror. Each is tried both ways and with the means
// exchanged, and none cuts a letter from its marks.
#pragma once

#include "form/pool.hpp"

namespace quartum {

// A cheap test that spares nearly every equation the search for a repetition or a mirror.
inline bool may_copy_whole(const Terms& terms) {
  const auto may_copy = [](Term a, Term other) {
    if (a.empty() || other.empty()) return false;
    if (a.size() == other.size())
      return a.front() == other.back() || !stands_alone(roles[other.back()]) ||
             continues_character(other, length(other) - 1);
    return other.size() >= 2 * a.size() || a.size() >= 2 * other.size();
  };
  return may_copy(terms.a, terms.b) || may_copy(terms.a, terms.c);
}

// orang : orang-orang :: anak : anak-anak, and abc : wxyz :: cba : zyxw. kCopySize is that of the term copied.
void add_whole_copies(const Terms& terms, Pool& pool);

// cat : caat :: dog : doog, with the stretch at the same distance from the start or from the end.
void add_reduplications(const Terms& terms, Pool& pool);

}  // namespace quartum
