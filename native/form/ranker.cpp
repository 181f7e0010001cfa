#include "form/ranker.hpp"

#include <cmath>

namespace quartum {
namespace {

float odds(float logit) { return std::exp(std::min(logit, 60.0f)); }

// The same to four digits, in a form that vectorises: a short series for a 256th of the logit, squared eight times.
float rough_odds(float logit) {
  const float x = (std::abs(logit + 30) - std::abs(logit - 30)) / 512;  // Between -30 and 30.
  float power = 1 + x * (1 + x * (1 / 2.f + x * (1 / 6.f + x / 24)));
  for (int i = 0; i < 8; ++i) power *= power;
  return power;
}

template <class View, int Inputs, int Outputs>
Nodes<Outputs> see(const View& view, const Dense<Inputs, Outputs>& layer) {
  const Glance glance(view);
  auto hidden = layer.bias();
  if constexpr (Outputs < 64) {
    layer.template accumulate<0, View::kCounts>(glance.counts, hidden);
  } else {
    layer.template accumulate_sparse<View::kCounts>(glance.counts, hidden);
  }
  glance.window.for_each_match([&](int pair) { layer.switch_on(View::kCounts + pair, hidden); });
  hidden.rectify();
  return hidden;
}

}  // namespace

QUARTUM_VECTORISED Gate::Verdict Gate::judge(const SingleEdit& edit) const {
  const auto hidden = see(EditFeatures{edit}, hidden_);
  const float right = odds(output_(0, hidden)), rival = odds(output_(1, hidden)), total = 1 + right + rival;
  return {right / total, rival / total};
}

QUARTUM_VECTORISED Picker::Verdict Picker::pick(const ChangeFeatures& features) const {
  const auto hidden = see(features, hidden_);
  auto logits = output_.bias();
  output_.accumulate_sparse(hidden.data(), logits);
  float chances[kWays + 1];
  for (int i = 0; i <= kWays; ++i) chances[i] = rough_odds(logits[i]);
  const float exact = std::exchange(chances[kWays], 1);  // Its place goes to "none of these".
  int best = 0;
  float total = 0;
  for (int i = 0; i <= kWays; ++i) total += chances[i];
  for (int way = 1; way < kWays; ++way) best = chances[way] > chances[best] ? way : best;
  return {best, chances[best] / total, exact / (1 + exact)};
}

QUARTUM_VECTORISED float Ranker::weigh(Features& features, PoolSummary summary, Pool& pool) const {
  if (pool.empty()) return 1;
  float values[kFeatureCount];
  features.describe_equation(summary, values);
  auto shared = first_.bias();
  first_.accumulate<0, kEquationFeatureCount>(values, shared);
  float total = 1;
  for (Candidate& candidate : pool) {
    features.describe_answer(pool.text(candidate), candidate, summary, values + kEquationFeatureCount);
    auto lower = shared;
    first_.accumulate<kEquationFeatureCount, kFeatureCount>(values, lower);
    lower.rectify();
    auto upper = second_.bias();
    second_.accumulate(lower.data(), upper);
    upper.rectify();
    total += candidate.probability = odds(output_(0, upper));
  }
  for (Candidate& candidate : pool) candidate.probability /= total;
  return 1 / total;
}

}  // namespace quartum
