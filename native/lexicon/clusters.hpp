// Splits a group of ratios with one count difference into its maximal sets of mutual analogies.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "lexicon/agreement.hpp"
#include "lexicon/cliques.hpp"
#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

struct ClusterRules {
  int min_size;
  int max_overlap;  // The most sets that ratios of one difference and one distance may give.
  int max_ratios;   // The most such ratios that are compared.
  std::optional<WordId> focus;
};

struct FoundClusters {
  std::vector<uint32_t> sizes;
  std::vector<uint8_t> exhaustive;  // For each cluster: whether no rule left out one that overlaps it.
  std::vector<WordId> words;        // The left and the right word of each ratio of each cluster.
};

class ClusterFinder {
 public:
  ClusterFinder(const Vocabulary& words, ClusterRules rules, Tick tick)
      : words_(words), rules_(rules), tick_(std::move(tick)), agreement_(words) {}

  // Adds the clusters of one of `parts` shares of the work.
  void search(uint64_t part, uint64_t parts);

  FoundClusters found;

 private:
  struct MeasuredRatio {
    int distance;
    Ratio ratio;

    // Commoner words first, whichever way the ratio points; so a ratio of anagrams is followed by its reversal.
    std::tuple<int, WordId, WordId, WordId> rank() const {
      return {distance, std::min(ratio.left, ratio.right), std::max(ratio.left, ratio.right), ratio.left};
    }
  };

  void split_by_distance(const Group& group);
  void split_into_cliques(Group& ratios, bool mirrored);
  void keep_what_agrees_with_focus(Group& ratios);
  void describe(const Group& ratios);
  // True if all the ratios agree; if not, `graph_` tells which do.
  bool connect(const Group& ratios);
  void add(const Group& cluster, bool exhaustive);
  bool has_focus(Ratio ratio) const { return ratio.left == rules_.focus || ratio.right == rules_.focus; }

  const Vocabulary& words_;
  const ClusterRules rules_;
  const Tick tick_;
  Agreement agreement_;
  // Kept between groups, most of which are too small to repay an allocation.
  std::vector<MeasuredRatio> measured_;
  Group equidistant_;
  std::vector<Change> changes_;
  std::vector<Bits> graph_;
};

}  // namespace quartum::lexicon
