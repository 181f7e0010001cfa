#include "change/relatives.hpp"

#include "core/change.hpp"

namespace quartum {

// The stem is one block, or two around a change inside.
struct RelativeFinder::Match {
  int word, words_with_stem;
  Block first, second{};

  int stem() const { return first.size + second.size; }
};

namespace {

Pair to_pair(int source, int target, const Change& change, int words_with_stem) {
  int removed = 0, added = 0;
  change.each_edit([&](const Edit& edit) { removed += length(edit.removed), added += length(edit.added); });
  return {change.key(),
          source,
          target,
          length(change.source) - removed,
          words_with_stem,
          removed,
          added,
          !change.start.empty(),
          !change.inner.empty(),
          !change.end.empty()};
}

// Calls `visit` on up to `reach` places on each side of `middle`, outwards, for as long as it returns true.
template <class Visit>
void look_around(Order order, const Place* middle, int reach, Visit visit) {
  for (const Place* at = middle; at != order.end() && at - middle < reach && visit(*at);) ++at;
  for (const Place* at = middle; at != order.begin() && middle - at < reach && visit(at[-1]);) --at;
}

}  // namespace

std::vector<Pair> sharing_prefix(const WordList& words, Order order, const std::vector<std::pair<int, int>>& stems,
                                 int most_words) {
  std::vector<Pair> pairs;
  Change change;
  for (auto [source, stem] : stems) {
    const Term word = words[source];
    auto [first, last] = words.with_prefix(order, word.substr(0, stem));
    while (last - first > most_words && stem < length(word))
      std::tie(first, last) = words.with_prefix(order, word.substr(0, ++stem));
    for (int at = first; at < std::min(last, first + most_words); ++at) {
      const int target = word_of(order[at]);
      change.assign(word, words[target], std::array{Block{0, 0, shared_prefix(word, words[target])}});
      if (target != source) pairs.push_back(to_pair(source, target, change, last - first));
    }
  }
  return pairs;
}

std::vector<Pair> RelativeFinder::find(const WordList& queries) const {
  std::vector<Pair> pairs;
  std::vector<Match> found;
  Tails tails;
  Change change;
  for (int source = 0; source < queries.size(); ++source) {
    const Term query = queries[source];
    if (query.empty()) continue;
    found.clear();
    tails.clear();
    for (int start = 0; start < length(query); ++start) tails.push_back(words.locate(by_word, from(query, start)));
    add_sharing_a_stem(query, tails, found);
    add_contained(query, tails, found);
    add_changed_inside(query, found);
    // Of several ways to one word, the first with the longest stem stands.
    std::stable_sort(found.begin(), found.end(), [](const Match& a, const Match& b) {
      return a.word != b.word ? a.word < b.word : a.stem() > b.stem();
    });
    found.erase(
        std::unique(found.begin(), found.end(), [](const Match& a, const Match& b) { return a.word == b.word; }),
        found.end());
    for (const Match& match : found) {
      const Block kept[] = {match.first, match.second};
      change.assign(query, words[match.word], Span<Block>{kept, match.second.size ? 2u : 1u});
      pairs.push_back(to_pair(source, match.word, change, match.words_with_stem));
    }
  }
  return pairs;
}

// walks : walked, mtoto : watoto, gemacht : machen
void RelativeFinder::add_sharing_a_stem(Term query, const Tails& tails, std::vector<Match>& found) const {
  std::vector<std::pair<Place, int>> near;
  near.reserve(4 * reach);
  std::vector<int> words_with_stem;  // By the stem's length.
  for (int start = 0; start + shortest_stem <= length(query); ++start) {
    const Term rest = from(query, start);
    words_with_stem.assign(rest.size() + 2, 0);
    near.clear();
    for (const auto& [order, middle] :
         {std::pair{by_word, tails[start]}, std::pair{by_tail, words.locate(by_tail, rest)}})
      look_around(order, middle, reach, [&](Place place) {
        const int stem = shared_prefix(rest, words.tail_at(place));
        if (stem < shortest_stem) return false;
        near.emplace_back(place, stem);
        ++words_with_stem[stem];
        return true;
      });
    for (int stem = length(rest); stem > 0; --stem) words_with_stem[stem] += words_with_stem[stem + 1];
    for (const auto& [place, stem] : near) {
      const Term word = words[word_of(place)];
      const int offset = offset_of(place);
      const bool starts_earlier = start > 0 && offset > 0 && query[start - 1] == word[offset - 1];
      const bool is_whole_word = stem == std::min(length(query), length(word));
      const bool is_half_of_both = 4 * stem >= length(query) + length(word);
      if (!starts_earlier && (is_whole_word || is_half_of_both || stem >= long_stem))
        found.push_back({word_of(place), words_with_stem[stem], {start, offset, stem}});
    }
  }
}

// evlerde : ev. A stem that is itself a word may stand beyond the reach of the search above, or be too short for it.
void RelativeFinder::add_contained(Term query, const Tails& tails, std::vector<Match>& found) const {
  // A word that starts the query also starts every word between the two.
  const int longest_start = tails[0] == by_word.begin() ? 0 : shared_prefix(query, words[word_of(tails[0][-1])]);
  for (int stem = shortest_word; stem < length(query); ++stem)
    for (int start : {0, length(query) - stem}) {
      if (start == 0 && stem > longest_start) continue;
      const Term part = query.substr(start, stem);
      const Place* place = start ? tails[start] : words.locate(by_word, part);
      if (place != by_word.end() && words[word_of(*place)] == part)
        found.push_back({word_of(*place), reach, {start, 0, stem}});
    }
}

// ran : run, sulat : sumulat
void RelativeFinder::add_changed_inside(Term query, std::vector<Match>& found) const {
  for (int size = std::max(length(query) - longest_infix, 1); size <= length(query) + longest_infix; ++size) {
    const auto shape = std::make_tuple(size, query.back(), query);
    const Place* middle = std::partition_point(by_shape.begin(), by_shape.end(),
                                               [&](Place place) { return shape_of(words.tail_at(place)) < shape; });
    look_around(by_shape, middle, reach, [&](Place place) {
      const Term word = words[word_of(place)];
      if (length(word) != size || word.back() != query.back() || word.front() != query.front()) return false;
      const int before = shared_prefix(query, word), after = shared_suffix(from(query, before), from(word, before));
      const int stem = before + after, changed = std::max(size, length(query)) - stem;
      if (after > 0 && changed <= longest_infix && changed < stem)
        found.push_back({word_of(place), 2, {0, 0, before}, {length(query) - after, size - after, after}});
      return true;
    });
  }
}

}  // namespace quartum
