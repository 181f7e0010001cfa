// Splits a group of ratios with one count difference into its maximal sets of mutual analogies.
#pragma once

#include <optional>

#include "lexicon/agreement_table.hpp"
#include "lexicon/cliques.hpp"
#include "lexicon/scan.hpp"

namespace quartum::lexicon {

// The bounds apply to the ratios of one difference and one distance. quartum.lexicon.partitions sets them.
struct ClusterRules {
  int min_size;
  int max_overlap;    // The most clusters that they may give.
  int max_ratios;     // The most of them that are compared.
  int64_t max_steps;  // The most work that listing their clusters may take.
  int least_wanted;   // They may be passed over if they cannot hold a cluster of this size.
  std::optional<WordId> focus;
  Round round;
};

class ClusterFinder {
 public:
  ClusterFinder(const Vocabulary& words, ClusterRules rules) : words_(words), rules_(rules) {}

  // Finds the clusters of one of `parts` shares of the work.
  void search(uint64_t part, uint64_t parts) {
    if (!rules_.focus) {
      if (part == 0 && words_.size()) split_by_distance(words_.group_of({0, 0}));
      Scanner(words_, rules_.round).scan(part, parts, [&](const Group& group) { split_by_distance(group); });
      return;
    }
    for (uint64_t word = part; word < words_.size(); word += parts) {
      allow_interrupt(words_.size());
      const Ratio ratio{*rules_.focus, static_cast<WordId>(word)};
      if (words_.is_first_partner(ratio.left, ratio.right)) split_by_distance(words_.group_of(ratio));
    }
  }

  // The fields of quartum.lexicon.packed.Packed.
  std::vector<uint32_t> sizes;
  std::vector<uint8_t> exhaustive;
  std::vector<WordId> ratio_words;

 private:
  static constexpr int kFirstBlock = kLanes, kBlockGrowth = 8;

  struct MeasuredRatio {
    int distance;
    Ratio ratio;

    // Commoner words first, whichever way the ratio points; so a ratio of anagrams is followed by its reversal.
    std::tuple<int, WordId, WordId, WordId> rank() const {
      return {distance, std::min(ratio.left, ratio.right), std::max(ratio.left, ratio.right), ratio.left};
    }
  };

  bool is_too_small(const Group& ratios) const { return static_cast<int>(ratios.size()) < rules_.min_size; }
  bool has_focus(Ratio ratio) const { return ratio.left == rules_.focus || ratio.right == rules_.focus; }

  bool is_in_round(const Group& ratios) {
    const Round& round = rules_.round;
    if (static_cast<int>(ratios.size()) < round.least_breadth) return false;
    const int breadth = std::min(count_distinct(ratios, &Ratio::left), count_distinct(ratios, &Ratio::right));
    return round.least_breadth <= breadth && breadth <= round.most_breadth;
  }

  int count_distinct(const Group& ratios, WordId Ratio::* side) {
    int count = 0;
    for (const Ratio ratio : ratios) count += !counted_.has(ratio.*side), counted_.add(ratio.*side);
    for (const Ratio ratio : ratios) counted_.remove(ratio.*side);
    return count;
  }

  void split_by_distance(const Group& group) {
    if (static_cast<int>(group.size()) < rules_.round.least_breadth) return;
    measured_.clear();
    int64_t steps = 0;
    for (const Ratio ratio : group) {
      const Term left = words_[ratio.left], right = words_[ratio.right];
      steps += 50 + length(left) * length(right) / 64;
      measured_.push_back({agreement_.distance(left, right), ratio});
    }
    allow_interrupt(steps);
    std::sort(measured_.begin(), measured_.end(), [](const auto& a, const auto& b) { return a.rank() < b.rank(); });

    const bool mirrored = words_.are_anagrams(group[0].left, group[0].right);
    for (size_t first = 0, last = 0; first < measured_.size(); first = last) {
      equidistant_.clear();
      for (; last < measured_.size() && measured_[last].distance == measured_[first].distance; ++last)
        equidistant_.push_back(measured_[last].ratio);
      if (is_in_round(equidistant_)) split_into_cliques(equidistant_, mirrored);
    }
  }

  void split_into_cliques(Group& ratios, bool mirrored) {
    // The shorter word goes on the left, or else the commonest word of all.
    const auto side = [&](WordId word) { return std::pair(words_[word].size(), word); };
    if (side(ratios[0].left) > side(ratios[0].right))
      for (Ratio& ratio : ratios) std::swap(ratio.left, ratio.right);
    if (rules_.focus) keep_what_agrees_with_focus(ratios);
    if (is_too_small(ratios)) return;
    const bool all_compared = static_cast<int>(ratios.size()) <= rules_.max_ratios;
    if (!all_compared) {
      std::stable_partition(ratios.begin(), ratios.end(), [&](Ratio ratio) { return has_focus(ratio); });
      ratios.resize(rules_.max_ratios);
    }
    read_pairs(ratios);
    if (share_one_change()) return add(ratios, all_compared);
    if (rules_.least_wanted > rules_.min_size && !may_hold(rules_.least_wanted)) return;
    fill_graph(pairs_);
    const int size = static_cast<int>(ratios.size());
    const auto agrees_with_all = [&](const Bits& neighbours) { return neighbours.count() == size - 1; };
    if (std::all_of(graph_.begin(), graph_.begin() + size, agrees_with_all)) return add(ratios, all_compared);
    const auto has_enough = [&](const Bits& neighbours) { return neighbours.count() + 1 >= rules_.min_size; };
    if (std::count_if(graph_.begin(), graph_.begin() + size, has_enough) < rules_.min_size) return;

    Bits anchors(size);
    for (int i = 0; i < size; ++i)
      if (!rules_.focus || has_focus(ratios[i])) anchors.add(i);
    const CliqueQuery query{graph_.data(),    size,    anchors, rules_.min_size, rules_.max_overlap,
                            rules_.max_steps, mirrored};
    CliqueSearch search(query);
    const bool all_listed = search.run();
    std::vector<Clique> cliques = all_listed ? std::move(search.cliques) : cover_with_cliques(query, count_changes());
    std::sort(cliques.begin(), cliques.end());
    for (const Clique& clique : cliques) {
      Group cluster;
      for (const int member : clique) cluster.push_back(ratios[member]);
      add(cluster, all_compared && all_listed);
    }
  }

  void keep_what_agrees_with_focus(Group& ratios) {
    read_pairs(ratios);
    std::vector<bool> agrees(ratios.size());
    for (size_t anchor = 0; anchor < ratios.size(); ++anchor) {
      if (!has_focus(ratios[anchor])) continue;
      agreement_.start(pairs_[anchor], ratios.size());
      for (size_t i = 0; i < ratios.size(); ++i) agrees[i] = agrees[i] || agreement_.holds_with(pairs_[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < ratios.size(); ++i)
      if (agrees[i]) ratios[kept++] = ratios[i];
    ratios.resize(kept);
  }

  void read_pairs(const Group& ratios) {
    pairs_.clear();
    for (const Ratio ratio : ratios) pairs_.emplace_back(words_, ratio);
  }

  bool share_one_change() const {
    const auto same_suffix = [&](const WordPair& pair) { return pair.suffix_change == pairs_[0].suffix_change; };
    const auto same_prefix = [&](const WordPair& pair) { return pair.prefix_change == pairs_[0].prefix_change; };
    return std::all_of(pairs_.begin(), pairs_.end(), same_suffix) ||
           std::all_of(pairs_.begin(), pairs_.end(), same_prefix);
  }

  void fill_graph(const std::vector<WordPair>& pairs) {
    graph_.resize(std::max(graph_.size(), pairs.size()));
    table_.fill(pairs, graph_.data());
  }

  // False only if no cluster of the pairs is that large. Most large groups are chance, and show it when each pair is
  // compared with just those in its block: a cluster has at most one pair of each colour in each block.
  bool may_hold(int wanted) {
    const int size = static_cast<int>(pairs_.size());
    for (int block = kFirstBlock; block < size; block *= kBlockGrowth) {
      int bound = size, colours = 0;
      for (int start = 0; start < size && colours < wanted && bound >= wanted; start += block) {
        const int count = std::min(block, size - start);
        fill_graph({pairs_.begin() + start, pairs_.begin() + start + count});
        colours += count_colours(graph_.data(), count);
        bound = colours + size - start - count;
      }
      if (bound < wanted) return false;
    }
    return size >= wanted;
  }

  // For each pair, how many share its change of suffix or of prefix. A plain affix is the cluster that users look for,
  // and taking these first keeps a chance ratio from breaking it up.
  std::vector<int> count_changes() const {
    HashMap<int> suffixes, prefixes;
    for (const WordPair& pair : pairs_) ++suffixes[pair.suffix_change], ++prefixes[pair.prefix_change];
    std::vector<int> counts;
    for (const WordPair& pair : pairs_)
      counts.push_back(std::max(suffixes[pair.suffix_change], prefixes[pair.prefix_change]));
    return counts;
  }

  void add(const Group& cluster, bool is_exhaustive) {
    sizes.push_back(static_cast<uint32_t>(cluster.size()));
    exhaustive.push_back(is_exhaustive);
    for (const Ratio ratio : cluster) ratio_words.insert(ratio_words.end(), {ratio.left, ratio.right});
  }

  const Vocabulary& words_;
  const ClusterRules rules_;
  Agreement agreement_;
  AgreementTable table_;
  // Kept between groups, most of which are too small to repay an allocation.
  std::vector<MeasuredRatio> measured_;
  Group equidistant_;
  Bits counted_{static_cast<int>(words_.size())};
  std::vector<WordPair> pairs_;
  std::vector<Bits> graph_;
};

}  // namespace quartum::lexicon
