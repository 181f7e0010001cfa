// How much candidates look like the word's other forms, the cell's other forms, and the language at large.
#pragma once

#include "language/routes.hpp"

namespace quartum {

class Similarity {
 public:
  Similarity(const Table& table, const Settings& settings, Relations& relations);

  // The word's own entry for the target is no evidence.
  void measure(const Word& word, Candidates& candidates);

 private:
  const Form* most_alike(Side side, Term text, int word) const;
  void measure_ngrams(bool is_in_table, Candidate& candidate) const;

  const Table& table_;
  const Settings& settings_;
  int target_;
  std::array<Forms, 2> sorted_;  // The forms of the target, or of the cells most like it if it has few.
  Ngrams of_cell_;
  float mean_growth_ = 0, growth_spread_ = 3;  // From lemma to form, in symbols.
  HashMap<bool> of_word_, of_hidden_;          // The n-grams of the word at hand: outside the target, and in it.
};

}  // namespace quartum
