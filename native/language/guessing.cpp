#include "language/guessing.hpp"

namespace quartum {

const Relation& Guesser::from_lemma(int cell) {
  return from_lemma_.get(cell, [&] { return relation_between(table_, kLemma, cell); });
}

const Form* Guesser::guess(const Form& lemma, int cell, Aligner& aligner) {
  const Guess& guess = guesses_.get(mix(hash_of(lemma.text), lemma.word, cell), [&] {
    const Vowels& vowels = table_.vowels();
    const Relation& relation = from_lemma(cell);
    TermBuffer text, best;
    float best_score = 0;
    for (const Example* example : relation.nearest(lemma.text, settings_.guess_examples)) {
      const Form& theirs = *example->from;
      if (theirs.word == lemma.word) continue;
      const float score = similarity(vowels, kEnd, lemma, theirs) + 0.3f * similarity(vowels, kStart, lemma, theirs) +
                          std::log1p(static_cast<float>(relation.count(example->difference())));
      if (score <= best_score) continue;
      const Outcome outcome = example->apply(lemma.text, vowels, false, aligner, text);
      if (outcome.has_result && !outcome.missed) best = text, best_score = score;
    }
    return Guess{best};
  });
  if (guess.text.empty()) return nullptr;
  if (guess.form.text.empty()) guess.form = table_.describe(guess.text, kNone, cell);
  return &guess.form;
}

void Guesser::forget_if_full() {
  constexpr size_t kMostGuesses = 200'000;
  if (guesses_.size() > kMostGuesses) guesses_ = {};
}

}  // namespace quartum
