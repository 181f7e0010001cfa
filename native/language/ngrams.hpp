// Which runs of symbols the words of a language have.
#pragma once

#include <cmath>

#include "core/hash_map.hpp"
#include "language/terms.hpp"

namespace quartum {

constexpr int kLongestRun = 4;

// Calls visit(end, size, hash) for each run that ends at each position, shortest first. Edges count as symbols.
template <class Visit>
void each_run(Term text, Visit visit) {
  for (int end = 0; end <= length(text); ++end) {
    Hash hash = 0;
    for (int size = 1; size <= kLongestRun; ++size) visit(end, size, hash = mix(hash, symbol_at(text, end + 1 - size)));
  }
}

// Counts a run once for each word that has it, however many of the word's forms do.
class Ngrams {
 public:
  // Add all the forms of a word together.
  void add(Term text, int word) {
    each_run(text, [&](int, int size, Hash run) {
      Count& count = counts_[run];
      if (count.words && count.last_word == word) return;
      ++count.words, count.last_word = word;
      symbols_ += size == 1;
    });
    words_ = word + 1;
  }

  int words() const { return words_; }
  int symbols() const { return symbols_; }
  int count(Hash run) const { return counts_.get(run).words; }

 private:
  struct Count {
    int words, last_word;
  };

  HashMap<Count> counts_;
  int words_ = 0, symbols_ = 0;
};

}  // namespace quartum
