#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>

#include "core/python_batch.hpp"
#include "core/python_text.hpp"
#include "solving/cues.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

class Finder {
 public:
  explicit Finder(size_t longest)
      : longest_(longest), normalize_(nb::module_::import_("unicodedata").attr("normalize")) {}

  void add_words(const nb::str& lines, uint16_t cue) {
    TermBuffer buffer;
    finder_.add_words(read(lines, buffer).text, Cue(cue));
  }

  // The index and the cues of each equation that has any. TypeError for all but three strings within the limit.
  nb::list find(const nb::tuple& equations) {
    nb::list found;
    TermBuffer buffers[3];
    CueFinder::Equation terms;
    for (size_t index = 0; index < equations.size(); ++index) {
      prefetch_ahead(equations, index);
      PyObject* equation = PyTuple_GET_ITEM(equations.ptr(), index);
      if (!PyTuple_Check(equation) || PyTuple_GET_SIZE(equation) != 3) refuse();
      for (int t = 0; t < 3; ++t) {
        PyObject* term = PyTuple_GET_ITEM(equation, t);
        if (!PyUnicode_Check(term) || TextView(term).size() > longest_) refuse();
        terms[t] = read(term, buffers[t]);
        if (terms[t].properties & kMayCompose) terms[t] = read(normalize_("NFC", nb::handle(term)), buffers[t]);
      }
      if (const uint16_t cues = finder_.find(terms)) found.append(nb::make_tuple(index, cues));
    }
    return found;
  }

 private:
  [[noreturn]] static void refuse() { throw nb::type_error("an equation is not three terms of text"); }

  CueFinder::Read read(nb::handle text, TermBuffer& buffer) const {
    const TextView view(text.ptr());
    if (buffer.size() < view.size()) buffer.resize(2 * view.size());
    Symbol* const symbols = buffer.data();
    uint16_t properties = 0;
    view.visit([&](const auto* given) {
      for (size_t i = 0; i < view.size(); ++i) {
        const Character& character = characters[symbols[i] = given[i]];
        if (!character.properties) learn(given[i]);
        properties |= character.properties;
      }
    });
    CueFinder::Read term{{symbols, view.size()}, properties, 0};
    if (term.properties & kCapital)
      for (const Symbol symbol : term.text) term.capitals += (characters[symbol].properties & kCapital) != 0;
    return term;
  }

  NB_NOINLINE void learn(Symbol symbol) const {
    const nb::object describe = nb::module_::import_("quartum.solving.cues").attr("describe");
    const auto [lower, base, properties] =
        nb::cast<std::tuple<uint32_t, uint32_t, uint16_t>>(describe(to_str({&symbol, 1})));
    characters[symbol] = {lower, base, uint16_t(properties | kKnown), 0};
  }

  size_t longest_;
  nb::object normalize_;
  CueFinder finder_;
};

}  // namespace

NB_MODULE(_native, module) {
  nb::class_<Finder>(module, "Finder")
      .def(nb::init<size_t>())
      .def("add_words", &Finder::add_words)
      .def("find", &Finder::find);
}
