// What the gate sees of a single edit: some lengths, and which of the symbols around the edit are equal.
#pragma once

#include "core/hints.hpp"
#include "core/lcs.hpp"
#include "form/scale.hpp"
#include "form/single_edit.hpp"

namespace quartum {

class EditFeatures {
 public:
  static constexpr int kCounts = 16, kWindow = 16, kPairs = kWindow * kWindow / 2, kSize = kCounts + kPairs;

  explicit EditFeatures(const SingleEdit& edit) {
    measure(edit);
    compare(edit);
  }

  // Calls `visit` with the index of each feature after the counts that is 1. The rest, nearly all, are 0.
  template <class Visit>
  void for_each_match(Visit visit) const {
    for (int word = 0; word < kPairs / 64; ++word)
      for (uint64_t bits = matches_[word]; bits; bits &= bits - 1)
        visit(kCounts + 64 * word + count_bits(~bits & (bits - 1)));
  }

  float counts[kCounts];

 private:
  // The length of `part` if `text` ends with it, which hints at a reduplication.
  static int echo(Term text, Term part) { return shared_suffix(text, part) == length(part) ? length(part) : 0; }

  void measure(const SingleEdit& edit) {
    const auto [a, b, c] = edit.terms;
    const Term kept = head(a, edit.prefix), removed = edit.removed(), inserted = edit.inserted();
    const int context = shared_suffix(kept, edit.before()), own = edit.prefix - context, other = edit.at - context;
    const int values[kCounts] = {
        edit.prefix,
        edit.suffix,
        length(removed),
        length(inserted),
        edit.at,
        length(edit.after()),
        context,
        shared_prefix(tail(a, edit.suffix), edit.after()),
        shared_prefix(a, c),
        shared_suffix(removed, inserted),
        own,
        other,
        echo(kept, inserted),
        echo(kept, removed),
        shared_prefix(a, from(a, own)) >= own ? own : 0,
        shared_prefix(c, from(c, other)) >= other ? other : 0,
    };
    for (int i = 0; i < kCounts; ++i) counts[i] = scale(values[i]);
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
