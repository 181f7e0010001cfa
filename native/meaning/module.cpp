#include <nanobind/stl/vector.h>

#include "core/python_text.hpp"
#include "meaning/chunks.hpp"
#include "meaning/rows.hpp"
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

void learn(Matrix encoder, Matrix decoder, Matrix gates, Column<float> rate_scales, Column<int32_t> words,
           Column<int32_t> sampled, float rate, float gate_rate, int tiles_per_gate_step, int register_width) {
  const size_t size = encoder.shape(0), dimensions = encoder.shape(1);
  const std::vector<int> widths = register_widths();
  require(std::count(widths.begin(), widths.end(), register_width) == 1, "this processor has no such registers");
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

}  // namespace

NB_MODULE(_native, module) {
  module.attr("TILE") = kTile;
  module.def("register_widths", register_widths);
  module.def("learn_windows", learn, "encoder"_a.noconvert(), "decoder"_a.noconvert(), "gates"_a.noconvert(),
             "rate_scales"_a, "words"_a, "sampled"_a, "rate"_a, "gate_rate"_a, "tiles_per_gate_step"_a,
             "register_width"_a);
  nb::class_<ChunkCache>(module, "ChunkCache")
      .def(nb::init<>())
      .def("__len__", &ChunkCache::size)
      .def("encode", encode)
      .def("clear", &ChunkCache::clear);
}
