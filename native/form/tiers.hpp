// The tiers of a cascade with their settings. quartum.form.cascade says what each does, and chooses and orders them.
#pragma once

#include <variant>
#include <vector>

#include "form/guessing.hpp"
#include "form/lattice.hpp"

namespace quartum::tiers {

struct Unchanged {};

struct WholeCopy {
  int least_length;
  Symbol first_ideograph;
  float confidence;
};

struct WordByWord {
  float even_odds_at, odds_per_word;
};

struct SingleEdit {
  float rival_odds;
};

struct Exact {
  SearchLimits by_symbols, by_words;
  float likely_odds, enough;
};

struct Guesses {
  float share_beside_exact, least_beside_exact;
};

struct PickedGuess {
  Guesses guesses;
  std::vector<Way> ways;
};

struct AnyDegree {
  long steps_each;
};

using Tier = std::variant<Unchanged, WholeCopy, WordByWord, SingleEdit, Exact, PickedGuess, Guesses, AnyDegree>;

struct Policy {
  std::vector<Tier> words, phrases;
};

}  // namespace quartum::tiers
