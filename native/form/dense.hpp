// The layers of the small networks that rank candidates. Their sizes are fixed, so that sums stay in registers.
#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

// Compiles a function for AVX2 as well, and lets the loader choose.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 11
#define QUARTUM_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define QUARTUM_VECTORISED
#endif

namespace quartum {

// A matrix of inputs by outputs, and a bias.
using LayerWeights = std::pair<std::vector<std::vector<float>>, std::vector<float>>;

template <int Inputs, int Outputs>
class Dense {
 public:
  using Sums = std::array<float, Outputs>;

  explicit Dense(const LayerWeights& layer) {
    const auto& [matrix, bias] = layer;
    if (matrix.size() != Inputs) throw std::invalid_argument("a layer has the wrong number of inputs");
    for (int i = 0; i < Inputs; ++i) weights_[i] = row(matrix[i]);
    bias_ = row(bias);
  }

  const Sums& bias() const { return bias_; }

  // Adds the part of the sums that comes from the inputs in [First, Last).
  template <int First = 0, int Last = Inputs>
  Sums accumulate(const float* inputs, Sums sums) const {
    for (int i = First; i < Last; ++i)
      for (int o = 0; o < Outputs; ++o) sums[o] += inputs[i] * weights_[i][o];
    return sums;
  }

  // The layer applied to the sums of the one before, through a ReLU.
  Sums after(std::array<float, Inputs> hidden) const {
    for (float& value : hidden) value = std::max(value, 0.0f);
    return accumulate(hidden.data(), bias_);
  }

 private:
  static Sums row(const std::vector<float>& values) {
    if (values.size() != Outputs) throw std::invalid_argument("a layer has the wrong number of outputs");
    Sums copy{};
    std::copy(values.begin(), values.end(), copy.begin());
    return copy;
  }

  alignas(64) std::array<Sums, Inputs> weights_;
  Sums bias_;
};

}  // namespace quartum
