// Sums over posting lists: the documents that hold a term, each with a value.
#pragma once

#include <cstdint>
#include <vector>

#include "core/span.hpp"

namespace quartum {

// A sparse matrix, row by row.
struct Rows {
  Span<int64_t> starts;
  Span<int32_t> columns;
  Span<float> values;

  int64_t size() const { return static_cast<int64_t>(starts.size) - 1; }
};

struct OwnedRows {
  std::vector<int64_t> starts{0};
  std::vector<int32_t> columns;
  std::vector<float> values;
};

// Each row of `weights` names rows of `postings`, and says how much each counts.
struct Product {
  Rows weights, postings;
};

// The weighted sum of the postings for each row of weights. Documents come in the order in which they were met.
OwnedRows merge_postings(const Product& product, int32_t documents);

// For each row, the documents with the `top` highest positive sums over all products: best first, then by number.
OwnedRows best_documents(const std::vector<Product>& products, int32_t documents, size_t top);

}  // namespace quartum
