#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/python_arrays.hpp"
#include "search/postings.hpp"
#include "search/relatives.hpp"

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

// Holds the arrays that its finder looks into.
struct Relatives {
  Relatives(Array<uint32_t> symbols, Array<int64_t> offsets, Array<Place> starts, Array<Place> insides,
            Array<Place> frames)
      : offsets(offsets),
        orders{starts, insides, frames},
        finder(view(symbols), view(offsets), {view(starts), view(insides), view(frames)}) {}

  Array<int64_t> offsets;
  Orders<Array<Place>> orders;
  RelativeFinder finder;
};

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
  module.def("sort_spellings", [](Array<uint32_t> symbols, Array<int64_t> offsets) {
    const auto orders = without_gil([&] { return sort_spellings(Spellings(view(symbols), view(offsets))); });
    return nb::make_tuple(to_bytes(orders.starts), to_bytes(orders.insides), to_bytes(orders.frames));
  });
  nb::class_<Relatives>(module, "Relatives")
      .def(nb::init<Array<uint32_t>, Array<int64_t>, Array<Place>, Array<Place>, Array<Place>>())
      .def("find", [](const Relatives& self, Array<uint32_t> symbols, Array<int64_t> offsets) {
        return to_bytes(without_gil([&] { return self.finder.find(Spellings(view(symbols), view(offsets))); }));
      });
}
