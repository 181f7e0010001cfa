#include "form/guessing.hpp"

#include <utility>

namespace quartum {
namespace {

// How many places hold the same symbol when the two are lined up at their ends.
int matches_from_end(Term left, Term right) {
  int count = 0;
  for (size_t i = 1; i <= std::min(left.size(), right.size()); ++i) count += left.end()[-i] == right.end()[-i];
  return count;
}

}  // namespace

void Guesser::add_all(Pool& pool) {
  for (const bool exchanged : {false, true}) {
    if (!choose_change(exchanged, false)) continue;
    for (const Anchor anchor : {kNextMatch, kPreviousMatch, kWordStart, kWordEnd, kLeftOut})
      if (anchor == kNextMatch || !change_.inner.empty()) apply(anchor, {0, 0}, {0, 0}, pool);
    add_adjusted(pool);
    if (blocks_with(exchanged).size() == 1) continue;
    choose_change(exchanged, true);  // Short matches may be chance, so the longest alone is tried as the stem.
    apply(kNextMatch, {0, 0}, {0, 0}, pool);
    add_adjusted(pool);
  }
}

void Guesser::add(const Way& way, Pool& pool) {
  if (choose_change(way.means_exchanged, way.longest_block_only)) apply(way.anchor, way.at_start, way.at_end, pool);
}

const Change* Guesser::whole_change(int lcs) {
  // Where all that they share is their start, no alignment beats that one block.
  if (lcs && lcs == shared_prefix(given_.a, given_.b)) blocks_[0].assign(1, {0, 0, lcs}), is_aligned_[0] = true;
  return choose_change(false, false) ? &change_ : nullptr;
}

const std::vector<Block>& Guesser::blocks_with(bool c) {
  if (!std::exchange(is_aligned_[c], true)) blocks_[c] = aligner_.align(given_.a, c ? given_.c : given_.b, c);
  return blocks_[c];
}

// False if A shares nothing with that mean.
bool Guesser::choose_change(bool means_exchanged, bool longest_block_only) {
  if (has_change_ && means_exchanged == means_exchanged_ && longest_block_only == longest_block_only_) return true;
  const std::vector<Block>& blocks = blocks_with(means_exchanged);
  if (blocks.empty()) return false;
  has_change_ = true;
  means_exchanged_ = means_exchanged, longest_block_only_ = longest_block_only;
  terms_ = means_exchanged ? given_.exchanged() : given_;
  if (longest_block_only) {
    const auto is_shorter = [](Block x, Block y) { return x.size < y.size; };
    change_.assign(terms_.a, terms_.b, std::array{*std::max_element(blocks.begin(), blocks.end(), is_shorter)});
  } else {
    change_.assign(terms_.a, terms_.b, blocks);
  }
  return true;
}

void Guesser::add_adjusted(Pool& pool) {
  static constexpr Adjustment kAdjustments[] = {{1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1},
                                                {0, 1}, {2, 0},  {-2, 0}, {2, 2}, {0, 0, true}};
  for (const Adjustment adjustment : kAdjustments) {
    if (!change_.end.empty()) apply(kNextMatch, {0, 0}, adjustment, pool);
    if (!change_.start.empty()) apply(kNextMatch, adjustment, {0, 0}, pool);
  }
}

// Where an inner edit starts in C.
int Guesser::place(const Edit& edit, Anchor anchor) {
  int shift = anchor == kWordStart || anchor == kPreviousMatch ? 0 : length(terms_.c) - length(terms_.a);
  const bool inserts = edit.removed.empty();
  if (anchor == kPreviousMatch) {
    for (const Block& block : blocks_with(!means_exchanged_))
      if (block.left + inserts <= edit.at) shift = block.right - block.left;
  } else if (anchor == kNextMatch) {
    const std::vector<Block>& with_c = blocks_with(!means_exchanged_);
    for (auto block = with_c.rbegin(); block != with_c.rend(); ++block)
      if (block->left + block->size - inserts >= edit.end()) shift = block->right - block->left;
  }
  return edit.at + shift;
}

void Guesser::apply(Anchor anchor, Adjustment at_start, Adjustment at_end, Pool& pool) {
  const Term b = terms_.b, c = terms_.c;
  const Edit &start = change_.start, &end = change_.end;
  // The stems: the guess is B's prefix, C's stem and B's ending.
  const int c_start = length(start.removed) + at_start.removed,
            c_end = length(c) - length(end.removed) - at_end.removed;
  const int b_start = length(start.added) + at_start.added, b_end = end.target_at - at_end.added;
  const bool c_has_stem = 0 <= c_start && c_start < c_end && c_end <= length(c);
  const bool b_has_affixes = 0 <= b_start && b_start <= b_end && b_end <= length(b);
  if (!c_has_stem || !b_has_affixes) return;
  const auto b_doubles_at = [&](int at) { return at > 0 && at < length(b) && b[at - 1] == b[at]; };
  if ((at_start.doubles && !b_doubles_at(b_start)) || (at_end.doubles && !b_doubles_at(b_end))) return;

  GuessTraits traits{};
  written_ = head(b, b_start);
  if (at_start.doubles) written_.back() = c[c_start];
  int copied = c_start;
  for (const Edit& edit : change_.inner) {
    const int first = anchor == kLeftOut ? -1 : place(edit, anchor), last = first + length(edit.removed);
    if (first < copied || last > c_end) {
      ++traits.inner_left_out;
      continue;
    }
    written_.append(slice(c, copied, first)).append(edit.added);
    traits.inner_mismatches += length(edit.removed) - matches_from_end(edit.removed, slice(c, first, last));
    ++traits.inner_made;
    copied = last;
  }
  const Term doubled = slice(c, c_end - at_end.doubles, c_end);
  Candidate* candidate = pool.add({written_, slice(c, copied, c_end), doubled, from(b, b_end + at_end.doubles)});
  if (!candidate || candidate->guess.ways++) return;

  traits.ways = 1, traits.means_exchanged = means_exchanged_, traits.longest_block_only = longest_block_only_;
  traits.placed_by_edge = anchor == kWordStart || anchor == kWordEnd;
  traits.start_removed = length(start.removed), traits.start_added = length(start.added);
  traits.end_removed = length(end.removed), traits.end_added = length(end.added);
  traits.start_extra_removed = at_start.removed, traits.start_extra_added = at_start.added;
  traits.end_extra_removed = at_end.removed, traits.end_extra_added = at_end.added;
  const Term c_prefix = head(c, c_start), c_ending = from(c, c_end);
  const int removed = std::max(length(start.removed), c_start) + std::max(length(end.removed), length(c_ending));
  traits.removed_matches = shared_prefix(start.removed, c_prefix) + matches_from_end(end.removed, c_ending);
  traits.removed_mismatches = removed - traits.removed_matches;
  traits.shared_before_ending = shared_suffix(head(c, c_end), head(b, b_end));
  traits.shared_after_cut = shared_prefix(c_ending, end.removed);
  const bool doubles_by_chance = b_end < length(b) && c[c_end - 1] == b[b_end];
  traits.doubling = at_start.doubles || at_end.doubles ? -2 : doubles_by_chance;
  candidate->guess = traits;
}

}  // namespace quartum
