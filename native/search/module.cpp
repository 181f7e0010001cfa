#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/binding.hpp"
#include "search/postings.hpp"
#include "search/tokens.hpp"
#include "search/vocabulary.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

using RowArrays = std::tuple<Array<int64_t>, Array<int32_t>, Array<float>>;
using GradedArrays = std::pair<RowArrays, Array<float>>;
using MatrixArray = nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

Rows to_rows(const RowArrays& rows) {
  require(std::get<0>(rows).size() > 0, "rows have no start");
  return {view(std::get<0>(rows)), view(std::get<1>(rows)), view(std::get<2>(rows))};
}

Matrix to_matrix(const MatrixArray& array) { return {array.data(), array.shape(0), array.shape(1)}; }

GradedRows to_graded(const GradedArrays& graded) { return {to_rows(graded.first), view(graded.second)}; }

Tokens to_tokens(const Array<int32_t>& items, const Array<int64_t>& starts) {
  require(starts.size() > 0, "tokens have no start");
  return {view(items), view(starts)};
}

template <class Number>
nb::object flat(std::vector<Number>& values) {
  const size_t size = values.size();
  return to_array(std::move(values), {size});
}

nb::tuple to_tuple(OwnedRows rows) { return nb::make_tuple(flat(rows.starts), flat(rows.columns), flat(rows.values)); }

}  // namespace

NB_MODULE(_native, module) {
  module.def("sum_vectors", [](const RowArrays& arrays, MatrixArray matrix) {
    const Rows weights = to_rows(arrays);
    auto sums = without_gil([&] { return sum_vectors(weights, to_matrix(matrix)); });
    return to_array(std::move(sums), {static_cast<size_t>(weights.size()), matrix.shape(1)});
  });
  module.def("dot_products", [](const RowArrays& pairs, MatrixArray left, MatrixArray right) {
    auto products = without_gil([&] { return dot_products(to_rows(pairs), to_matrix(left), to_matrix(right)); });
    return flat(products);
  });
  module.def("find_terms",
             [](Array<uint8_t> data, Array<int64_t> offsets, Array<int32_t> order, std::vector<std::string> terms) {
               auto places = find_terms(view(data), view(offsets), view(order), terms);
               return flat(places);
             });
  module.def("invert", [](Array<int32_t> items, Array<int64_t> starts, int32_t terms) {
    auto made = without_gil([&] { return invert(to_tokens(items, starts), terms); });
    return nb::make_tuple(flat(made.starts), flat(made.sections), flat(made.counts), flat(made.lengths));
  });
  module.def("count_terms", [](Array<int32_t> items, Array<int64_t> starts, int32_t terms) {
    return to_tuple(without_gil([&] { return count_terms(to_tokens(items, starts), terms); }));
  });
  module.def("find_phrase", [](Array<int32_t> items, Array<int64_t> starts, Array<int32_t> sections,
                               std::vector<std::vector<int32_t>> phrase) {
    auto found = without_gil([&] { return find_phrase(to_tokens(items, starts), view(sections), phrase); });
    return flat(found);
  });
  module.def("find_concepts", [](const RowArrays& concepts, MatrixArray grades, Array<int64_t> starts,
                                 Array<int32_t> sections, Array<uint16_t> counts, Array<float> damping) {
    const Postings postings{view(starts), view(sections), view(counts)};
    auto found =
        without_gil([&] { return find_concepts(to_rows(concepts), to_matrix(grades), postings, view(damping)); });
    return nb::make_tuple(to_tuple(std::move(found.scores)), flat(found.grades), flat(found.frequencies),
                          flat(found.totals));
  });
  module.def("best_sections", [](const GradedArrays& queries, const GradedArrays& found, int32_t sections, size_t top,
                                 Array<bool> allowed, Array<int64_t> groups) {
    return to_tuple(without_gil([&] {
      return best_sections(to_graded(queries), to_graded(found), sections, top, view(allowed), view(groups));
    }));
  });
}
