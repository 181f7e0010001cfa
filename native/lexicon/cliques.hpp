// The maximal cliques of a graph: all of them if they are few, or else some that cover its vertices.
#pragma once

#include <climits>
#include <deque>
#include <numeric>
#include <tuple>

#include "core/binding.hpp"
#include "lexicon/bits.hpp"

namespace quartum::lexicon {

using Clique = std::vector<int>;  // In rising order.

struct CliqueQuery {
  const Bits* graph;  // The neighbours of each vertex.
  int vertices;
  const Bits& anchors;  // A clique must hold one of these.
  int min_size, max_cliques;
  int64_t max_steps;
  bool mirrored;  // Vertex v mirrors v ^ 1, and a clique and its mirror image are one.
};

inline Clique mirror_image(Clique clique) {
  for (int& vertex : clique) vertex ^= 1;
  std::sort(clique.begin(), clique.end());
  return clique;
}

// The colours of a greedy colouring. No clique has more vertices, since no two of one colour are joined.
inline int count_colours(const Bits* graph, int vertices) {
  int colours = 0;
  for (Bits uncoloured = Bits::all(vertices), open; uncoloured.count(); ++colours) {
    open = uncoloured;
    open.for_each([&](int vertex) {
      if (open.has(vertex)) uncoloured.remove(vertex), open.drop(graph[vertex]);
    });
  }
  return colours;
}

// Bron and Kerbosch's search, with Tomita's choice of pivot.
class CliqueSearch {
 public:
  explicit CliqueSearch(const CliqueQuery& query) : query_(query), graph_(query.graph) {}

  // Finds every clique, or gives false if that passes `max_cliques` or `max_steps`.
  bool run() {
    const int size = query_.vertices;
    levels_.push_back({Bits::all(size), Bits(size), query_.anchors});
    return query_.anchors.count() == size ? expand(0) : branch(0);
  }

  std::vector<Clique> cliques;

 private:
  static constexpr size_t kMaxDepth = 1000;  // The stack must hold the recursion.

  struct Level {
    Bits open;      // Vertices that can join the clique so far.
    Bits tried;     // Those that could too, but whose cliques are listed already.
    Bits branches;  // The open vertices to try in turn.
  };

  bool expand(size_t depth) {
    Level& level = levels_[depth];
    const int open = level.open.count();
    if (static_cast<int>(members_.size()) + open < query_.min_size) return true;
    const int64_t steps = int64_t{open + level.tried.count() + 1} * level.open.blocks();
    allow_interrupt(steps);
    steps_ += steps;
    if (steps_ > query_.max_steps || depth > kMaxDepth) return false;

    const size_t before = members_.size();
    bool within_bounds = true;
    if (choose_branches(level, open)) within_bounds = level.open.count() ? branch(depth) : report();
    members_.resize(before);
    return within_bounds;
  }

  // The pivot is the vertex that the fewest open ones are not joined to. False if every clique from here is listed.
  QUARTUM_VECTORISED bool choose_branches(Level& level, int open) {
    int pivot = -1, fewest_unjoined = INT_MAX;
    const auto consider = [&](int vertex, int unjoined) {
      if (unjoined < fewest_unjoined) pivot = vertex, fewest_unjoined = unjoined;
    };
    // A vertex that is joined to all the other open ones is in every clique from here. Taking those at once saves a
    // level for each, and a large cluster is made of little else.
    const size_t before = members_.size();
    level.open.for_each([&](int vertex) {
      const int unjoined = open - level.open.count_shared(graph_[vertex]);
      unjoined == 1 ? members_.push_back(vertex) : consider(vertex, unjoined);
    });
    for (size_t i = before; i < members_.size(); ++i, --open) {
      level.open.remove(members_[i]);
      level.tried.keep(graph_[members_[i]]);
    }
    level.tried.for_each([&](int vertex) { consider(vertex, open - level.open.count_shared(graph_[vertex])); });
    if (pivot >= 0) (level.branches = level.open).drop(graph_[pivot]);
    return fewest_unjoined > 0;
  }

  bool branch(size_t depth) {
    if (levels_.size() == depth + 1) levels_.emplace_back();
    Level &level = levels_[depth], &next = levels_[depth + 1];
    bool within_bounds = true;
    level.branches.for_each([&](int vertex) {
      if (!within_bounds) return;
      (next.open = level.open).keep(graph_[vertex]);
      (next.tried = level.tried).keep(graph_[vertex]);
      members_.push_back(vertex);
      within_bounds = expand(depth + 1);
      members_.pop_back();
      level.open.remove(vertex);
      level.tried.add(vertex);
    });
    return within_bounds;
  }

  bool report() {
    Clique clique = members_;
    std::sort(clique.begin(), clique.end());
    if (!query_.mirrored || clique <= mirror_image(clique)) cliques.push_back(std::move(clique));
    return static_cast<int>(cliques.size()) <= query_.max_cliques;
  }

  const CliqueQuery& query_;
  const Bits* const graph_;
  std::deque<Level> levels_;
  std::vector<int> members_;
  int64_t steps_ = 0;
};

// Up to `max_cliques` maximal cliques, each grown from an anchor that no earlier one holds. Vertices are taken by
// falling weight, then by falling degree.
inline std::vector<Clique> cover_with_cliques(const CliqueQuery& query, const std::vector<int>& weights) {
  const Bits* const graph = query.graph;
  const int size = query.vertices;
  std::vector<int> order(size), degrees;
  std::iota(order.begin(), order.end(), 0);
  for (const int vertex : order) degrees.push_back(graph[vertex].count());
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return std::tie(weights[a], degrees[a]) > std::tie(weights[b], degrees[b]); });

  std::vector<Clique> cliques;
  Bits covered(size);
  for (const int seed : order) {
    if (static_cast<int>(cliques.size()) == query.max_cliques) break;
    if (covered.has(seed) || !query.anchors.has(seed)) continue;
    Clique clique{seed};
    Bits open = graph[seed];
    int left = degrees[seed];
    const auto can_grow = [&] { return left && static_cast<int>(clique.size()) + left >= query.min_size; };
    for (const bool take_covered : {false, true}) {
      for (int place = 0; place < size && can_grow(); ++place) {
        const int vertex = order[place];
        if (!open.has(vertex) || covered.has(vertex) != take_covered) continue;
        clique.push_back(vertex);
        open.keep(graph[vertex]);
        left = open.count();
      }
    }
    allow_interrupt(size + static_cast<int64_t>(clique.size()) * open.blocks());
    if (static_cast<int>(clique.size()) < query.min_size) continue;
    for (const int vertex : clique) {
      covered.add(vertex);
      if (query.mirrored) covered.add(vertex ^ 1);
    }
    std::sort(clique.begin(), clique.end());
    cliques.push_back(query.mirrored ? std::min(clique, mirror_image(clique)) : clique);
  }
  return cliques;
}

}  // namespace quartum::lexicon
