#include "form/copying.hpp"

#include "form/words.hpp"

namespace quartum {
namespace {

constexpr int kMostSlides = 8;
constexpr size_t kLongestCopy = 30000;

Candidate* mark(Candidate* candidate, Kind kind, int size, bool undone) {
  if (!candidate) return nullptr;
  candidate->kinds |= kind;
  candidate->exact.copy_size = std::max(candidate->exact.copy_size, static_cast<int16_t>(size));
  candidate->exact.copy_is_undone = undone;
  return candidate;
}

size_t find_whole(Term text, Term part, size_t start) {
  size_t at = text.find(part, start);
  while (at != Term::npos && (continues_character(text, int(at)) || continues_character(text, int(at + part.size()))))
    at = text.find(part, at + 1);
  return at;
}

int count_whole(Term text, Term part) {
  if (part.empty() || text.size() < 2 * part.size()) return 0;
  int count = 0;
  for (size_t at = find_whole(text, part, 0); at != Term::npos; at = find_whole(text, part, at + part.size())) ++count;
  return count;
}

TermBuffer replace_all(Term text, Term part, Term replacement) {
  TermBuffer result;
  size_t start = 0;
  for (size_t at; (at = find_whole(text, part, start)) != Term::npos; start = at + part.size())
    result.append(text.substr(start, at - start)).append(replacement);
  return result.append(text.substr(start));
}

void add_repetition(const Terms& terms, Pool& pool) {
  const auto [a, b, c] = terms;
  if (const int times = count_whole(b, a); times >= 2 && times * c.size() <= kLongestCopy)
    mark(pool.add({replace_all(b, a, c)}), kRepetition, length(a), false);
  if (const int times = count_whole(a, b); times >= 2) {
    const int repeated = length(c) - (length(a) - times * length(b));
    if (repeated <= 0 || repeated % times) return;
    const Term d = c.substr(find_whole(a, b, 0), repeated / times);
    if (replace_all(a, b, d) == c) mark(pool.add({d}), kRepetition, length(b), true);
  }
}

// Each character twice, or with `undo` every other character.
TermBuffer doubled_characters(Term text, bool undo = false) {
  TermBuffer result;
  for (int start = 0, end = 1, count = 0; end <= length(text); ++end) {
    if (continues_character(text, end)) continue;
    for (int times = undo ? count++ % 2 : 2; times; --times) result.append(slice(text, start, end));
    start = end;
  }
  return result;
}

void add_doubled_characters(const Terms& terms, Pool& pool) {
  const auto [a, b, c] = terms;
  if (a.size() > 1 && b.size() == 2 * a.size() && doubled_characters(a) == b)
    mark(pool.add({doubled_characters(c)}), kReduplication, length(a), false);
  if (b.size() > 1 && a.size() == 2 * b.size() && doubled_characters(b) == a &&
      doubled_characters(doubled_characters(c, true)) == c)
    mark(pool.add({doubled_characters(c, true)}), kReduplication, length(b), true);
}

TermBuffer mirrored(Term text) {
  TermBuffer result;
  for (int start = length(text) - 1, end = length(text); start >= 0; --start) {
    if (continues_character(text, start)) continue;
    result.append(slice(text, start, end));
    end = start;
  }
  return result;
}

TermBuffer join_backwards(const std::vector<Term>& words) {
  TermBuffer result(words.back());
  for (auto word = words.rbegin() + 1; word != words.rend(); ++word) result.append(U" ").append(*word);
  return result;
}

void add_mirror(const Terms& terms, Pool& pool) {
  const auto [a, b, c] = terms;
  if (a.size() != b.size() || a == b) return;
  if (mirrored(a) == b) {
    mark(pool.add({mirrored(c)}), kMirror, length(a), false);
  } else if (has_space(a)) {
    const auto words = split_words(a), others = split_words(c);
    if (words.size() == others.size() && join_backwards(words) == b)
      mark(pool.add({join_backwards(others)}), kMirror, length(a), false);
  }
}

int count_characters(Term text) {
  int count = 0;
  for (int at = 0; at < length(text); ++at) count += !continues_character(text, at);
  return count;
}

// Where the character with this index starts, or -1 past the end.
int find_character(Term text, int index) {
  for (int at = 0; at <= length(text); ++at)
    if (!continues_character(text, at) && index-- == 0) return at;
  return -1;
}

void add_reduplication(const Terms& terms, Pool& pool) {
  const bool undone = terms.a.size() > terms.b.size();
  const Term single = undone ? terms.b : terms.a, doubled = undone ? terms.a : terms.b, c = terms.c;
  const int size = length(doubled) - length(single);
  // The stretch must lie in what the two share at the start, and also in what they share at the end.
  const int first = length(single) - shared_suffix(single, doubled), last = shared_prefix(single, doubled) - size;
  for (int start = first; size && start <= std::min(last, first + kMostSlides); ++start) {
    if (continues_character(single, start) || continues_character(single, start + size)) continue;
    const int before = count_characters(head(single, start)), after = count_characters(from(single, start + size));
    const int width = count_characters(slice(single, start, start + size)), span = undone ? 2 * width : width;
    for (const bool from_start : {true, false}) {
      // A stretch at one edge of A stays at that edge of C.
      if (from_start ? before && !after : after && !before) continue;
      const int index = from_start ? before : count_characters(c) - after - span;
      if (index < 0 || find_character(c, index + span) < 0) continue;
      const int begin = find_character(c, index), end = find_character(c, index + width);
      const Term stretch = slice(c, begin, end);
      if (undone && slice(c, end, find_character(c, index + span)) != stretch) continue;
      Candidate* added = undone ? pool.add({head(c, begin), from(c, end)}) : pool.add({head(c, end), from(c, begin)});
      if (mark(added, kReduplication, size, undone))
        (from_start ? added->exact.copy_from_start : added->exact.copy_from_end) = 1;
    }
  }
}

}  // namespace

void add_whole_copies(const Terms& terms, Pool& pool) {
  for (const Terms& order : {terms, terms.exchanged()}) {
    add_repetition(order, pool);
    add_doubled_characters(order, pool);
    add_mirror(order, pool);
  }
}

void add_reduplications(const Terms& terms, Pool& pool) {
  for (const Terms& order : {terms, terms.exchanged()}) add_reduplication(order, pool);
}

}  // namespace quartum
