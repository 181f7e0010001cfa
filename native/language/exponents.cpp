#include "language/exponents.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr size_t kFormsOfCell = 5;

// The n-grams of a form that are not wholly in the stretch that it shares with either end of its lemma.
template <class Visit>
void each_new_ngram(Term lemma, Term form, Visit visit) {
  const int start = shared_prefix(lemma, form), end = length(form) - shared_suffix(lemma, form);
  each_ngram(form, [&](int last, int size, Hash ngram) {
    const bool in_shared_prefix = last < start;
    const bool in_shared_suffix = end < length(form) && last + 1 - size >= end;
    if (!in_shared_prefix && !in_shared_suffix) visit(ngram);
  });
}

}  // namespace

Exponents::Exponents(const Table& table, const Cell& target, const std::vector<int>& cells, int most_forms)
    : target_bits_(target.bits) {
  int sampled = 0;
  for (size_t i = 0; i < cells.size() && sampled < most_forms; ++i) {
    const Cell& cell = table.cells()[cells[i]];
    std::array<int, kMostFeatures> has{};
    for (size_t f = 0; f < std::min(kMostFeatures, target.features.size()); ++f)
      has[f] = std::binary_search(cell.features.begin(), cell.features.end(), target.features[f]);
    const Forms& forms = table.of_cell(cell.id);
    for (size_t at = 0; at < forms.size(); at += 1 + forms.size() / (kFormsOfCell + 1), ++sampled) {
      const Form *form = forms[at], *lemma = table.find(form->word, kLemma);
      for (size_t f = 0; f < kMostFeatures; ++f) forms_with_[f] += has[f];
      each_new_ngram(lemma ? lemma->text : Term(), form->text, [&](Hash hash) {
        Ngram& ngram = ngrams_[hash];
        if (std::exchange(ngram.last, form) == form) return;
        ++ngram.forms, ngram.always &= cell.bits;
        for (size_t f = 0; f < kMostFeatures; ++f) ngram.with[f] += has[f];
      });
    }
  }
}

void Exponents::measure(Term lemma, Candidates& candidates) const {
  // For each feature, how well the best n-gram of a candidate marks it: precision times recall.
  std::vector<std::array<float, kMostFeatures>> marked(candidates.size());
  std::array<float, kMostFeatures> best{};
  for (size_t i = 0; i < candidates.size(); ++i) {
    auto& evidence = candidates[i].evidence;
    each_new_ngram(lemma, candidates[i].text, [&](Hash hash) {
      const Ngram* ngram = ngrams_.find(hash);
      if (!ngram) return;
      for (size_t f = 0; f < kMostFeatures; ++f) {
        const float mark = ngram->with[f] * ngram->with[f] / ((ngram->forms + 0.5f) * (forms_with_[f] + 0.01f));
        best[f] = std::max(best[f], marked[i][f] = std::max(marked[i][f], mark));
      }
      const bool marks_foreign_feature = ngram->always & ~target_bits_;
      if (!marks_foreign_feature) return;
      const float log_forms = std::log(static_cast<float>(ngram->forms));
      evidence.foreign_exponents += 0.2f * log_forms;
      evidence.worst_foreign_exponent = std::max(evidence.worst_foreign_exponent, log_forms);
    });
  }
  for (size_t i = 0; i < candidates.size(); ++i) {
    auto& evidence = candidates[i].evidence;
    for (size_t f = 0; f < kMostFeatures; ++f) {
      evidence.missing_exponents += best[f] - marked[i][f];
      evidence.worst_missing_exponent = std::max(evidence.worst_missing_exponent, best[f] - marked[i][f]);
    }
  }
}

}  // namespace quartum
