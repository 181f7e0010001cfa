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

  // Fills `exact`. Of the solutions by commutation it takes those up to `slack` above the least degree.
  LeastDegree find_exact(int slack = kLimits.slack) {
    exact.reset(spelling_);
    lattice_.search(terms_, {kLimits.count, slack, kLimits.steps}, exact);
    LeastDegree least{exact.empty() ? 0 : exact[0].traits[kDegree], 0};
    for (const Candidate& solution : exact) least.solutions += solution.traits[kDegree] == least.degree;
    if (least.degree && has_space(terms_)) add_word_solutions(terms_, lattice_, exact);
    if (may_copy_whole(terms_)) add_whole_copies(terms_, exact);
    add_reduplications(terms_, exact);
    return least;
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
