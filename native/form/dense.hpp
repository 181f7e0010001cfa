// The layers of the small networks that rank candidates. Their sizes are fixed, so that sums stay in registers.
#pragma once

#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/hints.hpp"
#include "core/lcs.hpp"
#include "core/nodes.hpp"

namespace quartum {

// A matrix of inputs by outputs, and a bias.
using LayerWeights = std::pair<std::vector<std::vector<float>>, std::vector<float>>;

inline void check_shape(const LayerWeights& layer, size_t inputs, size_t outputs) {
  bool fits = layer.first.size() == inputs && layer.second.size() == outputs;
  for (const auto& row : layer.first) fits &= row.size() == outputs;
  if (!fits) throw std::invalid_argument("a layer of the form ranker has the wrong shape");
}

// Read from a table, the bits of a mask are set eight at a time.
constexpr auto kBits = [] {
  std::array<uint32_t, 32> bits{};
  for (int i = 0; i < 32; ++i) bits[i] = uint32_t{1} << i;
  return bits;
}();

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

  // The same for the first `Count` inputs, where about half are 0 and the weights outgrow the nearest cache.
  template <int Count = Inputs>
  void accumulate_sparse(const float* inputs, Nodes<Outputs>& sums) const {
    Nodes<Outputs> local = sums;
    for (int start = 0; start < Count; start += 32) {
      uint32_t present = 0;
      for (int i = 0; i < std::min(32, Count - start); ++i) present |= inputs[start + i] != 0 ? kBits[i] : 0;
      for (; present; present &= present - 1) {
        const int input = start + lowest_bit(present);
        local.add(weights_[input], inputs[input]);
      }
    }
    sums = local;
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
