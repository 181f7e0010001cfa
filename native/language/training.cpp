#include "language/training.hpp"

#include <map>

namespace quartum {

namespace {

constexpr size_t kLargestAlphabet = 250;
constexpr float kSure = 0.95f;      // A step this likely changes no weight, and is left out of the next epoch.
constexpr float kVerySure = 0.99f;  // This one is left out of two.
constexpr float kLeastWeight = 0.02f;

}  // namespace

Trainer::Trainer(const Table& table, const std::vector<int>& rows, int most_added) : table_(table) {
  Aligner aligner;
  for (int row : rows) {
    const Form& form = table.form(row);
    const Form* lemma = table.find(form.word, kLemma);
    if (!lemma || form.text.empty()) continue;
    for (Side side : {kStart, kEnd}) {
      std::vector<Step> steps = steps_between(read_from(side, lemma->text), read_from(side, form.text), aligner);
      const auto kept = std::count(steps.begin(), steps.end(), Step{kKeep});
      if (kept && length(form.text) - kept <= most_added)
        pairs_.push_back({lemma->text, form.cell, side, steps, std::vector<uint8_t>(steps.size())});
    }
  }
  choose_alphabet();
}

void Trainer::choose_alphabet() {
  std::map<Symbol, int> counts;
  for (const Pair& pair : pairs_)
    for (const Step& step : pair.steps)
      if (step.action == kAdd) ++counts[step.symbol];
  TermBuffer& alphabet = transducer_.alphabet;
  for (const auto& [symbol, count] : counts) alphabet += symbol;
  std::stable_sort(alphabet.begin(), alphabet.end(), [&](Symbol a, Symbol b) { return counts[a] > counts[b]; });
  alphabet.resize(std::min(alphabet.size(), kLargestAlphabet));
}

void Trainer::train(int count, float learning_rate) {
  for (; count > 0 && !pairs_.empty(); --count) {
    const size_t at = trained_++ % pairs_.size();
    std::swap(pairs_[at], pairs_[at + random_() % (pairs_.size() - at)]);
    train_pair(pairs_[at], learning_rate);
  }
}

Transducer Trainer::finish() const { return {transducer_.alphabet, Weights(transducer_.weights.parts(kLeastWeight))}; }

void Trainer::train_pair(Pair& pair, float learning_rate) {
  const Input input(pair.lemma, table_.cells()[pair.cell], table_, pair.side);
  State state;
  for (size_t i = 0; i < pair.steps.size(); ++i) {
    if (pair.skips[i]) {
      --pair.skips[i];
    } else {
      const float probability = train_step(input, state, pair.steps[i], learning_rate);
      pair.skips[i] = (probability > kSure) + (probability > kVerySure);
    }
    pair.steps[i].take(input.lemma, state);
  }
}

float Trainer::train_step(const Input& input, const State& state, Step step, float learning_rate) {
  const uint64_t half = random_();
  const uint64_t dropped = half & random_();  // Dropout: a bit for each view, of which a quarter are set.
  gather_views(input, state, views_);
  for (const View& view : views_) transducer_.weights.expect(view.hash);
  contexts_.clear();
  for (size_t i = 0; i < views_.size(); ++i) {
    if (i < kFixedViews && dropped >> i & 1) continue;
    contexts_.push_back({views_[i].hash, 0.5f * views_[i].rate});
    // A view is joined only once it has weights alone, which spares the many that never recur.
    if (transducer_.weights.has(views_[i].hash)) views_[i].add_joined(input, contexts_);
  }
  probabilities_.assign(transducer_.actions(), 0);
  transducer_.weights.add_to(probabilities_.data(), contexts_);
  transducer_.to_probabilities(input, state, probabilities_);
  // Several actions may add the right symbol. They share the credit in proportion to their probability.
  const auto is_right = [&](int action) { return transducer_.step(action, input.lemma, state) == step; };
  float right = 0;
  for (int action = 0; action < transducer_.actions(); ++action)
    if (is_right(action)) right += probabilities_[action] += 1e-9f;
  if (right > 0 && right < kSure) {
    for (int action = 0; action < transducer_.actions(); ++action)
      if (is_right(action)) probabilities_[action] -= probabilities_[action] / right;
    transducer_.weights.descend(probabilities_, contexts_, learning_rate);
  }
  return right;
}

}  // namespace quartum
