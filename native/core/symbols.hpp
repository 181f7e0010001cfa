// Terms as the kernels see them: arrays of 32-bit symbols, of which only equality matters.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace quartum {

using Symbol = char32_t;
using Term = std::u32string_view;
using TermBuffer = std::u32string;

struct Terms {
  Term a, b, c;

  // A : B :: C : D holds exactly when A : C :: B : D does.
  Terms exchanged() const { return {a, c, b}; }
};

inline int length(Term term) { return static_cast<int>(term.size()); }

inline Term slice(Term term, int start, int end) { return {term.data() + start, static_cast<size_t>(end - start)}; }
inline Term head(Term term, int size) { return slice(term, 0, size); }
inline Term from(Term term, int start) { return slice(term, start, length(term)); }
inline Term tail(Term term, int size) { return from(term, length(term) - size); }

inline int shared_prefix(Term left, Term right) {
  const int most = std::min(length(left), length(right));
  int size = 0;
  while (size < most && left[size] == right[size]) ++size;
  return size;
}

inline int shared_suffix(Term left, Term right) {
  const int most = std::min(length(left), length(right));
  int size = 0;
  while (size < most && left[left.size() - 1 - size] == right[right.size() - 1 - size]) ++size;
  return size;
}

}  // namespace quartum
