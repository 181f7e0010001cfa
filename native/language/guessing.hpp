// Quick guesses at a word's forms from its lemma, to have terms for equations where few words have a cell.
#pragma once

#include "language/voting.hpp"

namespace quartum {

// It remembers its guesses, which serve every cell of a word.
class Guesser {
 public:
  Guesser(const Table& table, const Settings& settings) : table_(table), settings_(settings) {}

  const Relation& from_lemma(int cell);
  // By the change of the one word whose lemma is most alike, and among equals the commonest. Null if none fits.
  const Form* guess(const Form& lemma, int cell, Aligner& aligner);
  // Bounds its memory. It ends the life of all its guesses.
  void forget_if_full();

 private:
  struct Guess {
    TermBuffer text;
    mutable Form form{};  // It views the text, so it is set once that has its final place.
  };

  const Table& table_;
  const Settings& settings_;
  Cache<Relation> from_lemma_;
  Cache<Guess> guesses_;
};

}  // namespace quartum
