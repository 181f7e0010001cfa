#include "search/relatives.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace quartum {
namespace {

constexpr int kOffsetBits = 6;
constexpr int kLongestWord = (1 << kOffsetBits) - 1;
constexpr int kLeastStem = 3;
constexpr int kLongStem = 5;
constexpr int kLongestInfix = 2;
// How far to look each way in an order. It bounds the work for a word, however large the vocabulary.
constexpr int kReach = 32;

int32_t word_of(Place place) { return place >> kOffsetBits; }
int offset_of(Place place) { return place & kLongestWord; }

int shared_start(Term a, Term b) {
  return static_cast<int>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

int shared_end(Term a, Term b) {
  return static_cast<int>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

// What a word has before, within and after the stem.
using Affixes = std::array<Term, 3>;

int64_t hash(const Affixes& affixes) {
  uint64_t state = 0;
  for (Term affix : affixes) {
    for (Symbol symbol : affix) state = (state ^ (state >> 29) ^ symbol) * 0x9e3779b97f4a7c15;
    state = (state ^ (state >> 32) ^ 0xffffffff) * 0xbf58476d1ce4e5b9;
  }
  return static_cast<int64_t>(state >> 2);
}

Relative relate(int32_t word, int stem, int sharers, const Affixes& ours, const Affixes& theirs) {
  Relative relative{0, word, stem, sharers, 0, 0, 0, hash(ours) - hash(theirs)};
  for (int side = 0; side < 3; ++side) {
    if (ours[side] != theirs[side]) relative.sides |= 1 << side;
    relative.removed += length(ours[side]);
    relative.added += length(theirs[side]);
  }
  return relative;
}

Affixes around(Term word, int start, int stem) { return {word.substr(0, start), Term(), word.substr(start + stem)}; }

// Calls `visit` on the places on both sides of `middle`, outwards, for as long as it returns true.
template <class Visit>
void look_around(Span<Place> order, const Place* middle, Visit visit) {
  for (const Place* at = middle; at != order.end() && at - middle < kReach && visit(*at);) ++at;
  for (const Place* at = middle; at != order.begin() && middle - at < kReach && visit(at[-1]);) --at;
}

auto frame_key(Term word) { return std::make_tuple(length(word), word.back(), word); }

}  // namespace

Spellings::Spellings(Span<uint32_t> symbols, Span<int64_t> offsets)
    : symbols_(symbols.begin(), symbols.end()), offsets_(offsets) {
  require(offsets.size > 0 && offsets.size <= size_t{1} << (31 - kOffsetBits), "too few or too many spellings");
  for (int64_t offset : offsets)
    require(0 <= offset && offset <= static_cast<int64_t>(symbols.size), "a spelling lies outside its array");
  for (int32_t word = 0; word < size(); ++word)
    require(static_cast<uint64_t>(offsets[word + 1] - offsets[word]) <= kLongestWord, "a spelling is too long");
}

Term Spellings::from(Place place) const { return (*this)[word_of(place)].substr(offset_of(place)); }

Orders<std::vector<Place>> sort_spellings(const Spellings& words) {
  Orders<std::vector<Place>> orders;
  for (int32_t word = 0; word < words.size(); ++word) {
    if (!words[word].empty()) orders.starts.push_back(word << kOffsetBits);
    for (int offset = 1; offset + kLeastStem <= length(words[word]); ++offset)
      orders.insides.push_back(word << kOffsetBits | offset);
  }
  orders.frames = orders.starts;
  const auto by_spelling = [&](Place a, Place b) { return words.from(a) < words.from(b); };
  std::stable_sort(orders.starts.begin(), orders.starts.end(), by_spelling);
  std::stable_sort(orders.insides.begin(), orders.insides.end(), by_spelling);
  std::stable_sort(orders.frames.begin(), orders.frames.end(),
                   [&](Place a, Place b) { return frame_key(words.from(a)) < frame_key(words.from(b)); });
  return orders;
}

RelativeFinder::RelativeFinder(Span<uint32_t> symbols, Span<int64_t> offsets, Orders<Span<Place>> orders)
    : words_(symbols, offsets), orders_(orders) {
  for (Span<Place> order : {orders.starts, orders.insides, orders.frames})
    for (Place place : order)
      require(place >= 0 && word_of(place) < words_.size() && offset_of(place) < length(words_[word_of(place)]),
              "a sorted spelling is not in the vocabulary");
}

std::vector<Relative> RelativeFinder::find(const Spellings& queries) const {
  std::vector<Relative> all, found;
  for (int32_t query = 0; query < queries.size(); ++query) {
    if (queries[query].empty()) continue;
    found.clear();
    add_sharing_a_stem(queries[query], found);
    add_contained(queries[query], found);
    add_changed_within(queries[query], found);
    // Of several ways to one word, the first with the longest stem stands.
    std::stable_sort(found.begin(), found.end(), [](const Relative& a, const Relative& b) {
      return std::tie(a.word, b.stem) < std::tie(b.word, a.stem);
    });
    for (size_t i = 0; i < found.size(); ++i) {
      found[i].query = query;
      if (i == 0 || found[i].word != found[i - 1].word) all.push_back(found[i]);
    }
  }
  return all;
}

const Place* RelativeFinder::locate(Span<Place> order, Term text) const {
  return std::partition_point(order.begin(), order.end(), [&](Place place) { return words_.from(place) < text; });
}

// walks : walked, mtoto : watoto, gemacht : machen
void RelativeFinder::add_sharing_a_stem(Term query, std::vector<Relative>& found) const {
  std::vector<std::pair<Place, int>> near;
  for (int start = 0; start + kLeastStem <= length(query); ++start) {
    const Term rest = query.substr(start);
    std::array<int, kLongestWord + 2> sharers{};
    near.clear();
    for (Span<Place> order : {orders_.starts, orders_.insides})
      look_around(order, locate(order, rest), [&](Place place) {
        const int stem = shared_start(rest, words_.from(place));
        if (stem < kLeastStem) return false;
        near.emplace_back(place, stem);
        ++sharers[stem];
        return true;
      });
    for (int stem = length(rest); stem > 0; --stem) sharers[stem] += sharers[stem + 1];
    for (const auto& [place, stem] : near) {
      const Term word = words_[word_of(place)];
      const int offset = offset_of(place);
      if (start > 0 && offset > 0 && query[start - 1] == word[offset - 1]) continue;  // Seen from an earlier start.
      const bool contained = stem == std::min(length(query), length(word));
      if (contained || stem >= kLongStem || 4 * stem >= length(query) + length(word))
        found.push_back(
            relate(word_of(place), stem, sharers[stem], around(query, start, stem), around(word, offset, stem)));
    }
  }
}

// evlerde : ev. A stem that is itself a word may stand beyond the reach of the search above, or be too short for it.
void RelativeFinder::add_contained(Term query, std::vector<Relative>& found) const {
  for (int stem = 2; stem < length(query); ++stem)
    for (int start : {0, length(query) - stem}) {
      const Term part = query.substr(start, stem);
      const Place* place = locate(orders_.starts, part);
      if (place != orders_.starts.end() && words_.from(*place) == part)
        found.push_back(relate(word_of(*place), stem, kReach, around(query, start, stem), {}));
    }
}

// ran : run, sulat : sumulat
void RelativeFinder::add_changed_within(Term query, std::vector<Relative>& found) const {
  for (int size = length(query) - kLongestInfix; size <= length(query) + kLongestInfix; ++size) {
    const auto key = std::make_tuple(size, query.back(), query);
    const Place* middle = std::partition_point(orders_.frames.begin(), orders_.frames.end(),
                                               [&](Place place) { return frame_key(words_.from(place)) < key; });
    look_around(orders_.frames, middle, [&](Place place) {
      const Term word = words_.from(place);
      if (length(word) != size || word.back() != query.back() || word.front() != query.front()) return false;
      const int head = shared_start(query, word), tail = shared_end(query.substr(head), word.substr(head));
      const int stem = head + tail, change = std::max(size, length(query)) - stem;
      if (tail > 0 && change <= kLongestInfix && change < stem)
        found.push_back(relate(word_of(place), stem, 2, {Term(), query.substr(head, length(query) - stem), Term()},
                               {Term(), word.substr(head, size - stem), Term()}));
      return true;
    });
  }
}

}  // namespace quartum
