// Passes over the tokens of all sections. search/tokens.py says what a token is.
#pragma once

#include <cstdint>
#include <vector>

#include "search/postings.hpp"
#include "search/rows.hpp"

namespace quartum {

constexpr int32_t kExtra = 4, kFlagBits = 3;

struct Tokens {
  Span<int32_t> items;
  Span<int64_t> starts;

  int64_t size() const { return static_cast<int64_t>(starts.size) - 1; }
};

struct OwnedPostings {
  std::vector<int64_t> starts;
  std::vector<int32_t> sections;
  std::vector<uint16_t> counts;  // Each above the highest role that the term has there.
  std::vector<int32_t> lengths;
};

// For each term, the sections that have it, in order; and each section's number of words.
OwnedPostings invert(const Tokens& tokens, int32_t terms);

// For each section, how often it has each of the first `terms` terms.
OwnedRows count_terms(const Tokens& tokens, int32_t terms);

// The places in `sections` of those in which a phrase starts. Each of its places lists the terms that may stand there.
std::vector<int32_t> find_phrase(const Tokens& tokens, Span<int32_t> sections,
                                 const std::vector<std::vector<int32_t>>& phrase);

}  // namespace quartum
