// Phrases cut at their spaces.
#pragma once

#include <cwchar>
#include <vector>

#include "form/lattice.hpp"

namespace quartum {

inline bool has_space(Term term) {
  // Where it fits, the C library's search takes a few steps for a whole word.
  if constexpr (sizeof(wchar_t) == sizeof(Symbol))
    return !term.empty() && std::wmemchr(reinterpret_cast<const wchar_t*>(term.data()), L' ', term.size());
  return term.find(U' ') != Term::npos;
}
inline bool has_space(const Terms& terms) { return has_space(terms.b) || has_space(terms.c); }

inline std::vector<Term> split_words(Term phrase) {
  std::vector<Term> words;
  size_t start = 0;
  for (size_t end; (end = phrase.find(U' ', start)) != Term::npos; start = end + 1)
    words.push_back(phrase.substr(start, end - start));
  words.push_back(phrase.substr(start));
  return words;
}

// Adds the best solutions that move whole words only; among the many that cut words they could be missed.
void add_word_solutions(const Terms& terms, SearchLimits limits, Lattice& lattice, Pool& pool);

}  // namespace quartum
