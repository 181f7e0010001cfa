// The network that picks a transducer's next action. quartum/language/transducer.py describes it.
#pragma once

#include "core/nodes.hpp"
#include "language/actions.hpp"

namespace quartum {

constexpr int kNodes = 128;
constexpr float kUnit = 1.f / 40;  // A stored weight is a byte, in these units.
using Vector = Nodes<kNodes>;

// Every vector is filed under a hash: a context's under its own, and the others under these.
inline Hash scale_key(Hash condition) { return mix(condition, 1); }
inline Hash shift_key(Hash condition) { return mix(condition, 2); }
inline Hash output_key(int action) { return mix(3, 3, 3, action); }

// How a cell turns the sum of the contexts' vectors into the hidden layer.
struct Gate {
  Gate() {
    for (int node = 0; node < kNodes; ++node) scale[node] = 1;
  }

  Vector hidden(const Vector& sum) const {
    Vector layer = sum;
    layer.multiply(scale), layer.add(shift, 1), layer.rectify();
    return layer;
  }

  Vector scale, shift;
};

class Network {
 public:
  // The vector of `keys[i]` is the i-th run of kNodes codes.
  struct Parts {
    Actions actions;
    std::vector<Hash> keys;
    std::vector<int8_t> codes;
  };

  explicit Network(Parts parts);

  const Parts& parts() const { return parts_; }
  const Actions& actions() const { return parts_.actions; }
  Gate gate(const std::vector<Hash>& conditions) const;
  // Sets the logit of each action.
  void score(const std::vector<Hash>& contexts, const Gate& gate, std::vector<float>& logits) const;

 private:
  // Of the vectors of these keys. One that has no vector adds nothing.
  Vector sum(const std::vector<Hash>& keys) const;

  Parts parts_;
  HashMap<size_t> rows_;
  std::vector<Vector> outputs_;  // By action.
};

struct Transducer {
  std::array<Network, 2> networks;  // By the side that each starts from.
};

}  // namespace quartum
