// Which n-grams go with which features, to judge a form for a cell that few words have.
#pragma once

#include "language/evidence.hpp"

namespace quartum {

class Exponents {
 public:
  // Learns from a sample of the forms in `cells`, the first of which count most.
  Exponents(const Table& table, const Cell& target, const std::vector<int>& cells, int most_forms);

  void measure(Term lemma, Candidates& candidates) const;

 private:
  static constexpr size_t kMostFeatures = 12;

  struct Ngram {
    int forms = 0;
    const Form* last = nullptr;
    uint64_t always = ~uint64_t{0};         // A bit for each feature that all those forms have.
    std::array<int, kMostFeatures> with{};  // How many have each feature of the target.
  };

  uint64_t target_bits_;
  std::array<int, kMostFeatures> forms_with_{};
  HashMap<Ngram> ngrams_;
};

}  // namespace quartum
