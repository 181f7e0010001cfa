// The window autoencoder: hide each word, and tell it from sampled words by the words around it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quartum {

constexpr int kTile = 16;  // This many windows share this many sampled words.

struct WindowModel {
  float* encoder;            // A row for each word, as context.
  float* decoder;            // A row for each word, as the hidden one.
  float* gates;              // A row for each offset from -radius to radius, which multiplies the word there.
  const float* rate_scales;  // For each word, its share of the learning rate.
  int dimensions;
  int radius;
};

struct WindowBatch {
  const int32_t* words;  // A negative one ends a line.
  size_t size;
  const int32_t* sampled;  // At least kTile more than there are words.
  float rate;
  float gate_rate;
  int tiles_per_gate_step;
};

// The numbers of floats in the vector registers that this processor has, widest last.
std::vector<int> register_widths();

// One pass of gradient descent. Threads may share a model without locks, as a lost update does no harm.
void learn_windows(const WindowModel& model, const WindowBatch& batch, int register_width);

}  // namespace quartum
