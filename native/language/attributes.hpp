// How much the attributes of words, such as gender, say of the change between two cells.
#pragma once

#include "language/example.hpp"

namespace quartum {

// For each attribute: by how much, in log odds, two examples that look alike are likelier to change alike if their
// words have the same value. It is scaled by the probability that the attribute matters at all, so it is near 0 for
// one that does not. `sorted` has look-alikes side by side.
std::vector<float> attribute_weights(const Table& table, const std::vector<const Example*>& sorted);

// The least mismatch of two words that are spelled the same and differ in an attribute.
constexpr float kHomonymMismatch = 3;

inline bool differ(const Attributes& one, const Attributes& other) {
  for (size_t i = 0; i < std::min(one.size(), other.size()); ++i)
    if (one[i] != other[i] && one[i] != kNone && other[i] != kNone) return true;
  return false;
}

// The sum of the weights of the attributes in which two words are known to differ.
inline float mismatch(const std::vector<float>& weights, const Attributes& one, const Attributes& other) {
  float sum = 0;
  for (size_t i = 0; i < std::min({weights.size(), one.size(), other.size()}); ++i)
    if (one[i] != other[i] && one[i] != kNone && other[i] != kNone) sum += weights[i];
  return sum;
}

}  // namespace quartum
