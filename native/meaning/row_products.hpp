// Products with chosen rows of a matrix, which NumPy would first copy.
#pragma once

#include <cstdint>

#include "core/hints.hpp"
#include "core/span.hpp"

namespace quartum {

// Of one vector with each of the rows. A negative row gives 0.
QUARTUM_VECTORISED inline void row_products(const float* matrix, Span<int64_t> rows, Span<float> vector, float* out) {
  constexpr size_t kLanes = 16;  // Sums that do not wait for each other, which compilers keep in vector registers.
  for (const int64_t row : rows) {
    float sums[kLanes] = {}, total = 0;
    if (row >= 0) {
      const float* numbers = matrix + row * vector.size;
      size_t at = 0;
      for (; at + kLanes <= vector.size; at += kLanes) {
        QUARTUM_KEEP_LOOP
        for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += numbers[at + lane] * vector[at + lane];
      }
      for (; at < vector.size; ++at) total += numbers[at] * vector[at];
    }
    for (int lane = 0; lane < 4; ++lane) total += (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
    *out++ = total;
  }
}

}  // namespace quartum
