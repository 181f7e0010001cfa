// Checks on each candidate, whoever proposed it.
#pragma once

#include "language/transducer.hpp"
#include "language/voting.hpp"

namespace quartum {

// Whether other words differ by the same symbols between each source's cell and the target.
// `hidden` is the word's own entry for the target, if it has one.
void measure_support(const std::vector<Source>& sources, const Form* hidden, std::vector<Candidate>& candidates);
// The same from the lemma to any cell.
void measure_precedents(const Table& table, const Form& lemma, const Cell& target, std::vector<Candidate>& candidates);
// How likely the transducer finds it, from each side.
void measure_spelling(std::vector<Speller>& spellers, Aligner& aligner, std::vector<Candidate>& candidates);

}  // namespace quartum
