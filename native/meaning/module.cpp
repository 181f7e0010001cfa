#include <nanobind/stl/vector.h>

#include "core/python_text.hpp"
#include "meaning/chunks.hpp"
#include "meaning/numbered_words.hpp"
#include "meaning/row_products.hpp"
#include "meaning/rows.hpp"
#include "meaning/scanner.hpp"
#include "meaning/window.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace quartum;

namespace {

using Matrix = nb::ndarray<float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
template <class Number>
using Column = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

bool all_within(const Column<int32_t>& ids, int32_t least, size_t words) {
  int32_t low = 0, high = 0;
  for (const int32_t *id = ids.data(), *end = id + ids.size(); id != end; ++id)
    low = std::min(low, *id), high = std::max(high, *id);
  return low >= least && static_cast<size_t>(high) < words;
}

void check_registers(int width) {
  const std::vector<int> widths = register_widths();
  require(std::count(widths.begin(), widths.end(), width) == 1, "this processor has no such registers");
}

void learn(Matrix encoder, Matrix decoder, Matrix gates, Column<float> rate_scales, Column<int32_t> words,
           Column<int32_t> sampled, float rate, float gate_rate, int tiles_per_gate_step, int register_width) {
  const size_t size = encoder.shape(0), dimensions = encoder.shape(1);
  check_registers(register_width);
  require(decoder.shape(0) == size && rate_scales.size() == size, "each word needs two rows and a scale");
  require(decoder.shape(1) == dimensions && gates.shape(1) == dimensions && dimensions % kLine == 0,
          "rows need one length, a multiple of 16");
  require(gates.shape(0) % 2 == 1 && gates.shape(0) < 1 << 15, "a window needs a middle, and under 32,768 words");
  require(words.size() < 1 << 30 && sampled.size() >= words.size() + kTile, "too many words, or too few sampled");
  require(tiles_per_gate_step > 0, "the gates need a step");
  nb::gil_scoped_release release;
  require(all_within(words, -1, size) && all_within(sampled, 0, size), "a word is outside the dictionary");
  learn_windows({encoder.data(), decoder.data(), gates.data(), rate_scales.data(), static_cast<int>(dimensions),
                 static_cast<int>(gates.shape(0) / 2)},
                {words.data(), words.size(), sampled.data(), rate, gate_rate, tiles_per_gate_step}, register_width);
}

nb::object encode(ChunkCache& cache, const nb::str& text, const nb::callable& tokenize) {
  const TermBuffer symbols = to_term(text);
  require(symbols.size() < 1 << 28, "the text is too long for one block");
  const auto tokenize_in_python = [&](const std::vector<Term>& chunks) {
    const nb::gil_scoped_acquire acquired;
    nb::list texts;
    for (const Term chunk : chunks) texts.append(to_str(chunk));
    return nb::cast<std::vector<std::vector<int32_t>>>(tokenize(texts));
  };
  const std::vector<int32_t> ids = without_gil([&] { return cache.encode(symbols, tokenize_in_python); });
  return to_array(ids, {ids.size()});
}

template <class Number>
using Table = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

void make_unit_rows(UnitRows* self, Table<uint8_t> bytes, Column<float> centre, Column<float> levels) {
  require(bytes.shape(0) < 1u << 31 && centre.size() > 0, "too many rows, or no dimensions");
  require(levels.size() == 0 || levels.size() == 16, "four bits need 16 levels");
  UnitRows rows(bytes.data(), static_cast<int>(bytes.shape(0)), view(centre), view(levels));
  require(rows.row_bytes() == bytes.shape(1), "the rows and their centre differ in length");
  new (self) UnitRows(std::move(rows));
}

void gather(const UnitRows& self, Column<int64_t> rows, Matrix out) {
  require(out.shape(0) == rows.size() && out.shape(1) == static_cast<size_t>(self.dimensions()),
          "no room for the rows");
  without_gil([&] { gather_rows(self, view(rows), out.data()); });
}

nb::object nearest(const Scanner& self, Table<float> targets, Column<float> allowances, float weight, int count,
                   int register_width) {
  check_registers(register_width);
  require(targets.shape(1) == static_cast<size_t>(self.dimensions()), "targets and rows differ in length");
  require(targets.shape(0) == allowances.size() && count > 0 && weight >= 0,
          "each target needs an allowance, and a row to find");
  const auto scan = [&] { return self.nearest(targets.data(), view(allowances), weight, count, register_width); };
  return to_array(without_gil(scan), {allowances.size(), static_cast<size_t>(count)});
}

nb::object products_with_rows(Table<float> matrix, Table<int64_t> rows, Table<float> vectors) {
  const size_t count = rows.shape(1), dimensions = matrix.shape(1);
  require(vectors.shape(0) == rows.shape(0) && vectors.shape(1) == dimensions, "each line of rows needs its vector");
  const auto is_outside = [&](int64_t row) { return row >= static_cast<int64_t>(matrix.shape(0)); };
  require(std::none_of(rows.data(), rows.data() + rows.size(), is_outside), "a row is outside the matrix");
  std::vector<float> products(rows.size());
  without_gil([&] {
    for (size_t at = 0; at < rows.shape(0); ++at)
      row_products(matrix.data(), {rows.data() + at * count, count}, {vectors.data() + at * dimensions, dimensions},
                   products.data() + at * count);
  });
  return to_array(std::move(products), {rows.shape(0), count});
}

void bind_numbered_words(nb::module_& module) {
  using Self = const NumberedWords&;
  const auto make = [](NumberedWords* self, Array<uint32_t> characters, Array<int64_t> offsets) {
    new (self) NumberedWords(view(characters), view(offsets));
  };
  const auto word = [](Self self, int row) {
    if (row < 0 || row >= self.size()) throw nb::index_error("no word has this row");
    return to_str(self[row]);
  };
  nb::class_<NumberedWords>(module, "NumberedWords")
      .def("__init__", make, "characters"_a.noconvert(), "offsets"_a.noconvert(), nb::keep_alive<1, 2>(),
           nb::keep_alive<1, 3>())
      .def("__len__", &NumberedWords::size)
      .def("__getitem__", word)
      .def("distinct", &NumberedWords::distinct)
      .def("row", [](Self self, const nb::str& text) { return self.row(to_term(text)); });
}

}  // namespace

NB_MODULE(_native, module) {
  module.attr("TILE") = kTile;
  module.def("register_widths", register_widths);
  module.def("learn_windows", learn, "encoder"_a.noconvert(), "decoder"_a.noconvert(), "gates"_a.noconvert(),
             "rate_scales"_a, "words"_a, "sampled"_a, "rate"_a, "gate_rate"_a, "tiles_per_gate_step"_a,
             "register_width"_a);
  module.attr("SCANNED_TOGETHER") = kScannedTogether;
  nb::class_<UnitRows>(module, "UnitRows")
      .def("__init__", make_unit_rows, "bytes"_a.noconvert(), "centre"_a, "levels"_a, nb::keep_alive<1, 2>())
      .def("gather", gather, "rows"_a, "out"_a.noconvert());
  nb::class_<Scanner>(module, "Scanner")
      .def("__init__",
           [](Scanner* self, const UnitRows& rows, Column<float> costs) { new (self) Scanner(rows, view(costs)); })
      .def("nearest", nearest);
  module.def("products_with_rows", products_with_rows, "matrix"_a.noconvert(), "rows"_a, "vectors"_a);
  bind_numbered_words(module);
  nb::class_<ChunkCache>(module, "ChunkCache")
      .def(nb::init<>())
      .def("__len__", &ChunkCache::size)
      .def("encode", encode)
      .def("clear", &ChunkCache::clear);
}
