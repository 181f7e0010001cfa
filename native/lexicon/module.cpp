#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "core/python_text.hpp"
#include "lexicon/clusters.hpp"
#include "lexicon/rectangles.hpp"

namespace nb = nanobind;
using namespace quartum;
using namespace quartum::lexicon;

namespace {

// For work without the GIL: lets Python handle Ctrl-C some tens of times a second.
Tick check_signals() {
  constexpr int64_t kStepsBetweenChecks = 30'000'000;
  return [since_check = int64_t{0}](int64_t steps) mutable {
    if ((since_check += steps) < kStepsBetweenChecks) return;
    since_check = 0;
    const nb::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals()) throw nb::python_error();
  };
}

template <class Number>
nb::bytes to_bytes(const std::vector<Number>& numbers) {
  return nb::bytes(numbers.data(), numbers.size() * sizeof(Number));
}

void require_word(const Vocabulary& words, std::optional<WordId> word) {
  if (word && *word >= words.size()) throw nb::index_error("no such word");
}

void construct(Vocabulary* self, const nb::list& texts) {
  std::vector<TermBuffer> words;
  for (const nb::handle text : texts) words.push_back(to_term(nb::cast<nb::str>(text)));
  new (self) Vocabulary(std::move(words));
}

size_t group_size(const Vocabulary& words, WordId left, WordId right) {
  require_word(words, left), require_word(words, right);
  return words.group_of({left, right}).size();
}

nb::tuple clusters(const Vocabulary& words, uint32_t part, uint32_t parts, int min_size, int max_overlap,
                   int max_ratios, std::optional<WordId> focus) {
  require_word(words, focus);
  if (part >= parts || min_size < 2 || max_ratios < 2 || max_ratios % 2) throw nb::value_error("no such search");
  ClusterFinder finder(words, {min_size, max_overlap, max_ratios, focus}, check_signals());
  {
    const nb::gil_scoped_release released;
    finder.search(part, parts);
  }
  return nb::make_tuple(to_bytes(finder.found.sizes), to_bytes(finder.found.exhaustive), to_bytes(finder.found.words));
}

std::vector<size_t> checked_agreeing_rows(const Vocabulary& words, const std::vector<GridRow>& rows) {
  for (const GridRow& row : rows) {
    if (row.size() != rows[0].size()) throw nb::value_error("rows of different widths");
    for (const auto& word : row) require_word(words, word);
  }
  const nb::gil_scoped_release released;
  return agreeing_rows(words, rows, check_signals());
}

}  // namespace

NB_MODULE(_native, module) {
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def("__init__", construct)
      .def("count_anagrams", &Vocabulary::count_anagrams)
      .def("group_size", group_size)
      .def("clusters", clusters, nb::arg("part"), nb::arg("parts"), nb::arg("min_size"), nb::arg("max_overlap"),
           nb::arg("max_ratios"), nb::arg("focus").none())
      .def("agreeing_rows", checked_agreeing_rows);
}
