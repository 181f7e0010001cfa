// Equations that one replacement solves, found without the lattice.
//
// A solution of degree 2 or 3 replaces one stretch: what A has between the start and the end that it shares with
// one of the means is found in the other, and gives way to what the first has there.
#pragma once

#include <optional>

#include "core/symbols.hpp"

namespace quartum {

struct SingleEdit {
  Terms terms;  // In the order in which A and B share their edges.
  int prefix, suffix;
  int at;  // Where the replaced stretch starts in C.

  Term removed() const { return slice(terms.a, prefix, length(terms.a) - suffix); }
  Term inserted() const { return slice(terms.b, prefix, length(terms.b) - suffix); }
  Term before() const { return head(terms.c, at); }
  Term after() const { return from(terms.c, at + length(removed())); }
};

// The solution of least degree, if that is at most 3 and no other solution has the same.
inline std::optional<SingleEdit> find_single_edit(const Terms& terms) {
  const int size = length(terms.a);
  const Terms orders[2] = {terms, terms.exchanged()};
  const int prefixes[2] = {shared_prefix(terms.a, terms.b), shared_prefix(terms.a, terms.c)};
  const int suffixes[2] = {shared_suffix(terms.a, terms.b), shared_suffix(terms.a, terms.c)};
  const bool swaps[2] = {prefixes[0] + suffixes[1] >= size, prefixes[1] + suffixes[0] >= size};
  if (swaps[0] && swaps[1]) return std::nullopt;
  if (swaps[0] || swaps[1]) {
    const int side = swaps[1];
    return SingleEdit{orders[side], prefixes[side], 0, length(orders[side].c) - (size - prefixes[side])};
  }
  std::optional<SingleEdit> found;
  for (const int side : {0, 1}) {
    const Terms& order = orders[side];
    // An insertion fits anywhere, and a stretch that can slide has several places.
    if (prefixes[side] + suffixes[side] >= size || prefixes[side] + suffixes[side] > length(order.b)) return {};
    const Term removed = slice(order.a, prefixes[side], size - suffixes[side]);
    const size_t at = order.c.find(removed);
    if (at == Term::npos) continue;
    if (found || order.c.find(removed, at + 1) != Term::npos) return std::nullopt;
    found = SingleEdit{order, prefixes[side], suffixes[side], static_cast<int>(at)};
  }
  return found;
}

}  // namespace quartum
