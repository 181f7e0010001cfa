// The policy that Python gives the kernels. quartum/language/settings.py has the values, and says what each means.
#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

namespace quartum {

#define QUARTUM_SETTINGS(X)            \
  X(int, most_bases)                   \
  X(int, lemma_voters)                 \
  X(int, form_voters)                  \
  X(int, enough_voters)                \
  X(int, compared_cells)               \
  X(int, few_examples)                 \
  X(int, few_forms)                    \
  X(int, most_neighbours)              \
  X(int, parallel_examples)            \
  X(int, own_examples)                 \
  X(int, own_bases_with_many_examples) \
  X(int, guess_examples)               \
  X(int, guessed_pairs)                \
  X(int, most_candidates)              \
  X(int, harmonised_candidates)        \
  X(float, weak_votes)                 \
  X(int, beam_width)                   \
  X(float, beam_threshold)             \
  X(float, sure_spelling)              \
  X(float, sure_threshold)             \
  X(int, most_added)                   \
  X(int, compared_forms)               \
  X(int, least_compared_forms)         \
  X(int, most_precedents)              \
  X(int, exponent_forms)               \
  X(int, regular_bases)                \
  X(int, regular_voters)               \
  X(float, regular_reliability)

#define QUARTUM_ROUTE_SETTINGS(X) \
  X(int, most_bases)              \
  X(int, most_bases_if_sure)      \
  X(bool, only_for_rare_cells)    \
  X(bool, only_with_few_examples) \
  X(float, shortlist_weight)      \
  X(float, reason_weight)

#define QUARTUM_TRAINING_SETTINGS(X) \
  X(int, most_added)                 \
  X(int, least_forms)                \
  X(float, dropout)                  \
  X(float, context_rate)             \
  X(float, condition_rate)           \
  X(float, output_rate)              \
  X(float, learned_probability)      \
  X(int, long_rest)                  \
  X(float, least_weight)

#define QUARTUM_SETTING(type, name) type name;

// In the order of kRouteNames.
enum class RouteKind {
  kLemma,
  kBestCell,
  kAllCells,
  kParallelCells,
  kOwnParallels,
  kNeighbours,
  kComposition,
  kTransfer
};
constexpr const char* kRouteNames[] = {"lemma",         "best_cell",  "all_cells",   "parallel_cells",
                                       "own_parallels", "neighbours", "composition", "transfer"};
constexpr size_t kMostRoutes = std::size(kRouteNames);

struct Route {
  RouteKind kind;
  QUARTUM_ROUTE_SETTINGS(QUARTUM_SETTING)
};

// quartum/language/transducer.py has these.
struct Training {
  QUARTUM_TRAINING_SETTINGS(QUARTUM_SETTING)
};

struct Settings {
  std::vector<Route> routes;
  QUARTUM_SETTINGS(QUARTUM_SETTING)
};

}  // namespace quartum
