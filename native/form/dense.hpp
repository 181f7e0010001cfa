// The layers of the small networks that rank candidates. Their sizes are fixed, so that sums stay in registers.
#pragma once

#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/hints.hpp"

namespace quartum {

// A matrix of inputs by outputs, and a bias.
using LayerWeights = std::pair<std::vector<std::vector<float>>, std::vector<float>>;

// The values of one layer.
template <int Size>
class alignas(64) Nodes {
 public:
  float& operator[](int index) { return values_[index]; }
  const float* data() const { return values_; }

  void add(const Nodes& other, float times) {
    each([&](int i) { lanes(i) += other.lanes(i) * times; });
  }

  void rectify() {
    each([&](int i) { lanes(i) = lanes(i) > 0 ? lanes(i) : 0; });
  }

  float dot(const Nodes& other) const {
    Nodes<16> products{};
    each([&](int i) { products.lanes(i % (16 / kWidth)) += lanes(i) * other.lanes(i); });
    float quarters[4];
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

inline void check_shape(const LayerWeights& layer, size_t inputs, size_t outputs) {
  bool fits = layer.first.size() == inputs && layer.second.size() == outputs;
  for (const auto& row : layer.first) fits &= row.size() == outputs;
  if (!fits) throw std::invalid_argument("a layer of the form ranker has the wrong shape");
}

template <int Inputs, int Outputs>
class Dense {
 public:
  explicit Dense(const LayerWeights& layer) {
    check_shape(layer, Inputs, Outputs);
    for (int o = 0; o < Outputs; ++o) {
      bias_[o] = layer.second[o];
      for (int i = 0; i < Inputs; ++i) weights_[i][o] = layer.first[i][o];
    }
  }

  const Nodes<Outputs>& bias() const { return bias_; }

  // Adds the part of the sums that comes from the inputs in [First, Last).
  template <int First = 0, int Last = Inputs>
  void accumulate(const float* inputs, Nodes<Outputs>& sums) const {
    // A narrow layer keeps several partial sums, so that each addition need not wait for the one before.
    constexpr int kParts = 64 / Outputs;
    static_assert((Last - First) % kParts == 0);
    Nodes<Outputs> parts[kParts];
    for (int i = First; i < Last; i += kParts)
      for (int part = 0; part < kParts; ++part) parts[part].add(weights_[i + part], inputs[i + part]);
    for (const auto& part : parts) sums.add(part, 1);
  }

  // The same for one input whose value is 1.
  void switch_on(int input, Nodes<Outputs>& sums) const { sums.add(weights_[input], 1); }

 private:
  std::array<Nodes<Outputs>, Inputs> weights_;
  Nodes<Outputs> bias_;
};

// A last layer, which has too few outputs to fill a register.
template <int Inputs, int Outputs>
class Logits {
 public:
  explicit Logits(const LayerWeights& layer) {
    check_shape(layer, Inputs, Outputs);
    for (int o = 0; o < Outputs; ++o) {
      bias_[o] = layer.second[o];
      for (int i = 0; i < Inputs; ++i) weights_[o][i] = layer.first[i][o];
    }
  }

  float operator()(int output, const Nodes<Inputs>& inputs) const {
    return bias_[output] + weights_[output].dot(inputs);
  }

 private:
  std::array<Nodes<Inputs>, Outputs> weights_;
  std::array<float, Outputs> bias_;
};

}  // namespace quartum
