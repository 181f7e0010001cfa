// What the pairs of forms in two cells say of how one cell predicts the other.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "language/change.hpp"
#include "language/table.hpp"

namespace quartum {

// Two forms of one word: the A and B of an equation.
class Example {
 public:
  Example(const Form* from, const Form* to) : from(from), to(to) {}

  Hash difference() const { return to->bag - from->bag; }
  const Change& change(Aligner& aligner) const;

  const Form *from, *to;

 private:
  mutable std::unique_ptr<Change> change_;  // Most examples are never aligned.
};

using Examples = std::vector<const Example*>;

class Relation {
 public:
  explicit Relation(std::vector<Example> examples);

  int size() const { return static_cast<int>(examples_.size()); }
  // How often an example gains and loses the same symbols as the one whose first form is most alike on that side.
  float reliability(Side side) const { return reliability_[side]; }
  float reliability() const { return std::max(reliability_[kEnd], reliability_[kStart]); }
  // How many examples gain and lose the symbols that make this difference of bags.
  int count(Hash difference) const { return differences_.get(mix(difference, 0)); }
  // Those whose first form is most like `text` at its end, and some that are at its start.
  Examples nearest(Term text, int count) const;

 private:
  std::vector<Example> examples_;
  std::array<Examples, 2> sorted_;
  std::array<float, 2> reliability_{};
  HashMap<int> differences_;
};

// The relations that lead to one cell, each worked out when it is first asked for.
class Relations {
 public:
  Relations(const Table& table, Cell target) : table_(table), target_(std::move(target)) {}

  const Cell& target() const { return target_; }
  // The table's other cells, those that share most features with the target first.
  const std::vector<int>& neighbours();
  // The pairs of cells whose features differ as those of `cell` and the target do, nearest first.
  const CellPairs& parallel_cells(int cell);

  // From the words that have both cells.
  const Relation& direct(int cell) { return between(cell, target_.id); }
  // From the words that have a pair of parallel cells.
  const Relation& parallel(int cell);
  // The same from the forms of one word alone.
  Relation parallel_within(int cell, int word);
  const Relation& from_lemma(int cell) { return between(kLemma, cell); }

 private:
  const Relation& between(int start, int end);

  const Table& table_;
  Cell target_;
  std::vector<int> neighbours_;
  std::unordered_map<int, CellPairs> parallel_cells_;
  std::unordered_map<int, Relation> parallel_;
  std::unordered_map<Hash, Relation> direct_;
};

}  // namespace quartum
