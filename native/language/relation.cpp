#include "language/relation.hpp"

namespace quartum {

namespace {

constexpr size_t kMostParallel = 120;
constexpr size_t kMostWithinWord = 12;
constexpr size_t kMostNeighbours = 100;

}  // namespace

const Change& Example::change(Aligner& aligner) const {
  if (!change_) change_ = std::make_unique<Change>(from->text, to->text, aligner);
  return *change_;
}

Relation::Relation(std::vector<Example> examples) : examples_(std::move(examples)) {
  for (const Example& example : examples_) ++differences_[mix(example.difference(), 0)];
  std::vector<std::pair<int, int>> ranks(examples_.size());
  for (Side side : {kEnd, kStart}) {
    for (int i = 0; i < size(); ++i) ranks[i] = {examples_[i].from->rank[side], i};
    if (!std::is_sorted(ranks.begin(), ranks.end())) std::sort(ranks.begin(), ranks.end());
    Examples& sorted = sorted_[side];
    sorted.reserve(ranks.size());
    for (const auto& [rank, i] : ranks) sorted.push_back(&examples_[i]);
    int repeats = 0;
    for (int i = 1; i < size(); ++i) repeats += sorted[i]->difference() == sorted[i - 1]->difference();
    reliability_[side] = examples_.empty() ? 0 : (repeats + 0.5f) / (size() + 0.5f);
  }
}

Examples Relation::nearest(Term text, int count) const {
  if (size() <= count) return sorted_[kEnd];
  Examples found;
  found.reserve(count);
  const Side main = reliability_[kStart] > reliability_[kEnd] + 0.05f ? kStart : kEnd;
  for (Side side : {main, main == kEnd ? kStart : kEnd}) {
    const Examples& sorted = sorted_[side];
    auto right = std::partition_point(sorted.begin(), sorted.end(),
                                      [&](const Example* one) { return precedes(side, one->from->text, text); });
    auto left = right;
    const auto earlier = static_cast<std::ptrdiff_t>(found.size());
    for (int wanted = side == main ? count - count / 4 : count / 4; wanted; --wanted) {
      const int behind = left == sorted.begin() ? -1 : shared(side, left[-1]->from->text, text);
      const int ahead = right == sorted.end() ? -1 : shared(side, right[0]->from->text, text);
      const Example* one = behind + wanted % 2 > ahead && behind >= 0 ? *--left : *right++;
      if (!std::count(found.begin(), found.begin() + earlier, one)) found.push_back(one);
    }
  }
  return found;
}

const std::vector<int>& Relations::neighbours() {
  if (!neighbours_.empty()) return neighbours_;
  std::vector<std::pair<int, int>> ranked;
  for (const Cell& cell : table_.cells())
    if (cell.id != kLemma && cell.id != target_.id) ranked.emplace_back(distance(cell, target_), cell.id);
  const auto last = ranked.begin() + std::min(ranked.size(), kMostNeighbours);
  std::partial_sort(ranked.begin(), last, ranked.end());
  for (auto one = ranked.begin(); one != last; ++one) neighbours_.push_back(one->second);
  return neighbours_;
}

const CellPairs& Relations::parallel_cells(int cell) {
  const auto [place, is_new] = parallel_cells_.try_emplace(cell);
  CellPairs& pairs = place->second;
  if (!is_new) return pairs;
  pairs = table_.parallel_cells(table_.cells()[cell], target_);
  const auto far = [&](int start) { return distance(table_.cells()[start], table_.cells()[cell]); };
  std::stable_sort(pairs.begin(), pairs.end(),
                   [&](const auto& a, const auto& b) { return far(a.first) < far(b.first); });
  return pairs;
}

const Relation& Relations::between(int start, int end) {
  if (const auto known = direct_.find(mix(start, end)); known != direct_.end()) return known->second;
  std::vector<Example> examples;
  for (const Form* to : table_.of_cell(end))
    if (const Form* from = table_.find(to->word, start)) examples.emplace_back(from, to);
  return direct_.emplace(mix(start, end), std::move(examples)).first->second;
}

const Relation& Relations::parallel(int cell) {
  if (const auto known = parallel_.find(cell); known != parallel_.end()) return known->second;
  std::vector<Example> examples;
  for (const auto& [start, end] : parallel_cells(cell)) {
    const Forms& ends = table_.of_cell(end);
    for (size_t i = 0; i < ends.size() && examples.size() < kMostParallel; i += 1 + ends.size() / kMostParallel)
      if (const Form* from = table_.find(ends[i]->word, start)) examples.emplace_back(from, ends[i]);
  }
  return parallel_.emplace(cell, std::move(examples)).first->second;
}

Relation Relations::parallel_within(int cell, int word) {
  std::vector<Example> examples;
  for (const auto& [start, end] : parallel_cells(cell)) {
    const Form *from = table_.find(word, start), *to = from ? table_.find(word, end) : nullptr;
    if (to) examples.emplace_back(from, to);
    if (examples.size() == kMostWithinWord) break;
  }
  return Relation(std::move(examples));
}

}  // namespace quartum
