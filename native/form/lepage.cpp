#include "form/lepage.hpp"

#include <vector>

namespace quartum {
namespace {

// How many symbols of each prefix of A must go to fit it into each prefix of another term: insertions are free.
class PseudoDistance {
 public:
  PseudoDistance(Term a, Term other) : width_(other.size() + 1), cells_((a.size() + 1) * width_, 0) {
    for (size_t i = 1; i <= a.size(); ++i) {
      int16_t *row = &cells_[i * width_], *above = row - width_;
      row[0] = static_cast<int16_t>(i);
      for (size_t j = 1; j < width_; ++j)
        row[j] = a[i - 1] == other[j - 1] ? above[j - 1] : std::min<int16_t>(row[j - 1], above[j] + 1);
    }
  }

  int operator()(int i, int j) const { return cells_[i * width_ + j]; }

 private:
  size_t width_;
  std::vector<int16_t> cells_;
};

}  // namespace

std::optional<TermBuffer> solve_lepage(const Terms& terms) {
  const auto [a, b, c] = terms;
  const PseudoDistance to_b(a, b), to_c(a, c);
  TermBuffer d;
  int i = length(a), j = length(b), k = length(c);
  bool copies_b = true;  // After a match in one mean alone, what the other has to spare is in the same piece.
  while (i || j || k) {
    if (to_b(i, j) + to_c(i, k) > i) return std::nullopt;  // The rests of B and C no longer cover that of A.
    const bool in_b = i && j && a[i - 1] == b[j - 1], in_c = i && k && a[i - 1] == c[k - 1];
    const bool spare_b = j && !in_b && to_b(i, j - 1) == to_b(i, j),
               spare_c = k && !in_c && to_c(i, k - 1) == to_c(i, k);
    const bool b_needs_a = i && to_b(i - 1, j) == to_b(i, j), c_needs_a = i && to_c(i - 1, k) == to_c(i, k);
    if (in_b && in_c) {
      d += a[--i], --j, --k;
    } else if (in_b && !c_needs_a) {
      --i, --j, copies_b = false;
    } else if (in_c && !b_needs_a) {
      --i, --k, copies_b = true;
    } else if (spare_b && (!spare_c || (to_b(i, j) == to_c(i, k) ? copies_b : to_b(i, j) < to_c(i, k)))) {
      d += b[--j];
    } else if (spare_c) {
      d += c[--k];
    } else {
      return std::nullopt;
    }
  }
  return TermBuffer(d.rbegin(), d.rend());
}

}  // namespace quartum
