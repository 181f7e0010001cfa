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
      if (std::count(steps.begin(), steps.end(), Step{kKeep}))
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
  gather_clues(task, state, transducer_.weights, half & random_(), clues_);
  transducer_.choose(task, state, clues_, shares_);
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
