// The change from one form to another, and how to make the same change to a third.
#pragma once

#include <vector>

#include "core/aligner.hpp"
#include "language/vowels.hpp"

namespace quartum {

struct Edit {
  int at;  // Where it starts in the first form.
  Term removed, added;
};

// What lies between the stretches that two forms share.
std::vector<Edit> edits_between(Term from, Term to, Aligner& aligner);

class Change {
 public:
  struct Fit {
    bool made = false;  // Whether there is a result.
    int missed = 0;     // Edits that found no place, and were left out.
    float context = 0;  // Symbols at and around an edit that are as in the example, on average.
  };

  Change(Term from, Term to, Aligner& aligner);

  // Whether some of what it adds repeats an end of the form, or all of it.
  bool reduplicates() const { return copy_.size > 0; }

  // With `copying`, the repeated part is taken from `text` and not from the example.
  Fit apply(Term text, const Vowels& vowels, bool copying, TermBuffer& result) const;

 private:
  struct Copy {
    int edit = 0, at = 0, size = 0;  // Its place in what that edit adds.
    Side side = kStart;
  };

  void find_copy();
  int place(const Edit& edit, Term text, int first, int last, const Vowels& vowels) const;
  int context(const Edit& edit, Term text, int at) const;

  Term from_;
  std::vector<Edit> edits_;
  Copy copy_;
};

}  // namespace quartum
