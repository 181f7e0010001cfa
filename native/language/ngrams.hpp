// Which n-grams the words of a language have.
#pragma once

#include <cmath>

#include "core/hash_map.hpp"
#include "language/terms.hpp"

namespace quartum {

constexpr int kLongestNgram = 4;

// Calls visit(end, size, hash) for each n-gram that ends at each position, shortest first. Edges count as symbols.
// Those in the start that it shares with a text that was `visited` are passed over.
template <class Visit>
void each_ngram(Term text, Visit visit, Term visited = {}) {
  for (int end = shared_prefix(text, visited); end <= length(text); ++end) {
    Hash hash = 0;
    for (int size = 1; size <= kLongestNgram; ++size)
      visit(end, size, hash = mix(hash, symbol_at(text, end + 1 - size)));
  }
}

// Counts an n-gram once for each word that has it, however many of the word's forms do.
class Ngrams {
 public:
  // Add all the forms of a word together. `previous` may be one that was added for this word.
  void add(Term text, int word, Term previous = {}) {
    const auto count_once = [&](int, int size, Hash ngram) {
      Count& count = counts_[ngram];
      if (count.words && count.last_word == word) return;
      ++count.words, count.last_word = word;
      symbols_ += size == 1;
    };
    each_ngram(text, count_once, previous);
    words_ = word + 1;
  }

  int words() const { return words_; }
  int symbols() const { return symbols_; }
  int count(Hash ngram) const { return counts_.get(ngram).words; }

 private:
  struct Count {
    int words, last_word;
  };

  HashMap<Count> counts_;
  int words_ = 0, symbols_ = 0;
};

}  // namespace quartum
