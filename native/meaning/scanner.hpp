// The rows nearest to each of many targets, by one pass over a copy of the vectors at a byte a number.
//
// Rows and targets are scaled so that a whole product fits 16 bits. Sums may then wrap around on the way, and a
// register holds twice as many of them. A cosine is off by about 0.003, so the caller measures the best ones again.
#pragma once

#include "meaning/unit_rows.hpp"

namespace quartum {

constexpr int kScannedTogether = 32;  // Rows in a tile.

// `UnitRows::gather`, in the widest registers that it gains by.
void gather_rows(const UnitRows& unit_rows, Span<int64_t> rows, float* out);

class Scanner {
 public:
  // Of the first rows, one for each cost. Those of a tile all count as much as its first.
  Scanner(const UnitRows& rows, Span<float> costs);

  int dimensions() const { return dimensions_; }

  // For each target, the `count` rows with the greatest product less `weight` times what they cost above its allowance;
  // then -1.
  std::vector<int64_t> nearest(const float* targets, Span<float> allowances, float weight, int count,
                               int register_width) const;

 private:
  int size_, dimensions_, pairs_;
  std::vector<uint8_t> tiles_;  // By tile, pair of dimensions and row. 128 stands for 0.
  std::vector<float> costs_;    // By tile.
};

}  // namespace quartum
