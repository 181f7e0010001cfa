// Hashes that are the same on every machine, since stored weights are filed under them, and a map keyed by them.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "form/symbols.hpp"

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

inline Hash hash_of(Term term) {
  Hash hash = 1;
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

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// Open addressing, without the keys' text: two things with one 64-bit hash count as the same.
template <class Value>
class HashMap {
 public:
  const Value* find(Hash key) const {
    const Slot& slot = slots_[place(key)];
    return slot.key ? &slot.value : nullptr;
  }

  Value get(Hash key, Value otherwise = {}) const {
    const Value* found = find(key);
    return found ? *found : otherwise;
  }

  Value& operator[](Hash key) {
    if (2 * size_ >= slots_.size()) grow();
    Slot& slot = slots_[place(key)];
    if (!slot.key) slot.key = key | kUsed, ++size_;
    return slot.value;
  }

  void reserve(size_t size) {
    while (2 * size >= slots_.size()) grow();
  }

  template <class Visit>
  void each(Visit visit) const {
    for (const Slot& slot : slots_)
      if (slot.key) visit(slot.key, slot.value);
  }

  void expect(Hash key) const { prefetch(&slots_[key & (slots_.size() - 1)]); }

 private:
  static constexpr Hash kUsed = Hash{1} << 63;

  struct Slot {
    Hash key = 0;
    Value value{};
  };

  size_t place(Hash key) const {
    const size_t mask = slots_.size() - 1;
    size_t at = key & mask;
    while (slots_[at].key && slots_[at].key != (key | kUsed)) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (Slot& slot : old)
      if (slot.key) slots_[place(slot.key)] = std::move(slot);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  size_t size_ = 0;
};

}  // namespace quartum
