// An affix that was borrowed from another word may need other vowels on this one.
#pragma once

#include "language/evidence.hpp"

namespace quartum {

// Adds, for the first `originals` candidates, the same with added vowels that suit the ones before them.
// Each inherits the votes of its original.
void add_harmonised(const Table& table, Term lemma, int originals, Candidates& candidates);

}  // namespace quartum
