// Equations from a word's known forms vote on one of its cells.
#pragma once

#include "language/evidence.hpp"
#include "language/relation.hpp"

namespace quartum {

// A known form of the word, and what leads from its cell to the one wanted.
struct Source {
  const Form* form;
  const Relation* relation;
  float trust = std::pow(relation->reliability(), 4.f) + 1e-4f;  // Its say among the sources of a route.
};

// Symbols shared on that side, and part of one more each for a like symbol next to them and for the same vowel.
float likeness(const Vowels& vowels, Side side, const Form& a, const Form& b);

class Election {
 public:
  // `known` is the word's forms, most telling first. Its own entry for `target` never votes.
  Election(const Table& table, const Forms& known, int word, int target, Aligner& aligner, Pool& pool)
      : table_(table), known_(known), word_(word), target_(target), aligner_(aligner), pool_(pool) {}

  // Fills the route's columns with the mean of these sources' votes, the trusted ones counting for more.
  void hold(Route route, const std::vector<Source>& sources);
  // Call it last, since a route's own columns go to every candidate, whoever proposed it.
  void close();

 private:
  using Weights = std::array<float, kWeighings>;

  struct Tally {
    int candidate;
    Weights weights{};
    float partial = 0, likeness = 0;
    int voters = 0;
    Reason reason;
  };

  struct Ballot {
    Source source;
    std::vector<Tally> tallies;
    Weights totals{};
    float likeness = 0;
  };

  const Ballot& ballot(const Source& source);
  float agreement(const Form& mine, const Form& theirs) const;

  const Table& table_;
  const Forms& known_;
  int word_, target_;
  Aligner& aligner_;
  Pool& pool_;
  std::vector<Ballot> ballots_;
  std::array<std::array<float, 2>, kRoutes> reliability_and_size_{};
};

}  // namespace quartum
