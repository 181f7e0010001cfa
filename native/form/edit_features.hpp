// What the gate sees of a single edit: some lengths, the vowels beside it, and which of the symbols around the edit are
// equal.
#pragma once

#include "form/single_edit.hpp"
#include "form/vowels.hpp"
#include "form/window.hpp"

namespace quartum {

struct EditFeatures {
  static constexpr int kCounts = 16 + Seam::kCounts;

  const SingleEdit& edit;

  template <class Put>
  void report(Put put) const {
    // The length of `part` if `text` ends with it, which hints at a reduplication.
    const auto repeated = [](Term text, Term part) {
      return length(part) * (shared_suffix(text, part) == length(part));
    };
    const auto repeats_start = [](Term text, int size) {
      return size * (shared_prefix(text, from(text, size)) >= size);
    };
    const auto [a, b, c] = edit.terms;
    const Term kept = head(a, edit.prefix), removed = edit.removed(), added = edit.inserted();
    const int context = shared_suffix(kept, edit.before());
    const int a_start = edit.prefix - context, c_start = edit.at - context;
    put("symbols of A before the edit", edit.prefix);
    put("symbols of A after the edit", edit.suffix);
    put("symbols removed", length(removed));
    put("symbols added", length(added));
    put("symbols of C before the edit", edit.at);
    put("symbols of C after the edit", length(edit.after()));
    put("shared context before the edit", context);
    put("shared context after the edit", shared_prefix(tail(a, edit.suffix), edit.after()));
    put("prefix of A and C", shared_prefix(a, c));
    put("suffix of removed and added", shared_suffix(removed, added));
    put("symbols of A before the context", a_start);
    put("symbols of C before the context", c_start);
    put("added repeats the stem's end", repeated(kept, added));
    put("removed repeats the stem's end", repeated(kept, removed));
    put("A repeats its start", repeats_start(a, a_start));
    put("C repeats its start", repeats_start(c, c_start));
    Seam(kept, edit.before(), from(a, edit.prefix), from(b, edit.prefix)).report(put);
  }

  // The last four symbols before the edit in A and in C, and two from each end of what goes and comes.
  template <class Put>
  void report_window(Put put) const {
    const Term kept = head(edit.terms.a, edit.prefix), before = edit.before();
    const Term removed = edit.removed(), added = edit.inserted();
#define FROM_END(name, term, back) put(name "[-" #back "]", term, length(term) - back)
    FROM_END("A", kept, 1), FROM_END("A", kept, 2), FROM_END("A", kept, 3), FROM_END("A", kept, 4);
    FROM_END("C", before, 1), FROM_END("C", before, 2), FROM_END("C", before, 3), FROM_END("C", before, 4);
    put("removed[0]", removed, 0), put("removed[1]", removed, 1);
    FROM_END("removed", removed, 2), FROM_END("removed", removed, 1);
    put("added[0]", added, 0), put("added[1]", added, 1);
    FROM_END("added", added, 2), FROM_END("added", added, 1);
#undef FROM_END
  }
};

}  // namespace quartum
