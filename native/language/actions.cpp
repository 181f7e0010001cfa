#include "language/actions.hpp"

#include "language/example.hpp"

namespace quartum {

namespace {

constexpr float kHarmony = 1.5f;  // The weight of vowel affinity, which unlike the rest is also learned from stems.
constexpr float kImpossible = -1e9f;
constexpr float kNegligible = -14;  // A logit this far below the best gets no exponential computed.

}  // namespace

void Step::take(Term lemma, State& state) const {
  if (action == kKeep) state.keep(lemma);
  if (action == kDrop) state.drop();
  if (action == kAdd) state.add(lemma, symbol);
}

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner) {
  std::vector<Step> steps;
  int read = 0;
  aligned_change(lemma, form, aligner).each_edit([&](const Edit& edit) {
    steps.insert(steps.end(), edit.at - read, {kKeep});
    steps.insert(steps.end(), edit.removed.size(), {kDrop});
    for (Symbol symbol : edit.added) steps.push_back({kAdd, symbol});
    read = edit.end();
  });
  steps.insert(steps.end(), length(lemma) - read, {kKeep});
  steps.push_back({kStop});
  return steps;
}

Constraints::Constraints(const Input& input, const State& state)
    : last_vowel(input.vowels.outermost(kEnd, state.written)) {
  const bool all_read = state.read == length(input.lemma);
  is_possible[kKeep] = !all_read;
  is_possible[kDrop] = !all_read && !state.added;
  is_possible[kStop] = all_read;
  is_possible[kRepeat] = !state.written.empty();
  is_possible[kEcho] = state.echoed < length(input.lemma);
}

const std::vector<float>& Softmax::harmony_after(Symbol written) {
  std::vector<float>& gains = harmonies_[mix(written, 0)];
  if (!gains.empty()) return gains;
  gains.resize(actions_.size());
  for (int action = kAdd; action < actions_.size(); ++action)
    if (const Symbol vowel = actions_.alphabet[action - kAdd]; table_.vowels().has(vowel))
      gains[action] = kHarmony * (side_ == kStart ? table_.affinity().of(kVowelsAlone, written, vowel)
                                                  : table_.affinity().of(kVowelsAlone, vowel, written));
  return gains;
}

void Softmax::operator()(const Constraints& constraints, std::vector<float>& logits) {
  const std::vector<float>& harmony = harmony_after(constraints.last_vowel);
  const int size = count_of(logits);
  for (int action = 0; action < kAdd; ++action)
    logits[action] = constraints.is_possible[action] ? logits[action] : kImpossible;
  float best = kImpossible;
  for (int action = 0; action < size; ++action) best = std::max(best, logits[action] += harmony[action]);
  // The actions that count are listed first, as a branch on each would be mispredicted.
  likely_.resize(size);
  int count = 0;
  for (int action = 0; action < size; ++action) {
    likely_[count] = {action, std::exchange(logits[action], 0) - best};
    count += likely_[count].second >= kNegligible;
  }
  float total = 0;
  for (int i = 0; i < count; ++i) total += logits[likely_[i].first] = std::exp(likely_[i].second);
  for (float& share : logits) share /= total;
}

}  // namespace quartum
