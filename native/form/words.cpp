#include "form/words.hpp"

#include "core/hash_map.hpp"
#include "form/factorisation.hpp"

namespace quartum {

void add_word_solutions(const Terms& terms, SearchLimits limits, Lattice& lattice, Pool& pool) {
  std::vector<Term> spellings(1);  // By number, from 1.
  HashMap<Symbol> numbers;
  const auto encode = [&](Term phrase) {
    TermBuffer encoded;
    for (const Term word : split_words(phrase)) {
      Symbol& number = numbers[hash_of(word)];
      if (!number) number = static_cast<Symbol>(spellings.size()), spellings.push_back(word);
      encoded += number;
    }
    return encoded;
  };
  const TermBuffer a = encode(terms.a), b = encode(terms.b), c = encode(terms.c);
  Pool solutions;
  lattice.search({a, b, c}, limits, solutions);
  for (const Candidate& solution : solutions) {
    TermBuffer phrase;
    for (const Symbol word : solutions.text(solution)) phrase.append(spellings[word]) += U' ';
    if (phrase.empty()) continue;
    phrase.pop_back();
    if (!pool.find(phrase) && factorise(terms, phrase).outcome != Factorisation::kFound) continue;
    Candidate* candidate = pool.add({phrase});
    if (!candidate) continue;
    if (!(candidate->kinds & kCommutation)) candidate->exact = solution.exact;
    candidate->kinds |= kCommutation;
    candidate->exact.degree_in_words = solution.exact.degree;
  }
}

}  // namespace quartum
