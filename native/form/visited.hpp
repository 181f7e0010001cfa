// A hash table of search states that is emptied in constant time.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace quartum {

class Visited {
 public:
  void clear() { ++era_, size_ = 0; }

  // The number stored for a key, which is 0 at first. Keys must be well mixed.
  int& operator[](uint64_t key) {
    if (2 * size_ >= slots_.size()) grow();
    Slot& slot = find(key);
    if (slot.era != era_) slot = {key, era_, 0}, ++size_;
    return slot.value;
  }

 private:
  struct Slot {
    uint64_t key, era;
    int value;
  };

  Slot& find(uint64_t key) {
    size_t at = key & (slots_.size() - 1);
    while (slots_[at].era == era_ && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 256 : 2 * slots_.size()));
    for (const Slot& slot : old)
      if (slot.era == era_) find(slot.key) = slot;
  }

  std::vector<Slot> slots_;
  uint64_t era_ = 1;
  size_t size_ = 0;
};

}  // namespace quartum
