#include "form/lattice.hpp"

#include <cstdlib>

namespace quartum {
namespace {

constexpr size_t kMostCells = size_t{1} << 25;  // 64 MB. Past it, one solution of any degree is given.
constexpr int kMostDegree = 1000, kMostPaths = 100;
constexpr Symbol kNoSymbol = ~Symbol{0};

bool is_word_edge(Term term, int at) {
  return at == 0 || at == length(term) || term[at - 1] == U' ' || term[at] == U' ';
}

// A quick test of the count rule. Symbols that share a slot count as one, so it misses some that fail.
bool lack_symbols(const Terms& terms) {
  int16_t spare[128] = {}, least = 0;
  for (const Term mean : {terms.b, terms.c})
    for (const Symbol symbol : mean) ++spare[symbol % std::size(spare)];
  for (const Symbol symbol : terms.a) least = std::min(least, --spare[symbol % std::size(spare)]);
  return least < 0;
}

}  // namespace

void Lattice::search(const Terms& terms, SearchLimits limits, Pool& pool) {
  a_ = terms.a, means_[0] = terms.b, means_[1] = terms.c;
  pool_ = &pool, limits_ = limits, found_ = 0;
  if (lack_symbols(terms) || !is_solvable()) return;
  written_.resize(terms.b.size() + terms.c.size() - terms.a.size());
  side_size_ = (terms.a.size() + 1) * (terms.b.size() + 1);
  level_size_ = side_size_ + (terms.a.size() + 1) * (terms.c.size() + 1);
  visited_.clear();
  path_.clear();
  int last_degree = std::min(kMostDegree, length(terms.b) + length(terms.c));
  for (degree_ = 1; degree_ <= last_degree && found_ < limits_.count && limits_.steps > 0; ++degree_) {
    if ((degree_ - 1) * level_size_ > kMostCells) break;
    if (degree_ > 1) add_level(degree_ - 1);
    for (const int side : {0, 1}) extend(side, 0, 0, 0, 0);
    if (found_) last_degree = std::min(last_degree, degree_ + limits_.slack);
  }
  if (!found_) follow_cover();
}

// Whether A can be dealt, in order, into a subsequence of B and one of C.
bool Lattice::is_solvable() {
  const Term b = means_[0], c = means_[1];
  cover_.resize((a_.size() + 1) * (b.size() + 1));
  std::fill_n(cover(length(a_)), b.size() + 1, length(c));
  for (int i = length(a_) - 1; i >= 0; --i) {
    const int16_t* below = cover(i + 1);
    int16_t* row = cover(i);
    int in_b = -1, in_c = length(c) - 1;
    for (int j = 0; j <= length(b); ++j) {  // `below` falls as j grows, so the search in C never turns back.
      while (in_c >= 0 && (in_c >= below[j] || c[in_c] != a_[i])) --in_c;
      row[j] = static_cast<int16_t>(in_c);
    }
    for (int j = length(b) - 1; j >= 0; --j) {
      if (b[j] == a_[i]) in_b = below[j + 1];
      row[j] = static_cast<int16_t>(std::max<int>(row[j], in_b));
    }
    if (row[0] < 0) return false;
  }
  return true;
}

void Lattice::add_level(int pieces) {
  if (reach_.size() < pieces * level_size_) reach_.resize(pieces * level_size_);
  std::fill_n(reach(pieces, 0, 0), level_size_, -1);
  int16_t unused;
  for (const int side : {0, 1}) {
    const Term matched = means_[side];
    const int width = length(matched), copied = length(means_[1 - side]);
    if (pieces == 1) {
      for (int size = shared_suffix(a_, matched); size >= 0; --size)
        reach(1, side, length(a_) - size)[width - size] = static_cast<int16_t>(copied);
      continue;
    }
    for (int i = length(a_); i >= 0; --i) {
      int16_t* row = reach(pieces, side, i);
      const int16_t* turned = reach(pieces - 1, 1 - side, i);
      // The piece can end here, if the next can start from (y, x). No branch depends on the terms in these loops.
      for (int16_t y = 0; y <= copied; ++y) (turned[y] < 0 ? unused : row[turned[y]]) = y;
      int16_t ending = row[width], best = ending;
      const bool is_last = i == length(a_);
      const int16_t* below = reach(pieces, side, i + !is_last);
      const Symbol symbol = is_last ? kNoSymbol : a_[i];
      for (int x = width - 1; x >= 0; --x) {
        ending = std::max(ending, row[x]);
        row[x] = std::max<int16_t>(ending, below[x + 1] | -(matched[x] != symbol));
        best = std::max(best, row[x]);
      }
      if (best < 0) break;  // What cannot end from here in A cannot end from earlier.
    }
  }
}

// Tries each next piece from i in A, x in the matched term and y in the copied one; `hash` is of D so far.
void Lattice::extend(int side, int i, int x, int y, Hash hash) {
  const Term matched = means_[side], copied = means_[1 - side];
  const int used = static_cast<int>(path_.size()), left = degree_ - used - 1, at = x + y - i;
  const int run = shared_prefix(from(a_, i), from(matched, x));
  // A symbol that all four terms share belongs to the piece before: this prunes most paths that spell the same D.
  const bool opens_shared = used && run && y < length(copied) && copied[y] == a_[i];
  const auto take = [&](int size, int end) {
    const Term copy = slice(copied, y, end);
    if ((!size && copy.empty()) || (opens_shared && size && !copy.empty())) return;
    if (found_) limits_.steps -= 1 + length(copy) / 8;
    std::copy(copy.begin(), copy.end(), written_.begin() + at);
    path_.push_back({side, size, length(copy)});
    if (left == 0) {
      emit();
    } else {
      const Hash longer = hash_of(copy, hash);
      // The same D so far at the same place has nothing new to give, unless it came in fewer pieces.
      const uint64_t place = uint64_t(i + size) << 48 | uint64_t(x + size) << 32 | uint64_t(end) << 16 | side;
      int& best = visited_[mix(longer, place, 0)];
      const int merit = (kMostDegree - used) * (kMostDegree + 1) + degree_;
      if (merit > best) {
        best = merit;
        extend(1 - side, i + size, end, x + size, longer);
      }
    }
    path_.pop_back();
  };
  if (left == 0) {
    if (i + run == length(a_) && x + run == length(matched)) take(run, length(copied));
    return;
  }
  for (int size = run; size >= 0; --size) {
    const int16_t* onward = reach(left, 1 - side, i + size);
    for (int end = opens_shared && size ? y : length(copied); end >= y; --end) {
      if (onward[end] < x + size) continue;
      if (found_ >= limits_.count || limits_.steps <= 0) return;
      take(size, end);
    }
  }
}

// Where the tables would outgrow their memory: one solution, of whatever degree, that stays on a side while it can.
void Lattice::follow_cover() {
  path_.assign(1, {0, 0, 0});
  int at[2] = {0, 0}, size = 0;
  const auto piece = [&](int side) -> Piece& {
    if (path_.back().side != side) path_.push_back({side, 0, 0});
    return path_.back();
  };
  const auto copy_until = [&](int term, int end) {
    if (end > at[term]) piece(1 - term).copied += end - at[term];
    while (at[term] < end) written_[size++] = means_[term][at[term]++];
  };
  for (int i = 0; i < length(a_); ++i) {
    int next[2];
    for (const int term : {0, 1}) next[term] = static_cast<int>(means_[term].find(a_[i], at[term]));
    const bool fits[2] = {next[0] >= 0 && cover(i + 1)[next[0] + 1] >= at[1],
                          next[1] >= 0 && cover(i + 1)[at[0]] > next[1]};
    const int now = path_.back().side;
    const int side =
        fits[now] && (!fits[1 - now] || next[now] - at[now] <= next[1 - now] - at[1 - now]) ? now : 1 - now;
    copy_until(side, next[side]);
    ++piece(side).matched, ++at[side];
  }
  for (const int term : {0, 1}) copy_until(term, length(means_[term]));
  emit();
}

void Lattice::emit() {
  Candidate* candidate = pool_->add({written_});
  if (!candidate) {
    limits_.steps -= 1;
    return;
  }
  ExactTraits& traits = candidate->exact;
  const int degree = static_cast<int>(path_.size());
  if (candidate->kinds & kCommutation) {
    traits.paths += traits.degree == degree && traits.paths < kMostPaths;
    return;
  }
  ++found_;
  candidate->kinds |= kCommutation;
  traits.degree = static_cast<int16_t>(degree), traits.paths = 1;
  traits.starts_kept = path_.front().side == 0, traits.ends_kept = path_.back().side == 0;
  int at[2] = {0, 0};
  for (const Piece& piece : path_) {
    PieceShapes& shapes = piece.side ? traits.changed : traits.kept;
    const int length_gap = std::abs(piece.matched - piece.copied);
    const bool is_inner = &piece != &path_.front() && &piece != &path_.back();
    shapes.empty_in_a += piece.matched == 0;
    shapes.single_in_a += piece.matched == 1;
    shapes.empty_copies += piece.copied == 0;
    shapes.length_gap += length_gap;
    shapes.inner_length_gap += is_inner ? length_gap : 0;
    at[piece.side] += piece.matched, at[1 - piece.side] += piece.copied;
    traits.cuts_inside_words += is_word_edge(means_[0], at[0]) != is_word_edge(means_[1], at[1]);
  }
}

}  // namespace quartum
