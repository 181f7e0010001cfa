#include "search/postings.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "core/hints.hpp"

namespace quartum {
namespace {

// A positive score and its section as one number, which is greater for the better.
uint64_t rank_key(float score, size_t section) {
  uint32_t bits;
  std::memcpy(&bits, &score, sizeof bits);
  return uint64_t{bits} << 32 | ~static_cast<uint32_t>(section);
}

int32_t section_of(uint64_t key) { return static_cast<int32_t>(~static_cast<uint32_t>(key)); }

// Moves the keys above the last one to the front, and that one after them. It has no branch to mispredict.
uint64_t* partition(uint64_t* first, uint64_t* end) {
  std::swap(first[(end - first) / 2], end[-1]);
  const uint64_t pivot = end[-1];
  for (uint64_t* at = first; at != end - 1; ++at) {
    const uint64_t key = *at;
    *at = *first, *first = key;
    first += key > pivot;
  }
  std::swap(*first, end[-1]);
  return first;
}

// Puts the greatest keys before `wanted`, and if `in_order` sorts them. The standard algorithms take thrice as long.
void bring_forward(uint64_t* first, uint64_t* wanted, uint64_t* end, bool in_order, int depth = 0) {
  constexpr int kDeepest = 40;  // Only unlucky pivots go deeper.
  while (end - first > 1 && first < wanted) {
    if (++depth == kDeepest) return std::sort(first, end, std::greater<>());
    uint64_t* pivot = partition(first, end);
    if (pivot >= wanted) {
      end = pivot;
    } else {
      if (in_order) bring_forward(first, pivot, pivot, true, depth);
      first = pivot + 1;
    }
  }
}

// Gathers several times as many as are wanted and then drops the worse, so that most sections cost one comparison.
void select_best(const std::vector<float>& scores, size_t top, std::vector<uint64_t>& best) {
  const size_t room = 3 * top;
  best.resize(room);
  size_t size = 0;
  float bar = 0;
  for (size_t section = 0; section < scores.size(); ++section) {
    best[size] = rank_key(scores[section], section);
    size += scores[section] > bar;
    if (size < room) continue;
    bring_forward(best.data(), best.data() + top, best.data() + size, false);
    size = top;
    bar = scores[section_of(*std::min_element(best.begin(), best.begin() + top))];
  }
  bring_forward(best.data(), best.data() + std::min(top, size), best.data() + size, true);
  best.resize(std::min(top, size));
}

void keep_best_of_groups(std::vector<float>& scores, Span<int64_t> groups) {
  for (int64_t group = 0; group + 1 < static_cast<int64_t>(groups.size); ++group) {
    const auto [start, end] = extent(groups, group, scores.size());
    if (end - start < 2) continue;
    const auto best = std::max_element(scores.begin() + start, scores.begin() + end);
    std::fill(scores.begin() + start, best, 0.0f);
    std::fill(best + 1, scores.begin() + end, 0.0f);
  }
}

std::pair<int64_t, int64_t> graded_row(const GradedRows& graded, int64_t row) {
  require(graded.grades.size == graded.rows.columns.size, "a row has more or fewer grades than columns");
  return graded.rows.row(row);
}

}  // namespace

Occurrences find_concepts(const Rows& concepts, const Matrix& grades, const Postings& postings, Span<float> damping) {
  require(grades.height == concepts.columns.size && grades.width == kRoles, "a term lacks a grade");
  require(postings.sections.size == postings.counts.size, "the postings have more or fewer counts than sections");
  Occurrences found;
  auto& [starts, sections, counts] = found.scores;
  size_t most = 0;
  for (int64_t row = 0; row < concepts.size(); ++row) {
    size_t entries = 0;
    for (auto [entry, last] = concepts.row(row); entry < last; ++entry) {
      const auto [start, end] = extent(postings.starts, concepts.columns[entry], postings.sections.size);
      entries += end - start;
      prefetch(postings.sections.data + start), prefetch(postings.counts.data + start);
    }
    most += std::min(entries, damping.size);
  }
  sections.resize(most), counts.resize(most), found.grades.resize(most);
  std::vector<int64_t> slots(damping.size, -1);
  int64_t size = 0;
  for (int64_t row = 0; row < concepts.size(); ++row) {
    const int64_t first = size;
    for (auto [entry, last] = concepts.row(row); entry < last; ++entry) {
      const float weight = concepts.values[entry];
      for (auto [at, end] = extent(postings.starts, concepts.columns[entry], postings.sections.size); at < end; ++at) {
        const int32_t section = postings.sections[at];
        require(static_cast<size_t>(section) < damping.size, "a posting names no section");
        const bool is_new = slots[section] < first;
        const int64_t slot = slots[section] += is_new * (size - slots[section]);  // A branch would mispredict.
        size += is_new;
        sections[slot] = section;
        counts[slot] += weight * (postings.counts[at] / kRoles);
        found.grades[slot] = std::max(found.grades[slot], grades[entry][postings.counts[at] % kRoles]);
      }
    }
    double frequency = 0, total = 0;
    for (int64_t slot = first; slot < size; ++slot) {
      frequency += std::min(counts[slot], 1.0f);
      total += counts[slot];
      counts[slot] /= counts[slot] + damping[sections[slot]];
    }
    starts.push_back(size);
    found.frequencies.push_back(static_cast<float>(frequency));
    found.totals.push_back(static_cast<float>(total));
  }
  sections.resize(size), counts.resize(size), found.grades.resize(size);
  return found;
}

OwnedRows best_sections(const GradedRows& queries, const GradedRows& found, int32_t sections, size_t top,
                        Span<bool> allowed, Span<int64_t> groups) {
  require(top > 0 && allowed.size <= static_cast<size_t>(sections), "nothing to rank");
  for (const int32_t section : found.rows.columns) require(0 <= section && section < sections, "a section is missing");
  OwnedRows ranked;
  std::vector<float> scores;
  std::vector<uint64_t> best;
  using Weights = std::pair<float, float>;
  std::vector<Weights> weights(found.rows.size());
  std::vector<int32_t> terms;
  for (int64_t query = 0; query < queries.rows.size(); ++query) {
    scores.assign(sections, 0);
    terms.clear();
    for (auto [entry, last] = graded_row(queries, query); entry < last; ++entry) {
      const int32_t term = queries.rows.columns[entry];
      graded_row(found, term);
      if (weights[term] == Weights{}) terms.push_back(term);
      weights[term].first += queries.rows.values[entry], weights[term].second += queries.grades[entry];
    }
    for (const int32_t term : terms) {  // Each once, however often the query has it.
      const auto [weight, grade_weight] = std::exchange(weights[term], {});
      if (weight == 0 && grade_weight == 0) continue;
      for (auto [at, end] = found.rows.row(term); at < end; ++at)
        scores[found.rows.columns[at]] += weight * found.rows.values[at] + grade_weight * found.grades[at];
    }
    for (size_t section = 0; section < allowed.size; ++section) scores[section] *= allowed[section];
    keep_best_of_groups(scores, groups);
    select_best(scores, top, best);
    for (const uint64_t key : best) ranked.add(section_of(key), scores[section_of(key)]);
    ranked.end_row();
  }
  return ranked;
}

}  // namespace quartum
