#include "lexicon/cliques.hpp"

#include <algorithm>
#include <climits>
#include <deque>
#include <numeric>
#include <tuple>

namespace quartum::lexicon {
namespace {

Clique mirror_image(Clique clique) {
  for (int& vertex : clique) vertex ^= 1;
  std::sort(clique.begin(), clique.end());
  return clique;
}

// Bron and Kerbosch's search, with Tomita's choice of pivot.
class Search {
 public:
  Search(const CliqueQuery& query, const Tick& tick, std::vector<Clique>& cliques)
      : query_(query), graph_(query.graph), tick_(tick), cliques_(cliques) {}

  bool run() {
    const int size = query_.vertices;
    levels_.push_back({Bits::all(size), Bits(size), query_.anchors});
    return query_.anchors.count() == size ? expand(0) : branch(0);
  }

 private:
  static constexpr int64_t kLeastSteps = 100'000'000, kStepsPerClique = 100'000;
  static constexpr size_t kMaxDepth = 1000;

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
    tick_(steps);
    if ((steps_ += steps) > kLeastSteps + kStepsPerClique * query_.max_cliques || depth > kMaxDepth) return false;

    const size_t before = members_.size();
    const bool within_bounds = !choose_branches(level, open) || (level.open.count() ? branch(depth) : report());
    members_.resize(before);
    return within_bounds;
  }

  // False if every clique from here is listed already.
  bool choose_branches(Level& level, int open) {
    int pivot = -1, fewest_strangers = INT_MAX;
    const auto consider = [&](int vertex, int strangers) {
      if (strangers < fewest_strangers) pivot = vertex, fewest_strangers = strangers;
    };
    // A vertex that agrees with all the open ones is in every clique from here. Taking those at once saves a level
    // for each, and a large cluster is made of little else.
    const size_t before = members_.size();
    level.open.for_each([&](int vertex) {
      const int strangers = open - level.open.count_shared(graph_[vertex]);
      strangers == 1 ? members_.push_back(vertex) : consider(vertex, strangers);
    });
    for (size_t i = before; i < members_.size(); ++i, --open) {
      level.open.remove(members_[i]);
      level.tried.keep(graph_[members_[i]]);
    }
    level.tried.for_each([&](int vertex) { consider(vertex, open - level.open.count_shared(graph_[vertex])); });
    if (pivot >= 0) (level.branches = level.open).drop(graph_[pivot]);
    return fewest_strangers > 0;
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
    if (!query_.mirrored || clique <= mirror_image(clique)) cliques_.push_back(std::move(clique));
    return static_cast<int>(cliques_.size()) <= query_.max_cliques;
  }

  const CliqueQuery& query_;
  const Bits* const graph_;
  const Tick& tick_;
  std::vector<Clique>& cliques_;
  std::deque<Level> levels_;
  std::vector<int> members_;
  int64_t steps_ = 0;
};

}  // namespace

bool list_cliques(const CliqueQuery& query, const Tick& tick, std::vector<Clique>& cliques) {
  return Search(query, tick, cliques).run();
}

std::vector<Clique> cover_with_cliques(const CliqueQuery& query, const std::vector<int>& weights, const Tick& tick) {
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
    for (const bool take_covered : {false, true}) {
      for (const int vertex : order) {
        if (!open.has(vertex) || covered.has(vertex) != take_covered) continue;
        clique.push_back(vertex);
        open.keep(graph[vertex]);
      }
    }
    tick(size + static_cast<int64_t>(clique.size()) * open.blocks());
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
