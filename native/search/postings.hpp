// Sums over posting lists. search/postings.py and search/ranking.py say what the numbers mean.
#pragma once

#include <cstdint>
#include <vector>

#include "search/rows.hpp"

namespace quartum {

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
// grade. A term that is only a part there has `part_share` of its grade. A count under 1 adds that much to a frequency.
Occurrences find_concepts(const GradedRows& concepts, const Postings& postings, Span<float> damping, float part_share);

// For each query, the `top` sections with the highest positive sums of value times value and grade times grade: best
// first, then by number. Only `allowed` sections count, and only the best of each group. Either may be left empty.
OwnedRows best_sections(const GradedRows& queries, const GradedRows& found, int32_t sections, size_t top,
                        Span<bool> allowed, Span<int64_t> groups);

}  // namespace quartum
