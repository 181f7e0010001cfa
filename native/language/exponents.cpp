#include "language/exponents.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr size_t kSampledForms = 200, kFormsOfCell = 5;

// The runs of a form that are not wholly in the stretch that it shares with either end of its lemma.
template <class Visit>
void each_new_run(Term lemma, Term form, Visit visit) {
  const int start = shared_prefix(lemma, form), end = length(form) - shared_suffix(lemma, form);
  each_run(form, [&](int last, int size, Hash run) {
    if (last >= start && (last + 1 - size < end || end == length(form))) visit(run);
  });
}

}  // namespace

Exponents::Exponents(const Table& table, const Cell& target, const std::vector<int>& cells)
    : target_bits_(target.bits) {
  size_t sampled = 0;
  for (size_t i = 0; i < cells.size() && sampled < kSampledForms; ++i) {
    const Cell& cell = table.cells()[cells[i]];
    std::array<int, kMostFeatures> has{};
    for (size_t f = 0; f < std::min(kMostFeatures, target.features.size()); ++f)
      has[f] = std::binary_search(cell.features.begin(), cell.features.end(), target.features[f]);
    const Forms& forms = table.of_cell(cell.id);
    for (size_t at = 0; at < forms.size(); at += 1 + forms.size() / (kFormsOfCell + 1), ++sampled) {
      const Form *form = forms[at], *lemma = table.find(form->word, kLemma);
      for (size_t f = 0; f < kMostFeatures; ++f) forms_with_[f] += has[f];
      each_new_run(lemma ? lemma->text : Term(), form->text, [&](Hash hash) {
        Run& run = runs_[hash];
        if (std::exchange(run.last, form) == form) return;
        ++run.forms, run.always &= cell.bits;
        for (size_t f = 0; f < kMostFeatures; ++f) run.with[f] += has[f];
      });
    }
  }
}

void Exponents::measure(Term lemma, std::vector<Candidate>& candidates) const {
  // For each feature, how well the best run of a candidate marks it: precision times recall.
  std::vector<std::array<float, kMostFeatures>> marked(candidates.size());
  std::array<float, kMostFeatures> best{};
  for (size_t i = 0; i < candidates.size(); ++i) {
    auto& evidence = candidates[i].evidence;
    each_new_run(lemma, candidates[i].text, [&](Hash hash) {
      const Run* run = runs_.find(hash);
      if (!run) return;
      for (size_t f = 0; f < kMostFeatures; ++f) {
        const float mark = run->with[f] * run->with[f] / ((run->forms + 0.5f) * (forms_with_[f] + 0.01f));
        best[f] = std::max(best[f], marked[i][f] = std::max(marked[i][f], mark));
      }
      if (!(run->always & ~target_bits_)) return;
      const float doubt = std::log(static_cast<float>(run->forms));
      evidence[kForeignMarks] += 0.2f * doubt;
      evidence[kWorstForeignMark] = std::max(evidence[kWorstForeignMark], doubt);
    });
  }
  for (size_t i = 0; i < candidates.size(); ++i) {
    auto& evidence = candidates[i].evidence;
    for (size_t f = 0; f < kMostFeatures; ++f) {
      evidence[kMissingMarks] += best[f] - marked[i][f];
      evidence[kWorstMissingMark] = std::max(evidence[kWorstMissingMark], best[f] - marked[i][f]);
    }
    evidence[kForeignMarks] = std::log1p(evidence[kForeignMarks]);
  }
}

}  // namespace quartum
