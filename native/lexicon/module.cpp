#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "core/python_text.hpp"
#include "lexicon/clusters.hpp"
#include "lexicon/rectangles.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace quartum;
using namespace quartum::lexicon;

namespace {

void require_word(const Vocabulary& words, std::optional<WordId> word) {
  require(!word || *word < words.size(), "no such word");
}

void construct(Vocabulary* self, const std::vector<nb::str>& texts) {
  std::vector<TermBuffer> words;
  for (const nb::str& text : texts) words.push_back(to_term(text));
  new (self) Vocabulary(std::move(words));
}

size_t group_size(const Vocabulary& words, WordId left, WordId right) {
  require_word(words, left), require_word(words, right);
  return words.group_of({left, right}).size();
}

nb::tuple clusters(const Vocabulary& words, uint32_t part, uint32_t parts, int min_size, int max_overlap,
                   int max_ratios, int64_t max_steps, int least_wanted, std::optional<WordId> focus,
                   std::array<int, 4> round) {
  const auto [least_breadth, most_breadth, step, least_seen] = round;
  require_word(words, focus);
  require(part < parts && min_size >= 2 && least_breadth >= min_size && step >= 1 && least_seen >= 1, "no such search");
  require(max_ratios >= 2 && max_ratios % 2 == 0, "max_ratios must be even, as anagrams come in both directions");
  ClusterFinder finder(words, {min_size,
                               max_overlap,
                               max_ratios,
                               max_steps,
                               least_wanted,
                               focus,
                               {least_breadth, most_breadth, step, least_seen}});
  without_gil([&] { finder.search(part, parts); });
  // Copies, which hold no room to spare.
  return nb::make_tuple(to_array(finder.sizes, {finder.sizes.size()}),
                        to_array(finder.exhaustive, {finder.sizes.size()}),
                        to_array(finder.ratio_words, {finder.ratio_words.size() / 2, 2}));
}

std::vector<size_t> checked_agreeing_rows(const Vocabulary& words, const std::vector<GridRow>& rows) {
  for (const GridRow& row : rows) {
    require(row.size() == rows[0].size(), "rows of different widths");
    for (const auto& word : row) require_word(words, word);
  }
  return without_gil([&] { return agreeing_rows(words, rows); });
}

}  // namespace

NB_MODULE(_native, module) {
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def("__init__", construct)
      .def("count_anagram_ratios", &Vocabulary::count_anagram_ratios)
      .def("group_size", group_size)
      .def("clusters", clusters, "part"_a, "parts"_a, "min_size"_a, "max_overlap"_a, "max_ratios"_a, "max_steps"_a,
           "least_wanted"_a, "focus"_a.none(), "round"_a)
      .def("agreeing_rows", checked_agreeing_rows);
}
