// A word list, indexed so that the pairs with one difference of symbol counts are found together.
//
// A word's hash is the sum of its symbols' hashes, so a pair's count difference hashes to the difference of two hashes.
// There are two of 64 bits: `key` finds pairs, and `check` tells apart the few that meet by chance.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/symbols.hpp"
#include "lexicon/bits.hpp"

namespace quartum::lexicon {

using WordId = uint32_t;  // A place in the list, which has its commonest word first.

struct Ratio {
  WordId left, right;
};

// The ratios that have one count difference.
using Group = std::vector<Ratio>;
using VisitGroup = std::function<void(const Group&)>;

constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// The finaliser of SplitMix64.
inline uint64_t mix(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

class Vocabulary {
 public:
  explicit Vocabulary(std::vector<TermBuffer> words);

  WordId size() const { return static_cast<WordId>(words_.size()); }
  // Symbols are renumbered from 0, so that they can index a table.
  int symbols() const { return symbols_; }
  Term operator[](WordId word) const { return words_[word]; }
  bool are_anagrams(WordId a, WordId b) const { return keys_[a] == keys_[b] && checks_[a] == checks_[b]; }

  bool have_same_difference(Ratio a, Ratio b) const {
    return keys_[a.left] + keys_[b.right] == keys_[a.right] + keys_[b.left] &&
           checks_[a.left] + checks_[b.right] == checks_[a.right] + checks_[b.left];
  }

  // The groups of at least `min_size` ratios in one of `parts` equal partitions, each in one direction only. Anagrams
  // are in no partition.
  void scan(uint64_t part, uint64_t parts, int min_size, const VisitGroup& visit) const;

  // Every ratio with the same difference as `ratio`, itself included.
  Group group_of(Ratio ratio) const;

  // The ratios with no difference, which come in both directions.
  Group anagrams() const;
  uint64_t count_anagrams() const;

  // Whether no earlier word makes a ratio with `focus`, on either side, that has the difference of `focus : word`.
  bool is_first_partner(WordId focus, WordId word) const;

 private:
  friend class Scanner;
  static constexpr int kFeatures = 1024;

  template <class Visit>
  void for_each_with_hash(uint64_t key, uint64_t check, Visit visit) const;

  std::vector<TermBuffer> words_;
  int symbols_ = 0;
  std::vector<uint64_t> keys_, checks_;
  // Words and their keys in the order of the keys, twice over, since differences wrap around.
  std::vector<WordId> ring_words_;
  std::vector<uint64_t> ring_keys_;
  // Where the keys with each value of the top bits start in the ring.
  std::vector<uint32_t> directory_;
  int directory_shift_ = 63;
  // By a hash of a symbol and a number: the words that have that symbol more often than that.
  std::vector<Bits> holders_;
};

}  // namespace quartum::lexicon
