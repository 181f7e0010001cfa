// Carries out a cascade: each tier in turn offers answers, until one settles the equation.
#pragma once

#include "form/proposer.hpp"
#include "form/ranker.hpp"
#include "form/tiers.hpp"

namespace quartum {

struct Request {
  int top = 1;
  uint8_t kind = kGuess;  // The one kind that is wanted; kGuess allows all.
  bool exact = false;
};

// It keeps its memory between equations, so use one for each thread.
class Cascade {
 public:
  Cascade(const tiers::Policy& policy, const Networks& networks) : policy_(policy), networks_(networks) {}

  // The best answers in order, each with one kind and its tier. They last until the next call.
  Pool& solve(const Terms& terms, bool has_marks);

  Request request;

 private:
  // One equation, or one word of it, on its way through the tiers.
  struct Run {
    const Terms& terms;
    Pool& answers;
    uint8_t tier = 0;
    bool is_prepared = false;  // Whether the proposer has these terms.
    bool is_solvable = false;  // By commutation.
    float none_exact = 1;      // The chance that no exact candidate is right.
  };

  // Returns the chance that no exact candidate is right.
  float run(const std::vector<tiers::Tier>& tiers, const Terms& terms, Pool& answers);
  // Each returns whether the equation is settled.
  bool apply(const tiers::Unchanged&, Run& run);
  bool apply(const tiers::WholeCopy&, Run& run);
  bool apply(const tiers::WordByWord&, Run& run);
  bool apply(const tiers::SingleEdit&, Run& run);
  bool apply(const tiers::Exact&, Run& run);
  bool apply(const tiers::PickedGuess&, Run& run);
  bool apply(const tiers::Guesses&, Run& run);
  bool apply(const tiers::AnyDegree&, Run& run);

  void prepare(Run& run);
  float offer_guess(const tiers::Guesses& tier, Run& run, Term text, float probability);
  static bool offer(Run& run, std::initializer_list<Term> parts, float probability, uint8_t kinds);
  bool wants(uint8_t kinds) const { return request.kind ? kinds & request.kind : kinds || !request.exact; }

  const tiers::Policy& policy_;
  const Networks& networks_;
  Spelling examples_;
  const Spelling* spelling_ = nullptr;
  Proposer proposer_;
  Pool answers_, word_answers_, spare_;
};

}  // namespace quartum
