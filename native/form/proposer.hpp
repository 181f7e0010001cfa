// Gathers the candidates that the rankers weigh. Training and solving both go through it, so they see the same.
#pragma once

#include <optional>

#include "form/change_features.hpp"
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
    exact.reset();
    guesser_.prepare(terms_);
  }

  // Fills `exact` with solutions by commutation, of symbols and of whole words, and with copies.
  PoolSummary find_exact(SearchLimits by_symbols, SearchLimits by_words) {
    find_solutions(by_symbols, exact);
    PoolSummary summary{false, exact.empty() ? 0 : exact[0].exact.degree, 0};
    for (const Candidate& solution : exact) summary.rivals += solution.exact.degree == summary.least_degree;
    if (summary.least_degree && has_space(terms_)) add_word_solutions(terms_, by_words, lattice_, exact);
    if (may_copy_whole(terms_)) add_whole_copies(terms_, exact);
    add_reduplications(terms_, exact);
    return summary;
  }

  // Fills `guesses` with candidates that `exact` lacks.
  PoolSummary find_guesses() {
    guesses.reset(spelling_);
    guesser_.add_all(guesses);
    guesses.remove_if([&](const Candidate& guess) { return exact.find(guesses.text(guess)); });
    return {true, 0, guesses.size()};
  }

  // What the picker sees, unless A and B share nothing. It lasts until the next guess is made.
  std::optional<ChangeFeatures> describe_change() {
    const Change* change = guesser_.whole_change(features.lcs_with(0));
    if (!change) return std::nullopt;
    return ChangeFeatures{terms_, *change, features.lcs_with(0), features.lcs_with(1), features.lacking()};
  }

  // The guess that is made in one way, if it can be.
  std::optional<Term> find_guess(const Way& way) {
    guesses.reset(spelling_);
    guesser_.add(way, guesses);
    if (guesses.empty()) return std::nullopt;
    return guesses.text(guesses[0]);
  }

  void find_solutions(SearchLimits limits, Pool& pool) {
    pool.reset(spelling_);
    lattice_.search(terms_, limits, pool);
  }

  Features features;
  Pool exact, guesses;

 private:
  Terms terms_;
  const Spelling* spelling_ = nullptr;
  Lattice lattice_;
  Guesser guesser_;
};

}  // namespace quartum
