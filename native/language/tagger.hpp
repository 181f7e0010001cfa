// Which pairs of cells two bare words might stand in.
#pragma once

#include <map>

#include "language/table.hpp"

namespace quartum {

class Tagger {
 public:
  struct Fit {
    float frequency = 0;    // How common the pair of cells is.
    float rate = 0;         // The share of its examples that gain and lose the same symbols as the two words.
    bool is_given = false;  // The table has the two words in these cells.
  };
  using Fits = std::map<std::pair<int, int>, Fit>;

  // quartum/language/relating.py says what the counts mean.
  Tagger(const Table& table, int cells_tried, int lookalikes, int partners);

  Fits relate(Term a, Term b) const;
  // Whether they are forms of one known word.
  bool knows(Term a, Term b) const { return !given(a, b).empty(); }
  // A weight that grows with how much the text looks like the cell's forms.
  float resemblance(Term text, int cell) const;

 private:
  std::vector<std::pair<int, int>> given(Term a, Term b) const;
  Forms around(Side side, Term text, int reach) const;
  std::map<int, Fit> cells_from_lemma(Term lemma, Term form) const;
  void add_between_forms(Term a, Term b, Fits& fits) const;

  const Table& table_;
  int cells_tried_, lookalikes_, partners_;
  HashMap<std::map<int, int>> by_difference_;  // From a lemma to a form: how many examples each cell has.
};

}  // namespace quartum
