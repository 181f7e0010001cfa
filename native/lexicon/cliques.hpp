// The maximal cliques of a graph: all of them if they are few, or else some that cover its vertices.
#pragma once

#include <vector>

#include "lexicon/bits.hpp"
#include "lexicon/tick.hpp"

namespace quartum::lexicon {

using Clique = std::vector<int>;  // In rising order.

struct CliqueQuery {
  const Bits* graph;  // The neighbours of each vertex.
  int vertices;
  const Bits& anchors;  // A clique must hold one of these.
  int min_size, max_cliques;
  bool mirrored;  // Vertex v mirrors v ^ 1, and a clique and its mirror image are one.
};

// Every such clique, or false if there are more than `max_cliques` or they take too long to find.
bool list_cliques(const CliqueQuery& query, const Tick& tick, std::vector<Clique>& cliques);

// Up to `max_cliques` of them, each grown from an anchor that no earlier one holds. Vertices are taken by
// falling weight, then by falling degree.
std::vector<Clique> cover_with_cliques(const CliqueQuery& query, const std::vector<int>& weights, const Tick& tick);

}  // namespace quartum::lexicon
