// Whether other words gain and lose the same symbols as a candidate would, whoever proposed it.
#pragma once

#include "language/voting.hpp"

namespace quartum {

// Between each base's cell and the target. `hidden` is the word's own entry for the target, if it has one.
void measure_support(const Bases& bases, const Form* hidden, Candidate& candidate);
// From the lemma to any cell, in a sample of at most `most` forms.
void measure_precedents(const Table& table, const Form& lemma, const Cell& target, int most, Candidate& candidate);

}  // namespace quartum
