// The answers whose best paths through the lattice score highest.
#pragma once

#include <utility>

#include "network/lattice.hpp"

namespace quartum::network {

using ScoredAnswers = std::vector<std::pair<TermBuffer, float>>;

// `copies` has a row for each symbol of B and then of C, with the score of copying it to each position of D.
ScoredAnswers best_paths(const Equation& terms, Planes<float> moves, const float* copies, int limit);

}  // namespace quartum::network
