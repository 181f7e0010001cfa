// Which of many ratios agree with which, worked out for 64 of them at a time in the lanes of vector registers.
#pragma once

#include "lexicon/agreement.hpp"

namespace quartum::lexicon {

constexpr int kLanes = 64;

// Up to 64 words, each a pattern for the bit-parallel LCS in a lane as wide as `Lane`.
template <class Lane>
class Patterns {
 public:
  void clear() {
    for (const Symbol symbol : symbols_) row_of_[symbol] = 0;
    symbols_.clear();
    matches_.assign(kLanes, 0);
  }

  void put(int lane, Term word) {
    lengths_[lane] = static_cast<Lane>(length(word));
    for (int i = 0; i < length(word); ++i) {
      if (word[i] >= row_of_.size()) row_of_.resize(word[i] + 1);
      if (!row_of_[word[i]]) {
        row_of_[word[i]] = static_cast<uint32_t>(matches_.size());
        matches_.resize(matches_.size() + kLanes);
        symbols_.push_back(word[i]);
      }
      matches_[row_of_[word[i]] + lane] |= Lane{1} << i;
    }
  }

  // The insertions and deletions between `other` and each word.
  QUARTUM_INLINE void distances(Term other, Lane (&result)[kLanes]) const {
    Lane states[kLanes];
    for (Lane& state : states) state = static_cast<Lane>(~Lane{0});
    for (const Symbol symbol : other) {
      if (symbol >= row_of_.size()) continue;  // Also keeps GCC from fusing two rounds, which it cannot vectorise.
      const Lane* const matches = &matches_[row_of_[symbol]];
      QUARTUM_KEEP_LOOP
      for (int lane = 0; lane < kLanes; ++lane) states[lane] = advance_lcs(states[lane], matches[lane]);
    }
    const Lane other_length = static_cast<Lane>(length(other));
    QUARTUM_KEEP_LOOP
    for (int lane = 0; lane < kLanes; ++lane)
      result[lane] = static_cast<Lane>(lengths_[lane] + other_length - 2 * count_lane(~states[lane]));
  }

 private:
  // As `count_bits`, which compilers turn into a scalar instruction, and so would not vectorise.
  static QUARTUM_INLINE Lane count_lane(Lane bits) {
    constexpr Lane kAll = static_cast<Lane>(~Lane{0});
    bits -= (bits >> 1) & (kAll / 3);
    bits = (bits & (kAll / 5)) + ((bits >> 2) & (kAll / 5));
    bits = (bits + (bits >> 4)) & (kAll / 17);
    bits += bits >> 8;
    if constexpr (sizeof(Lane) > 2) bits += bits >> 16;
    return bits & 0xFF;
  }

  std::vector<uint32_t> row_of_;  // Where a symbol's matches start. Those of any other symbol, at 0, are empty.
  std::vector<Symbol> symbols_;
  std::vector<Lane> matches_;
  Lane lengths_[kLanes] = {};
};

class AgreementTable {
 public:
  // Joins each two ratios that agree, in `graph`, which has a row for each.
  void fill(const std::vector<WordPair>& pairs, Bits* graph) {
    const int size = static_cast<int>(pairs.size());
    for (int i = 0; i < size; ++i) graph[i].fill(size);
    for (int first = 0; first < size; first += kLanes) {
      const int count = std::min(kLanes, size - first);
      int longest = 0;
      for (int i = first; i < first + count; ++i)
        longest = std::max({longest, length(pairs[i].left), length(pairs[i].right)});
      if (size < kFewestForLanes || longest > 32) {
        fill_one_by_one(pairs, first, count, graph);
      } else {
        allow_interrupt(int64_t{size} * kLanes);
        longest <= 16 ? fill_narrow(pairs, first, count, graph) : fill_wide(pairs, first, count, graph);
      }
    }
    for (int i = 0; i < size; ++i) graph[i].remove(i);
  }

 private:
  static constexpr int kFewestForLanes = 8;

  void fill_one_by_one(const std::vector<WordPair>& pairs, int first, int count, Bits* graph) {
    for (int i = first; i < first + count; ++i) {
      agreement_.start(pairs[i], pairs.size());
      for (int j = 0; j < static_cast<int>(pairs.size()); ++j) {
        const bool is_settled = i <= j && j < first + count;  // The turn of j does both.
        if (!is_settled && !agreement_.holds_with(pairs[j])) graph[i].remove(j), graph[j].remove(i);
      }
    }
  }

  QUARTUM_VECTORISED void fill_narrow(const std::vector<WordPair>& pairs, int first, int count, Bits* graph) {
    fill_in_lanes(narrow_, pairs, first, count, graph);
  }

  QUARTUM_VECTORISED void fill_wide(const std::vector<WordPair>& pairs, int first, int count, Bits* graph) {
    fill_in_lanes(wide_, pairs, first, count, graph);
  }

  template <class Lane>
  static void fill_in_lanes(Patterns<Lane> (&sides)[2], const std::vector<WordPair>& pairs, int first, int count,
                            Bits* graph) {
    auto& [lefts, rights] = sides;
    lefts.clear(), rights.clear();
    for (int lane = 0; lane < count; ++lane)
      lefts.put(lane, pairs[first + lane].left), rights.put(lane, pairs[first + lane].right);
    for (size_t row = 0; row < pairs.size(); ++row) {
      Lane left_distances[kLanes], right_distances[kLanes];
      lefts.distances(pairs[row].left, left_distances), rights.distances(pairs[row].right, right_distances);
      uint64_t agreeing = 0;
      QUARTUM_KEEP_LOOP
      for (uint64_t lane = 0; lane < kLanes; ++lane)
        agreeing |= uint64_t{left_distances[lane] == right_distances[lane]} << lane;
      graph[row].keep_in_block(first / kLanes, agreeing);
    }
  }

  Agreement agreement_;
  Patterns<uint16_t> narrow_[2];
  Patterns<uint32_t> wide_[2];
};

}  // namespace quartum::lexicon
