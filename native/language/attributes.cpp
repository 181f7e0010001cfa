#include "language/attributes.hpp"

namespace quartum {

namespace {

constexpr size_t kPartners = 2;  // Each example is compared with this many that follow it.

// Pairs of examples that change alike and that do not. It starts from the counts of a beta prior.
struct Agreement {
  double alike, unlike;
  double log_likelihood = 0;

  void add(bool is_alike) {
    double& count = is_alike ? alike : unlike;
    log_likelihood += std::log(count / (alike + unlike));
    ++count;
  }
  double log_odds() const { return std::log(alike / unlike); }
};

float weight_of(int attribute, const Table& table, const std::vector<const Example*>& sorted) {
  const auto value = [&](size_t i) {
    const int word = sorted[i]->from->word;
    return word == kNone ? kNone : table.attributes(word)[attribute];
  };
  // If the attribute matters, pairs with one value mostly agree and the others mostly do not. If not, all are one kind.
  Agreement same{2, 0.5}, different{0.5, 2}, all{1, 1};
  for (size_t i = 0; i < sorted.size(); ++i)
    for (size_t j = i + 1; j < std::min(sorted.size(), i + 1 + kPartners); ++j) {
      if (value(i) == kNone || value(j) == kNone || sorted[i]->from->word == sorted[j]->from->word) continue;
      const bool is_alike = sorted[i]->difference() == sorted[j]->difference();
      (value(i) == value(j) ? same : different).add(is_alike), all.add(is_alike);
    }
  const double log_odds_against = all.log_likelihood - same.log_likelihood - different.log_likelihood;
  const double matters = 1 / (1 + std::exp(std::min(log_odds_against, 50.)));
  return static_cast<float>(matters * std::max(0., same.log_odds() - different.log_odds()));
}

}  // namespace

std::vector<float> attribute_weights(const Table& table, const std::vector<const Example*>& sorted) {
  std::vector<float> weights;
  for (int attribute = 0; attribute < table.attribute_count(); ++attribute)
    weights.push_back(weight_of(attribute, table, sorted));
  return weights;
}

}  // namespace quartum
