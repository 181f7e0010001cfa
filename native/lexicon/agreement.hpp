// Whether two ratios with one count difference and one distance make an analogy: d(A, C) = d(B, D).
#pragma once

#include <algorithm>

#include "core/lcs.hpp"
#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

// A `Pattern` that looks the vocabulary's small symbols up directly, which is several times faster than hashing them.
class WordPattern {
 public:
  explicit WordPattern(const Vocabulary& words) : matches_(words.symbols()) {}

  void assign(Term word) {
    for (const Symbol symbol : word_) matches_[symbol] = 0;
    word_ = word;
    if (is_long()) return long_.assign(word);
    for (int i = 0; i < length(word); ++i) matches_[word[i]] |= uint64_t{1} << i;
  }

  int distance(Term other) const { return length(word_) + length(other) - 2 * lcs(other); }

 private:
  bool is_long() const { return length(word_) > 64; }

  int lcs(Term other) const {
    if (is_long()) return long_.lcs(other);
    uint64_t state = ~uint64_t{0};
    for (const Symbol symbol : other) state = advance_lcs(state, matches_[symbol]);
    return count_bits(~state);
  }

  Term word_;
  std::vector<uint64_t> matches_;
  Pattern long_;
};

// A ratio, with hashes of what is left of its words without their common prefix, and without their common suffix.
struct Change {
  Change(const Vocabulary& words, Ratio ratio) : left(words[ratio.left]), right(words[ratio.right]) {
    const size_t prefix = std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
    const size_t suffix = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin();
    endings = hash(left.substr(prefix), right.substr(prefix));
    beginnings = hash(left.substr(0, left.size() - suffix), right.substr(0, right.size() - suffix));
  }

  // Swapping one ending for another in two words changes no distance between them, nor does swapping a beginning.
  bool swaps_like(const Change& other) const { return endings == other.endings || beginnings == other.beginnings; }

  Term left, right;
  uint64_t endings, beginnings;

 private:
  static uint64_t hash(Term from, Term to) {
    uint64_t value = mix(from.size() + 1);
    for (const Term term : {from, to}) {
      for (const Symbol symbol : term) value = ((value ^ (value >> 32)) + symbol + 1) * kGoldenRatio;
    }
    return value;
  }
};

// Compares one change with many.
class Agreement {
 public:
  explicit Agreement(const Vocabulary& words) : left_(words), right_(words) {}

  int distance(Term left, Term right) {
    left_.assign(left), prepared_ = false;
    return left_.distance(right);
  }

  void start(const Change& change) { change_ = &change, prepared_ = false; }

  bool holds_with(const Change& other) {
    if (change_->swaps_like(other)) return true;
    if (!prepared_) left_.assign(change_->left), right_.assign(change_->right), prepared_ = true;
    return left_.distance(other.left) == right_.distance(other.right);
  }

  // An upper bound of the work of a comparison.
  int64_t steps() const {
    const int64_t symbols = length(change_->left) + length(change_->right);
    return symbols * (symbols / 128 + 1);
  }

 private:
  const Change* change_ = nullptr;
  bool prepared_ = false;
  WordPattern left_, right_;
};

}  // namespace quartum::lexicon
