#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/binding.hpp"
#include "search/postings.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

using RowArrays = std::tuple<Array<int64_t>, Array<int32_t>, Array<float>>;

Rows to_rows(const RowArrays& rows) {
  return {view(std::get<0>(rows)), view(std::get<1>(rows)), view(std::get<2>(rows))};
}

nb::tuple to_tuple(const OwnedRows& rows) {
  return nb::make_tuple(to_bytes(rows.starts), to_bytes(rows.columns), to_bytes(rows.values));
}

}  // namespace

NB_MODULE(_native, module) {
  module.def("merge_postings", [](const RowArrays& weights, const RowArrays& postings, int32_t documents) {
    return to_tuple(without_gil([&] { return merge_postings({to_rows(weights), to_rows(postings)}, documents); }));
  });
  module.def("best_documents",
             [](const std::vector<std::pair<RowArrays, RowArrays>>& pairs, int32_t documents, size_t top) {
               std::vector<Product> products;
               for (const auto& [weights, postings] : pairs) products.push_back({to_rows(weights), to_rows(postings)});
               return to_tuple(without_gil([&] { return best_documents(products, documents, top); }));
             });
}
