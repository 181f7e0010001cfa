// Sums over posting lists. search/postings.py and search/ranking.py say what the numbers mean.
#pragma once

#include <cstdint>
#include <vector>

#include "search/rows.hpp"

namespace quartum {

constexpr int32_t kRoles = 4;

struct Postings {
  Span<int64_t> starts;
  Span<int32_t> sections;
  Span<uint16_t> counts;
};

// Rows with a second value beside each first.
struct GradedRows {
  Rows rows;
  Span<float> grades;
};

struct Occurrences {
  OwnedRows scores;
  std::vector<float> grades;
  std::vector<float> frequencies, totals;
};

// For each concept, the sections with any of its terms: the weighted count, as count / (count + damping), and the best
// grade. Each term has a row of `grades`, with one for each role. A count under 1 adds that much to a frequency.
Occurrences find_concepts(const Rows& concepts, const Matrix& grades, const Postings& postings, Span<float> damping);

// For each query, the `top` sections with the highest positive sums of value times value and grade times grade: best
// first, then by number. Only `allowed` sections count, and only the best of each group. Either may be left empty.
OwnedRows best_sections(const GradedRows& queries, const GradedRows& found, int32_t sections, size_t top,
                        Span<bool> allowed, Span<int64_t> groups);

}  // namespace quartum
