#include "language/example.hpp"

#include <cstdlib>

namespace quartum {

namespace {

constexpr int kWidestContext = 3;
constexpr int kShortestCopy = 2;

// How many symbols on both sides of the edit are as in its source, were it made at this place in `text`.
int shared_context(Term source, const Edit& edit, Term text, int at) {
  const int before = shared_suffix(end_of(head(source, edit.at), kWidestContext), head(text, at));
  const int after =
      shared_prefix(start_of(from(source, edit.end()), kWidestContext), from(text, at + length(edit.removed)));
  return before + after;
}

// Where in text[first:last] the edit fits best, or -1. An edit at an end of its source stays at that end.
int best_place(Term source, const Edit& edit, Term text, int first, int last, const Vowels& vowels) {
  const int size = length(edit.removed), after = length(source) - edit.end();
  const auto fits = [&](int at) {
    return at >= first && at + size <= last && slice(text, at, at + size) == edit.removed;
  };
  if (!after) return fits(length(text) - size) ? length(text) - size : -1;
  if (!edit.at) return fits(0) ? 0 : -1;

  const int vowels_after = vowels.count(tail(source, after));
  int best = -1, best_score = 0;
  for (int at = 1; at + size < length(text); ++at) {
    if (!fits(at)) continue;
    const int shift = std::min(std::abs(at - edit.at), std::abs(length(text) - at - size - after));
    const bool same_kind_before = vowels.kind(text[at - 1]) == vowels.kind(source[edit.at - 1]);
    const bool same_kind_after = vowels.kind(text[at + size]) == vowels.kind(source[edit.end()]);
    const bool same_syllable = vowels.count(from(text, at + size)) == vowels_after;
    const int score = 4 * shared_context(source, edit, text, at) +
                      3 * (same_kind_before + same_kind_after + same_syllable) + (shift ? -shift : 3);
    if (best < 0 || score >= best_score) best = at, best_score = score;
  }
  return best;
}

}  // namespace

const Example::Analysis& Example::analysis(Aligner& aligner) const {
  if (analysis_) return *analysis_;
  analysis_ = std::make_unique<Analysis>(Analysis{aligned_change(from->text, to->text, aligner), {}});
  Copy& copy = analysis_->copy;
  analysis_->change.each_edit([&](const Edit& edit) {
    for (int cut = 0; cut < length(edit.added); ++cut) {
      const int of_start = shared_prefix(from->text, edit.added.substr(cut));
      const int of_end = shared_suffix(from->text, head(edit.added, cut + 1));
      if (of_start >= kShortestCopy && of_start > copy.size) copy = {&edit, cut, of_start, kStart};
      if (of_end >= kShortestCopy && of_end > copy.size) copy = {&edit, cut + 1 - of_end, of_end, kEnd};
    }
  });
  return *analysis_;
}

Outcome Example::apply(Term text, const Vowels& vowels, bool copying, Aligner& aligner, TermBuffer& result) const {
  const Change& change = analysis(aligner).change;
  const Copy& copy = analysis_->copy;
  const Term source = change.source;
  Outcome outcome;
  result = text;
  int last = length(text), kept = length(text), made = 0;
  const auto make = [&](const Edit& edit, int first) {
    if (edit.empty()) return;
    const bool is_suppletion = edit.removed == source;
    const int at = is_suppletion ? -1 : best_place(source, edit, text, first, last, vowels);
    if (at < 0) {
      ++outcome.missed;
      return;
    }
    result.replace(at, edit.removed.size(), edit.added);
    if (copying && &edit == copy.edit) {
      const int size = copy.size == length(source) ? length(text) : copy.size;
      result.replace(at + copy.at, copy.size, copy.side == kStart ? start_of(text, size) : end_of(text, size));
    }
    outcome.context += length(edit.removed) + shared_context(source, edit, text, at);
    kept -= length(edit.removed), last = at, ++made;
  };
  // From right to left, so that an edit does not move the places of those still to be made.
  make(change.end, change.start.end());
  for (auto edit = change.inner.rbegin(); edit != change.inner.rend(); ++edit) make(*edit, change.start.end());
  make(change.start, 0);
  outcome.has_result = kept > 0 && (made || !outcome.missed);
  outcome.context = made ? outcome.context / made : std::min(kWidestContext, shared_suffix(source, text));
  return outcome;
}

}  // namespace quartum
