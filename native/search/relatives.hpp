// The words of a vocabulary that are spelled like a given word, and the alternation that leads to each.
#pragma once

#include <cstdint>
#include <vector>

#include "core/span.hpp"
#include "core/symbols.hpp"

namespace quartum {

// A word's number and an offset into it, packed.
using Place = int32_t;

// The symbols of all words end to end, and where each word starts.
class Spellings {
 public:
  Spellings(Span<uint32_t> symbols, Span<int64_t> offsets);
  int32_t size() const { return static_cast<int32_t>(offsets_.size) - 1; }
  Term operator[](int32_t word) const {
    return Term(symbols_).substr(offsets_[word], offsets_[word + 1] - offsets_[word]);
  }
  Term from(Place place) const;

 private:
  TermBuffer symbols_;
  Span<int64_t> offsets_;
};

// Three sortings of a vocabulary. A word's relatives stand near it in at least one.
template <class Places>
struct Orders {
  Places starts;   // whole words
  Places insides;  // what follows each later symbol of each word
  Places frames;   // whole words by length, then last symbol, then spelling
};

Orders<std::vector<Place>> sort_spellings(const Spellings& words);

// Where two words differ: bits that combine.
enum Side : int32_t { kBefore = 1, kWithin = 2, kAfter = 4 };

struct Relative {
  int32_t query, word;
  int32_t stem;     // how many symbols the two share
  int32_t sharers;  // how many words were seen with that stem; an affix has many
  int32_t sides;
  int32_t removed, added;  // how many symbols the query and the word have beyond the stem
  int64_t alternation;     // a hash of those symbols and their sides; from the word to the query it is negated
};

class RelativeFinder {
 public:
  RelativeFinder(Span<uint32_t> symbols, Span<int64_t> offsets, Orders<Span<Place>> orders);
  std::vector<Relative> find(const Spellings& queries) const;

 private:
  void add_sharing_a_stem(Term query, std::vector<Relative>& found) const;
  void add_contained(Term query, std::vector<Relative>& found) const;
  void add_changed_within(Term query, std::vector<Relative>& found) const;
  const Place* locate(Span<Place> order, Term text) const;

  Spellings words_;
  Orders<Span<Place>> orders_;
};

}  // namespace quartum
