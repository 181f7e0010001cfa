// The project's one hash table.
#pragma once

#include <utility>
#include <vector>

#include "core/hashing.hpp"
#include "core/hints.hpp"

namespace quartum {

// Open addressing, without the keys' text: two things with one 64-bit hash count as the same.
// A key's low bits choose its slot, so it must be a hash or a small number. Adding a key may move every value.
template <class Value>
class HashMap {
 public:
  size_t size() const { return size_; }

  const Value* find(Hash key) const {
    const Slot& slot = slots_[place(key)];
    return slot.key ? &slot.value : nullptr;
  }

  Value get(Hash key, Value otherwise = {}) const {
    const Value* found = find(key);
    return found ? *found : otherwise;
  }

  Value& operator[](Hash key) {
    if (2 * size_ >= slots_.size()) grow(2 * slots_.size());
    Slot& slot = slots_[place(key)];
    if (!slot.key) slot.key = key | kUsed, ++size_;
    return slot.value;
  }

  void reserve(size_t size) {
    size_t slots = slots_.size();
    while (2 * size >= slots) slots *= 2;
    if (slots > slots_.size()) size_ ? grow(slots) : slots_.resize(slots);
  }

  // It goes back to a few slots, so that one large use does not make every later clearing slow.
  void clear() {
    if (size_) slots_.assign(kSlotsAfterClearing, Slot{}), size_ = 0;
  }

  template <class Visit>
  void each(Visit visit) const {
    for (const Slot& slot : slots_)
      if (slot.key) visit(slot.key, slot.value);
  }

  QUARTUM_INLINE void expect(Hash key) const { prefetch(&slots_[key & (slots_.size() - 1)]); }

 private:
  static constexpr Hash kUsed = Hash{1} << 63;
  static constexpr size_t kSlotsAfterClearing = 64;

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

  void grow(size_t slots) {
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots));
    for (Slot& slot : old)
      if (slot.key) slots_[place(slot.key)] = std::move(slot);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  size_t size_ = 0;
};

}  // namespace quartum
