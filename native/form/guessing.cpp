#include "form/guessing.hpp"

namespace quartum {
namespace {

enum GuessTrait {
  kVotes,
  kExchanged,
  kCoarse,
  kInnerEdits,
  kInnerLeftOut,
  kFrontRemoved,
  kFrontInserted,
  kBackRemoved,
  kBackInserted,
  kFrontInA,
  kFrontInB,
  kBackInA,
  kBackInB,
  kRemovedAlike,
  kRemovedUnlike,
  kInnerUnlike,
  kSeamAlike,
  kSeamDoubles,
  kCutAlike,
  kByEdge,
};

}  // namespace

void Guesser::add_guesses(const Terms& terms, Pool& pool) {
  terms_ = terms, exchanged_ = false;
  with_b_ = aligner_.align(terms.a, terms.b);
  with_c_ = aligner_.align(terms.a, terms.c, true);
  add_order(pool);
  terms_ = terms.exchanged(), exchanged_ = true;
  std::swap(with_b_, with_c_);
  add_order(pool);
}

void Guesser::add_order(Pool& pool) {
  if (with_b_.empty()) return;
  static constexpr Bend kStraight{0, 0};
  static constexpr Bend kBends[] = {{1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1},
                                    {0, 1}, {2, 0},  {-2, 0}, {2, 2}, {0, 0, true}};
  const auto add_bends = [&](Anchor anchor) {
    const auto changes = [](const Edit& edit) { return edit.a_end > edit.a_start || edit.b_end > edit.b_start; };
    for (const Bend bend : kBends) {
      if (changes(edits_.back())) apply(anchor, kStraight, bend, pool);
      if (changes(edits_.front())) apply(anchor, bend, kStraight, pool);
    }
  };
  coarse_ = false;
  find_edits(with_b_);
  for (const Anchor anchor : {kNextMatch, kPreviousMatch, kWordStart, kWordEnd, kLeftOut})
    if (anchor == kNextMatch || edits_.size() > 2) apply(anchor, kStraight, kStraight, pool);
  add_bends(kNextMatch);
  if (with_b_.size() == 1) return;
  // Short matches may be chance, so the longest alone is tried as the stem.
  coarse_ = true;
  find_edits({*std::max_element(with_b_.begin(), with_b_.end(), [](Block x, Block y) { return x.size < y.size; })});
  apply(kNextMatch, kStraight, kStraight, pool);
  add_bends(kNextMatch);
}

void Guesser::find_edits(const std::vector<Block>& blocks) {
  edits_.clear();
  int in_a = 0, in_b = 0;
  for (const Block& block : blocks) {
    edits_.push_back({in_a, block.left, in_b, block.right});
    in_a = block.left + block.size, in_b = block.right + block.size;
  }
  edits_.push_back({in_a, length(terms_.a), in_b, length(terms_.b)});
}

// Where an inner edit starts in C.
int Guesser::place(const Edit& edit, Anchor anchor) const {
  int shift = anchor == kWordStart || anchor == kPreviousMatch ? 0 : length(terms_.c) - length(terms_.a);
  const bool inserts = edit.a_start == edit.a_end;
  if (anchor == kPreviousMatch) {
    for (const Block& block : with_c_)
      if (block.left + inserts <= edit.a_start) shift = block.right - block.left;
  } else if (anchor == kNextMatch) {
    for (auto block = with_c_.rbegin(); block != with_c_.rend(); ++block)
      if (block->left + block->size - inserts >= edit.a_end) shift = block->right - block->left;
  }
  return edit.a_start + shift;
}

void Guesser::apply(Anchor anchor, Bend front, Bend back, Pool& pool) {
  const auto [a, b, c] = terms_;
  const Edit &first = edits_.front(), &last = edits_.back();
  const int c_start = first.a_end + front.removed, c_end = length(c) - (last.a_end - last.a_start) - back.removed;
  const int b_start = first.b_end + front.inserted, b_end = last.b_start - back.inserted;
  if (c_start < 0 || c_end > length(c) || c_start >= c_end || b_start < 0 || b_end > length(b) || b_start > b_end)
    return;
  if (front.echoes && !(b_start > 0 && b[b_start - 1] == b[b_start])) return;
  if (back.echoes && !(b_end < length(b) && b[b_end - 1] == b[b_end])) return;

  Traits traits{};
  const auto compare = [&](Term in_a, Term in_c, int alike) {
    traits[kRemovedAlike] += alike;
    traits[kRemovedUnlike] += std::max(length(in_a), length(in_c)) - alike;
  };
  const auto alike_from_end = [](Term left, Term right) {
    int count = 0;
    for (size_t i = 1; i <= std::min(left.size(), right.size()); ++i) count += left.end()[-i] == right.end()[-i];
    return count;
  };
  compare(head(a, first.a_end), head(c, c_start), shared_prefix(head(a, first.a_end), head(c, c_start)));
  compare(from(a, last.a_start), from(c, c_end), alike_from_end(from(a, last.a_start), from(c, c_end)));

  written_ = head(b, b_start);
  if (front.echoes) written_.back() = c[c_start];
  int copied = c_start;
  for (const Edit* edit = &first + 1; edit < &last; ++edit) {
    const Term removed = slice(a, edit->a_start, edit->a_end);
    const int start = anchor == kLeftOut ? -1 : place(*edit, anchor), end = start + length(removed);
    if (start < copied || end > c_end) {
      ++traits[kInnerLeftOut];
      continue;
    }
    written_.append(slice(c, copied, start)).append(slice(b, edit->b_start, edit->b_end));
    traits[kInnerUnlike] += length(removed) - alike_from_end(removed, slice(c, start, end));
    ++traits[kInnerEdits];
    copied = end;
  }
  const Term echo = slice(c, c_end - back.echoes, c_end);
  Candidate* candidate = pool.add({written_, slice(c, copied, c_end), echo, from(b, b_end + back.echoes)});
  if (!candidate) return;
  if (candidate->traits[kVotes]++) return;

  traits[kVotes] = 1, traits[kExchanged] = exchanged_, traits[kCoarse] = coarse_;
  traits[kByEdge] = anchor == kWordStart || anchor == kWordEnd;
  traits[kFrontRemoved] = front.removed, traits[kFrontInserted] = front.inserted;
  traits[kBackRemoved] = back.removed, traits[kBackInserted] = back.inserted;
  traits[kFrontInA] = first.a_end, traits[kFrontInB] = first.b_end;
  traits[kBackInA] = last.a_end - last.a_start, traits[kBackInB] = last.b_end - last.b_start;
  traits[kSeamAlike] = shared_suffix(head(c, c_end), head(b, b_end));
  traits[kSeamDoubles] = front.echoes || back.echoes ? -2 : b_end < length(b) && c[c_end - 1] == b[b_end];
  traits[kCutAlike] = shared_prefix(from(c, c_end), from(a, last.a_start));
  candidate->traits = traits;
}

}  // namespace quartum
