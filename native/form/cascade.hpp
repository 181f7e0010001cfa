// The solver by form. Each tier answers if it can, so a plain equation pays for little more than reading its terms:
// a term that is unchanged, a whole term copied, a phrase word by word, a single edit, the lattice, and a guess.
#pragma once

#include "form/proposer.hpp"
#include "form/ranker.hpp"

namespace quartum {

struct Request {
  int top = 1;
  uint8_t kind = kGuess;  // The one kind that is wanted; kGuess allows all.
  bool exact = false;
};

// It keeps its memory between equations, so use one for each thread.
class Cascade {
 public:
  Cascade(const Networks& networks, Request request) : networks_(networks), request_(request) {}

  // The best answers in order, each with one kind. They last until the next call.
  Pool& solve(const Terms& terms, bool has_marks);

 private:
  void solve_phrase(const Terms& terms);
  bool solve_word_by_word(const Terms& terms, Pool& answers);
  void solve_term(const Terms& terms, bool try_single_edit, Pool& answers);
  bool settle_whole_copy(const Terms& terms, Pool& answers);
  bool settle_single_edit(const Terms& terms, Pool& answers);
  std::pair<int, float> weigh_exact(bool thorough);
  void weigh_all(const Terms& terms, bool thorough, Pool& answers);
  void add_alternatives(const Terms& terms, Pool& answers);
  bool wants(uint8_t kinds) const { return request_.kind ? kinds & request_.kind : kinds || !request_.exact; }

  const Networks& networks_;
  Request request_;
  Spelling examples_;
  const Spelling* spelling_ = nullptr;
  Proposer proposer_;
  Pool answers_, word_answers_, phrase_answers_, spare_;
};

}  // namespace quartum
