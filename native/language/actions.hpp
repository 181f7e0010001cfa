// The steps that rewrite a lemma, and the actions by which a transducer takes them.
#pragma once

#include "core/aligner.hpp"
#include "language/contexts.hpp"

namespace quartum {

// kRepeat adds the symbol just written, and kEcho the next of the lemma's start. From kAdd on, each adds one symbol.
enum Action { kKeep, kDrop, kStop, kRepeat, kEcho, kAdd };

// One step of a known rewriting: kKeep, kDrop, kStop, or kAdd with its symbol.
struct Step {
  Action action;
  Symbol symbol = kEdge;

  bool operator==(const Step& other) const { return action == other.action && symbol == other.symbol; }
  void take(Term lemma, State& state) const;
};

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner);

// What is known of the next step without any learning.
struct Constraints {
  Constraints(const Input& input, const State& state);

  std::array<bool, kAdd> is_possible;
  Symbol last_vowel;  // The next should harmonise with it.
};

struct Actions {
  TermBuffer alphabet;  // The symbols that can be added.

  int size() const { return kAdd + length(alphabet); }
  Step step(int action, Term lemma, const State& state) const;
  // Turns the logit of each action into its probability.
  void to_probabilities(const Table& table, Side side, const Constraints& constraints,
                        std::vector<float>& logits) const;
};

}  // namespace quartum
