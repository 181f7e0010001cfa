// How much candidates look like the word's other forms, the cell's other forms, and the language at large.
#pragma once

#include "language/evidence.hpp"
#include "language/relation.hpp"

namespace quartum {

class Likeness {
 public:
  Likeness(const Table& table, Relations& relations);

  // `known` is the word's forms, nearest cell first. Its own entry for the target is no evidence.
  void measure(const Forms& known, int word, std::vector<Candidate>& candidates) const;

 private:
  const Form* most_alike(Side side, Term text, int word) const;
  void measure_runs(const HashMap<int>& own, const HashMap<int>& hidden, bool counted, Candidate& candidate) const;

  const Table& table_;
  int target_;
  std::array<Forms, 2> sorted_;  // The forms of the target, or of the cells most like it if it has few.
  Ngrams runs_;
  float mean_growth_ = 0, growth_spread_ = 3;  // From lemma to form, in symbols.
};

}  // namespace quartum
