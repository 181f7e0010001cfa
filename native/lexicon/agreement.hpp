// Whether two ratios with one count difference and one distance make an analogy: d(A, C) = d(B, D).
#pragma once

#include <algorithm>

#include "form/lcs.hpp"
#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

inline int distance(Term a, Term b) { return length(a) + length(b) - 2 * lcs(a, b); }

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
      for (const Symbol symbol : term) value = mix(value + symbol);
    }
    return value;
  }
};

// Compares one change with many.
class Agreement {
 public:
  void start(const Change& change) { change_ = &change, prepared_ = false; }

  bool holds_with(const Change& other) {
    if (change_->swaps_like(other)) return true;
    if (!prepared_) left_.assign(change_->left), right_.assign(change_->right), prepared_ = true;
    return left_.lcs(other.left) - right_.lcs(other.right) == length(other.left) - length(other.right);
  }

  // An upper bound of the work of a comparison.
  int64_t steps() const {
    const int64_t symbols = length(change_->left) + length(change_->right);
    return symbols * (symbols / 128 + 1);
  }

 private:
  const Change* change_ = nullptr;
  bool prepared_ = false;
  Pattern left_, right_;
};

}  // namespace quartum::lexicon
