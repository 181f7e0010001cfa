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
  Step step(int action, Term lemma, const State& state) const {
    if (action >= kAdd) return {kAdd, alphabet[action - kAdd]};
    if (action == kRepeat) return {kAdd, symbol_at(state.written, length(state.written) - 1)};
    if (action == kEcho) return {kAdd, symbol_at(lemma, state.echoed)};
    return {static_cast<Action>(action)};
  }
};

// Turns the logit of each action into its probability, within the constraints. It caches, so use one for each thread.
class Softmax {
 public:
  Softmax(const Actions& actions, const Table& table, Side side) : actions_(actions), table_(table), side_(side) {}

  void operator()(const Constraints& constraints, std::vector<float>& logits);

 private:
  // What each action's logit gains by harmony with the last vowel written.
  const std::vector<float>& harmony_after(Symbol written);

  const Actions& actions_;
  const Table& table_;
  Side side_;
  HashMap<std::vector<float>> harmonies_;
  std::vector<std::pair<int, float>> likely_;  // Actions, each with how far its logit is from the best.
};

}  // namespace quartum
