#include "search/rows.hpp"

#include "core/hints.hpp"

namespace quartum {
namespace {

QUARTUM_VECTORISED void add_scaled(float* sum, const float* vector, float weight, size_t width) {
  for (size_t i = 0; i < width; ++i) sum[i] += weight * vector[i];
}

}  // namespace

OwnedRows multiply(const Rows& weights, const Rows& rows, int32_t width) {
  OwnedRows product;
  std::vector<int64_t> slots(width, -1);
  for (int64_t row = 0; row < weights.size(); ++row) {
    for (auto [entry, last] = weights.row(row); entry < last; ++entry) {
      for (auto [at, end] = rows.row(weights.columns[entry]); at < end; ++at) {
        const int32_t column = rows.columns[at];
        require(0 <= column && column < width, "a row names a column that is missing");
        if (slots[column] < product.starts.back()) {
          slots[column] = static_cast<int64_t>(product.columns.size());
          product.add(column, 0);
        }
        product.values[slots[column]] += weights.values[entry] * rows.values[at];
      }
    }
    product.end_row();
  }
  return product;
}

std::vector<float> sum_vectors(const Rows& weights, const float* matrix, size_t height, size_t width) {
  std::vector<float> sums(weights.size() * width);
  for (int64_t row = 0; row < weights.size(); ++row) {
    for (auto [at, end] = weights.row(row); at < end; ++at) {
      const auto column = static_cast<size_t>(weights.columns[at]);
      if (column < height) add_scaled(sums.data() + row * width, matrix + column * width, weights.values[at], width);
    }
  }
  return sums;
}

}  // namespace quartum
