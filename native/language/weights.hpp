// The weights of a sparse log-linear classifier, trained by AdaGrad.
#pragma once

#include <cmath>
#include <vector>

#include "language/hashing.hpp"

namespace quartum {

struct Clue {
  Hash hash;
  float rate;  // How fast its weights learn.
};

class Weights {
 public:
  void add_to(std::vector<float>& logits, const std::vector<Clue>& clues) const {
    for (const auto& [clue, rate] : clues) rows_.prefetch(clue);
    for (const auto& [clue, rate] : clues)
      if (const Row* row = rows_.find(clue))
        for (uint32_t i = row->start; i < row->start + row->size; ++i) logits[pool_[i].action] += pool_[i].value;
  }

  // A clue gets a weight for an action only once it has been clearly wrong about it, which keeps rows short.
  void descend(const std::vector<float>& gradient, const std::vector<Clue>& clues) {
    wrong_.clear();
    for (uint32_t action = 0; action < gradient.size(); ++action)
      if (std::abs(gradient[action]) > kClearlyWrong) wrong_.push_back(action);
    for (const auto& [clue, rate] : clues) {
      if (wrong_.empty() && !rows_.find(clue)) continue;
      Row& row = rows_[clue];
      for (uint32_t action : wrong_) weight(row, action);
      for (uint32_t i = row.start; i < row.start + row.size; ++i) {
        const float slope = gradient[pool_[i].action];
        if (std::abs(slope) < kFlat) continue;
        pool_[i].squares += slope * slope;
        pool_[i].value -= rate * slope / std::sqrt(kDamping + pool_[i].squares);
      }
    }
  }

  void set(Hash clue, uint32_t action, float value) { weight(rows_[clue], action).value = value; }

  // Calls visit(clue, action, value) for each weight.
  template <class Visit>
  void each(Visit visit) const {
    rows_.each([&](Hash clue, const Row& row) {
      for (uint32_t i = row.start; i < row.start + row.size; ++i) visit(clue, pool_[i].action, pool_[i].value);
    });
  }

 private:
  static constexpr float kFlat = 0.003f, kClearlyWrong = 0.1f, kDamping = 0.3f;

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
      row.room = row.room ? 2 * row.room : 2;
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
