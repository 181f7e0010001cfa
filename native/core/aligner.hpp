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
      find_blocks(left.begin(), right.begin());
    } else {
      find_blocks(left.rbegin(), right.rbegin());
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

  template <class Symbols>
  void find_blocks(Symbols left, Symbols right) {
    fill(left, right);
    trace([=](int i, int j) { return left[i] == right[j]; });
  }

  template <class Symbols>
  void fill(Symbols left, Symbols right) {
    cells_.resize(std::max(cells_.size(), static_cast<size_t>(rows_ + 1) * (columns_ + 1)));
    std::fill_n(&at(rows_, 0), columns_ + 1, Cell{0, 0});
    at(rows_, columns_).inside = kSharedEdge;
    for (int i = rows_ - 1; i >= 0; --i) {
      Cell* const row = &at(i, 0);
      const Cell* const below = &at(i + 1, 0);
      row[columns_] = {0, 0};
      const Symbol symbol = left[i];
      int outside = 0, diagonal = below[columns_].inside;  // Of the cell to the right, and of the one below that.
      for (int j = columns_ - 1; j >= 0; --j) {
        const int match = right[j] == symbol ? kMatch + diagonal : 0;
        diagonal = below[j].inside;
        outside = std::max({outside, below[j].outside, match - kOpening});
        row[j] = {outside, std::max(outside, match)};
      }
    }
    if (rows_ && columns_ && left[0] == right[0])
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
