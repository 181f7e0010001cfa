#include "analysis/edge_counts.hpp"

#include <algorithm>
#include <tuple>

namespace quartum {

namespace {

constexpr Symbol kBoundary = 0x110000;
constexpr int kQuickerToScan = 6;

void check(const Rows& rows, size_t size) {
  require(rows.size() == size && (!rows.groups.size || rows.groups.size == size), "the arrays differ in length");
}

}  // namespace

// From the empty edge on, for as long as `visit` returns true.
template <class Visit>
void EdgeCounts::each_edge(const Rows& rows, size_t row, Visit visit) const {
  const Term word = rows.words[row];
  const int size = length(word);
  Hash edge = mix(1, rows.group(row));
  for (int at = 0; visit(edge) && at < settings_.depth && at <= size; ++at)
    edge = mix(edge, at == size ? kBoundary : word[settings_.from_end ? size - 1 - at : at]);
}

EdgeCounts::EdgeCounts(const Rows& rows, Numbers outcomes, Settings settings) : settings_(settings) {
  check(rows, outcomes.size);
  for (size_t row = 0; row < outcomes.size; ++row)
    each_edge(rows, row, [&](Hash edge) {
      int& place = places_[mix(edge, outcomes[row])];
      if (!place) counts_.push_back({edge, static_cast<int>(outcomes[row]), 0}), place = counts_.size();
      return ++counts_[place - 1].count;
    });
  std::sort(counts_.begin(), counts_.end(), [](const Count& one, const Count& other) {
    return std::tie(one.edge, other.count, one.outcome) < std::tie(other.edge, one.count, other.outcome);
  });
  places_ = {};
  for (size_t at = 0; at < counts_.size(); ++at) {
    Node& node = nodes_[counts_[at].edge];
    if (!node.outcomes++) node.first = at;
    node.total += counts_[at].count;
    if (node.outcomes > kQuickerToScan) places_[mix(counts_[at].edge, counts_[at].outcome)] = at + 1;
  }
}

void EdgeCounts::follow(const Rows& rows, size_t row, Path& path) const {
  const bool as_before = row && rows.group(row) == rows.group(row - 1) && rows.words[row] == rows.words[row - 1];
  if (as_before) return;
  path.clear();
  each_edge(rows, row, [&](Hash edge) {
    const Node* node = nodes_.find(edge);
    if (!node) return false;
    const float shorter = settings_.smoothing * node->outcomes, scale = 1 / (node->total + shorter);
    path.push_back({edge, *node, scale, shorter * scale});
    return true;
  });
}

int EdgeCounts::count(const Step& step, int64_t outcome) const {
  for (int at = 0; at < std::min(step.node.outcomes, kQuickerToScan); ++at)
    if (counts_[step.node.first + at].outcome == outcome) return counts_[step.node.first + at].count;
  const int place = step.node.outcomes > kQuickerToScan ? places_.get(mix(step.edge, outcome)) : 0;
  return place ? counts_[place - 1].count : 0;
}

float EdgeCounts::share(const Path& path, int64_t outcome, int& depth) const {
  float share = 0;
  int seen = 1;
  depth = 0;
  for (const Step& step : path) {
    if (seen) seen = count(step, outcome);
    depth += seen > 0;
    share = seen * step.scale + share * step.carried;
  }
  return share;
}

EdgeCounts::Shares EdgeCounts::shares(const Rows& rows, Numbers outcomes) const {
  check(rows, outcomes.size);
  Shares found{std::vector<float>(outcomes.size), std::vector<float>(outcomes.size)};
  Path path;
  for (size_t row = 0; row < outcomes.size; ++row) {
    follow(rows, row, path);
    int depth;
    found.shares[row] = share(path, outcomes[row], depth);
    found.depths[row] = depth;
  }
  return found;
}

EdgeCounts::Likeliest EdgeCounts::likeliest(const Rows& rows, size_t top) const {
  check(rows, rows.size());
  Likeliest found;
  Path path;
  std::vector<std::pair<float, int>> ranked;
  for (size_t row = 0; row < rows.size(); ++row) {
    follow(rows, row, path);
    ranked.clear();
    for (const Step& step : path)
      for (int at = 0, depth; at < std::min<int>(top, step.node.outcomes); ++at) {
        const int outcome = counts_[step.node.first + at].outcome;
        const auto is_it = [&](const auto& listed) { return listed.second == outcome; };
        if (std::none_of(ranked.begin(), ranked.end(), is_it))
          ranked.emplace_back(-share(path, outcome, depth), outcome);
      }
    std::sort(ranked.begin(), ranked.end());
    for (size_t at = 0; at < std::min(top, ranked.size()); ++at)
      found.rows.push_back(row), found.outcomes.push_back(ranked[at].second);
  }
  return found;
}

std::vector<float> EdgeCounts::totals(const Rows& rows) const {
  check(rows, rows.size());
  const size_t width = settings_.depth + 1;
  std::vector<float> totals(rows.size() * width);
  Path path;
  for (size_t row = 0; row < rows.size(); ++row) {
    follow(rows, row, path);
    for (size_t at = 0; at < path.size(); ++at) totals[row * width + at] = path[at].node.total;
  }
  return totals;
}

}  // namespace quartum
