// Gathers the candidates that the rankers weigh. Training and solving both go through it, so they see the same.
#pragma once

#include "form/copying.hpp"
#include "form/features.hpp"
#include "form/guessing.hpp"
#include "form/words.hpp"

namespace quartum {

class Proposer {
 public:
  // `spelling` is null where every symbol stands alone.
  void prepare(const Terms& terms, const Spelling* spelling) {
    terms_ = features.prepare(terms);
    spelling_ = spelling;
  }

  // Fills `exact`, and returns the least degree in it, or 0.
  int find_exact() {
    exact.reset(spelling_);
    lattice_.search(terms_, kLimits, exact);
    const int least_degree = exact.empty() ? 0 : exact[0].traits[kDegree];
    if (least_degree && (has_space(terms_.b) || has_space(terms_.c))) add_word_solutions(terms_, lattice_, exact);
    if (may_copy_whole(terms_)) add_whole_copies(terms_, exact);
    add_reduplications(terms_, exact);
    return least_degree;
  }

  // Fills `guesses` with candidates that `exact` lacks.
  void find_guesses() {
    guesses.reset(spelling_);
    guesser_.add_guesses(terms_, guesses);
    guesses.remove_if([&](const Candidate& guess) { return exact.find(guesses.text(guess)); });
  }

  // The solutions by commutation of any degree, for a list longer than the rankers' pools.
  void find_more(int count, Pool& pool) {
    pool.reset(spelling_);
    lattice_.search(terms_, {count, 1 << 15, kLimits.steps + 2000L * count}, pool);
  }

  Features features;
  Pool exact, guesses;

 private:
  static constexpr SearchLimits kLimits{24, 1, 20000};

  Terms terms_;
  const Spelling* spelling_ = nullptr;
  Lattice lattice_;
  Guesser guesser_;
};

}  // namespace quartum
