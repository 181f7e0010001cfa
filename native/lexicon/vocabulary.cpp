#include "lexicon/vocabulary.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <unordered_map>

namespace quartum::lexicon {
namespace {

TermBuffer sorted_symbols(Term term) {
  TermBuffer symbols(term);
  std::sort(symbols.begin(), symbols.end());
  return symbols;
}

// What `a` has beyond `b`, of two sorted terms.
TermBuffer excess(const TermBuffer& a, const TermBuffer& b) {
  TermBuffer symbols;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(symbols));
  return symbols;
}

template <class Visit>
void for_each_feature(const TermBuffer& sorted, Visit visit) {
  for (size_t i = 0, earlier = 0; i < sorted.size(); ++i) {
    earlier = i && sorted[i] == sorted[i - 1] ? earlier + 1 : 0;
    visit(mix(uint64_t{earlier} << 32 | sorted[i]));
  }
}

}  // namespace

Vocabulary::Vocabulary(std::vector<TermBuffer> words)
    : words_(std::move(words)), keys_(size()), checks_(size()), holders_(kFeatures, Bits(size())) {
  std::unordered_map<Symbol, Symbol> numbers;
  for (WordId word = 0; word < size(); ++word) {
    for (Symbol& symbol : words_[word]) {
      symbol = numbers.try_emplace(symbol, static_cast<Symbol>(numbers.size())).first->second;
      keys_[word] += mix(kGoldenRatio * (2 * symbol + 1));
      checks_[word] += mix(kGoldenRatio * (2 * symbol + 2));
    }
    for_each_feature(sorted_symbols(words_[word]), [&](uint64_t feature) { holders_[feature % kFeatures].add(word); });
  }
  symbols_ = static_cast<int>(numbers.size());

  ring_words_.resize(2 * size());
  const auto middle = ring_words_.begin() + size();
  std::iota(ring_words_.begin(), middle, 0);
  std::stable_sort(ring_words_.begin(), middle, [&](WordId a, WordId b) { return keys_[a] < keys_[b]; });
  std::copy(ring_words_.begin(), middle, middle);
  for (const WordId word : ring_words_) ring_keys_.push_back(keys_[word]);

  while (uint64_t{1} << (64 - directory_shift_) < 4 * uint64_t{size()}) --directory_shift_;
  directory_.resize((size_t{1} << (64 - directory_shift_)) + 1);
  for (const uint64_t key : keys_) ++directory_[(key >> directory_shift_) + 1];
  std::partial_sum(directory_.begin(), directory_.end(), directory_.begin());
}

template <class Visit>
void Vocabulary::for_each_with_hash(uint64_t key, uint64_t check, Visit visit) const {
  const size_t slot = key >> directory_shift_;
  for (uint32_t place = directory_[slot]; place < directory_[slot + 1]; ++place) {
    if (ring_keys_[place] == key && checks_[ring_words_[place]] == check) visit(ring_words_[place]);
  }
}

Group Vocabulary::group_of(Ratio ratio) const {
  // Every ratio's right word holds what this one's has beyond its left, and the other way round. Few words hold the
  // longer of the two, and each of those leaves one hash for its partner.
  const bool from_right = words_[ratio.right].size() >= words_[ratio.left].size();
  const WordId from = from_right ? ratio.right : ratio.left, to = from_right ? ratio.left : ratio.right;
  Bits holders = Bits::all(size());
  for_each_feature(excess(sorted_symbols(words_[from]), sorted_symbols(words_[to])),
                   [&](uint64_t feature) { holders.keep(holders_[feature % kFeatures]); });

  const uint64_t key_step = keys_[to] - keys_[from], check_step = checks_[to] - checks_[from];
  Group group;
  holders.for_each([&](WordId word) {
    for_each_with_hash(keys_[word] + key_step, checks_[word] + check_step, [&](WordId partner) {
      if (partner != word) group.push_back(from_right ? Ratio{partner, word} : Ratio{word, partner});
    });
  });
  return group;
}

Group Vocabulary::anagrams() const { return size() ? group_of({0, 0}) : Group(); }

uint64_t Vocabulary::count_anagrams() const {
  uint64_t ratios = 0;
  for (WordId place = 1, earlier = 0; place < size(); ++place) {
    earlier = ring_keys_[place] == ring_keys_[place - 1] ? earlier + 1 : 0;
    ratios += 2 * earlier;
  }
  return ratios;
}

bool Vocabulary::is_first_partner(WordId focus, WordId word) const {
  bool first = word != focus;
  const auto compare = [&](WordId other) { first &= other == focus || other >= word; };
  for_each_with_hash(keys_[word], checks_[word], compare);
  for_each_with_hash(2 * keys_[focus] - keys_[word], 2 * checks_[focus] - checks_[word], compare);
  return first;
}

}  // namespace quartum::lexicon
