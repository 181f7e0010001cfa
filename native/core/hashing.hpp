// The project's hashes. Stored languages and indexes file their numbers under them, so they must never change.
#pragma once

#include <cstdint>

#include "core/symbols.hpp"

namespace quartum {

using Hash = uint64_t;

inline Hash mix(Hash seed, Hash value) {
  const Hash product = (seed + 0x9E3779B97F4A7C15 + value * 0xD6E8FEB86659FD93) * 0xBF58476D1CE4E5B9;
  return product ^ (product >> 31);
}

template <class... Rest>
Hash mix(Hash seed, Hash value, Rest... rest) {
  return mix(mix(seed, value), rest...);
}

// Given the hash of what comes before the term, that of both together.
inline Hash hash_of(Term term, Hash hash = 1) {
  for (Symbol symbol : term) hash = mix(hash, symbol);
  return hash;
}

// The same for any order of the items. In an analogy, bag(B) - bag(A) equals bag(D) - bag(C).
template <class Items>
Hash bag_of(const Items& items) {
  Hash bag = 0;
  for (auto item : items) bag += mix(2, item, 3);
  return bag;
}

}  // namespace quartum
