// What the picker sees: the change from A to B, and how C looks where that change would cut it.
#pragma once

#include "core/change.hpp"
#include "form/vowels.hpp"
#include "form/window.hpp"

namespace quartum {

struct ChangeFeatures {
  static constexpr int kCounts = 50 + Seam::kCounts;

  const Terms& terms;
  const Change& change;
  int lcs_with_b, lcs_with_c, lacking;

  // Where the ending would start in C. It is negative if C is too short.
  int cut_in_c() const { return length(terms.c) - length(change.end.removed); }

  template <class Put>
  void report(Put put) const {
    const auto [a, b, c] = terms;
    const Edit &start = change.start, &end = change.end;
    const int stem = start.end(), cut = cut_in_c(), longer = length(c) - length(a);
    const auto c_until = [c = c](int at) { return head(c, std::clamp(at, 0, length(c))); };
    const auto c_from = [c = c](int at) { return from(c, std::clamp(at, 0, length(c))); };
    const auto is_vowel = [](Term term, int at) { return vowel_bits[symbol_at(term, at, U' ')] & kVowel; };
    put("length of A", length(a));
    put("length of C less A", longer);
    put("symbols of A not in B", length(a) - lcs_with_b);
    put("symbols of A in C", lcs_with_c);
    put("symbols of A in both B and C", lcs_with_b + lcs_with_c - length(a));
    put("symbols of A that B and C lack", lacking);
    put("the count rule holds", lacking == 0);
    put("prefix of A and C", shared_prefix(a, c));
    put("suffix of A and C", shared_suffix(a, c));
    put("prefix of B and C", shared_prefix(b, c));
    put("suffix of B and C", shared_suffix(b, c));
    put("removed at the start", length(start.removed));
    put("added at the start", length(start.added));
    put("removed at the end", length(end.removed));
    put("added at the end", length(end.added));
    put("stem of C", cut - stem);
    put("shared before the ending", shared_suffix(head(a, end.at), c_until(cut)));
    put("shared after the start", shared_prefix(from(a, stem), c_from(stem)));
    put("end of the prefix in C", shared_suffix(start.removed, c_until(stem)));
    put("end of the prefix in C, one earlier", shared_suffix(start.removed, c_until(stem - 1)));
    put("end of the prefix in C, one later", shared_suffix(start.removed, c_until(stem + 1)));
    put("end of the prefix in C, two later", shared_suffix(start.removed, c_until(stem + 2)));
    put("A's prefix ends in a vowel", is_vowel(a, stem - 1));
    put("B's prefix ends in a vowel", is_vowel(b, length(start.added) - 1));
    put("C's prefix ends in a vowel", is_vowel(c, stem - 1));
    put("A's stem starts with a vowel", is_vowel(a, stem));
    put("C's stem starts with a vowel", is_vowel(c, stem));
    put("C's stem has a vowel second", is_vowel(c, stem + 1));
    put("C's stem has a vowel second last", is_vowel(c, cut - 2));
    put("C's ending starts with a vowel", is_vowel(c, cut));
    put("C's ending has a vowel second", is_vowel(c, cut + 1));
    put("A ends in a vowel", is_vowel(a, length(a) - 1));
    put("C ends in a vowel", is_vowel(c, length(c) - 1));
    put("inner edits", static_cast<int>(change.inner.size()));
    const Edit none{0, 0, head(a, 0), head(b, 0)};
    const int has_inner = !change.inner.empty();
    const Edit &first = has_inner ? change.inner.front() : none, &last = has_inner ? change.inner.back() : none;
    // An inner edit is looked for in C as far from the start, or from the end, as it is in A.
#define INNER(name, edit, shift)                                                                    \
  put(name ": symbols before", has_inner*(edit.at - stem));                                         \
  put(name ": symbols after", has_inner*(end.at - edit.end()));                                     \
  put(name ": removed", length(edit.removed));                                                      \
  put(name ": added", length(edit.added));                                                          \
  put(name ": removes a vowel first", is_vowel(edit.removed, 0));                                   \
  put(name ": adds a vowel first", is_vowel(edit.added, 0));                                        \
  put(name ": shared with C before it", shared_suffix(head(a, edit.at), c_until(edit.at + shift))); \
  put(name ": shared with C from it", has_inner* shared_prefix(from(a, edit.at), c_from(edit.at + shift)))
    INNER("first inner edit", first, 0);
    INNER("last inner edit", last, longer);
#undef INNER
    Seam(head(a, end.at), c_until(cut), end.removed, end.added).report(put);
  }

  // An index counts from the start of the ending.
  template <class Put>
  void report_window(Put put) const {
    const auto [a, b, c] = terms;
    const int in_a = change.end.at, in_b = change.end.target_at, in_c = cut_in_c();
    put("A[-2]", a, in_a - 2), put("A[-1]", a, in_a - 1), put("A[0]", a, in_a);
    put("A[1]", a, in_a + 1), put("A[2]", a, in_a + 2), put("last of A", a, length(a) - 1);
    put("B[0]", b, in_b), put("B[1]", b, in_b + 1), put("last of B", b, length(b) - 1);
    put("C[-3]", c, in_c - 3), put("C[-2]", c, in_c - 2), put("C[-1]", c, in_c - 1), put("C[0]", c, in_c);
    put("C[1]", c, in_c + 1), put("C[2]", c, in_c + 2), put("last of C", c, length(c) - 1);
  }
};

}  // namespace quartum
