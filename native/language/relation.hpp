// What the pairs of forms in two cells say of how one cell predicts the other.
#pragma once

#include <memory>
#include <vector>

#include "language/attributes.hpp"
#include "language/settings.hpp"

namespace quartum {

using Examples = std::vector<const Example*>;

class Relation {
 public:
  Relation(const Table& table, std::vector<Example> examples);

  int size() const { return static_cast<int>(examples_.size()); }
  // How often an example gains and loses the same symbols as the one whose first form is most alike on that side.
  float reliability(Side side) const { return reliability_[side]; }
  float reliability() const { return std::max(reliability_[kEnd], reliability_[kStart]); }
  // How many examples gain and lose the symbols that make this difference of bags.
  int count(Hash difference) const { return differences_.get(mix(difference, 0)); }
  const std::vector<float>& attribute_weights() const { return attribute_weights_; }
  // Those whose first form is most like `text` at its end, and some that are at its start.
  Examples nearest(Term text, int count) const;

 private:
  // The side that predicts the change better.
  Side main_side() const { return reliability_[kStart] > reliability_[kEnd] + 0.05f ? kStart : kEnd; }

  std::vector<Example> examples_;
  std::array<Examples, 2> sorted_;
  std::array<float, 2> reliability_{};
  HashMap<int> differences_;
  std::vector<float> attribute_weights_;
};

// From the words that have both cells.
Relation relation_between(const Table& table, int start, int end);

// Values that are made when they are first asked for, and never move.
template <class Value>
class Cache {
 public:
  template <class Make>
  const Value& get(Hash key, Make make) {
    if (const auto* known = values_.find(key)) return **known;
    auto value = std::make_unique<Value>(make());
    return *(values_[key] = std::move(value));
  }

  size_t size() const { return values_.size(); }

 private:
  HashMap<std::unique_ptr<Value>> values_;
};

// The relations that lead to one cell, the target.
class Relations {
 public:
  Relations(const Table& table, const Settings& settings, Cell target)
      : table_(table), settings_(settings), target_(std::move(target)) {}

  const Cell& target() const { return target_; }
  // The table's other cells, those that share most features with the target first.
  const std::vector<int>& neighbours();
  // The pairs of cells whose features differ as those of `cell` and the target do, nearest first.
  const CellPairs& parallel_cells(int cell);

  // From the words that have both this cell and the target.
  const Relation& direct(int cell);
  // From the words that have a pair of parallel cells.
  const Relation& parallel(int cell);
  // The same from the forms of one word alone.
  std::vector<Example> parallel_within(int cell, int word);

 private:
  const Table& table_;
  const Settings& settings_;
  Cell target_;
  std::vector<int> neighbours_;
  Cache<CellPairs> parallel_cells_;
  Cache<Relation> direct_, parallel_;
};

}  // namespace quartum
