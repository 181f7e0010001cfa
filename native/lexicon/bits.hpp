// A set of small integers, one bit each.
#pragma once

#include <cstdint>
#include <vector>

#include "core/lcs.hpp"

namespace quartum::lexicon {

// Sets that meet in one operation must have the same capacity.
class Bits {
 public:
  explicit Bits(int capacity = 0) : blocks_((capacity + 63) / 64) {}

  static Bits all(int capacity) {
    Bits bits;
    bits.fill(capacity);
    return bits;
  }

  void fill(int capacity) {
    blocks_.assign((capacity + 63) / 64, ~uint64_t{0});
    if (capacity % 64) blocks_.back() >>= 64 - capacity % 64;
  }

  int blocks() const { return static_cast<int>(blocks_.size()); }
  bool has(int member) const { return blocks_[member / 64] >> (member % 64) & 1; }
  void add(int member) { blocks_[member / 64] |= uint64_t{1} << (member % 64); }
  void remove(int member) { blocks_[member / 64] &= ~(uint64_t{1} << (member % 64)); }

  void keep(const Bits& other) {
    for (size_t i = 0; i < blocks_.size(); ++i) blocks_[i] &= other.blocks_[i];
  }

  void keep_in_block(int block, uint64_t members) { blocks_[block] &= members; }

  void drop(const Bits& other) {
    for (size_t i = 0; i < blocks_.size(); ++i) blocks_[i] &= ~other.blocks_[i];
  }

  int count() const { return count_shared(*this); }

  int count_shared(const Bits& other) const {
    int total = 0;
    for (size_t i = 0; i < blocks_.size(); ++i) total += count_bits(blocks_[i] & other.blocks_[i]);
    return total;
  }

  // In rising order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int i = 0; i < blocks(); ++i) {
      for (uint64_t rest = blocks_[i]; rest; rest &= rest - 1) visit(64 * i + count_bits(~rest & (rest - 1)));
    }
  }

 private:
  std::vector<uint64_t> blocks_;
};

}  // namespace quartum::lexicon
