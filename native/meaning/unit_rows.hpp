// Word vectors, centred and at length 1, worked out row by row from the floats or the four-bit codes of a store.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/hints.hpp"
#include "core/span.hpp"

namespace quartum {

class UnitRows {
 public:
  // With no levels, `data` is floats. With 16, it has two codes a byte, the first in the high half. Python owns it.
  UnitRows(const void* data, int size, Span<float> centre, Span<float> levels)
      : data_(static_cast<const uint8_t*>(data)), size_(size), centre_(centre.begin(), centre.end()) {
    for (const float first : levels)
      for (const float second : levels) pairs_.push_back({first, second});
    row_bytes_ = pairs_.empty() ? centre.size * sizeof(float) : (centre.size + 1) / 2;
  }

  int size() const { return size_; }
  int dimensions() const { return static_cast<int>(centre_.size()); }
  size_t row_bytes() const { return row_bytes_; }

  QUARTUM_INLINE void read(int row, float* out) const {
    const int size = dimensions();
    const uint8_t* bytes = data_ + row * row_bytes_;
    if (pairs_.empty()) {
      std::memcpy(out, bytes, row_bytes_);
    } else {
      const std::array<float, 2>* pairs = pairs_.data();
      for (int at = 0; at < size / 2; ++at) std::memcpy(out + 2 * at, &pairs[bytes[at]], sizeof *pairs);
      if (size % 2) out[size - 1] = pairs[bytes[size / 2]][0];
    }
    const float *centre = centre_.data(), scale = inverse_length(out, size);
    for (int at = 0; at < size; ++at) out[at] = out[at] * scale - centre[at];
    const float centred_scale = inverse_length(out, size);
    for (int at = 0; at < size; ++at) out[at] *= centred_scale;
  }

  // Zeros stand for a negative row.
  QUARTUM_INLINE void gather(Span<int64_t> rows, float* out) const {
    constexpr size_t kAhead = 8, kLineBytes = 64;
    for (size_t at = 0; at < rows.size; ++at, out += dimensions()) {
      if (const int64_t next = rows[std::min(at + kAhead, rows.size - 1)]; next >= 0 && next < size_)
        for (size_t byte = 0; byte < row_bytes_ + kLineBytes; byte += kLineBytes)
          prefetch(data_ + next * row_bytes_ + std::min(byte, row_bytes_ - 1));
      require(rows[at] < size_, "a row is outside the vectors");
      if (rows[at] < 0) {
        std::fill_n(out, dimensions(), 0.0f);
      } else {
        read(static_cast<int>(rows[at]), out);
      }
    }
  }

  // 0 for zeros.
  static QUARTUM_INLINE float inverse_length(const float* row, int size) {
    constexpr int kLanes = 16;  // Sums that do not wait for each other, which compilers keep in vector registers.
    float sums[kLanes] = {}, total = 0;
    int at = 0;
    for (; at + kLanes <= size; at += kLanes) {
      QUARTUM_KEEP_LOOP
      for (int lane = 0; lane < kLanes; ++lane) sums[lane] += row[at + lane] * row[at + lane];
    }
    for (; at < size; ++at) total += row[at] * row[at];
    for (int lane = 0; lane < 4; ++lane) total += (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
    return total > 0 ? 1 / std::sqrt(total) : 0;
  }

 private:
  const uint8_t* data_;
  int size_;
  size_t row_bytes_;
  std::vector<float> centre_;
  std::vector<std::array<float, 2>> pairs_;  // What each byte stands for.
};

}  // namespace quartum
