// A batch of equations as the convolutional network reads it: the places of the terms, and the cells of their
// alignment matrices that hold a 1. Every feature comes from which positions match, none from a symbol.
#pragma once

#include <cstdint>

#include "network/lattice.hpp"

namespace quartum::network {

constexpr int kPlaceFeatures = 38, kMatchFeatures = 69;

struct Match {
  int pair, row, column;
};

struct Matches {
  explicit Matches(std::vector<Equation> batch);

  // Each place has a side for each of the other two terms. These are the sides that face each other in a pair.
  int64_t row_side(size_t equation, int pair, int row) const {
    return 2 * (first_place(equation, kRowRole[pair]) + row) + (pair == kBC);
  }
  int64_t column_side(size_t equation, int pair, int column) const {
    return 2 * (first_place(equation, kColumnRole[pair]) + column) + (pair != kBA);
  }
  int64_t first_place(size_t equation, int role) const { return term_starts[3 * equation + role]; }

  std::vector<Equation> equations;
  std::vector<int64_t> term_starts;   // The first place of each term, and the end of the last.
  std::vector<size_t> match_starts;   // The first match of each equation, and the end of the last.
  std::vector<Match> matches;         // Diagonal by diagonal, so that the cells of a run are neighbours.
  std::vector<float> place_features;  // A row for each place.
  std::vector<float> match_features;  // A row for each match.
  std::vector<int64_t> terms, runs;   // The number of each place's term, and of each match's run.
  std::vector<int64_t> sides;         // For each match, its row's side and its column's.
};

}  // namespace quartum::network
