#include "language/change.hpp"

#include <cstdlib>

namespace quartum {

namespace {

constexpr int kWidestContext = 3;
constexpr int kShortestCopy = 2;

}  // namespace

std::vector<Edit> edits_between(Term from, Term to, Aligner& aligner) {
  std::vector<Edit> edits;
  int i = 0, j = 0;
  const auto reach = [&](int left, int right) {
    if (left > i || right > j) edits.push_back({i, from.substr(i, left - i), to.substr(j, right - j)});
  };
  for (const Block& block : aligner.align(from, to)) {
    reach(block.left, block.right);
    i = block.left + block.size, j = block.right + block.size;
  }
  reach(length(from), length(to));
  return edits;
}

Change::Change(Term from, Term to, Aligner& aligner) : from_(from), edits_(edits_between(from, to, aligner)) {
  find_copy();
}

void Change::find_copy() {
  for (int edit = 0; edit < static_cast<int>(edits_.size()); ++edit) {
    const Term added = edits_[edit].added;
    for (int cut = 0; cut < length(added); ++cut) {
      const int start = shared_prefix(from_, added.substr(cut)), end = shared_suffix(from_, start_of(added, cut + 1));
      if (start >= kShortestCopy && start > copy_.size) copy_ = {edit, cut, start, kStart};
      if (end >= kShortestCopy && end > copy_.size) copy_ = {edit, cut + 1 - end, end, kEnd};
    }
  }
}

int Change::context(const Edit& edit, Term text, int at) const {
  const int size = length(edit.removed);
  return std::min(kWidestContext, shared_suffix(start_of(from_, edit.at), start_of(text, at))) +
         std::min(kWidestContext, shared_prefix(from_.substr(edit.at + size), text.substr(at + size)));
}

// Where in text[first:last] the edit fits best, or -1. An edit at an end of the example stays at that end.
int Change::place(const Edit& edit, Term text, int first, int last, const Vowels& vowels) const {
  const int size = length(edit.removed), after = length(from_) - edit.at - size;
  const auto fits = [&](int at) { return at >= first && at + size <= last && text.substr(at, size) == edit.removed; };
  if (!after) return fits(length(text) - size) ? length(text) - size : -1;
  if (!edit.at) return fits(0) ? 0 : -1;

  const int vowels_after = vowels.count(end_of(from_, after));
  int best = -1, best_score = 0;
  for (int at = 1; at + size < length(text); ++at) {
    if (!fits(at)) continue;
    const int shift = std::min(std::abs(at - edit.at), std::abs(length(text) - at - size - after));
    const int alike = (vowels.kind(text[at - 1]) == vowels.kind(from_[edit.at - 1])) +
                      (vowels.kind(text[at + size]) == vowels.kind(from_[edit.at + size])) +
                      (vowels.count(text.substr(at + size)) == vowels_after);
    const int score = 4 * context(edit, text, at) + 3 * alike + (shift ? -shift : 3);
    if (best < 0 || score >= best_score) best = at, best_score = score;
  }
  return best;
}

Change::Fit Change::apply(Term text, const Vowels& vowels, bool copying, TermBuffer& result) const {
  Fit fit;
  result = text;
  int last = length(text), kept = length(text);
  for (int index = static_cast<int>(edits_.size()) - 1; index >= 0; --index) {
    const Edit& edit = edits_[index];
    const int prefix = index && !edits_[0].at ? length(edits_[0].removed) : 0;
    const int at = edit.removed == from_ ? -1 : place(edit, text, prefix, last, vowels);
    if (at < 0) {
      ++fit.missed;
      continue;
    }
    result.replace(at, edit.removed.size(), edit.added);
    if (copying && reduplicates() && index == copy_.edit) {
      const int size = copy_.size == length(from_) ? length(text) : copy_.size;
      result.replace(at + copy_.at, copy_.size, copy_.side == kStart ? start_of(text, size) : end_of(text, size));
    }
    fit.context += length(edit.removed) + context(edit, text, at);
    kept -= length(edit.removed), last = at;
  }
  const int made = static_cast<int>(edits_.size()) - fit.missed;
  fit.made = kept > 0 && (made || !fit.missed);
  fit.context = made ? fit.context / made : std::min(kWidestContext, shared_suffix(from_, text));
  return fit;
}

}  // namespace quartum
