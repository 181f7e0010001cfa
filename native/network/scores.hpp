// From the convolutional network's outputs to matrices of move scores, and the gradient back.
//
// A move's score at a cell is the dot product of two short vectors, one from each of the sides that meet there. A match
// adds to the scores at its own cell and at the next on its diagonal.
#pragma once

#include "network/matches.hpp"

namespace quartum::network {

constexpr int kRank = 8, kSideOutputs = kMoves * kRank, kMatchOutputs = 2 * kMoves;

// A row for each side and a row for each match of a batch.
template <class Number>
struct Outputs {
  Number *sides, *matches;
};

Planes<float> move_scores(const Matches& batch, size_t equation, Outputs<const float> outputs);

// The loss is minus the logarithm of the answer's share of all paths; its gradient is added to `gradient`.
// It is NaN if no path writes it.
float add_gradient(const Matches& batch, size_t equation, const TermBuffer& answer, Outputs<const float> outputs,
                   Outputs<float> gradient);

}  // namespace quartum::network
