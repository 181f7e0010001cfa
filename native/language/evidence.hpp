// What is measured of each candidate for a cell. The shipped rankers take these columns, in this order.
#pragma once

#include <array>
#include <vector>

#include "language/table.hpp"

namespace quartum {

// Ways to weigh an example: by likeness at the end, at the start, around the edits, or in the rest of the paradigm.
enum Weighing { kByEnd, kByStart, kByContext, kByParadigm, kEvenly, kWeighings };

// The equations that vote on a cell.
enum Route {
  kFromLemma,
  kFromBestCell,
  kFromAllCells,
  kFromParallelCells,  // Other words' pairs of cells whose features differ in the same way.
  kFromOwnParallels,   // The word's own such pairs.
  kFromNeighbours,     // Other words' changes from the lemma to the cells most like this one.
  kFromComposition,    // Such pairs among the word's guessed forms.
  kFromTransfer,       // A known form, changed as its guessed counterpart would be.
  kRoutes
};

// For each route, the share of the vote under each weighing, and then these.
enum RouteColumn { kPartialShare = kWeighings, kVoters, kLikenessGap, kRouteReliability, kRouteSize, kRouteColumns };

// A log probability, how far it is below the best, and its share in the pool.
enum SpellingColumn { kSpelling, kSpellingGap, kSpellingShare, kSpellingColumns };

enum Column {
  // The question, the same for all its candidates.
  kKnownForms = kRoutes * kRouteColumns,
  kCellSize,
  kNearestKnownCell,
  kLemmaByEnd,
  kLemmaByStart,
  kTransducerUsed,
  kTableSize,
  kPoolSize,
  // Whether other words differ between each known cell and this one by the same symbols.
  kMeanLogSupport,
  kBestSupport,
  kSupportedShare,
  kStrongestVeto,
  kSyncretism,
  // Lemmas and forms that differ by the same symbols, in any cell: how many, and how like this one their cells are.
  kPrecedents,
  kNearestPrecedent,
  kPrecedentsShare,
  kPrecedentsLack,
  // The transducer's log probability from the end, from the start, and their mean: see SpellingColumn.
  kSpellings,
  // Likeness to the word's known forms.
  kIsLemma = kSpellings + 3 * kSpellingColumns,
  kIsKnownForm,
  kOwnStartGap,
  kOwnEndGap,
  kNearStartGap,
  kNearEndGap,
  // Likeness to the cell's other forms.
  kCellEnd,
  kCellEndGap,
  kCellStartGap,
  kLengthSurprise,
  kIsLonger,
  // How much worse than the best candidate's its symbols go together, on each tier.
  kClashGaps,
  // Whether it is another candidate with its vowels harmonised, whether it has only that one's votes, and the reverse.
  kHarmonises = kClashGaps + 2,
  kInherits,
  kNeedsHarmony,
  // Runs of 2, 3 and 4 symbols that neither the word nor the cell has, then those that no other word has either.
  kUnfamiliar,
  kUnseen = kUnfamiliar + 3,
  kUnfamiliarGap = kUnseen + 3,
  kStrangeness,
  kStrangenessGap,
  // In a rare cell: features that a rival marks better, and marks of features that the cell lacks.
  kMissingMarks,
  kWorstMissingMark,
  kForeignMarks,
  kWorstForeignMark,
  kColumns
};

// The equation `a : b :: c : candidate` that speaks most for a candidate.
struct Reason {
  const Form *a = nullptr, *b = nullptr, *c = nullptr;
  float weight = 0;
  bool is_imagined = false;  // Some of its terms are guesses themselves.
};

// How well a candidate's terms justify it.
enum class Grounds { kEquation, kImagined, kHarmonised, kLikeExample };

struct Candidate {
  TermBuffer text;
  std::array<float, kColumns> evidence{};
  Reason reason;  // Its forms may not outlast the vote, so `terms` has their text.
  std::array<TermBuffer, 3> terms;
  Grounds grounds = Grounds::kLikeExample;
  float promise = 0;  // A rough score, which decides only whether it is worth ranking.
};

class Pool {
 public:
  int index(Term text) {
    int& place = places_[hash_of(text)];
    if (!place) candidates.emplace_back().text = text, place = static_cast<int>(candidates.size());
    return place - 1;
  }

  std::vector<Candidate> candidates;

 private:
  HashMap<int> places_;
};

}  // namespace quartum
