// Where few words have the cell, the word's other cells are first guessed from its lemma, to have terms for equations.
#pragma once

#include <deque>
#include <optional>

#include "language/voting.hpp"

namespace quartum {

// One word's guessed forms, and the equations among them.
class Imagination {
 public:
  Imagination(const Table& table, Relations& relations, const Form& lemma, Aligner& aligner)
      : table_(table), relations_(relations), lemma_(lemma), aligner_(aligner) {}

  // Three cells whose features make an analogy with the target's: SG : PL :: DAT;SG : DAT;PL.
  std::vector<Source> compose();
  // Carries over what is unexpected in a known form: singtest : singten :: sangst : sangen.
  // `expected` is the target's form, for want of any example of it.
  std::vector<Source> transfer(const Forms& known, Term expected);

 private:
  const Form* known_or_guessed(int cell);
  const Form* guess(int cell);
  const Form* keep(Term text, int cell);

  const Table& table_;
  Relations& relations_;
  const Form& lemma_;
  Aligner& aligner_;
  HashMap<std::optional<const Form*>> guesses_;
  std::deque<TermBuffer> texts_;
  std::deque<Form> forms_;
  std::deque<Relation> made_;
};

}  // namespace quartum
