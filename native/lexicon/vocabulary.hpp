// A word list, indexed so that the pairs with one difference of symbol counts are found together.
//
// A word's hash is the sum of its symbols' hashes, so a pair's count difference hashes to the difference of two hashes.
// There are two of 64 bits: `key` finds pairs, and `check` tells apart the few that meet by chance.
#pragma once

#include <iterator>
#include <numeric>

#include "core/alphabet.hpp"
#include "lexicon/bits.hpp"

namespace quartum::lexicon {

using WordId = uint32_t;  // A place in the list, which has its commonest word first.

struct Ratio {
  WordId left, right;
};

// The ratios that have one count difference.
using Group = std::vector<Ratio>;

class Vocabulary {
 public:
  explicit Vocabulary(std::vector<TermBuffer> words) : words_(std::move(words)), holders_(kBuckets, Bits(size())) {
    Alphabet alphabet;  // Small symbols are the quickest to look up, whatever the script.
    for (WordId word = 0; word < size(); ++word) {
      Hash check = 0;
      for (Symbol& symbol : words_[word]) {
        symbol = alphabet.add(symbol);
        check += mix(5, symbol, 7);
      }
      keys_.push_back(bag_of(words_[word]));
      checks_.push_back(check);
      key_filter_.add(keys_[word] & filter_mask_);
      each_bucket(sorted_symbols(word), [&](size_t bucket) { holders_[bucket].add(word); });
    }
    by_key_.resize(size());
    std::iota(by_key_.begin(), by_key_.end(), 0);
    std::stable_sort(by_key_.begin(), by_key_.end(), [&](WordId a, WordId b) { return keys_[a] < keys_[b]; });
    for (WordId place = size(); place-- > 0;) first_with_key_[keys_[by_key_[place]]] = place;
  }

  WordId size() const { return static_cast<WordId>(words_.size()); }
  Term operator[](WordId word) const { return words_[word]; }
  Hash key(WordId word) const { return keys_[word]; }
  const std::vector<WordId>& in_key_order() const { return by_key_; }

  bool are_anagrams(WordId a, WordId b) const { return keys_[a] == keys_[b] && checks_[a] == checks_[b]; }

  bool have_same_difference(Ratio a, Ratio b) const {
    return keys_[a.left] + keys_[b.right] == keys_[a.right] + keys_[b.left] &&
           checks_[a.left] + checks_[b.right] == checks_[a.right] + checks_[b.left];
  }

  // Every ratio of two different words with the same difference as `ratio`. That of a word to itself gives the
  // anagrams.
  QUARTUM_VECTORISED Group group_of(Ratio ratio) const {
    // In each of them, the longer word holds what this ratio's longer word has beyond its shorter. Few words do, and
    // each of those leaves one hash for its partner.
    const bool right_is_longer = words_[ratio.right].size() >= words_[ratio.left].size();
    const WordId longer = right_is_longer ? ratio.right : ratio.left;
    const WordId shorter = right_is_longer ? ratio.left : ratio.right;
    const TermBuffer more = sorted_symbols(longer), fewer = sorted_symbols(shorter);
    TermBuffer excess;
    std::set_difference(more.begin(), more.end(), fewer.begin(), fewer.end(), std::back_inserter(excess));
    Bits holders = Bits::all(size());
    each_bucket(excess, [&](size_t bucket) { holders.keep(holders_[bucket]); });

    const Hash key_step = keys_[shorter] - keys_[longer], check_step = checks_[shorter] - checks_[longer];
    Group group;
    holders.for_each([&](WordId word) {
      each_with_hash(keys_[word] + key_step, checks_[word] + check_step, [&](WordId partner) {
        if (partner != word) group.push_back(right_is_longer ? Ratio{partner, word} : Ratio{word, partner});
      });
    });
    return group;
  }

  uint64_t count_anagram_ratios() const {
    HashMap<uint32_t> earlier;
    uint64_t ratios = 0;
    for (const Hash key : keys_) ratios += 2 * earlier[key]++;
    return ratios;
  }

  // Whether no earlier word makes a ratio with `focus`, on either side, that has the difference of `focus : word`.
  bool is_first_partner(WordId focus, WordId word) const {
    bool first = word != focus;
    const auto compare = [&](WordId other) { first &= other == focus || other >= word; };
    each_with_hash(keys_[word], checks_[word], compare);
    each_with_hash(2 * keys_[focus] - keys_[word], 2 * checks_[focus] - checks_[word], compare);
    return first;
  }

 private:
  static constexpr size_t kBuckets = 1024, kFilterBitsPerWord = 16;

  // A power of two, less one.
  static Hash filter_mask(size_t words) {
    Hash bits = 1 << 20;
    while (bits < kFilterBitsPerWord * words) bits *= 2;
    return bits - 1;
  }

  TermBuffer sorted_symbols(WordId word) const {
    TermBuffer symbols = words_[word];
    std::sort(symbols.begin(), symbols.end());
    return symbols;
  }

  // A bucket for each occurrence of a symbol: the first "e", the second "e", and so on.
  template <class Visit>
  static void each_bucket(Term sorted, Visit visit) {
    for (size_t i = 0, earlier = 0; i < sorted.size(); ++i) {
      earlier = i && sorted[i] == sorted[i - 1] ? earlier + 1 : 0;
      visit(mix(0, sorted[i], earlier) % kBuckets);
    }
  }

  template <class Visit>
  void each_with_hash(Hash key, Hash check, Visit visit) const {
    if (!key_filter_.has(key & filter_mask_)) return;
    for (WordId place = first_with_key_.get(key, size()); place < size() && keys_[by_key_[place]] == key; ++place)
      if (checks_[by_key_[place]] == check) visit(by_key_[place]);
  }

  std::vector<TermBuffer> words_;
  std::vector<Hash> keys_, checks_;
  std::vector<WordId> by_key_;
  // Most keys that are looked up are absent, and this tells so from the cache.
  Hash filter_mask_ = filter_mask(words_.size());
  Bits key_filter_{static_cast<int>(filter_mask_ + 1)};
  HashMap<WordId> first_with_key_;  // A place in `by_key_`.
  std::vector<Bits> holders_;       // For each bucket, the words with an occurrence in it.
};

}  // namespace quartum::lexicon
