#include "language/likeness.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr size_t kFewForms = 4;
constexpr size_t kComparedForms = 16;
constexpr int kLongestEdge = 8;
constexpr float kSmoothing = 3;

// Turns a column into how far each candidate is behind the one with most.
void to_gap(std::vector<Candidate>& candidates, int from, int to, float sign = 1) {
  float best = -1e9f;
  for (const Candidate& candidate : candidates) best = std::max(best, sign * candidate.evidence[from]);
  for (Candidate& candidate : candidates) candidate.evidence[to] = std::log1p(best - sign * candidate.evidence[from]);
}

}  // namespace

Likeness::Likeness(const Table& table, Relations& relations) : table_(table), target_(relations.target().id) {
  Forms& forms = sorted_[kEnd] = table.of_cell(target_);
  if (forms.size() < kFewForms) {
    const auto far = [&](int cell) { return distance(table.cells()[cell], relations.target()); };
    for (int cell : relations.neighbours()) {
      if (forms.size() >= kFewForms && far(cell) > far(relations.neighbours()[0])) break;
      const Forms& more = table.of_cell(cell);
      forms.insert(forms.end(), more.begin(), more.begin() + std::min(more.size(), kComparedForms));
    }
  }
  sorted_[kStart] = forms;
  for (Side side : {kEnd, kStart})
    std::sort(sorted_[side].begin(), sorted_[side].end(),
              [&](const Form* a, const Form* b) { return a->rank[side] < b->rank[side]; });

  float sum = 0, squares = 0, count = 0;
  for (const Form* form : forms) {
    runs_.add(form->text, form->word);
    if (const Form* lemma = table.find(form->word, kLemma)) {
      const auto growth = static_cast<float>(length(form->text) - length(lemma->text));
      sum += growth, squares += growth * growth, ++count;
    }
  }
  if (!count) return;
  mean_growth_ = sum / count;
  growth_spread_ = std::sqrt((std::max(0.f, squares - sum * mean_growth_) + 4) / count + 0.25f);
}

const Form* Likeness::most_alike(Side side, Term text, int word) const {
  const Forms& sorted = sorted_[side];
  const auto at = locate(sorted, side, text);
  const auto visible = [&](const Form* form) { return form->word != word || form->cell != target_; };
  const auto ahead = std::find_if(at, sorted.end(), visible);
  const auto behind = std::find_if(std::make_reverse_iterator(at), sorted.rend(), visible);
  if (behind == sorted.rend()) return ahead == sorted.end() ? nullptr : *ahead;
  return ahead != sorted.end() && shared(side, (*ahead)->text, text) > shared(side, (*behind)->text, text) ? *ahead
                                                                                                           : *behind;
}

void Likeness::measure_runs(const HashMap<int>& own, const HashMap<int>& hidden, bool counted,
                            Candidate& candidate) const {
  const Ngrams& all = table_.ngrams();
  std::array<float, kLongestRun + 1> before, now{};  // Other words with each run that ends here, by size.
  now.fill(static_cast<float>(all.words()));
  float probability = 0;
  each_run(candidate.text, [&](int, int size, Hash run) {
    const bool is_own = own.find(run), is_hidden = hidden.find(run);
    if (size == 1) before = now, before[0] = static_cast<float>(all.symbols()), probability = 0.01f;
    now[size] = static_cast<float>(std::max(0, all.count(run) - (is_hidden || (is_own && counted))));
    probability = (now[size] + kSmoothing * probability) / (std::max(before[size - 1], now[size]) + kSmoothing);
    if (size == 1 || is_own || runs_.count(run) > is_hidden) return;
    ++candidate.evidence[kUnfamiliar + size - 2];
    candidate.evidence[kUnseen + size - 2] += !now[size];
    ++candidate.evidence[kUnfamiliarGap];
    if (size == kLongestRun - 1) candidate.evidence[kStrangeness] -= std::log(probability);
  });
}

void Likeness::measure(const Forms& known, int word, std::vector<Candidate>& candidates) const {
  HashMap<int> own, hidden;
  const Form* lemma = nullptr;
  for (size_t i = 0; i < known.size(); ++i) {
    if (known[i]->cell == kLemma) lemma = known[i];
    if (i < kComparedForms || known[i] == lemma) each_run(known[i]->text, [&](int, int, Hash run) { own[run] = 1; });
  }
  for (const Form* form : table_.of_word(word))
    if (form->cell == target_) each_run(form->text, [&](int, int, Hash run) { hidden[run] = 1; });

  for (Candidate& candidate : candidates) {
    const Term text = candidate.text;
    auto& evidence = candidate.evidence;
    for (const Form* form : known) {
      if (form->text == text) evidence[form == lemma ? kIsLemma : kIsKnownForm] = 1;
      evidence[kOwnStartGap] = std::max<float>(evidence[kOwnStartGap], shared_prefix(form->text, text));
      evidence[kOwnEndGap] = std::max<float>(evidence[kOwnEndGap], shared_suffix(form->text, text));
    }
    if (!known.empty()) {
      evidence[kNearStartGap] = shared_prefix(known[0]->text, text);
      evidence[kNearEndGap] = shared_suffix(known[0]->text, text);
    }
    if (const Form* alike = most_alike(kEnd, text, word)) {
      evidence[kCellEnd] = std::min(kLongestEdge, shared_suffix(alike->text, text));
      evidence[kCellStartGap] = std::min(kLongestEdge, shared_prefix(most_alike(kStart, text, word)->text, text));
      if (const Form* theirs = table_.find(alike->word, kLemma); theirs && candidate.terms[0].empty())
        candidate.terms = {TermBuffer(theirs->text), TermBuffer(alike->text), {}};
    }
    if (lemma) {
      const float excess = (length(text) - length(lemma->text) - mean_growth_) / growth_spread_;
      evidence[kLengthSurprise] = std::log1p(std::abs(excess)), evidence[kIsLonger] = std::tanh(excess);
    }
    for (Tier tier : {kAllSymbols, kVowelsAlone})
      evidence[kClashGaps + tier] = table_.affinity().clash(tier, text, table_.vowels());
    measure_runs(own, hidden, word != kNone, candidate);
  }
  for (int column : {kOwnStartGap, kOwnEndGap, kNearStartGap, kNearEndGap, kCellStartGap})
    to_gap(candidates, column, column);
  to_gap(candidates, kCellEnd, kCellEndGap);
  to_gap(candidates, kUnfamiliarGap, kUnfamiliarGap, -1);
  for (Tier tier : {kAllSymbols, kVowelsAlone}) to_gap(candidates, kClashGaps + tier, kClashGaps + tier, -1);
  to_gap(candidates, kStrangeness, kStrangenessGap, -1);
  for (Candidate& candidate : candidates)
    for (int column = kUnfamiliar; column <= kStrangeness; ++column)
      if (column != kUnfamiliarGap) candidate.evidence[column] = std::log1p(candidate.evidence[column]);
}

}  // namespace quartum
