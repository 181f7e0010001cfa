// The equations of each route, for one word and one cell. quartum/language/settings.py describes the routes.
#pragma once

#include <deque>

#include "language/guessing.hpp"

namespace quartum {

// What is known of the word in a question.
struct Word {
  int number;
  const Attributes& attributes;
  Forms forms;                   // Outside the target: the nearest cell first, and the lemma last.
  const Form* lemma = nullptr;   // Null if it has none, or if that is the target.
  Bases bases;                   // Its forms whose cell other words have beside the target, the most reliable first.
  bool has_few_examples = true;  // Whether every base but the lemma has few.
};

class Routes {
 public:
  // `spelled` is the transducer's best form, or empty. The bases last as long as this does.
  Routes(const Table& table, const Settings& settings, Relations& relations, Guesser& guesser, Aligner& aligner,
         const Word& word, Term spelled)
      : table_(table),
        settings_(settings),
        relations_(relations),
        guesser_(guesser),
        aligner_(aligner),
        word_(word),
        spelled_(table.describe(spelled, kNone, relations.target().id)) {}

  Bases bases(RouteKind kind, int most);

 private:
  Bases all_cells() const;
  Bases parallel_cells(int most);
  Bases own_parallels(int most);
  Bases neighbours(int most);
  Bases composition(int most);
  Bases transfer(int most);

  const Form* known_or_guessed(int cell);
  void add(Bases& bases, const Form* form, std::vector<Example> examples);

  const Table& table_;
  const Settings& settings_;
  Relations& relations_;
  Guesser& guesser_;
  Aligner& aligner_;
  const Word& word_;
  Form spelled_;
  std::deque<Relation> made_;
};

}  // namespace quartum
