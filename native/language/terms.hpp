// Small measures on terms.
#pragma once

#include <algorithm>

#include "core/symbols.hpp"

namespace quartum {

constexpr Symbol kEdge = 0x110000;  // Stands before and after every term; no code point has this value.

inline Symbol symbol_at(Term term, int index) { return index < 0 || index >= length(term) ? kEdge : term[index]; }

// As many symbols as it has, up to `size`.
inline Term start_of(Term term, int size) { return head(term, std::min(size, length(term))); }
inline Term end_of(Term term, int size) { return tail(term, std::min(size, length(term))); }

template <class Items>
int count_of(const Items& items) {
  return static_cast<int>(items.size());
}

// The two ends of a term, from either of which terms can be sorted and compared.
enum Side { kEnd, kStart };

inline TermBuffer read_from(Side side, Term term) {
  return side == kEnd ? TermBuffer(term.rbegin(), term.rend()) : TermBuffer(term);
}

inline int shared(Side side, Term a, Term b) { return side == kEnd ? shared_suffix(a, b) : shared_prefix(a, b); }

inline bool precedes(Side side, Term a, Term b) {
  return side == kEnd ? std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend()) : a < b;
}

}  // namespace quartum
