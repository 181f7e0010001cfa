#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>

#include "core/python_batch.hpp"
#include "core/python_text.hpp"
#include "solving/answer_lines.hpp"
#include "solving/cues.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

class Finder {
 public:
  explicit Finder(size_t longest)
      : longest_(longest), normalize_(nb::module_::import_("unicodedata").attr("normalize")) {}

  void add_words(const nb::str& lines, uint16_t cue) { finder_.add_words(to_term(lines), Cue(cue)); }

  // The cues of one equation. TypeError for all but a tuple of three strings within the limit.
  uint16_t of(nb::handle equation) {
    if (!PyTuple_Check(equation.ptr()) || PyTuple_GET_SIZE(equation.ptr()) != 3) refuse();
    Buffer buffers[3];
    CueFinder::Equation terms;
    for (int t = 0; t < 3; ++t) {
      PyObject* term = PyTuple_GET_ITEM(equation.ptr(), t);
      if (!PyUnicode_Check(term) || TextView(term).size() > longest_) refuse();
      terms[t] = read(term, buffers[t]);
      if (terms[t].properties & kMayCompose) terms[t] = read(normalize_("NFC", nb::handle(term)), buffers[t]);
    }
    return finder_.find(terms);
  }

  // The index and the cues of each equation that has any.
  nb::list find(const nb::tuple& equations) {
    nb::list found;
    for (size_t index = 0, count = equations.size(); index < count; ++index) {
      prefetch_ahead(equations, index);
      if (const uint16_t cues = of(PyTuple_GET_ITEM(equations.ptr(), index))) found.append(nb::make_tuple(index, cues));
    }
    return found;
  }

 private:
  // Room for a term, on the stack if it is short.
  class Buffer {
   public:
    Symbol* room(size_t size) {
      if (size <= std::size(short_)) return short_;
      long_.resize(size);
      return long_.data();
    }

   private:
    Symbol short_[64];
    std::vector<Symbol> long_;
  };

  [[noreturn]] static void refuse() { throw nb::type_error("an equation is not three terms of text"); }

  QUARTUM_INLINE static CueFinder::Read read(nb::handle text, Buffer& buffer) {
    const TextView view(text.ptr());
    const size_t size = view.size();
    Symbol* const symbols = buffer.room(size);
    uint16_t of_some = 0, of_every = kKnown;
    view.visit([&](const auto* given) {
      QUARTUM_KEEP_LOOP
      for (size_t i = 0; i < size; ++i) {
        const uint16_t properties = properties_of[symbols[i] = given[i]];
        of_some |= properties, of_every &= properties;
      }
    });
    return {{symbols, size}, of_every ? of_some : learn({symbols, size})};
  }

  // Returns the properties that its characters have among them.
  NB_NOINLINE static uint16_t learn(Term text) {
    const nb::object describe = nb::module_::import_("quartum.solving.cues").attr("describe");
    uint16_t of_some = 0;
    for (const Symbol symbol : text) {
      if (!properties_of[symbol]) {
        const auto [lower, base, marks, properties] =
            nb::cast<std::tuple<uint32_t, uint32_t, uint32_t, uint16_t>>(describe(to_str({&symbol, 1})));
        characters[symbol] = {lower, base, marks};
        properties_of[symbol] = properties | kKnown;
      }
      of_some |= properties_of[symbol];
    }
    return of_some;
  }

  size_t longest_;
  nb::object normalize_;
  CueFinder finder_;
};

}  // namespace

NB_MODULE(_native, module) {
  module.def("answer_lines", [](const nb::tuple& equations, const nb::list& answers) {
    return AnswerLines().write(equations, answers);
  });
  nb::class_<Finder>(module, "Finder")
      .def(nb::init<size_t>())
      .def("add_words", &Finder::add_words)
      .def("of", &Finder::of)
      .def("find", &Finder::find);
}
