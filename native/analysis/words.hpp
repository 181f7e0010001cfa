// A list of words that stays on this side, so that the many lemmas which are tried never become Python strings.
#pragma once

#include <vector>

#include "core/span.hpp"
#include "core/symbols.hpp"

namespace quartum {

class Words {
 public:
  int size() const { return static_cast<int>(ends_.size()) - 1; }

  Term operator[](int64_t word) const {
    require(word >= 0 && word < size(), "there is no word of this number");
    return {symbols_.data() + ends_[word], ends_[word + 1] - ends_[word]};
  }

  void add(Term word) { symbols_ += word, ends_.push_back(symbols_.size()); }

 private:
  TermBuffer symbols_;
  std::vector<size_t> ends_{0};
};

}  // namespace quartum
