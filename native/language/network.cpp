#include "language/network.hpp"

#include <stdexcept>

namespace quartum {

Network::Network(Parts parts) : parts_(std::move(parts)), outputs_(parts_.actions.size()) {
  const size_t size = parts_.keys.size();
  if (parts_.codes.size() != size * kNodes) throw std::invalid_argument("its weights differ in length");
  rows_.reserve(size);
  for (size_t row = 0; row < size; ++row) rows_[parts_.keys[row]] = row;
  for (int action = 0; action < count_of(outputs_); ++action) outputs_[action] = sum({output_key(action)});
}

Vector Network::sum(const std::vector<Hash>& keys) const {
  for (Hash key : keys) rows_.expect(key);
  std::array<int16_t, kNodes> units{};
  for (Hash key : keys) {
    const size_t* row = rows_.find(key);
    if (!row) continue;
    const int8_t* codes = &parts_.codes[*row * kNodes];
    for (int node = 0; node < kNodes; ++node) units[node] = static_cast<int16_t>(units[node] + codes[node]);
  }
  Vector total;
  for (int node = 0; node < kNodes; ++node) total[node] = kUnit * units[node];
  return total;
}

QUARTUM_VECTORISED Gate Network::gate(const std::vector<Hash>& conditions) const {
  std::vector<Hash> keys(conditions.size());
  Gate gate;
  std::transform(conditions.begin(), conditions.end(), keys.begin(), scale_key);
  gate.scale.add(sum(keys), 1);
  std::transform(conditions.begin(), conditions.end(), keys.begin(), shift_key);
  gate.shift = sum(keys);
  return gate;
}

QUARTUM_VECTORISED void Network::score(const std::vector<Hash>& contexts, const Gate& gate,
                                       std::vector<float>& logits) const {
  const Vector hidden = gate.hidden(sum(contexts));
  logits.resize(outputs_.size());
  for (size_t action = 0; action < outputs_.size(); ++action) logits[action] = outputs_[action].dot(hidden);
}

}  // namespace quartum
