// What the gate sees of a single edit: some lengths, the vowels beside it, and which of the symbols around the edit are
// equal.
#pragma once

#include "core/hints.hpp"
#include "core/lcs.hpp"
#include "form/evidence.hpp"
#include "form/single_edit.hpp"
#include "form/vowels.hpp"

namespace quartum {

class EditFeatures {
 public:
  static constexpr int kCounts = 16 + Seam::kCounts, kWindow = 16, kPairs = kWindow * kWindow / 2,
                       kSize = kCounts + kPairs;

  explicit EditFeatures(const SingleEdit& edit) {
    write_values<kCounts>(counts, [&](auto put) { report(edit, put); });
    compare(edit);
  }

  // Calls `visit` with the index of each feature after the counts that is 1. The rest, nearly all, are 0.
  template <class Visit>
  void for_each_match(Visit visit) const {
    for (int word = 0; word < kPairs / 64; ++word)
      for (uint64_t bits = matches_[word]; bits; bits &= bits - 1)
        visit(kCounts + 64 * word + count_bits(~bits & (bits - 1)));
  }

  static std::vector<std::string> names() {
    std::vector<std::string> names = names_of([](auto put) { report({}, put); });
    for (int i = 0; i < kWindow; ++i)
      for (int apart = 1; apart <= kWindow / 2; ++apart)
        names.push_back(std::string(kWindowNames[i]) + " = " + kWindowNames[(i + apart) % kWindow]);
    return names;
  }

  float counts[kCounts];

 private:
  static constexpr const char* kWindowNames[kWindow] = {
      "A[-1]",      "A[-2]",      "A[-3]",       "A[-4]",       "C[-1]",    "C[-2]",    "C[-3]",     "C[-4]",
      "removed[0]", "removed[1]", "removed[-2]", "removed[-1]", "added[0]", "added[1]", "added[-2]", "added[-1]"};

  // The length of `part` if `text` ends with it, which hints at a reduplication.
  static int repeated(Term text, Term part) { return shared_suffix(text, part) == length(part) ? length(part) : 0; }

  template <class Put>
  static void report(const SingleEdit& edit, Put put) {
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
    put("A repeats its start", shared_prefix(a, from(a, a_start)) >= a_start ? a_start : 0);
    put("C repeats its start", shared_prefix(c, from(c, c_start)) >= c_start ? c_start : 0);
    Seam(kept, edit.before(), from(a, edit.prefix), from(b, edit.prefix)).report(put);
  }

  // The window has the last four symbols before the edit in A and in C, and two from each end of what goes and comes.
  void compare(const SingleEdit& edit) {
    Symbol window[kWindow + kWindow / 2];
    const auto put = [&](int slot, Term part, int index) {
      window[slot] = size_t(index) < part.size() ? part[index] : Symbol(~slot);  // An absent symbol equals no other.
    };
    const Term kept = head(edit.terms.a, edit.prefix), removed = edit.removed(), inserted = edit.inserted();
    for (int i = 0; i < 4; ++i) {
      put(i, kept, edit.prefix - 1 - i);
      put(4 + i, edit.before(), edit.at - 1 - i);
      put(8 + i, removed, i < 2 ? i : length(removed) + i - 4);
      put(12 + i, inserted, i < 2 ? i : length(inserted) + i - 4);
    }
    std::copy_n(window, kWindow / 2, window + kWindow);
    // Going round the window, each pair is at most half of it apart, so a byte holds one symbol's matches.
    uint32_t later[kWindow] = {};
    for (int apart = 0; apart < kWindow / 2; ++apart) {
      QUARTUM_KEEP_LOOP
      for (int i = 0; i < kWindow; ++i) later[i] |= uint32_t{window[i] == window[i + apart + 1]} << apart;
    }
    for (int i = 0; i < kWindow; ++i) matches_[i / 8] |= uint64_t{later[i]} << (i % 8 * 8);
  }

  uint64_t matches_[kPairs / 64] = {};
};

}  // namespace quartum
