#include "language/training.hpp"

#include <map>

namespace quartum {

namespace {

constexpr size_t kLargestAlphabet = 250;
constexpr float kSure = 0.99f;     // A step this likely teaches nothing.
constexpr float kMastered = 0.9f;  // A lesson whose steps are all this likely sits out the next round.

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
        lessons_.push_back({lemma->text, form.cell, side, steps});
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

void Trainer::study(int count) {
  for (; count > 0 && !lessons_.empty(); --count) {
    const size_t at = studied_++ % lessons_.size();
    std::swap(lessons_[at], lessons_[at + random_() % (lessons_.size() - at)]);
    if (!std::exchange(lessons_[at].mastered, false)) practise(lessons_[at]);
  }
}

void Trainer::practise(Lesson& lesson) {
  const Task task(lesson.lemma, table_.cells()[lesson.cell], table_.vowels(), lesson.side);
  Rewriting state;
  lesson.mastered = true;
  for (const Step& step : lesson.steps) {
    const uint64_t half = random_();
    gather_clues(task, state, half & random_(), clues_);
    transducer_.choose(task.lemma, state, clues_, shares_);
    // Several actions may add the right symbol. They share the credit in proportion to their probability.
    const auto is_right = [&](int action) { return transducer_.step(action, task.lemma, state) == step; };
    float right = 0;
    for (int action = 0; action < transducer_.actions(); ++action)
      if (is_right(action)) right += shares_[action] += 1e-9f;
    lesson.mastered &= right > kMastered;
    if (right > 0 && right < kSure) {
      for (int action = 0; action < transducer_.actions(); ++action)
        if (is_right(action)) shares_[action] -= shares_[action] / right;
      transducer_.weights.descend(shares_, clues_);
    }
    step.take(task.lemma, state);
  }
}

}  // namespace quartum
