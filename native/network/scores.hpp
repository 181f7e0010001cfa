// From the convolutional network's outputs to matrices of move scores, and the gradient back.
//
// A move's score at a cell is the dot product of two short vectors, one from each of the sides that meet there. A match
// adds to the scores at its own cell and at the next on its diagonal.
#pragma once

#include <limits>

#include "network/expectation.hpp"
#include "network/matches.hpp"

namespace quartum::network {

constexpr int kRank = 8, kSideOutputs = kMoves * kRank, kMatchOutputs = 2 * kMoves;

// A row for each side and a row for each match of a batch.
template <class Number>
struct Outputs {
  Number *sides, *matches;
};

// Calls `visit` with each cell, and with where its row's vector and its column's begin among the sides' outputs.
template <class Visit>
void for_each_cell(const Matches& batch, size_t equation, Planes<float>& planes, Visit visit) {
  for (int pair = 0; pair < kPairs; ++pair) {
    const int64_t first_column = batch.column_side(equation, pair, 0) * kSideOutputs;
    for (int move = 0; move < kMoves; ++move) {
      for (int r = 0; r < planes[pair].rows; ++r) {
        const int64_t row = batch.row_side(equation, pair, r) * kSideOutputs + move * kRank;
        float* cells = planes[pair].row(move, r);
        for (int c = 0; c < planes[pair].columns; ++c)
          visit(cells[c], row, first_column + 2 * c * kSideOutputs + move * kRank);
      }
    }
  }
}

// Calls `visit` with each cell that a match adds to, and with the index of the output that it adds.
template <class Visit>
void for_each_match(const Matches& batch, size_t equation, Planes<float>& planes, Visit visit) {
  for (size_t index = batch.match_starts[equation]; index < batch.match_starts[equation + 1]; ++index) {
    const Match& match = batch.matches[index];
    for (int step = 0; step < 2; ++step)
      for (int move = 0; move < kMoves; ++move)
        visit(planes[match.pair].row(move, match.row + step)[match.column + step],
              index * kMatchOutputs + step * kMoves + move);
  }
}

inline Planes<float> move_scores(const Matches& batch, size_t equation, Outputs<const float> outputs) {
  Planes<float> scores = zero_planes<float>(batch.equations[equation]);
  for_each_cell(batch, equation, scores, [&](float& cell, int64_t row, int64_t column) {
    float sum = 0;
    for (int n = 0; n < kRank; ++n) sum += outputs.sides[row + n] * outputs.sides[column + n];
    cell = sum;
  });
  for_each_match(batch, equation, scores, [&](float& cell, size_t output) { cell += outputs.matches[output]; });
  return scores;
}

// Gives the loss, minus the logarithm of the answer's share of all paths, or NaN if no path writes the answer.
inline float add_gradient(const Matches& batch, size_t equation, const TermBuffer& answer, Outputs<const float> outputs,
                          Outputs<float> gradient) {
  const Equation& terms = batch.equations[equation];
  const Planes<float> scores = move_scores(batch, equation, outputs);
  const auto wanted = expect(terms, scores, &answer);
  auto all = wanted ? expect(terms, scores, nullptr) : std::nullopt;
  if (!all) return std::numeric_limits<float>::quiet_NaN();
  for (int pair = 0; pair < kPairs; ++pair)
    for (size_t cell = 0; cell < all->moves[pair].values.size(); ++cell)
      all->moves[pair].values[cell] -= wanted->moves[pair].values[cell];
  for_each_cell(batch, equation, all->moves, [&](float excess, int64_t row, int64_t column) {
    if (excess == 0) return;
    for (int n = 0; n < kRank; ++n) gradient.sides[row + n] += excess * outputs.sides[column + n];
    for (int n = 0; n < kRank; ++n) gradient.sides[column + n] += excess * outputs.sides[row + n];
  });
  for_each_match(batch, equation, all->moves, [&](float excess, size_t output) { gradient.matches[output] += excess; });
  return static_cast<float>(all->log_weight - wanted->log_weight);
}

}  // namespace quartum::network
