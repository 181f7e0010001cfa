// Which symbols tend to follow which: as neighbours, and as one vowel after another, which is vowel harmony.
#pragma once

#include <cmath>

#include "core/hash_map.hpp"
#include "language/vowels.hpp"

namespace quartum {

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

class Affinity {
 public:
  Affinity() = default;

  Affinity(const std::vector<Term>& words, const Vowels& vowels) {
    for (Tier tier : {kAllSymbols, kVowelsAlone})
      for (Term word : words)
        each_pair(tier, word, vowels, [&](Symbol first, Symbol second) {
          for (Symbol a : {first, kAny})
            for (Symbol b : {second, kAny}) ++counts_[mix(tier, a, b)];
        });
  }

  // The logarithm of how much more often the pair occurs than by chance.
  float of(Tier tier, Symbol first, Symbol second) const {
    const auto seen = [&](Symbol a, Symbol b) { return counts_.get(mix(tier, a, b)); };
    const float expected = seen(first, kAny) * seen(kAny, second) / (seen(kAny, kAny) + 1);
    return std::log((seen(first, second) + kSmoothing) / (expected + kSmoothing));
  }

  // How much the text's pairs on that tier fall short of chance, in all.
  float clash(Tier tier, Term text, const Vowels& vowels) const {
    float sum = 0;
    each_pair(tier, text, vowels, [&](Symbol first, Symbol second) { sum -= std::min(0.f, of(tier, first, second)); });
    return sum;
  }

 private:
  static constexpr Symbol kAny = kEdge + 1;
  static constexpr float kSmoothing = 1.5f;

  HashMap<float> counts_;
};

}  // namespace quartum
