// Gathers the candidates for one cell of a word, and the evidence on each.
#pragma once

#include <optional>

#include "language/exponents.hpp"
#include "language/likeness.hpp"
#include "language/transducer.hpp"
#include "language/voting.hpp"

namespace quartum {

// Serves one cell, for any number of words. It caches as it goes, so use one for each thread.
class Predictor {
 public:
  Predictor(const Table& table, const Cell& target)
      : table_(table), relations_(table, target), likeness_(table, relations_) {}

  Predictor(const Predictor&) = delete;

  const Table& table() const { return table_; }

  // From the forms that `word` has in the table, outside this cell, and from `outsider`, which the table lacks.
  // The texts in `given` come first among the candidates, but if they are plainly regular there are no candidates.
  // Any of word, outsider and transducer may be missing.
  std::vector<Candidate> predict(int word, const Form* outsider, const std::vector<TermBuffer>& given,
                                 const Transducer* transducer);

 private:
  bool is_regular(const Forms& known, int word, Term text);
  Forms known_forms(int word, const Form* outsider) const;
  void hold_votes(const Forms& known, const std::vector<Source>& sources, int word, Term expected, Pool& pool);
  bool is_rare() const;
  std::vector<Source> neighbours_of(const Form& lemma);
  void drop_hopeless(std::vector<Speller>& spellers, size_t kept, std::vector<Candidate>& candidates);
  void measure_question(const Forms& known, size_t pool_size, std::vector<Candidate>& candidates);

  const Table& table_;
  Relations relations_;
  Likeness likeness_;
  std::optional<Exponents> exponents_;
  std::optional<CellScorer> scorer_;
  Aligner aligner_;
};

}  // namespace quartum
