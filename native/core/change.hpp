// How one term becomes another: the packed form of quartum.Change, which says what the parts mean.
#pragma once

#include <vector>

#include "core/aligner.hpp"
#include "core/hashing.hpp"

namespace quartum {

struct Edit {
  int at = 0, target_at = 0;  // Where it starts in the source, and in the target.
  Term removed, added;

  bool empty() const { return removed.empty() && added.empty(); }
  int end() const { return at + length(removed); }
  Edit inverse() const { return {target_at, at, added, removed}; }
};

// It views its two terms, which must outlive it. Only a change with inner edits allocates.
struct Change {
  Term source, target;
  Edit start;
  std::vector<Edit> inner;
  Edit end;  // Where the terms share nothing, this replaces all of the source.

  Change() = default;
  Change(Term source, Term target, Aligner& aligner) {
    assign(source, target, aligner.align(source, target));
    if (!inner.empty()) slide_infix(inner.front());
  }

  // The edits are what lies around the `kept` blocks, which are in order.
  template <class Blocks>
  void assign(Term new_source, Term new_target, const Blocks& kept) {
    source = new_source, target = new_target, start = {};
    inner.clear();
    int at = 0, target_at = 0;
    const auto edit_until = [&](int left, int right) {
      return Edit{at, target_at, slice(source, at, left), slice(target, target_at, right)};
    };
    for (const Block& block : kept) {
      const Edit edit = edit_until(block.left, block.right);
      if (at == 0) {
        start = edit;
      } else if (!edit.empty()) {
        inner.push_back(edit);
      }
      at = block.left + block.size, target_at = block.right + block.size;
    }
    end = edit_until(length(source), length(target));
  }

  // The edits that are not empty, from left to right.
  template <class Visit>
  void each_edit(Visit visit) const {
    if (!start.empty()) visit(start);
    for (const Edit& edit : inner) visit(edit);
    if (!end.empty()) visit(end);
  }

  // Which occurrence of its text inside the stem an inner edit removes, and which it adds.
  int place(const Edit& edit) const { return occurrence(source, start, edit, end); }
  int target_place(const Edit& edit) const {
    return occurrence(target, start.inverse(), edit.inverse(), end.inverse());
  }

  // The same for equal changes, negated for the inverse, and 0 where nothing changes.
  int64_t key() const {
    Hash before = mix(hash_of(start.removed), hash_of(end.removed));
    Hash after = mix(hash_of(start.added), hash_of(end.added));
    for (const Edit& edit : inner) {
      before = mix(before, hash_of(edit.removed), place(edit));
      after = mix(after, hash_of(edit.added), target_place(edit));
    }
    return static_cast<int64_t>(before >> 2) - static_cast<int64_t>(after >> 2);
  }

 private:
  // An infix may fit in several places, as in s-um-ulat and su-mu-lat. It belongs as near to an edge as it can be.
  void slide_infix(Edit& edit) const {
    if (!edit.removed.empty() && !edit.added.empty()) return;
    const Term before = slice(source, start.end() + 1, edit.at);
    const int steps = std::min(shared_suffix(before, head(source, edit.end())),
                               shared_suffix(before, head(target, edit.inverse().end())));
    const bool ends_nearer_the_start = length(before) + 1 - steps < end.at - edit.end();
    if (!ends_nearer_the_start) return;
    edit.at -= steps, edit.target_at -= steps;
    edit.removed = source.substr(edit.at, edit.removed.size());
    edit.added = target.substr(edit.target_at, edit.added.size());
  }

  // Counted from the nearer end, as Python indexes a list: 0 is the first and -1 the last.
  static int occurrence(Term term, const Edit& start, const Edit& edit, const Edit& end) {
    const int size = length(edit.removed);
    int earlier = 0, later = 0;
    for (int at = start.end() + 1; at + size < end.at; ++at)
      if (at != edit.at && slice(term, at, at + size) == edit.removed) ++(at < edit.at ? earlier : later);
    return earlier < later ? earlier : -1 - later;
  }
};

}  // namespace quartum
