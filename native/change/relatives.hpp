// The words of a list that are spelled like a given word, and the change that leads to each.
#pragma once

#include "change/word_list.hpp"

namespace quartum {

// PAIR in quartum/change/sorted_words.py has the same layout, and says what the fields mean.
struct Pair {
  int64_t key;
  int32_t source, target, stem, words_with_stem, removed, added;
  bool at_start, inside, at_end;
};

// For each word's number and the length of its stem, the other words that start with that stem. A stem that over
// `most_words` have is lengthened.
std::vector<Pair> sharing_prefix(const WordList& words, Order order, const std::vector<std::pair<int, int>>& stems,
                                 int most_words);

struct RelativeFinder {
  const WordList& words;
  Order by_word, by_tail, by_shape;
  // See Likeness in quartum/change/index.py.
  int shortest_word = 0, shortest_stem = 0, long_stem = 0, longest_infix = 0, reach = 0;

  // Query by query, and then by the relative's number.
  std::vector<Pair> find(const WordList& queries) const;

 private:
  struct Match;
  using Tails = std::vector<const Place*>;  // Where each tail of a query would stand among the words.
  void add_sharing_a_stem(Term query, const Tails& tails, std::vector<Match>& found) const;
  void add_contained(Term query, const Tails& tails, std::vector<Match>& found) const;
  void add_changed_inside(Term query, std::vector<Match>& found) const;
};

}  // namespace quartum
