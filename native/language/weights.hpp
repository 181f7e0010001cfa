// The weights of a sparse log-linear classifier, trained by AdaGrad.
#pragma once

#include <cmath>
#include <vector>

#include "core/hash_map.hpp"

namespace quartum {

struct Context {
  Hash hash;
  float rate;  // How fast its weights learn.
};

class Weights {
 public:
  // One item of each for a weight, with a context's weights together.
  struct Parts {
    std::vector<Hash> contexts;
    std::vector<uint8_t> actions;
    std::vector<float> values;
  };

  Weights() = default;

  // The contexts come in the order of their slots, so in a map that grew as they came they would pile up.
  explicit Weights(const Parts& parts) {
    size_t rows = 0;
    for (size_t i = 0; i < parts.contexts.size(); ++i) rows += !i || parts.contexts[i] != parts.contexts[i - 1];
    rows_.reserve(rows);
    for (size_t i = 0; i < parts.contexts.size(); ++i)
      weight(rows_[parts.contexts[i]], parts.actions[i]).value = parts.values[i];
  }

  bool has(Hash context) const { return rows_.find(context); }

  void expect(Hash context) const { rows_.expect(context); }

  // Most of the time goes in waiting for memory, so each pass asks for what the next will read.
  void add_to(float* logits, const std::vector<Context>& contexts) const {
    thread_local std::vector<Row> rows;
    std::vector<Row>& found = rows;
    found.clear();
    for (const Context& context : contexts) rows_.expect(context.hash);
    for (const Context& context : contexts)
      if (const Row* row = rows_.find(context.hash)) prefetch(&pool_[found.emplace_back(*row).start]);
    for (const Row& row : found)
      for (uint32_t i = row.start; i < row.start + row.size; ++i) logits[pool_[i].action] += pool_[i].value;
  }

  // A context gets a weight for an action only once it has been clearly wrong about it, which keeps rows short.
  void descend(const std::vector<float>& gradient, const std::vector<Context>& contexts, float learning_rate) {
    wrong_.clear();
    for (uint32_t action = 0; action < gradient.size(); ++action)
      if (std::abs(gradient[action]) > kClearlyWrong) wrong_.push_back(action);
    for (const auto& [context, rate] : contexts) {
      if (wrong_.empty() && !has(context)) continue;
      Row& row = rows_[context];
      for (uint32_t action : wrong_) weight(row, action);
      for (uint32_t i = row.start; i < row.start + row.size; ++i) {
        const float slope = gradient[pool_[i].action];
        if (std::abs(slope) < kFlat) continue;
        pool_[i].squares += slope * slope;
        pool_[i].value -= learning_rate * rate * slope / std::sqrt(kDamping + pool_[i].squares);
      }
    }
  }

  // Those that are at least this far from zero.
  Parts parts(float least = 0) const {
    Parts parts;
    rows_.each([&](Hash context, const Row& row) {
      for (uint32_t i = row.start; i < row.start + row.size; ++i) {
        if (std::abs(pool_[i].value) < least) continue;
        parts.contexts.push_back(context);
        parts.actions.push_back(static_cast<uint8_t>(pool_[i].action));
        parts.values.push_back(pool_[i].value);
      }
    });
    return parts;
  }

 private:
  static constexpr float kFlat = 0.003f, kClearlyWrong = 0.45f, kDamping = 0.3f;

  struct Weight {
    uint32_t action;
    float value, squares;
  };

  struct Row {
    uint32_t start;
    uint16_t size, room;
  };

  Weight& weight(Row& row, uint32_t action) {
    for (uint32_t i = row.start; i < row.start + row.size; ++i)
      if (pool_[i].action == action) return pool_[i];
    if (row.size == row.room) {
      const auto start = static_cast<uint32_t>(pool_.size());
      row.room = row.room ? 2 * row.room : 1;
      pool_.resize(start + row.room);
      std::copy_n(pool_.begin() + row.start, row.size, pool_.begin() + start);
      row.start = start;
    }
    return pool_[row.start + row.size++] = {action, 0, 0};
  }

  HashMap<Row> rows_;
  std::vector<Weight> pool_;
  std::vector<uint32_t> wrong_;
};

}  // namespace quartum
