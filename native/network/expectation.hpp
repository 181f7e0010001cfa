// Sums over all paths through the lattice, where a path weighs the exponential of its score.
#pragma once

#include <optional>

#include "network/lattice.hpp"

namespace quartum::network {

struct Expectation {
  double log_weight;          // Of all the paths together.
  Planes<float> moves;        // How often a path takes each move at each cell: the gradient of `log_weight`.
  std::vector<float> copies;  // How often each symbol of B, then of C, is copied to each position of D.
};

// Over the paths that write `answer`, or over all of them without one. There is no result where there is no path.
std::optional<Expectation> expect(const Equation& terms, const Planes<float>& scores, const TermBuffer* answer);

}  // namespace quartum::network
