// A list of words, the orders that it can be sorted in, and the look-ups that alphabetical order serves.
#pragma once

#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "core/span.hpp"
#include "core/symbols.hpp"

namespace quartum {

// A word's number and an offset into it, packed. An order is a sorted array of these, which Python keeps.
using Place = uint32_t;
using Order = Span<Place>;
constexpr int kOffsetBits = 6, kLastOffset = (1 << kOffsetBits) - 1;

inline int word_of(Place place) { return static_cast<int>(place >> kOffsetBits); }
inline int offset_of(Place place) { return static_cast<int>(place & kLastOffset); }

// Words that differ only inside are near in this order: by length, last symbol and spelling.
inline auto shape_of(Term word) { return std::make_tuple(length(word), word.empty() ? 0 : word.back(), word); }

class WordList {
 public:
  // The symbols of all words end to end, and where each starts. With `backwards`, a prefix below is a suffix.
  WordList(Span<uint32_t> symbols, Span<int64_t> offsets, bool backwards)
      : symbols_(symbols.begin(), symbols.end()), offsets_(offsets.begin(), offsets.end()) {
    require(offsets.size > 0 && offsets.size <= size_t{1} << (32 - kOffsetBits), "too few or too many words");
    const bool inside = offsets_.front() == 0 && offsets_.back() == static_cast<int64_t>(symbols.size);
    require(inside && std::is_sorted(offsets_.begin(), offsets_.end()), "a word lies outside its array");
    for (int word = 0; backwards && word < size(); ++word)
      std::reverse(symbols_.begin() + offsets_[word], symbols_.begin() + offsets_[word + 1]);
  }

  int size() const { return static_cast<int>(offsets_.size()) - 1; }

  Term operator[](int word) const {
    require(0 <= word && word < size(), "a word is not in the list");
    return {symbols_.data() + offsets_[word], static_cast<size_t>(offsets_[word + 1] - offsets_[word])};
  }

  Term tail_at(Place place) const { return (*this)[word_of(place)].substr(offset_of(place)); }

  // The order of the first `words` words, which need not be sorted again.
  struct Begun {
    Order order;
    int words;
  };

  std::vector<Place> sort_words(Begun begun) const { return sort(begun, 0, 0, 1, kSpelling); }
  std::vector<Place> sort_tails(int shortest, Begun begun) const {
    return sort(begun, 1, kLastOffset, shortest, kSpelling);
  }
  std::vector<Place> sort_shapes(Begun begun) const { return sort(begun, 0, 0, 1, shape_of); }

  // The first place of an alphabetical order that is not before `text`.
  const Place* locate(Order order, Term text) const {
    return std::partition_point(order.begin(), order.end(), [&](Place place) { return tail_at(place) < text; });
  }

  // The range of positions in an alphabetical order whose words start with `prefix`.
  std::pair<int, int> with_prefix(Order order, Term prefix) const {
    const Place* first = locate(order, prefix);
    const Place* last = std::partition_point(
        first, order.end(), [&](Place place) { return tail_at(place).substr(0, prefix.size()) == prefix; });
    return {first - order.begin(), last - order.begin()};
  }

  // The positions of each two words that are one stem after `removed` and after `added`, in the order of the stems.
  std::vector<std::array<int, 2>> replace_prefix(Order order, Term removed, Term added, int shortest_stem) const {
    const std::array<Term, 2> prefixes{removed, added};
    std::array ranges{with_prefix(order, removed), with_prefix(order, added)};
    const int few = ranges[1].second - ranges[1].first < ranges[0].second - ranges[0].first, many = 1 - few;
    const auto stem_of = [&](Place place, int side) { return tail_at(place).substr(prefixes[side].size()); };
    const Place *other = order.begin() + ranges[many].first, *end = order.begin() + ranges[many].second;
    std::vector<std::array<int, 2>> pairs;
    for (int at = ranges[few].first; at < ranges[few].second; ++at) {
      const Term stem = stem_of(order[at], few);
      const auto is_earlier = [&](Place place) { return stem_of(place, many) < stem; };
      ptrdiff_t step = 1;  // The next is mostly near, so the search gallops.
      for (; step < end - other && is_earlier(other[step]); step *= 2) other += step;
      other = std::partition_point(other, other + std::min(step, end - other), is_earlier);
      if (other == end || stem_of(*other, many) != stem || length(stem) < shortest_stem) continue;
      pairs.emplace_back();
      pairs.back()[few] = at, pairs.back()[many] = static_cast<int>(other - order.begin());
    }
    return pairs;
  }

 private:
  static constexpr auto kSpelling = [](Term tail) { return tail; };

  template <class Key>
  std::vector<Place> sort(Begun begun, int first_offset, int last_offset, int shortest, Key key) const {
    std::vector<Place> added;
    for (int word = begun.words; word < size(); ++word)
      for (int offset = first_offset; offset <= std::min(last_offset, length((*this)[word]) - shortest); ++offset)
        added.push_back(static_cast<Place>(word) << kOffsetBits | offset);
    const auto is_before = [&](Place a, Place b) { return key(tail_at(a)) < key(tail_at(b)); };
    std::stable_sort(added.begin(), added.end(), is_before);
    std::vector<Place> order;
    order.reserve(begun.order.size + added.size());
    const Place* done = begun.order.begin();
    for (Place place : added) {
      const Place* next = std::upper_bound(done, begun.order.end(), place, is_before);
      order.insert(order.end(), done, next);
      order.push_back(place);
      done = next;
    }
    order.insert(order.end(), done, begun.order.end());
    return order;
  }

  TermBuffer symbols_;
  std::vector<int64_t> offsets_;
};

}  // namespace quartum
