// Best guesses where commutation has no good answer: the change from A to B, made to C in the ways that might fit,
// though C lacks some of what it removes.
#pragma once

#include <vector>

#include "core/change.hpp"
#include "form/pool.hpp"

namespace quartum {

class Guesser {
 public:
  void add_guesses(const Terms& terms, Pool& pool);

 private:
  // How an edit inside the word finds its place in C.
  enum Anchor { kPreviousMatch, kNextMatch, kWordStart, kWordEnd, kLeftOut };

  // How an edit at an edge is adjusted: symbols more to remove from C, and symbols more to take from B.
  struct Adjustment {
    int removed, added;
    bool doubles = false;  // The affix doubles the edge of the stem, as in stop : stopped :: plan : planned.
  };

  void add_in_this_order(Pool& pool);
  void add_adjusted(Pool& pool);
  int place(const Edit& edit, Anchor anchor) const;
  void apply(Anchor anchor, Adjustment at_start, Adjustment at_end, Pool& pool);

  Terms terms_;
  bool means_exchanged_ = false, longest_block_only_ = false;
  Aligner aligner_;
  std::vector<Block> with_b_, with_c_;
  Change change_;
  TermBuffer written_;
};

}  // namespace quartum
