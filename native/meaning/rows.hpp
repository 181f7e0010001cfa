// Arithmetic on rows of floats, written once for any width of vector register. A row's length is a multiple of 16.
#pragma once

#include <cstring>

#include "core/hints.hpp"

namespace quartum {

constexpr int kLine = 16;  // Floats in a cache line.

#if defined(__GNUC__)
template <int Width>
struct Register {
  typedef float Type __attribute__((vector_size(4 * Width), aligned(4), may_alias));
};
#else
template <int Width>
struct Register {
  struct Type {
    float lanes[Width];
    Type operator*(const Type& other) const {
      Type product;
      for (int i = 0; i < Width; ++i) product.lanes[i] = lanes[i] * other.lanes[i];
      return product;
    }
    Type operator*(float factor) const {
      Type product;
      for (int i = 0; i < Width; ++i) product.lanes[i] = lanes[i] * factor;
      return product;
    }
    void operator+=(const Type& other) {
      for (int i = 0; i < Width; ++i) lanes[i] += other.lanes[i];
    }
  };
};
#endif

template <int Width>
struct Rows {
  typedef typename Register<Width>::Type Lanes;

  int length;

  static QUARTUM_INLINE const Lanes* lanes(const float* row) { return reinterpret_cast<const Lanes*>(row); }
  static QUARTUM_INLINE Lanes* lanes(float* row) { return reinterpret_cast<Lanes*>(row); }

  // A term of a sum: a row times one number, or times another row, number by number.
  struct Scaled {
    const float* row;
    float factor;
    QUARTUM_INLINE void add_to(Lanes& sum, int at) const { sum += lanes(row)[at] * factor; }
  };
  struct Gated {
    const float* row;
    const float* gate;
    QUARTUM_INLINE void add_to(Lanes& sum, int at) const { sum += lanes(row)[at] * lanes(gate)[at]; }
  };

  // out = scale * the sum of the terms, or out += that.
  template <bool Add, class Term>
  QUARTUM_INLINE void sum(float* out, float scale, const Term* first, const Term* last) const {
    const int size = length / Width;
    int at = 0;
    for (; at + 8 <= size; at += 8) sum_in_registers<8, Add>(out, scale, first, last, at);
    if (size & 4) sum_in_registers<4, Add>(out, scale, first, last, at), at += 4;
    if (size & 2) sum_in_registers<2, Add>(out, scale, first, last, at), at += 2;
    if (size & 1) sum_in_registers<1, Add>(out, scale, first, last, at);
  }

  QUARTUM_INLINE void add(float* out, const float* row, float factor) const {
    for (int at = 0; at < length / Width; ++at) lanes(out)[at] += lanes(row)[at] * factor;
  }

  // out[i] = left[i] . right[i], for i below Count.
  template <int Count>
  QUARTUM_INLINE void paired_dots(float* out, const float* const* left, const float* const* right) const {
    alignas(64) float partial[Count * Width];
    for (int i = 0; i < Count; i += 4) {
      Lanes sums[4] = {};
      for (int at = 0; at < length / Width; ++at)
        for (int j = 0; j < 4; ++j) sums[j] += lanes(left[i + j])[at] * lanes(right[i + j])[at];
      for (int j = 0; j < 4; ++j) lanes(partial)[i + j] = sums[j];
    }
    add_lanes<Count, Width>(out, partial);
  }

  // out[i * Count + j] = left[i] . right[j], for i below 2 and j below Count.
  template <int Count>
  QUARTUM_INLINE void crossed_dots(float* out, const float* const* left, const float* const* right) const {
    alignas(64) float partial[2 * Count * Width];
    for (int first = 0; first < Count; first += 4) {
      Lanes sums[2][4] = {};
      for (int at = 0; at < length / Width; ++at)
        for (int j = 0; j < 4; ++j)
          for (int i = 0; i < 2; ++i) sums[i][j] += lanes(left[i])[at] * lanes(right[first + j])[at];
      for (int i = 0; i < 2; ++i)
        for (int j = 0; j < 4; ++j) lanes(partial)[i * Count + first + j] = sums[i][j];
    }
    add_lanes<2 * Count, Width>(out, partial);
  }

  QUARTUM_INLINE void prefetch(const float* row) const {
    for (int at = 0; at < length; at += kLine) QUARTUM_PREFETCH(row + at);
  }

 private:
  template <int Count, bool Add, class Term>
  static QUARTUM_INLINE void sum_in_registers(float* out, float scale, const Term* first, const Term* last, int at) {
    Lanes sums[Count] = {};
    for (const Term* term = first; term != last; ++term)
      for (int i = 0; i < Count; ++i) term->add_to(sums[i], at + i);
    for (int i = 0; i < Count; ++i) {
      if constexpr (Add) {
        lanes(out)[at + i] += sums[i] * scale;
      } else {
        lanes(out)[at + i] = sums[i] * scale;
      }
    }
  }

  // Adds up each run of Run numbers, by halves, which compilers turn into shuffles of whole registers.
  template <int Count, int Run>
  static QUARTUM_INLINE void add_lanes(float* out, const float* runs) {
    alignas(64) float halves[Count * Run / 2];
    for (int i = 0; i < Count * Run / 2; ++i) halves[i] = runs[2 * i] + runs[2 * i + 1];
    if constexpr (Run == 2) {
      std::memcpy(out, halves, sizeof halves);
    } else {
      add_lanes<Count, Run / 2>(out, halves);
    }
  }
};

}  // namespace quartum
