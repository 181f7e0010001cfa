// What is measured of each candidate for a cell. quartum/language/evidence.py says what each name means.
#pragma once

#include <array>
#include <vector>

#include "language/settings.hpp"
#include "language/table.hpp"

namespace quartum {

// clang-format off
// These are measured once for each route.
#define QUARTUM_VOTE_MEASURES(X) \
  X(by_end) X(by_start) X(by_context) X(by_paradigm) X(evenly) X(partial) X(voters) X(closeness) \
  X(reliability) X(log_examples)

#define QUARTUM_MEASURES(X) \
  X(known_forms) X(cell_size) X(nearest_known_cell) X(lemma_reliability_by_end) X(lemma_reliability_by_start) \
  X(transducer_used) X(table_size) X(pool_size) X(mean_log_support) X(best_support) X(supported_share) \
  X(strongest_veto) X(syncretism) X(precedents) X(nearest_precedent) X(mean_precedent) \
  X(features_without_precedent) X(cost_from_end) X(cost_from_start) X(is_lemma) X(is_known_form) X(own_prefix) \
  X(own_suffix) X(cell_suffix) X(cell_prefix) X(length_deviation) X(extra_length) X(rare_pairs) X(disharmony) \
  X(harmonises) X(inherits_votes) X(needs_harmony) X(new_bigrams) X(new_trigrams) X(new_fourgrams) \
  X(unseen_bigrams) X(unseen_trigrams) X(unseen_fourgrams) X(new_ngrams) X(surprisal) X(missing_exponents) \
  X(worst_missing_exponent) X(foreign_exponents) X(worst_foreign_exponent) \
  X(mean_cost) X(nearest_prefix) X(nearest_suffix) X(attribute_weight)
// clang-format on

#define QUARTUM_MEASURE(name) float name = 0;

struct Votes {
  QUARTUM_VOTE_MEASURES(QUARTUM_MEASURE)
};

struct Evidence {
  QUARTUM_MEASURES(QUARTUM_MEASURE)
};

// In the order of kReasonNames.
enum class ReasonKind { kEquation, kGuessedTerms, kHarmonised, kSimilarExample };
constexpr const char* kReasonNames[] = {"equation", "guessed_terms", "harmonised", "similar_example"};

// The equation `a : b :: c : candidate` that speaks most for a candidate. A similar example has no `c`.
struct Reason {
  Term a, b, c;
  ReasonKind kind = ReasonKind::kSimilarExample;
  float weight = 0;
};

struct Candidate {
  TermBuffer text;
  float rough_score = 0;  // Decides only whether it is worth ranking.
  Reason reason;
  Evidence evidence;
  std::array<Votes, kMostRoutes> votes;  // In the order of the settings' routes.
};

using Candidates = std::vector<Candidate>;

class Pool {
 public:
  // Where the candidate with this text is. It is added if it is new.
  int index(Term text) {
    int& place = places_[hash_of(text)];
    if (!place) candidates.emplace_back().text = text, place = static_cast<int>(candidates.size());
    return place - 1;
  }

  void clear() { candidates.clear(), places_.clear(); }

  Candidates candidates;

 private:
  HashMap<int> places_;
};

}  // namespace quartum
