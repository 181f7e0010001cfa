#include "language/imagination.hpp"

namespace quartum {

namespace {

constexpr int kConsulted = 8;
constexpr size_t kMostCorners = 10, kMostSides = 6, kMostTransfers = 4;

}  // namespace

const Form* Imagination::keep(Term text, int cell) {
  return &forms_.emplace_back(table_.describe(texts_.emplace_back(text), kNone, cell));
}

// By the change of the one word whose lemma is most alike, and among equals the commonest.
const Form* Imagination::guess(int cell) {
  if (const auto* made = guesses_.find(mix(cell, 0))) return **made;
  const Relation& relation = relations_.from_lemma(cell);
  TermBuffer text, best;
  float best_score = 0;
  for (const Example* example : relation.nearest(lemma_.text, kConsulted)) {
    const Form& theirs = *example->from;
    if (theirs.word == lemma_.word) continue;
    const Change::Fit fit = example->change(aligner_).apply(lemma_.text, table_.vowels(), false, text);
    const float score = likeness(table_.vowels(), kEnd, lemma_, theirs) +
                        0.3f * likeness(table_.vowels(), kStart, lemma_, theirs) +
                        std::log1p(static_cast<float>(relation.count(example->difference())));
    if (fit.made && !fit.missed && score > best_score) best = text, best_score = score;
  }
  return *(guesses_[mix(cell, 0)] = best.empty() ? nullptr : keep(best, cell));
}

const Form* Imagination::known_or_guessed(int cell) {
  const Form* known = table_.find(lemma_.word, cell);
  return known ? known : guess(cell);
}

std::vector<Source> Imagination::compose() {
  std::vector<Source> sources;
  for (int corner : relations_.neighbours()) {
    const Form* c = known_or_guessed(corner);
    if (!c) continue;
    std::vector<Example> examples;
    for (const auto& [start, end] : relations_.parallel_cells(corner)) {
      const Form *a = known_or_guessed(start), *b = a ? known_or_guessed(end) : nullptr;
      if (b) examples.emplace_back(a, b);
      if (examples.size() == kMostSides) break;
    }
    if (!examples.empty()) sources.push_back({c, &made_.emplace_back(std::move(examples))});
    if (sources.size() == kMostCorners) break;
  }
  return sources;
}

std::vector<Source> Imagination::transfer(const Forms& known, Term expected) {
  const int target = relations_.target().id;
  const Form* b = target == kNone ? nullptr : guess(target);
  if (!b && !expected.empty()) b = keep(expected, target);
  std::vector<Source> sources;
  for (const Form* c : known) {
    if (!b || c->cell == kLemma || sources.size() == kMostTransfers) break;
    if (const Form* a = guess(c->cell)) {
      std::vector<Example> examples;
      examples.emplace_back(a, b);
      sources.push_back({c, &made_.emplace_back(std::move(examples))});
    }
  }
  return sources;
}

}  // namespace quartum
