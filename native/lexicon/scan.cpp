// Groups the pairs of a partition by their difference, holding only a slice of them at a time.
//
// A slice is a range of hashed differences. With the words in the order of their keys, each word's partners in a slice
// stand side by side, so a slice costs its own pairs and never a pass over all of them.
#include <algorithm>
#include <utility>

#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

class Scanner {
 public:
  Scanner(const Vocabulary& words, int min_size, uint64_t pairs_per_slice) : words_(words), min_size_(min_size) {
    size_t counters = 2;
    while (counters < kCountersPerPair * pairs_per_slice) counters *= 2;
    counters_.resize(counters);
  }

  void start_at(uint64_t low) {
    const auto keys = words_.ring_keys_.begin();
    for (WordId place = 0; place < words_.size(); ++place) {
      const auto first = std::lower_bound(keys, keys + words_.size(), keys[place] + low);
      cursors_.push_back(static_cast<uint32_t>(first - keys) % words_.size());
    }
  }

  // Slices must follow each other, from where the scan started.
  void scan_slice(uint64_t low, uint64_t high, const VisitGroup& visit) {
    count_pairs(low, high - low);
    collect_frequent_pairs();
    visit_groups(visit);
  }

 private:
  static constexpr uint64_t kCountersPerPair = 3;

  struct Pair {
    uint64_t key;
    Ratio ratio;
    uint32_t previous;
  };

  // The pairs with one difference, linked from the last.
  struct Chain {
    uint32_t last;
    int size;
  };

  // Most differences occur once. Counting them in a table of bytes spares storing and sorting their pairs.
  void count_pairs(uint64_t low, uint64_t width) {
    std::fill(counters_.begin(), counters_.end(), uint8_t{0});
    uint8_t* const counters = counters_.data();
    const uint64_t *const keys = words_.ring_keys_.data(), mask = counters_.size() - 1;
    starts_ = cursors_;
    for (WordId left = 0; left < words_.size(); ++left) {
      const uint64_t key = keys[left];
      uint32_t right = starts_[left];
      for (uint64_t difference; (difference = keys[right] - key) - low < width; ++right) {
        uint8_t& counter = counters[difference & mask];
        counter += counter != UINT8_MAX;
      }
      cursors_[left] = right;
    }
  }

  void collect_frequent_pairs() {
    pairs_.clear();
    const uint8_t *const counters = counters_.data(), least = least_count();
    const uint64_t *const keys = words_.ring_keys_.data(), mask = counters_.size() - 1;
    for (WordId left = 0; left < words_.size(); ++left) {
      const uint64_t key = keys[left];
      for (uint32_t right = starts_[left], end = cursors_[left]; right < end; ++right) {
        if (counters[(keys[right] - key) & mask] >= least)
          pairs_.push_back({keys[right] - key, {words_.ring_words_[left], words_.ring_words_[right]}, 0});
      }
      if (cursors_[left] >= words_.size()) cursors_[left] -= words_.size();
    }
  }

  void visit_groups(const VisitGroup& visit) {
    size_t slots = 2;
    while (slots < 2 * pairs_.size()) slots *= 2;
    chains_.assign(slots, {});
    full_chains_.clear();
    for (uint32_t place = 0; place < pairs_.size(); ++place) {
      Pair& pair = pairs_[place];
      const auto is_other = [&](const Chain& chain) {
        const Pair& last = pairs_[chain.last];
        return last.key != pair.key || !words_.have_same_difference(last.ratio, pair.ratio);
      };
      size_t slot = mix(pair.key) & (slots - 1);
      while (chains_[slot].size && is_other(chains_[slot])) slot = (slot + 1) & (slots - 1);
      pair.previous = std::exchange(chains_[slot].last, place);
      if (++chains_[slot].size == min_size_) full_chains_.push_back(slot);
    }
    for (const size_t slot : full_chains_) {
      group_.clear();
      for (Chain chain = chains_[slot]; chain.size--; chain.last = pairs_[chain.last].previous)
        group_.push_back(pairs_[chain.last].ratio);
      visit(group_);
    }
  }

  uint8_t least_count() const { return static_cast<uint8_t>(std::min<int>(min_size_, UINT8_MAX)); }

  const Vocabulary& words_;
  const int min_size_;
  std::vector<uint8_t> counters_;
  std::vector<uint32_t> starts_, cursors_;  // For each word, where its partners in this slice and the next begin.
  std::vector<Pair> pairs_;
  std::vector<Chain> chains_;
  std::vector<size_t> full_chains_;
  Group group_;
};

void Vocabulary::scan(uint64_t part, uint64_t parts, int min_size, const VisitGroup& visit) const {
  // Enough partners for each word to repay the visit to it, and few enough for the counters to stay in cache.
  constexpr uint64_t kPartnersPerSlice = 20;
  // Of a difference and its opposite, one hashes into the lower half.
  constexpr uint64_t kHalf = uint64_t{1} << 63;

  const uint64_t slices = size() / (2 * kPartnersPerSlice * parts) + 1, all_slices = slices * parts;
  const auto edge = [&](uint64_t slice) { return slice == all_slices ? kHalf : 1 + kHalf / all_slices * slice; };
  Scanner scanner(*this, min_size, uint64_t{size()} * size() / (2 * all_slices));
  scanner.start_at(edge(part * slices));
  for (uint64_t slice = part * slices; slice < (part + 1) * slices; ++slice)
    scanner.scan_slice(edge(slice), edge(slice + 1), visit);
}

}  // namespace quartum::lexicon
