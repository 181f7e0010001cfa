#include "lexicon/clusters.hpp"

#include <algorithm>
#include <unordered_map>

namespace quartum::lexicon {
namespace {

// For each change, how many swap the same ending or the same beginning. A plain affix is the cluster that users look
// for, and taking these first keeps a chance ratio from breaking it up.
std::vector<int> count_alike(const std::vector<Change>& changes) {
  std::unordered_map<uint64_t, int> endings, beginnings;
  for (const Change& change : changes) ++endings[change.endings], ++beginnings[change.beginnings];
  std::vector<int> counts;
  for (const Change& change : changes)
    counts.push_back(std::max(endings[change.endings], beginnings[change.beginnings]));
  return counts;
}

}  // namespace

void ClusterFinder::search(uint64_t part, uint64_t parts) {
  if (!rules_.focus) {
    if (part == 0) split_by_distance(words_.anagrams());
    words_.scan(part, parts, rules_.min_size, [&](const Group& group) { split_by_distance(group); });
    return;
  }
  for (uint64_t word = part; word < words_.size(); word += parts) {
    tick_(words_.size());
    const Ratio ratio{*rules_.focus, static_cast<WordId>(word)};
    if (words_.is_first_partner(ratio.left, ratio.right)) split_by_distance(words_.group_of(ratio));
  }
}

void ClusterFinder::split_by_distance(const Group& group) {
  if (static_cast<int>(group.size()) < rules_.min_size) return;
  measured_.clear();
  for (const Ratio ratio : group) {
    const Term left = words_[ratio.left], right = words_[ratio.right];
    tick_(50 + length(left) * length(right) / 64);
    measured_.push_back({agreement_.distance(left, right), ratio});
  }
  std::sort(measured_.begin(), measured_.end(), [](const auto& a, const auto& b) { return a.rank() < b.rank(); });

  const bool mirrored = words_.are_anagrams(group[0].left, group[0].right);
  for (size_t first = 0, last = 0; first < measured_.size(); first = last) {
    equidistant_.clear();
    for (; last < measured_.size() && measured_[last].distance == measured_[first].distance; ++last)
      equidistant_.push_back(measured_[last].ratio);
    if (static_cast<int>(equidistant_.size()) >= rules_.min_size) split_into_cliques(equidistant_, mirrored);
  }
}

void ClusterFinder::split_into_cliques(Group& ratios, bool mirrored) {
  // The shorter word goes on the left, or else the commonest word of all.
  const auto side = [&](WordId word) { return std::pair(words_[word].size(), word); };
  if (side(ratios[0].left) > side(ratios[0].right)) {
    for (Ratio& ratio : ratios) std::swap(ratio.left, ratio.right);
  }
  if (rules_.focus) keep_what_agrees_with_focus(ratios);
  if (static_cast<int>(ratios.size()) < rules_.min_size) return;
  const bool whole = static_cast<int>(ratios.size()) <= rules_.max_ratios;
  if (!whole) {
    std::stable_partition(ratios.begin(), ratios.end(), [&](Ratio ratio) { return has_focus(ratio); });
    ratios.resize(rules_.max_ratios);
  }
  if (connect(ratios)) return add(ratios, whole);
  const int size = static_cast<int>(ratios.size());
  const auto has_enough = [&](const Bits& neighbours) { return neighbours.count() + 1 >= rules_.min_size; };
  if (std::count_if(graph_.begin(), graph_.begin() + size, has_enough) < rules_.min_size) return;

  Bits anchors(size);
  for (int i = 0; i < size; ++i) {
    if (!rules_.focus || has_focus(ratios[i])) anchors.add(i);
  }
  const CliqueQuery query{graph_.data(), size, anchors, rules_.min_size, rules_.max_overlap, mirrored};
  std::vector<Clique> cliques;
  const bool listed = list_cliques(query, tick_, cliques);
  if (!listed) cliques = cover_with_cliques(query, count_alike(changes_), tick_);
  std::sort(cliques.begin(), cliques.end());
  for (const Clique& clique : cliques) {
    Group cluster;
    for (const int member : clique) cluster.push_back(ratios[member]);
    add(cluster, whole && listed);
  }
}

void ClusterFinder::keep_what_agrees_with_focus(Group& ratios) {
  describe(ratios);
  std::vector<bool> agrees(ratios.size());
  for (size_t anchor = 0; anchor < ratios.size(); ++anchor) {
    if (!has_focus(ratios[anchor])) continue;
    agreement_.start(changes_[anchor]);
    tick_(agreement_.steps() * ratios.size());
    for (size_t i = 0; i < ratios.size(); ++i) agrees[i] = agrees[i] || agreement_.holds_with(changes_[i]);
  }
  size_t kept = 0;
  for (size_t i = 0; i < ratios.size(); ++i) {
    if (agrees[i]) ratios[kept++] = ratios[i];
  }
  ratios.resize(kept);
}

void ClusterFinder::describe(const Group& ratios) {
  changes_.clear();
  for (const Ratio ratio : ratios) changes_.emplace_back(words_, ratio);
}

bool ClusterFinder::connect(const Group& ratios) {
  describe(ratios);
  const auto like_first = [&](uint64_t Change::* part) {
    return std::all_of(changes_.begin(), changes_.end(), [&](const Change& c) { return c.*part == changes_[0].*part; });
  };
  if (like_first(&Change::endings) || like_first(&Change::beginnings)) return true;

  const int size = static_cast<int>(ratios.size());
  graph_.resize(std::max(graph_.size(), ratios.size()));
  for (int i = 0; i < size; ++i) graph_[i].fill(size), graph_[i].remove(i);
  bool complete = true;
  for (int i = 1; i < size; ++i) {
    agreement_.start(changes_[i]);
    tick_(agreement_.steps() * i);
    for (int j = 0; j < i; ++j) {
      if (!agreement_.holds_with(changes_[j])) graph_[i].remove(j), graph_[j].remove(i), complete = false;
    }
  }
  return complete;
}

void ClusterFinder::add(const Group& cluster, bool exhaustive) {
  found.sizes.push_back(static_cast<uint32_t>(cluster.size()));
  found.exhaustive.push_back(exhaustive);
  for (const Ratio ratio : cluster) found.words.insert(found.words.end(), {ratio.left, ratio.right});
}

}  // namespace quartum::lexicon
