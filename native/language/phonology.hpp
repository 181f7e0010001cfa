// Vowels, and which symbols tend to follow which: as neighbours, and as one vowel after another, which is harmony.
#pragma once

#include <cmath>
#include <vector>

#include "core/hash_map.hpp"
#include "language/terms.hpp"

namespace quartum {

class Vowels {
 public:
  explicit Vowels(Term vowels) : all_(vowels) {
    for (Symbol vowel : vowels) {
      is_vowel_.resize(std::max<size_t>(is_vowel_.size(), vowel + 1));
      is_vowel_[vowel] = true;
    }
  }

  Term all() const { return all_; }
  bool has(Symbol symbol) const { return symbol < is_vowel_.size() && is_vowel_[symbol]; }

  // 0 for an edge or a space, 1 for a vowel, 2 for anything else.
  int kind(Symbol symbol) const { return symbol == kEdge || symbol == U' ' ? 0 : has(symbol) ? 1 : 2; }

  int count(Term term) const {
    return static_cast<int>(std::count_if(term.begin(), term.end(), [&](Symbol symbol) { return has(symbol); }));
  }

  Symbol outermost(Side side, Term term) const {
    for (int i = 0; i < length(term); ++i)
      if (const Symbol symbol = term[side == kStart ? i : length(term) - 1 - i]; has(symbol)) return symbol;
    return kEdge;
  }

 private:
  std::vector<uint8_t> is_vowel_;
  TermBuffer all_;
};

enum Tier { kAllSymbols, kVowelsAlone };

// Calls visit(first, second) for each two symbols in a row on that tier. Edges count only among all symbols.
template <class Visit>
void each_pair(Tier tier, Term text, const Vowels& vowels, Visit visit) {
  Symbol last = kEdge;
  for (int i = 0; i <= length(text); ++i) {
    const Symbol symbol = symbol_at(text, i);
    if (tier == kVowelsAlone && !vowels.has(symbol)) continue;
    if (tier == kAllSymbols || last != kEdge) visit(last, symbol);
    last = symbol;
  }
}

// The pointwise mutual information of pairs of symbols.
class Affinity {
 public:
  Affinity(const std::vector<TermBuffer>& words, const Vowels& vowels) {
    for (Tier tier : {kAllSymbols, kVowelsAlone})
      for (Term word : words)
        each_pair(tier, word, vowels, [&](Symbol first, Symbol second) {
          for (Symbol a : {first, kAny})
            for (Symbol b : {second, kAny}) ++counts_[mix(tier, a, b)];
        });
    for (Tier tier : {kAllSymbols, kVowelsAlone})
      for (Term word : words)
        each_pair(tier, word, vowels, [&](Symbol a, Symbol b) { seen_pairs_[mix(tier, a, b)] = compute(tier, a, b); });
  }

  // The logarithm of how much more often the pair occurs than by chance.
  float of(Tier tier, Symbol first, Symbol second) const {
    const float* known = seen_pairs_.find(mix(tier, first, second));
    return known ? *known : compute(tier, first, second);
  }

  // How much the text's pairs on that tier fall short of chance, in all.
  float shortfall(Tier tier, Term text, const Vowels& vowels) const {
    float sum = 0;
    each_pair(tier, text, vowels, [&](Symbol first, Symbol second) { sum -= std::min(0.f, of(tier, first, second)); });
    return sum;
  }

 private:
  static constexpr Symbol kAny = kEdge + 1;
  static constexpr float kSmoothing = 1.5f;

  float compute(Tier tier, Symbol first, Symbol second) const {
    const auto seen = [&](Symbol a, Symbol b) { return counts_.get(mix(tier, a, b)); };
    const float expected = seen(first, kAny) * seen(kAny, second) / (seen(kAny, kAny) + 1);
    return std::log((seen(first, second) + kSmoothing) / (expected + kSmoothing));
  }

  HashMap<float> counts_, seen_pairs_;
};

}  // namespace quartum
