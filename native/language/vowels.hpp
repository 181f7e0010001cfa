// Which symbols behave as vowels, found from how they alternate with the others, after Sukhotin.
#pragma once

#include <cmath>
#include <map>
#include <vector>

#include "language/terms.hpp"

namespace quartum {

class Vowels {
 public:
  Vowels() = default;

  // Moves one symbol at a time across the divide, while that puts more neighbours on opposite sides.
  explicit Vowels(const std::vector<Term>& words) {
    std::map<Symbol, std::map<Symbol, int>> neighbours;
    for (Term word : words)
      for (int i = 1; i < length(word); ++i)
        if (const Symbol a = word[i - 1], b = word[i]; a != b && a != U' ' && b != U' ')
          ++neighbours[a][b], ++neighbours[b][a];
    if (neighbours.empty()) return;
    is_vowel_.resize(neighbours.rbegin()->first + 1);
    std::map<Symbol, int> gains;
    for (const auto& [symbol, counts] : neighbours)
      for (const auto& [other, count] : counts) gains[symbol] += count;
    for (int moves = 0; moves < kMostMoves; ++moves) {
      auto& [symbol, gain] = *std::max_element(gains.begin(), gains.end(),
                                               [](const auto& a, const auto& b) { return a.second < b.second; });
      if (gain <= 0) break;
      is_vowel_[symbol] = !is_vowel_[symbol];
      gain = -gain;
      for (const auto& [other, count] : neighbours[symbol])
        gains[other] += is_vowel_[other] == is_vowel_[symbol] ? 2 * count : -2 * count;
    }
    // The divide does not say which side is which, but a language has fewer vowels than consonants.
    if (2 * static_cast<size_t>(std::count(is_vowel_.begin(), is_vowel_.end(), true)) > neighbours.size())
      for (const auto& [symbol, counts] : neighbours) is_vowel_[symbol] = !is_vowel_[symbol];
    for (const auto& [symbol, counts] : neighbours)
      if (is_vowel_[symbol]) all_ += symbol;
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
  static constexpr int kMostMoves = 500;

  std::vector<bool> is_vowel_;
  TermBuffer all_;
};

}  // namespace quartum
