// Equations from a word's known forms vote on one of its cells.
#pragma once

#include "language/evidence.hpp"
#include "language/relation.hpp"

namespace quartum {

// A form of the word, the C of its equations, and the examples that lead from its cell to the one wanted.
struct Base {
  const Form* form;
  const Relation* relation;
  float weight = std::pow(relation->reliability(), 4.f) + 1e-4f;  // Among the bases of a route.
};

using Bases = std::vector<Base>;

// Symbols shared on that side, and part of one more each for a like symbol next to them and for the same vowel.
float similarity(const Vowels& vowels, Side side, const Form& a, const Form& b);

class Voting {
 public:
  // `compared` is the word's forms by which its inflection class is told. Its own entry for `target` never votes.
  Voting(const Table& table, const Settings& settings, Forms compared, int word, const Attributes& attributes,
         int target, Aligner& aligner, Pool& pool)
      : table_(table),
        settings_(settings),
        compared_(std::move(compared)),
        word_(word),
        target_(target),
        attributes_(attributes),
        aligner_(aligner),
        pool_(pool) {}

  // Gives the candidates, as the votes of the settings' route with this number, the weighted mean over these bases.
  void vote(size_t route, const Bases& bases);
  // Call it last, since what is measured of a whole route goes to every candidate, whoever proposed it.
  void finish();

 private:
  // The votes of one base for one candidate.
  struct Tally {
    int candidate;
    Votes votes;
    float similarity = 0;  // Of its most similar voter.
    Reason reason;
  };

  // All the votes of one base.
  struct Count {
    Base base;
    std::vector<Tally> tallies;
    Tally total{};
  };

  const Count& count(const Base& base);
  float class_agreement(const Form& mine, const Form& theirs) const;

  const Table& table_;
  const Settings& settings_;
  Forms compared_;
  int word_, target_;
  const Attributes& attributes_;
  Aligner& aligner_;
  Pool& pool_;
  std::vector<Count> counts_;  // Several routes may use a base.
  std::array<Votes, kMostRoutes> of_route_;
  TermBuffer text_;
};

}  // namespace quartum
