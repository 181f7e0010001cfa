// Sparse matrices, row by row, and their products.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/span.hpp"

namespace quartum {

// Where a row lies among `size` items. Stored starts are checked here, as they are read.
inline std::pair<int64_t, int64_t> extent(Span<int64_t> starts, int64_t row, size_t size) {
  require(0 <= row && row + 1 < static_cast<int64_t>(starts.size), "a row is missing");
  const int64_t start = starts[row], end = starts[row + 1];
  require(0 <= start && start <= end && end <= static_cast<int64_t>(size), "a row lies outside its array");
  return {start, end};
}

struct Rows {
  Span<int64_t> starts;
  Span<int32_t> columns;
  Span<float> values;

  int64_t size() const { return static_cast<int64_t>(starts.size) - 1; }

  std::pair<int64_t, int64_t> row(int64_t number) const {
    require(columns.size == values.size, "a row has more or fewer values than columns");
    return extent(starts, number, columns.size);
  }
};

struct OwnedRows {
  std::vector<int64_t> starts{0};
  std::vector<int32_t> columns;
  std::vector<float> values;

  void add(int32_t column, float value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { starts.push_back(static_cast<int64_t>(columns.size())); }
};

struct Matrix {
  const float* data;
  size_t height, width;

  const float* operator[](size_t row) const { return data + row * width; }
};

// The product with a dense matrix, whose missing rows count as zeros.
std::vector<float> sum_vectors(const Rows& weights, const Matrix& matrix);

// For each entry of `pairs`, the dot product of its row's vector in `left` and its column's in `right`.
std::vector<float> dot_products(const Rows& pairs, const Matrix& left, const Matrix& right);

}  // namespace quartum
