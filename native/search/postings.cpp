#include "search/postings.hpp"

#include <algorithm>
#include <utility>

namespace quartum {
namespace {

template <class Visit>
void for_each_in_row(const Rows& rows, int64_t row, Visit visit) {
  require(0 <= row && row < rows.size() && rows.columns.size == rows.values.size, "a term has no postings");
  const int64_t start = rows.starts[row], end = rows.starts[row + 1];
  require(0 <= start && start <= end && end <= static_cast<int64_t>(rows.columns.size),
          "a term's postings lie outside their array");
  for (int64_t at = start; at < end; ++at) visit(rows.columns[at], rows.values[at]);
}

template <class Visit>
void for_each_posting(const Product& product, int64_t row, int32_t documents, Visit visit) {
  for_each_in_row(product.weights, row, [&](int32_t term, float weight) {
    for_each_in_row(product.postings, term, [&](int32_t document, float value) {
      require(0 <= document && document < documents, "a posting names no document");
      visit(document, weight * value);
    });
  });
}

using Scored = std::pair<float, int32_t>;

bool better(const Scored& a, const Scored& b) { return a.first != b.first ? a.first > b.first : a.second < b.second; }

// Gathers twice as many as are wanted and then drops the worse half, so that most documents cost one comparison.
void select_best(const std::vector<float>& scores, size_t top, std::vector<Scored>& best) {
  best.clear();
  float bar = 0;
  const auto cut = [&] {
    std::nth_element(best.begin(), best.begin() + (top - 1), best.end(), better);
    best.resize(top);
    bar = best.back().first;
  };
  for (size_t document = 0; document < scores.size(); ++document) {
    if (!(scores[document] > bar)) continue;
    best.emplace_back(scores[document], static_cast<int32_t>(document));
    if (best.size() == 2 * top) cut();
  }
  if (best.size() > top) cut();
  std::sort(best.begin(), best.end(), better);
}

}  // namespace

OwnedRows merge_postings(const Product& product, int32_t documents) {
  OwnedRows merged;
  std::vector<int64_t> slots(documents, -1);
  for (int64_t row = 0; row < product.weights.size(); ++row) {
    const int64_t start = merged.starts.back();
    for_each_posting(product, row, documents, [&](int32_t document, float value) {
      if (slots[document] >= start) {
        merged.values[slots[document]] += value;
      } else {
        slots[document] = static_cast<int64_t>(merged.values.size());
        merged.columns.push_back(document);
        merged.values.push_back(value);
      }
    });
    merged.starts.push_back(static_cast<int64_t>(merged.values.size()));
  }
  return merged;
}

OwnedRows best_documents(const std::vector<Product>& products, int32_t documents, size_t top) {
  require(!products.empty() && top > 0, "nothing to rank");
  OwnedRows ranked;
  std::vector<float> scores;
  std::vector<Scored> best;
  for (int64_t row = 0; row < products[0].weights.size(); ++row) {
    scores.assign(documents, 0);
    for (const Product& product : products)
      for_each_posting(product, row, documents, [&](int32_t document, float value) { scores[document] += value; });
    select_best(scores, top, best);
    for (const auto& [score, document] : best) {
      ranked.columns.push_back(document);
      ranked.values.push_back(score);
    }
    ranked.starts.push_back(static_cast<int64_t>(ranked.values.size()));
  }
  return ranked;
}

}  // namespace quartum
