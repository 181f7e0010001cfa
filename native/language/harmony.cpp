#include "language/harmony.hpp"

namespace quartum {

namespace {

constexpr float kDisharmonic = -0.6f;  // A vowel stays unless its affinity with the one before is lower.

TermBuffer harmonised(const Table& table, Term lemma, TermBuffer text) {
  const Affinity& affinity = table.affinity();
  const int last = length(text) - shared_suffix(lemma, text);
  for (int i = shared_prefix(lemma, text); i < last; ++i) {
    const Symbol before = table.vowels().outermost(kEnd, head(text, i));
    if (!table.vowels().has(text[i]) || affinity.of(kVowelsAlone, before, text[i]) > kDisharmonic) continue;
    // Of the vowels that harmonise, the consonants on either side tell which one the affix has.
    float best = 0;
    for (Symbol vowel : table.vowels().all()) {
      const float harmony = affinity.of(kVowelsAlone, before, vowel);
      const float fit = std::exp(harmony + affinity.of(kAllSymbols, text[i - 1], vowel) +
                                 affinity.of(kAllSymbols, vowel, symbol_at(text, i + 1)));
      if (harmony > 0 && fit > best) best = fit, text[i] = vowel;
    }
  }
  return text;
}

}  // namespace

void add_harmonised(const Table& table, Term lemma, int originals, Candidates& candidates) {
  for (size_t i = 0, end = std::min<size_t>(candidates.size(), originals); i < end; ++i) {
    const TermBuffer text = harmonised(table, lemma, candidates[i].text);
    if (text == candidates[i].text) continue;
    auto same = std::find_if(candidates.begin(), candidates.end(), [&](Candidate& one) { return one.text == text; });
    if (same == candidates.end()) {
      same = candidates.insert(same, Candidate(candidates[i]));
      same->text = text;
      same->evidence.inherits_votes = 1;
      if (same->reason.kind == ReasonKind::kEquation) same->reason.kind = ReasonKind::kHarmonised;
    }
    same->evidence.harmonises += 1.f / (1 + i);
    candidates[i].evidence.needs_harmony = 1;
  }
}

}  // namespace quartum
