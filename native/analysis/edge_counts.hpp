// How often each outcome goes with each ending of a word, or with each beginning.
#pragma once

#include <vector>

#include "analysis/words.hpp"
#include "core/hash_map.hpp"

namespace quartum {

using Numbers = Span<int64_t>;

// Words, each in a group. Groups are counted apart; with none given, all are in one.
struct Rows {
  const Words& words;
  Numbers groups;

  size_t size() const { return words.size(); }
  int64_t group(size_t row) const { return groups.size ? groups[row] : 0; }
};

class EdgeCounts {
 public:
  struct Settings {
    bool from_end;
    int depth;        // The longest edge. The far boundary of a word counts as one more symbol.
    float smoothing;  // As in Witten-Bell: a shorter edge weighs this much for each outcome that the longer one has.
  };
  struct Shares {
    std::vector<float> shares, depths;
  };
  struct Likeliest {
    std::vector<int64_t> rows, outcomes;
  };

  EdgeCounts(const Rows& rows, Numbers outcomes, Settings settings);

  // For each row, the smoothed share of its outcome, and how many of its edges were seen with that, the empty one too.
  Shares shares(const Rows& rows, Numbers outcomes) const;
  // For each row, the `top` outcomes with the largest shares, of those that are among the `top` commonest at an edge.
  Likeliest likeliest(const Rows& rows, size_t top) const;
  // For each row, how many words have each of its edges, from the empty one up to `depth`.
  std::vector<float> totals(const Rows& rows) const;

  int depth() const { return settings_.depth; }

 private:
  struct Node {
    int first = 0, outcomes = 0, total = 0;  // Its outcomes start at `first` in `counts_`, commonest first.
  };
  struct Count {
    Hash edge;
    int outcome, count;
  };
  struct Step {
    Hash edge;
    Node node;
    float scale, carried;  // Of a count here, and of the share at the edge before.
  };
  using Path = std::vector<Step>;

  template <class Visit>
  void each_edge(const Rows& rows, size_t row, Visit visit) const;
  void follow(const Rows& rows, size_t row, Path& path) const;
  int count(const Step& step, int64_t outcome) const;
  float share(const Path& path, int64_t outcome, int& depth) const;

  Settings settings_;
  HashMap<Node> nodes_;
  std::vector<Count> counts_;
  HashMap<int> places_;  // In `counts_`, plus 1, by edge and outcome.
};

}  // namespace quartum
