// Two forms of one word, the A and B of an equation, and how their change is fitted to another word.
#pragma once

#include <memory>

#include "core/change.hpp"
#include "language/table.hpp"

namespace quartum {

// An infix stays where the aligner puts it, as the weights of stored transducers expect.
inline Change aligned_change(Term source, Term target, Aligner& aligner) {
  Change change;
  change.assign(source, target, aligner.align(source, target));
  return change;
}

struct Outcome {
  bool has_result = false;
  int missed = 0;     // Edits that found no place, and were left out.
  float context = 0;  // Symbols at and around an edit that are as in the example, on average.
};

class Example {
 public:
  Example(const Form* from, const Form* to) : from(from), to(to) {}

  // The same for all examples that gain and lose the same symbols.
  Hash difference() const { return to->bag - from->bag; }
  // Whether some of what it adds repeats an end of the form, or all of it.
  bool reduplicates(Aligner& aligner) const { return analysis(aligner).copy.size > 0; }
  // Makes each edit where `text` is most like the example. With `copying`, a repeated part is taken from `text`.
  Outcome apply(Term text, const Vowels& vowels, bool copying, Aligner& aligner, TermBuffer& result) const;

  const Form *from, *to;

 private:
  struct Copy {
    const Edit* edit = nullptr;
    int at = 0, size = 0;  // Its place in what that edit adds.
    Side side = kStart;
  };

  struct Analysis {
    Change change;
    Copy copy;
  };

  const Analysis& analysis(Aligner& aligner) const;

  mutable std::unique_ptr<Analysis> analysis_;  // Most examples are never aligned.
};

}  // namespace quartum
