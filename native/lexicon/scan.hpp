// Groups the pairs of words by their count difference, holding only a slice of them at a time.
//
// A slice is a range of hashed differences. With the words in the order of their keys, each word's partners in a slice
// stand side by side, so a slice costs its own pairs and never a pass over all of them.
#pragma once

#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

// As quartum.lexicon.rounds.Round.
struct Round {
  int least_breadth, most_breadth;
  int step, least_seen;
};

class Scanner {
 public:
  Scanner(const Vocabulary& words, Round round) : words_(words), min_size_(round.least_seen) {
    for (int lap = 0; lap < 2; ++lap)
      for (const WordId word : words.in_key_order()) ring_words_.push_back(word), ring_keys_.push_back(words.key(word));
    for (WordId place = 0; place < words.size(); ++place)
      if (mix(0, ring_words_[place]) % round.step == 0) lefts_.push_back(place);
  }

  // Visits the groups that the sampled words show often enough, in one of `parts` equal partitions, each in one
  // direction only. Anagrams are in no partition.
  template <class Visit>
  void scan(uint64_t part, uint64_t parts, Visit visit) {
    constexpr Hash kHalf = Hash{1} << 63;  // Of a difference and its opposite, one hashes into the lower half.
    const uint64_t size = words_.size();
    const uint64_t slices = size / (2 * kPartnersPerSlice * parts) + 1, all_slices = slices * parts;
    const auto edge = [&](uint64_t slice) { return slice == all_slices ? kHalf : 1 + kHalf / all_slices * slice; };

    const uint64_t pairs_per_slice = lefts_.size() * size / (2 * all_slices);
    while (counters_.size() < kCountersPerPair * pairs_per_slice) counters_.resize(2 * counters_.size());
    const Hash* const keys = ring_keys_.data();
    for (const WordId left : lefts_) {
      const Hash* const first_partner = std::lower_bound(keys, keys + size, keys[left] + edge(part * slices));
      ends_.push_back(static_cast<uint32_t>((first_partner - keys) % size));
    }
    for (uint64_t slice = part * slices; slice < (part + 1) * slices; ++slice) {
      count_pairs(edge(slice), edge(slice + 1) - edge(slice));
      collect_frequent_pairs();
      visit_groups(visit);
    }
  }

 private:
  // Enough partners for each word to repay the visit to it, and few enough for the counters to stay in cache.
  static constexpr uint64_t kPartnersPerSlice = 20, kCountersPerPair = 3;
  static constexpr size_t kPrefetchAhead = 8;

  struct Pair {
    Hash key;  // The difference mixed again, as its low bits are those of a few busy counters.
    Ratio ratio;
    uint32_t previous;  // The last pair before it with the same difference.
  };

  // The pairs with one difference, linked from the last.
  struct Chain {
    uint32_t last = 0;
    int size = 0;
  };

  // Most differences occur once. Counting them in a table of bytes spares storing and grouping their pairs.
  void count_pairs(Hash low, Hash width) {
    std::fill(counters_.begin(), counters_.end(), uint8_t{0});
    uint8_t* const counters = counters_.data();
    const Hash *const keys = ring_keys_.data(), mask = counters_.size() - 1;
    starts_ = ends_;
    for (size_t i = 0; i < lefts_.size(); ++i) {
      const Hash key = keys[lefts_[i]];
      uint32_t right = starts_[i];
      for (Hash difference; (difference = keys[right] - key) - low < width; ++right) {
        uint8_t& counter = counters[difference & mask];
        counter += counter != UINT8_MAX;
      }
      ends_[i] = right;
    }
  }

  void collect_frequent_pairs() {
    pairs_.clear();
    const uint8_t *const counters = counters_.data(), least = static_cast<uint8_t>(std::min(min_size_, UINT8_MAX));
    const Hash *const keys = ring_keys_.data(), mask = counters_.size() - 1;
    for (size_t i = 0; i < lefts_.size(); ++i) {
      const WordId left = lefts_[i];
      const Hash key = keys[left];
      for (uint32_t right = starts_[i], end = ends_[i]; right < end; ++right) {
        const Hash difference = keys[right] - key;
        if (counters[difference & mask] >= least)
          pairs_.push_back({mix(0, difference), {ring_words_[left], ring_words_[right]}, 0});
      }
      if (ends_[i] >= words_.size()) ends_[i] -= words_.size();
    }
  }

  template <class Visit>
  void visit_groups(Visit visit) {
    chains_.clear();
    chains_.reserve(pairs_.size());
    large_chains_.clear();
    for (uint32_t place = 0; place < pairs_.size(); ++place) {
      Pair& pair = pairs_[place];
      if (place + kPrefetchAhead < pairs_.size()) chains_.expect(pairs_[place + kPrefetchAhead].key);
      Hash key = pair.key;
      Chain* chain = &chains_[key];
      while (chain->size && !words_.have_same_difference(pairs_[chain->last].ratio, pair.ratio))
        chain = &chains_[++key];
      pair.previous = std::exchange(chain->last, place);
      if (++chain->size == min_size_) large_chains_.push_back(key);
    }
    for (const Hash key : large_chains_) {
      group_.clear();
      for (Chain chain = chains_.get(key); chain.size--; chain.last = pairs_[chain.last].previous)
        group_.push_back(pairs_[chain.last].ratio);
      const bool is_sample = lefts_.size() < words_.size();
      if (is_sample) group_ = words_.group_of(group_[0]);
      visit(group_);
    }
  }

  const Vocabulary& words_;
  const int min_size_;
  // Words and their keys in the order of the keys, twice over, since differences wrap around.
  std::vector<WordId> ring_words_;
  std::vector<Hash> ring_keys_;
  std::vector<WordId> lefts_;            // The places in the ring of the sampled words.
  std::vector<uint32_t> starts_, ends_;  // For each of them, where in the ring its partners in this slice lie.
  std::vector<uint8_t> counters_ = std::vector<uint8_t>(2);
  std::vector<Pair> pairs_;
  HashMap<Chain> chains_;
  std::vector<Hash> large_chains_;
  Group group_;
};

}  // namespace quartum::lexicon
