// Terms with spare room on both sides, which can be compared sixteen symbols at a time. A loop over a word ends on a
// branch that the processor cannot foresee, and that costs more than the comparing does.
#pragma once

#include <vector>

#include "core/lcs.hpp"
#include "core/python_text.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace quartum {

class PaddedTerms {
 public:
  static constexpr int kPadding = 16;

  // The result lasts until the next call.
  Terms assign(const TextView& a, const TextView& b, const TextView& c) {
    const size_t size = a.size() + b.size() + c.size();
    if (room() < size) symbols_.resize(size + 2 * kPadding);
    Symbol* const start = symbols_.data() + kPadding;
    return {a.copy_to(start), b.copy_to(start + a.size()), c.copy_to(start + a.size() + b.size())};
  }

  size_t room() const { return symbols_.size() - 2 * kPadding; }

 private:
  std::vector<Symbol> symbols_ = std::vector<Symbol>(2 * kPadding);
};

// Every term given to these must be a stretch of a PaddedTerms.
namespace padded {

constexpr int kStep = PaddedTerms::kPadding;

// A bit for each of the next sixteen places where the two differ.
inline uint32_t differences(const Symbol* left, const Symbol* right) {
#ifdef __SSE2__
  const auto load = [](const Symbol* symbols) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(symbols)); };
  const auto four = [&](int at) { return _mm_cmpeq_epi32(load(left + at), load(right + at)); };
  const __m128i same = _mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
  return _mm_movemask_epi8(same) ^ 0xFFFF;
#else
  uint32_t bits = 0;
  for (int i = 0; i < kStep; ++i) bits |= uint32_t{left[i] != right[i]} << i;
  return bits;
#endif
}

inline int shared_prefix(Term left, Term right) {
  const int most = std::min(length(left), length(right));
  for (int size = 0;; size += kStep) {
    const int same = lowest_bit(differences(left.data() + size, right.data() + size) | 1 << kStep);
    if (std::min(same, most - size) < kStep) return std::min(size + same, most);
  }
}

inline int shared_suffix(Term left, Term right) {
  const int most = std::min(length(left), length(right));
  const Symbol *const left_end = left.data() + left.size(), *const right_end = right.data() + right.size();
  for (int size = 0;; size += kStep) {
    const int same = kStep - highest_bit(differences(left_end - size - kStep, right_end - size - kStep) << 1 | 1);
    if (std::min(same, most - size) < kStep) return std::min(size + same, most);
  }
}

inline bool has_space(Term term) {
  static constexpr Symbol kSpaces[] = U"                ";
  for (int at = 0;; at += kStep) {
    const int first = at + lowest_bit(~differences(term.data() + at, kSpaces));
    if (first < at + kStep || at + kStep >= length(term)) return first < std::min(length(term), at + kStep);
  }
}

// The symbol at an index, or `otherwise` outside the term.
inline Symbol symbol_at(Term term, int index, Symbol otherwise) {
  const bool is_inside = size_t(index) < term.size();
  const Symbol found = term.data()[index & -int{is_inside}], kept = -Symbol{is_inside};
  return (found & kept) | (otherwise & ~kept);
}

}  // namespace padded
}  // namespace quartum
