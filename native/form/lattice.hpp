// The solutions by commutation of an equation, in order of degree (Stroppa and Yvon).
//
// A solution is a path through the positions (i, j, k) of A, B and C, in pieces of two alternating sides. A piece of
// side 0 matches a stretch of A in B and copies a stretch of C into D; side 1 matches in C and copies from B. Copying
// is free, so a piece that can finish from some position of the copied term can finish from every earlier one. One
// number for each pair of positions therefore describes the whole cube, and each degree costs a square.
#pragma once

#include <vector>

#include "core/hash_map.hpp"
#include "form/pool.hpp"

namespace quartum {

struct SearchLimits {
  int count;   // How many distinct solutions are wanted.
  int slack;   // How far above the least degree to look.
  long steps;  // Ends the search for more on repetitive terms, whose many paths spell few solutions.
};

constexpr int kAnySlack = 1 << 15;

class Lattice {
 public:
  // Adds the solutions to the pool, each with its degree and the shape of its pieces as traits.
  void search(const Terms& terms, SearchLimits limits, Pool& pool);

 private:
  struct Piece {
    int side, matched, copied;
  };

  int16_t* reach(int pieces, int side, int i) {
    return &reach_[(pieces - 1) * level_size_ + (side ? side_size_ : 0) + i * (means_[side].size() + 1)];
  }
  int16_t* cover(int i) { return &cover_[i * (means_[0].size() + 1)]; }

  bool is_solvable();
  void add_level(int pieces);
  void extend(int side, int i, int x, int y, Hash hash);
  void follow_cover();
  void emit();

  Term a_, means_[2];
  Pool* pool_ = nullptr;
  SearchLimits limits_{};
  int degree_ = 0, found_ = 0;
  size_t side_size_ = 0, level_size_ = 0;
  // For a piece that starts at i in A and x in the matched term: the last position in the copied term from which the
  // path can end within so many pieces, or -1.
  std::vector<int16_t> reach_;
  // The same for any number of pieces, by positions in A and B.
  std::vector<int16_t> cover_;
  std::vector<Piece> path_;
  TermBuffer written_;
  HashMap<int> visited_;
};

}  // namespace quartum
