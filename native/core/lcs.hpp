// The length of a longest common subsequence, 64 symbols at a time (Allison and Dix; Hyyrö).
#pragma once

#include <vector>

#include "core/alphabet.hpp"

namespace quartum {

// Written out, since a baseline x86 has no instruction for it; compilers use one where the target has it.
inline int count_bits(uint64_t bits) {
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return static_cast<int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}

// The index of the lowest bit that is set.
inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
  return __builtin_ctzll(bits);
#else
  return count_bits(~bits & (bits - 1));
#endif
}

// One step of the recurrence for a pattern with a bit for each symbol. Start from all ones; the zeros count the LCS.
template <class State, class Matches>
inline State advance_lcs(State state, Matches matches) {
  const State matched = state & matches;
  return static_cast<State>((state + matched) | (state - matched));
}

// A term made ready to be compared with many others.
class Pattern {
 public:
  explicit Pattern(Term term = {}) { assign(term); }

  void assign(Term term) {
    for (int i = 0; i < direct_size_; ++i) direct_[direct_symbols_[i]] = 0;
    int size = 0;
    for (const int most = std::min(length(term), 64); size < most && term[size] < kDirect; ++size) {
      direct_symbols_[size] = term[size];
      direct_[term[size]] |= uint64_t{1} << size;
    }
    size_ = length(term), direct_size_ = size, is_direct_ = size == length(term);
    if (!is_direct_) assign_by_alphabet(term);
  }

  QUARTUM_INLINE int lcs(Term other) const {
    if (!is_direct_) return lcs_by_alphabet(other);
    uint64_t state = ~uint64_t{0};
    for (const Symbol symbol : other) state = advance_lcs(state, symbol < kDirect ? direct_[symbol] : 0);
    return count_bits(~state);
  }

  // How many of its first 64 symbols the two others lack between them, counting repeats.
  int lacking(Term one, Term other) const {
    uint64_t left = size_ < 64 ? (uint64_t{1} << size_) - 1 : ~uint64_t{0};
    for (const Term term : {one, other})
      for (const Symbol symbol : term) {
        const uint64_t places = left & first_places(symbol);
        left ^= places & -places;
      }
    return count_bits(left);
  }

 private:
  // A short term of symbols below this, as most are, is looked up without hashing, in half the time.
  static constexpr Symbol kDirect = 2048;

  uint64_t first_places(Symbol symbol) const {
    if (is_direct_) return symbol < kDirect ? direct_[symbol] : 0;
    return matches_[static_cast<size_t>(alphabet_.number(symbol)) * words_];
  }

  void assign_by_alphabet(Term term) {
    words_ = (length(term) + 63) / 64;
    alphabet_.clear();
    for (const Symbol symbol : term) alphabet_.add(symbol);
    matches_.assign(static_cast<size_t>(alphabet_.size() + 1) * words_, 0);
    for (int i = 0; i < length(term); ++i)
      matches_[static_cast<size_t>(alphabet_.number(term[i])) * words_ + i / 64] |= uint64_t{1} << (i % 64);
  }

  int lcs_by_alphabet(Term other) const {
    if (words_ > 1) return long_lcs(other);
    uint64_t state = ~uint64_t{0};
    for (const Symbol symbol : other) state = advance_lcs(state, matches_[alphabet_.number(symbol)]);
    return count_bits(~state);
  }

  int long_lcs(Term other) const {
    std::vector<uint64_t> states(words_, ~uint64_t{0});
    for (const Symbol symbol : other) {
      const uint64_t* matches = &matches_[static_cast<size_t>(alphabet_.number(symbol)) * words_];
      uint64_t carry = 0;
      for (uint64_t& state : states) {
        const uint64_t matched = state & *matches++, sum = state + matched, carried = sum + carry;
        carry = sum < state || carried < sum;
        state = carried | (state - matched);
      }
    }
    int size = 0;
    for (const uint64_t state : states) size += count_bits(~state);
    return size;
  }

  bool is_direct_ = true;
  int size_ = 0, direct_size_ = 0;
  Symbol direct_symbols_[64];
  uint64_t direct_[kDirect] = {};  // For each symbol, a bit for each of its places.
  int words_ = 1;
  Alphabet alphabet_;
  std::vector<uint64_t> matches_;
};

// The length for every prefix of one term with every prefix of another.
class LcsTable {
 public:
  LcsTable(Term left, Term right) : width_(right.size() + 1), cells_((left.size() + 1) * width_) {
    for (size_t i = 0; i < left.size(); ++i) {
      int *above = &cells_[i * width_], *row = above + width_;
      for (size_t j = 0; j < right.size(); ++j)
        row[j + 1] = std::max({above[j] + (left[i] == right[j]), above[j + 1], row[j]});
    }
  }

  int operator()(int left_size, int right_size) const { return cells_[left_size * width_ + right_size]; }

 private:
  size_t width_;
  std::vector<int> cells_;
};

inline int lcs(Term left, Term right) { return Pattern(left).lcs(right); }

}  // namespace quartum
