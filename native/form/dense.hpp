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
    // A narrow layer keeps several partial sums, so that each addition need not wait for the one before.
    constexpr int kLanes = std::min(16, 64 / Outputs);
    static_assert((Last - First) % kLanes == 0);
    Sums partial[kLanes] = {};
    for (int i = First; i < Last; i += kLanes)
      for (int lane = 0; lane < kLanes; ++lane)
        for (int o = 0; o < Outputs; ++o) partial[lane][o] += inputs[i + lane] * weights_[i + lane][o];
    for (int half = kLanes / 2; half; half /= 2)
      for (int lane = 0; lane < half; ++lane)
        for (int o = 0; o < Outputs; ++o) partial[lane][o] += partial[lane + half][o];
    for (int o = 0; o < Outputs; ++o) sums[o] += partial[0][o];
    return sums;
  }

  // The same for one input whose value is 1.
  void switch_on(int input, Sums& sums) const {
    for (int o = 0; o < Outputs; ++o) sums[o] += weights_[input][o];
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
