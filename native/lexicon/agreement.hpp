// Whether two ratios with one count difference and one distance make an analogy: d(A, C) = d(B, D).
#pragma once

#include "core/binding.hpp"
#include "core/change.hpp"
#include "core/lcs.hpp"
#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

// A ratio's words, and the keys of two changes between them: one keeps only the start that they share, one only the
// end.
struct WordPair {
  WordPair(const Vocabulary& words, Ratio ratio) : left(words[ratio.left]), right(words[ratio.right]) {
    const int start = shared_prefix(left, right), end = shared_suffix(left, right);
    suffix_change = key_around({0, 0, start});
    prefix_change = key_around({length(left) - end, length(right) - end, end});
  }

  // One change of suffix, or of prefix, made to two words leaves their distance as it was.
  bool shares_change(const WordPair& other) const {
    return suffix_change == other.suffix_change || prefix_change == other.prefix_change;
  }

  Term left, right;
  Hash suffix_change, prefix_change;

 private:
  Hash key_around(Block kept) const {
    Change change;
    change.assign(left, right, std::initializer_list<Block>{kept});
    return change.key();
  }
};

// Compares one pair of words with many.
class Agreement {
 public:
  // How many insertions and deletions turn one word into the other.
  int distance(Term left, Term right) {
    left_.assign(left), prepared_ = false;
    return length(left) + length(right) - 2 * left_.lcs(right);
  }

  // Also reports the most work that so many comparisons can take.
  void start(const WordPair& pair, size_t comparisons) {
    pair_ = &pair, prepared_ = false;
    const int64_t symbols = length(pair.left) + length(pair.right);
    allow_interrupt(comparisons * symbols * (symbols / 128 + 1));
  }

  QUARTUM_INLINE bool holds_with(const WordPair& other) {
    if (pair_->shares_change(other)) return true;
    if (!prepared_) left_.assign(pair_->left), right_.assign(pair_->right), prepared_ = true;
    const int left_distance = length(pair_->left) + length(other.left) - 2 * left_.lcs(other.left);
    const int right_distance = length(pair_->right) + length(other.right) - 2 * right_.lcs(other.right);
    return left_distance == right_distance;
  }

 private:
  const WordPair* pair_ = nullptr;
  bool prepared_ = false;
  Pattern left_, right_;
};

}  // namespace quartum::lexicon
