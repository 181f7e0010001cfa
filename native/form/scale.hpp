// Counts as a ranker sees them: small ones far apart, large ones bounded, so that long terms hold no surprises.
#pragma once

#include <cmath>

namespace quartum {

inline float scale(int count) {
  const float value = static_cast<float>(count);
  return 4 * value / (4 + std::abs(value));
}

}  // namespace quartum
