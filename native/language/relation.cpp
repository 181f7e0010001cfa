#include "language/relation.hpp"

#include <numeric>

namespace quartum {

namespace {

// By the rank of their first forms on that side. A radix sort, as comparisons would be mispredicted half the time.
Examples sorted_by_rank(const std::vector<Example>& examples, Side side, int ranks) {
  constexpr int kBits = 7, kDigits = 1 << kBits, kFewestForRadix = 24;
  Examples sorted;
  sorted.reserve(examples.size());
  for (const Example& example : examples) sorted.push_back(&example);
  const auto precedes = [&](const Example* a, const Example* b) {
    return std::pair(a->from->rank[side], a) < std::pair(b->from->rank[side], b);
  };
  if (count_of(sorted) < kFewestForRadix) {
    std::sort(sorted.begin(), sorted.end(), precedes);
    return sorted;
  }
  Examples spare(sorted.size());
  for (int shift = 0; ranks >> shift; shift += kBits) {
    const auto digit = [&](const Example* example) { return example->from->rank[side] >> shift & (kDigits - 1); };
    std::array<int, kDigits + 1> starts{};
    for (const Example* example : sorted) ++starts[digit(example) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Example* example : sorted) spare[starts[digit(example)]++] = example;
    std::swap(sorted, spare);
  }
  return sorted;
}

}  // namespace

Relation::Relation(const Table& table, std::vector<Example> examples) : examples_(std::move(examples)) {
  for (const Example& example : examples_) ++differences_[mix(example.difference(), 0)];
  for (Side side : {kEnd, kStart}) {
    const Examples& sorted = sorted_[side] = sorted_by_rank(examples_, side, table.size());
    int repeats = 0;
    for (int i = 1; i < size(); ++i) repeats += sorted[i]->difference() == sorted[i - 1]->difference();
    reliability_[side] = examples_.empty() ? 0 : (repeats + 0.5f) / (size() + 0.5f);
  }
  attribute_weights_ = quartum::attribute_weights(table, sorted_[main_side()]);
}

Examples Relation::nearest(Term text, int count) const {
  if (size() <= count) return sorted_[kEnd];
  Examples found;
  found.reserve(count);
  const Side main = main_side();  // Three quarters come from it.
  for (Side side : {main, main == kEnd ? kStart : kEnd}) {
    const Examples& sorted = sorted_[side];
    auto right = std::partition_point(sorted.begin(), sorted.end(),
                                      [&](const Example* one) { return precedes(side, one->from->text, text); });
    auto left = right;
    const auto earlier = static_cast<std::ptrdiff_t>(found.size());
    const auto shared_behind = [&] { return left == sorted.begin() ? -1 : shared(side, left[-1]->from->text, text); };
    const auto shared_ahead = [&] { return right == sorted.end() ? -1 : shared(side, right[0]->from->text, text); };
    int behind = shared_behind(), ahead = shared_ahead();
    for (int wanted = side == main ? count - count / 4 : count / 4; wanted; --wanted) {
      const bool goes_left = behind == ahead ? wanted % 2 : behind > ahead;  // Ties take turns.
      const Example* one = goes_left ? *--left : *right++;
      if (goes_left) behind = shared_behind();
      if (!goes_left) ahead = shared_ahead();
      if (!std::count(found.begin(), found.begin() + earlier, one)) found.push_back(one);
    }
  }
  return found;
}

Relation relation_between(const Table& table, int start, int end) {
  std::vector<Example> examples;
  examples.reserve(std::min(table.of_cell(start).size(), table.of_cell(end).size()));
  for (const Form* to : table.of_cell(end))
    if (const Form* from = table.find(to->word, start)) examples.emplace_back(from, to);
  return Relation(table, std::move(examples));
}

const std::vector<int>& Relations::neighbours() {
  if (!neighbours_.empty()) return neighbours_;
  std::vector<std::pair<int, int>> ranked;
  for (const Cell& cell : table_.cells())
    if (cell.id != kLemma && cell.id != target_.id) ranked.emplace_back(distance(cell, target_), cell.id);
  const auto last = ranked.begin() + std::min<size_t>(ranked.size(), settings_.most_neighbours);
  std::partial_sort(ranked.begin(), last, ranked.end());
  for (auto one = ranked.begin(); one != last; ++one) neighbours_.push_back(one->second);
  return neighbours_;
}

const CellPairs& Relations::parallel_cells(int cell) {
  return parallel_cells_.get(cell, [&] {
    const Cell& base = table_.cells()[cell];
    std::vector<std::pair<int, std::pair<int, int>>> ranked;
    for (const auto& pair : table_.parallel_cells(base, target_))
      ranked.emplace_back(distance(table_.cells()[pair.first], base), pair);
    std::sort(ranked.begin(), ranked.end());
    CellPairs pairs;
    for (const auto& [far, pair] : ranked) pairs.push_back(pair);
    return pairs;
  });
}

const Relation& Relations::direct(int cell) {
  return direct_.get(cell, [&] { return relation_between(table_, cell, target_.id); });
}

const Relation& Relations::parallel(int cell) {
  return parallel_.get(cell, [&] {
    const size_t most = settings_.parallel_examples;
    std::vector<Example> examples;
    for (const auto& [start, end] : parallel_cells(cell)) {
      const Forms& ends = table_.of_cell(end);
      for (size_t i = 0; i < ends.size() && examples.size() < most; i += 1 + ends.size() / most)
        if (const Form* from = table_.find(ends[i]->word, start)) examples.emplace_back(from, ends[i]);
    }
    return Relation(table_, std::move(examples));
  });
}

std::vector<Example> Relations::parallel_within(int cell, int word) {
  std::vector<Example> examples;
  for (const auto& [start, end] : parallel_cells(cell)) {
    const Form *from = table_.find(word, start), *to = from ? table_.find(word, end) : nullptr;
    if (to) examples.emplace_back(from, to);
    if (count_of(examples) == settings_.own_examples) break;
  }
  return examples;
}

}  // namespace quartum
