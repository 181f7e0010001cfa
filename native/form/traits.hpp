// What the maker of a candidate knows about it, for a ranker to weigh.
#pragma once

#include <cstdint>

namespace quartum {

constexpr int kTraitCount = 20;

// Counts over the pieces of one side. A piece matches a stretch of A in one mean, and copies one from the other.
struct PieceShapes {
  int16_t empty_in_a, empty_copies, single_in_a;
  int16_t length_gap, inner_length_gap;  // Between the two stretches of each piece.
};

struct ExactTraits {
  int16_t degree, paths;
  PieceShapes kept, changed;  // A kept piece has A = B and C = D; a changed one has A = C and B = D.
  int16_t starts_kept, ends_kept, cuts_inside_words, degree_in_words;
  int16_t copy_size, copy_is_undone, copy_from_start, copy_from_end;

  template <class Put>
  void report(int least_degree, Put put) const {
    put("degree above the least", degree ? degree - least_degree : 0);
    put("paths", paths);
    put("kept pieces empty in A", kept.empty_in_a);
    put("kept pieces empty in C", kept.empty_copies);
    put("length gap of kept pieces", kept.length_gap);
    put("kept pieces of one symbol", kept.single_in_a);
    put("length gap of inner kept pieces", kept.inner_length_gap);
    put("changed pieces empty in A", changed.empty_in_a);
    put("changed pieces empty in B", changed.empty_copies);
    put("length gap of changed pieces", changed.length_gap);
    put("changed pieces of one symbol", changed.single_in_a);
    put("length gap of inner changed pieces", changed.inner_length_gap);
    put("first piece is kept", starts_kept);
    put("last piece is kept", ends_kept);
    put("cuts at a word's edge in one mean only", cuts_inside_words);
    put("degree in whole words", degree_in_words);
    put("length of the copy", copy_size);
    put("copy is undone", copy_is_undone);
    put("copy is placed from the start", copy_from_start);
    put("copy is placed from the end", copy_from_end);
  }
};

struct GuessTraits {
  int16_t ways, means_exchanged, longest_block_only, placed_by_edge;
  int16_t inner_made, inner_left_out, inner_mismatches;
  int16_t start_removed, start_added, end_removed, end_added;
  int16_t start_extra_removed, start_extra_added, end_extra_removed, end_extra_added;
  int16_t removed_matches, removed_mismatches;
  int16_t shared_before_ending, doubling, shared_after_cut;

  template <class Put>
  void report(Put put) const {
    put("ways to guess it", ways);
    put("change is from A to C", means_exchanged);
    put("only the longest block is the stem", longest_block_only);
    put("inner edits made", inner_made);
    put("inner edits left out", inner_left_out);
    put("extra removed at the start", start_extra_removed);
    put("extra added at the start", start_extra_added);
    put("extra removed at the end", end_extra_removed);
    put("extra added at the end", end_extra_added);
    put("removed at the start", start_removed);
    put("added at the start", start_added);
    put("removed at the end", end_removed);
    put("added at the end", end_added);
    put("edge symbols removed as in A", removed_matches);
    put("edge symbols removed unlike A's", removed_mismatches);
    put("inner symbols removed unlike A's", inner_mismatches);
    put("shared before the ending", shared_before_ending);
    put("doubling at the ending", doubling);
    put("shared after the cut", shared_after_cut);
    put("inner edits placed by an edge", placed_by_edge);
  }
};

}  // namespace quartum
