// Best guesses where commutation has no good answer: the change from A to B, made to C in the ways that might fit,
// though C lacks some of what it removes.
#pragma once

#include <vector>

#include "core/change.hpp"
#include "form/pool.hpp"

namespace quartum {

// How an edit inside the word finds its place in C.
enum Anchor { kPreviousMatch, kNextMatch, kWordStart, kWordEnd, kLeftOut };

// These two are as in quartum.form.ways.
struct Adjustment {
  int removed, added;
  bool doubles = false;
};

struct Way {
  Anchor anchor;
  Adjustment at_start, at_end;
  bool longest_block_only, means_exchanged;
};

class Guesser {
 public:
  void prepare(const Terms& terms) { given_ = terms, is_aligned_[0] = is_aligned_[1] = has_change_ = false; }

  void add_all(Pool& pool);
  void add(const Way& way, Pool& pool);
  // From A to B, which have `lcs` symbols in common; null if that is none.
  const Change* whole_change(int lcs);

 private:
  const std::vector<Block>& blocks_with(bool c);
  bool choose_change(bool means_exchanged, bool longest_block_only);
  void add_adjusted(Pool& pool);
  int place(const Edit& edit, Anchor anchor);
  void apply(Anchor anchor, Adjustment at_start, Adjustment at_end, Pool& pool);

  Terms given_, terms_;  // The second has the means in the order of the change.
  bool has_change_ = false, means_exchanged_ = false, longest_block_only_ = false;
  Aligner aligner_;
  std::vector<Block> blocks_[2];  // What A shares with the given B, and C.
  bool is_aligned_[2] = {};
  Change change_;
  TermBuffer written_;
};

}  // namespace quartum
