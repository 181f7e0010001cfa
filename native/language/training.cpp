#include "language/training.hpp"

#include <map>

namespace quartum {

namespace {

constexpr size_t kLargestAlphabet = 250;
constexpr float kSure = 0.95f;      // A step this likely teaches nothing, and sits out the next round.
constexpr float kMastered = 0.99f;  // It sits out two.
constexpr float kSlight = 0.02f;

}  // namespace

Trainer::Trainer(const Table& table, const std::vector<int>& rows) : table_(table) {
  Aligner aligner;
  for (int row : rows) {
    const Form& form = table.form(row);
    const Form* lemma = table.find(form.word, kLemma);
    if (!lemma || form.text.empty()) continue;
    for (Side side : {kStart, kEnd}) {
      std::vector<Step> steps = steps_between(read_from(side, lemma->text), read_from(side, form.text), aligner);
      const auto kept = std::count(steps.begin(), steps.end(), Step{kKeep});
      if (kept && length(form.text) - kept <= kMostAdded)
        lessons_.push_back({lemma->text, form.cell, side, steps, std::vector<uint8_t>(steps.size())});
    }
  }
  choose_alphabet();
}

void Trainer::choose_alphabet() {
  std::map<Symbol, int> counts;
  for (const Lesson& lesson : lessons_)
    for (const Step& step : lesson.steps)
      if (step.action == kAdd) ++counts[step.symbol];
  TermBuffer& alphabet = transducer_.alphabet;
  for (const auto& [symbol, count] : counts) alphabet += symbol;
  std::stable_sort(alphabet.begin(), alphabet.end(), [&](Symbol a, Symbol b) { return counts[a] > counts[b]; });
  alphabet.resize(std::min(alphabet.size(), kLargestAlphabet));
}

void Trainer::study(int count, float pace) {
  for (; count > 0 && !lessons_.empty(); --count) {
    const size_t at = studied_++ % lessons_.size();
    std::swap(lessons_[at], lessons_[at + random_() % (lessons_.size() - at)]);
    practise(lessons_[at], pace);
  }
}

Transducer Trainer::finish() const { return {transducer_.alphabet, Weights(transducer_.weights.parts(kSlight))}; }

void Trainer::practise(Lesson& lesson, float pace) {
  const Task task(lesson.lemma, table_.cells()[lesson.cell], table_, lesson.side);
  Rewriting state;
  for (size_t i = 0; i < lesson.steps.size(); ++i) {
    if (lesson.rests[i]) {
      --lesson.rests[i];
    } else {
      const float probability = learn_step(task, state, lesson.steps[i], pace);
      lesson.rests[i] = (probability > kSure) + (probability > kMastered);
    }
    lesson.steps[i].take(task.lemma, state);
  }
}

float Trainer::learn_step(const Task& task, const Rewriting& state, Step step, float pace) {
  const uint64_t half = random_();
  const uint64_t dropped = half & random_();  // Dropout: a bit for each view, of which a quarter are set.
  gather_views(task, state, views_);
  for (const View& view : views_) transducer_.weights.expect(view.hash);
  clues_.clear();
  for (size_t i = 0; i < views_.size(); ++i) {
    if (i < kFixedViews && dropped >> i & 1) continue;
    clues_.push_back({views_[i].hash, 0.5f * views_[i].rate});
    // A view is joined only once it has weights alone, which spares the many that never recur.
    if (transducer_.weights.has(views_[i].hash)) views_[i].add_joined(task, clues_);
  }
  shares_.assign(transducer_.actions(), 0);
  transducer_.weights.add_to(shares_.data(), clues_);
  transducer_.to_probabilities(task, state, shares_);
  // Several actions may add the right symbol. They share the credit in proportion to their probability.
  const auto is_right = [&](int action) { return transducer_.step(action, task.lemma, state) == step; };
  float right = 0;
  for (int action = 0; action < transducer_.actions(); ++action)
    if (is_right(action)) right += shares_[action] += 1e-9f;
  if (right > 0 && right < kSure) {
    for (int action = 0; action < transducer_.actions(); ++action)
      if (is_right(action)) shares_[action] -= shares_[action] / right;
    transducer_.weights.descend(shares_, clues_, pace);
  }
  return right;
}

}  // namespace quartum
