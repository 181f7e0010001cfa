// A layer of a small network. Its size is fixed, so that sums stay in registers.
#pragma once

#include "core/hints.hpp"

namespace quartum {

// The values of one layer.
template <int Size>
class alignas(64) Nodes {
 public:
  float& operator[](int index) { return values_[index]; }
  const float* data() const { return values_; }

  void add(const Nodes& other, float times) {
    each([&](int i) { lanes(i) += other.lanes(i) * times; });
  }

  void multiply(const Nodes& other) {
    each([&](int i) { lanes(i) *= other.lanes(i); });
  }

  void keep_where_positive(const Nodes& other) {
    each([&](int i) { lanes(i) = other.lanes(i) > 0 ? lanes(i) : 0; });
  }

  void rectify() {
    each([&](int i) { lanes(i) = lanes(i) > 0 ? lanes(i) : 0; });
  }

  float dot(const Nodes& other) const {
    Nodes<16> products{};
    each([&](int i) { products.lanes(i % (16 / kWidth)) += lanes(i) * other.lanes(i); });
    float quarters[4];
    QUARTUM_KEEP_LOOP
    for (int i = 0; i < 4; ++i) quarters[i] = (products[i] + products[i + 4]) + (products[i + 8] + products[i + 12]);
    return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
  }

 private:
  template <int>
  friend class Nodes;

  // Left to itself, the vectoriser shuffles these loops across the inputs, at several times the cost.
#ifdef __GNUC__
  using Lanes = float __attribute__((vector_size(32), may_alias));
#else
  using Lanes = float;
#endif
  static constexpr int kWidth = sizeof(Lanes) / sizeof(float);

  Lanes& lanes(int i) { return reinterpret_cast<Lanes*>(values_)[i]; }
  const Lanes& lanes(int i) const { return reinterpret_cast<const Lanes*>(values_)[i]; }

  template <class Step>
  static void each(Step step) {
    for (int i = 0; i < Size / kWidth; ++i) step(i);
  }

  float values_[Size] = {};
};

}  // namespace quartum
