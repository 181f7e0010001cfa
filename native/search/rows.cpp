#include "search/rows.hpp"

#include "core/hints.hpp"

namespace quartum {
namespace {

QUARTUM_VECTORISED void add_vectors(const int32_t* columns, const float* weights, int64_t count, const Matrix& matrix,
                                    float* __restrict sum) {
  for (int64_t at = 0; at < count; ++at) {
    if (static_cast<size_t>(columns[at]) >= matrix.height || weights[at] == 0) continue;
    const float weight = weights[at], *vector = matrix[columns[at]];
    for (size_t i = 0; i < matrix.width; ++i) sum[i] += weight * vector[i];
  }
}

// In lanes, since a compiler may not reorder one running sum.
QUARTUM_VECTORISED void dot_vectors(const int32_t* columns, int64_t count, const Matrix& matrix, const float* with,
                                    float* products) {
  constexpr size_t kLanes = 16;
  for (int64_t at = 0; at < count; ++at) {
    const float* vector = matrix[columns[at]];
    float lanes[kLanes] = {};
    size_t i = 0;
    for (; i + kLanes <= matrix.width; i += kLanes) {
      QUARTUM_KEEP_LOOP
      for (size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += vector[i + lane] * with[i + lane];
    }
    float quarters[4], rest = 0;
    for (size_t lane = 0; lane < 4; ++lane)
      quarters[lane] = (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12]);
    for (; i < matrix.width; ++i) rest += vector[i] * with[i];
    products[at] = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]) + rest;
  }
}

}  // namespace

std::vector<float> sum_vectors(const Rows& weights, const Matrix& matrix) {
  std::vector<float> sums(weights.size() * matrix.width);
  for (int64_t row = 0; row < weights.size(); ++row) {
    const auto [start, end] = weights.row(row);
    add_vectors(weights.columns.data + start, weights.values.data + start, end - start, matrix,
                sums.data() + row * matrix.width);
  }
  return sums;
}

std::vector<float> dot_products(const Rows& pairs, const Matrix& left, const Matrix& right) {
  require(left.width == right.width && left.height == static_cast<size_t>(pairs.size()), "vectors differ in size");
  for (const int32_t column : pairs.columns) require(static_cast<size_t>(column) < right.height, "a vector is missing");
  std::vector<float> products(pairs.columns.size);
  for (int64_t row = 0; row < pairs.size(); ++row) {
    const auto [start, end] = pairs.row(row);
    dot_vectors(pairs.columns.data + start, end - start, right, left[row], products.data() + start);
  }
  return products;
}

}  // namespace quartum
