// Best guesses where commutation has no good answer: the edits that turn A into B, carried over to C in the ways
// that might fit, though C lacks some of what they replace.
#pragma once

#include <vector>

#include "core/aligner.hpp"
#include "form/pool.hpp"

namespace quartum {

class Guesser {
 public:
  void add_guesses(const Terms& terms, Pool& pool);

 private:
  // How an edit inside the word finds its place in C.
  enum Anchor { kPreviousMatch, kNextMatch, kWordStart, kWordEnd, kLeftOut };

  // How an edit at an edge is bent: symbols more to remove from C, and symbols more to take from B.
  struct Bend {
    int removed, inserted;
    bool echoes = false;  // The affix doubles the edge of the stem, as in stop : stopped :: plan : planned.
  };

  struct Edit {
    int a_start, a_end, b_start, b_end;
  };

  void add_order(Pool& pool);
  void find_edits(const std::vector<Block>& blocks);
  int place(const Edit& edit, Anchor anchor) const;
  void apply(Anchor anchor, Bend front, Bend back, Pool& pool);

  Terms terms_;
  bool exchanged_ = false, coarse_ = false;
  Aligner aligner_;
  std::vector<Block> with_b_, with_c_;
  std::vector<Edit> edits_;  // The first and the last are those at the edges, and may be empty.
  TermBuffer written_;
};

}  // namespace quartum
