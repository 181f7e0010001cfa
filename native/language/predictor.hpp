// Gathers the candidates for a cell of a word, and the evidence on each. quartum/language/candidates.py has the steps.
#pragma once

#include <optional>

#include "language/decoder.hpp"
#include "language/exponents.hpp"
#include "language/similarity.hpp"

namespace quartum {

// The same as Question in candidates.py.
struct Question {
  Cell target;
  int word;
  TermBuffer known;
  int known_cell;
  std::vector<TermBuffer> given;
  Attributes attributes;
};

// It caches as it goes, most of all for the cell last asked about, so use one for each thread and ask cell by cell.
class Predictor {
 public:
  // `transducer` may be null.
  Predictor(const Table& table, Settings settings, const Transducer* transducer)
      : table_(table), settings_(std::move(settings)), transducer_(transducer), guesser_(table, settings_) {
    for (Side side : {kEnd, kStart})
      if (transducer) softmaxes_.emplace_back(transducer->networks[side].actions(), table, side);
  }
  Predictor(const Predictor&) = delete;

  const Table& table() const { return table_; }
  const Settings& settings() const { return settings_; }

  // They and their reasons last until the next call, and no longer than the question.
  const Candidates& predict(const Question& question);

 private:
  void aim_at(const Cell& target);
  Forms known_forms(int word, const Form& extra) const;
  void find_bases(Word& word);
  bool is_regular(const Word& word, Term text);
  void spell(const Word& word);
  void vote(const Word& word);
  void shortlist(const Word& word, size_t given);
  void drop_weak(size_t given);
  void measure(const Word& word, size_t pool_size);

  const Table& table_;
  const Settings settings_;
  const Transducer* transducer_;
  Guesser guesser_;
  Aligner aligner_;
  std::vector<Softmax> softmaxes_;  // By side.

  // For the cell at hand.
  bool is_rare_ = false;
  std::optional<Relations> relations_;
  std::optional<Similarity> similarity_;
  std::optional<Exponents> exponents_;

  // For the question at hand.
  std::vector<Decoder> decoders_;  // By side, or none.
  TermBuffer spelled_;
  bool is_spelling_sure_ = false;
  Pool pool_;
  Candidates candidates_;
};

}  // namespace quartum
