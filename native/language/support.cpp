#include "language/support.hpp"

#include <bitset>

namespace quartum {

void measure_support(const Bases& bases, const Form* hidden, Candidate& candidate) {
  Evidence& evidence = candidate.evidence;
  const Hash bag = bag_of(candidate.text);
  const bool counts_itself = hidden && hidden->bag == bag;
  float all_weight = 1e-3f;
  for (const Base& base : bases) {
    const Relation& relation = *base.relation;
    const auto alike = static_cast<float>(std::max(0, relation.count(bag - base.form->bag) - counts_itself));
    const auto others = static_cast<float>(relation.size() - (hidden != nullptr));
    const float share = alike / (others + 1), reliability = relation.reliability(), weight = reliability * reliability;
    all_weight += weight;
    evidence.mean_log_support += weight * std::log((alike + 0.1f) / (others + 1));
    evidence.best_support = std::max(evidence.best_support, share);
    evidence.supported_share += weight * (alike > 0);
    if (!alike) evidence.strongest_veto = std::max(evidence.strongest_veto, -std::log(1 - reliability));
    if (base.form->text == candidate.text) evidence.syncretism = std::max(evidence.syncretism, share);
  }
  evidence.mean_log_support /= all_weight, evidence.supported_share /= all_weight;
}

void measure_precedents(const Table& table, const Form& lemma, const Cell& target, int most, Candidate& candidate) {
  const Forms& precedents = table.precedents(bag_of(candidate.text) - lemma.bag);
  Evidence& evidence = candidate.evidence;
  uint64_t lacking = target.bits;
  for (size_t i = 0; i < precedents.size(); i += 1 + precedents.size() / std::max(1, most)) {
    if (precedents[i]->word == lemma.word && precedents[i]->cell == target.id) continue;
    const Cell& cell = table.cells()[precedents[i]->cell];
    const float nearness = 2.f / (2 + distance(cell, target));
    ++evidence.precedents, evidence.mean_precedent += nearness, lacking &= ~cell.bits;
    evidence.nearest_precedent = std::max(evidence.nearest_precedent, nearness);
  }
  if (!evidence.precedents) return;
  evidence.mean_precedent /= evidence.precedents;
  evidence.features_without_precedent = static_cast<float>(std::bitset<64>(lacking).count());
}

}  // namespace quartum
