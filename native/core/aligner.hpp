// The project's one aligner: the stretches that two terms share, in order.
#pragma once

#include <algorithm>
#include <vector>

#include "core/symbols.hpp"

namespace quartum {

struct Block {
  int left, right, size;  // Where it starts in each term, and how many symbols it has.
};

// Finds the alignment with the most matches, less a cost for each block: a stem in one piece beats scattered letters.
// It keeps its tables between calls, so use one for each thread.
class Aligner {
 public:
  // Ties go to the earliest matches, or with `late` to the latest. The result lasts until the next call.
  const std::vector<Block>& align(Term left, Term right, bool late = false) {
    rows_ = length(left), columns_ = length(right);
    if (!late) {
      find_blocks([=](int i, int j) { return left[i] == right[j]; });
    } else {
      find_blocks([=](int i, int j) { return left.rbegin()[i] == right.rbegin()[j]; });
      std::reverse(blocks_.begin(), blocks_.end());
      for (Block& block : blocks_)
        block = {rows_ - block.left - block.size, columns_ - block.right - block.size, block.size};
    }
    return blocks_;
  }

 private:
  static constexpr int kMatch = 8, kOpening = 5, kSharedEdge = 2;

  // The best score of the two suffixes, when the pair of symbols before them is unmatched or matched.
  struct Cell {
    int outside, inside;
  };

  Cell& at(int i, int j) { return cells_[static_cast<size_t>(i) * (columns_ + 1) + j]; }

  int opening(int i, int j) const { return i == 0 && j == 0 ? kOpening - kSharedEdge : kOpening; }

  template <class Same>
  void find_blocks(Same same) {
    fill(same);
    trace(same);
  }

  template <class Same>
  void fill(Same same) {
    cells_.assign(static_cast<size_t>(rows_ + 1) * (columns_ + 1), {0, 0});
    at(rows_, columns_).inside = kSharedEdge;
    for (int i = rows_ - 1; i >= 0; --i) {
      Cell* const row = &at(i, 0);
      const Cell* const below = &at(i + 1, 0);
      int outside = 0;  // Of the cell to the right.
      for (int j = columns_ - 1; j >= 0; --j) {
        const int skip = std::max(below[j].outside, outside);
        const int match = (kMatch + below[j + 1].inside) & -int{same(i, j)};
        outside = std::max(skip, match - kOpening);
        row[j] = {outside, std::max(skip, match)};
      }
    }
    if (rows_ && columns_ && same(0, 0))
      at(0, 0).outside = std::max(at(0, 0).outside, kMatch + at(1, 1).inside - opening(0, 0));
  }

  template <class Same>
  void trace(Same same) {
    blocks_.clear();
    bool inside = false;
    for (int i = 0, j = 0; i < rows_ && j < columns_;) {
      const int best = inside ? at(i, j).inside : at(i, j).outside;
      if (same(i, j) && best == kMatch + at(i + 1, j + 1).inside - (inside ? 0 : opening(i, j))) {
        if (!inside) blocks_.push_back({i, j, 0});
        ++blocks_.back().size, ++i, ++j;
        inside = true;
        continue;
      }
      // Skipping in both terms at once, where that loses nothing, keeps a substitution in one place.
      if (at(i + 1, j + 1).outside == best) {
        ++i, ++j;
      } else if (at(i + 1, j).outside == best) {
        ++i;
      } else {
        ++j;
      }
      inside = false;
    }
  }

  int rows_ = 0, columns_ = 0;
  std::vector<Cell> cells_;
  std::vector<Block> blocks_;
};

}  // namespace quartum
