#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "change/relatives.hpp"
#include "core/change.hpp"
#include "core/python_arrays.hpp"
#include "core/python_text.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

// These functions take symbols, as quartum.text.symbols makes them, within its limit.
using BlockTuples = std::vector<std::tuple<int, int, int>>;

BlockTuples align(const nb::str& left, const nb::str& right) {
  Aligner aligner;
  BlockTuples blocks;
  for (const Block& block : aligner.align(to_term(left), to_term(right)))
    blocks.emplace_back(block.left, block.right, block.size);
  return blocks;
}

// The start, the inner edits and the end.
nb::tuple to_tuple(const Change& change) {
  const auto sides = [](const Edit& edit) { return nb::make_tuple(to_str(edit.removed), to_str(edit.added)); };
  nb::list inner;
  for (const Edit& edit : change.inner)
    inner.append(
        nb::make_tuple(to_str(edit.removed), to_str(edit.added), change.place(edit), change.target_place(edit)));
  return nb::make_tuple(sides(change.start), inner, sides(change.end));
}

nb::tuple edits_around(const nb::str& source_text, const nb::str& target_text, const BlockTuples& tuples) {
  const TermBuffer source = to_term(source_text), target = to_term(target_text);
  std::vector<Block> kept;
  int at = 0, target_at = 0;
  for (const auto& [left, right, size] : tuples) {
    const bool in_order = left >= at && right >= target_at && size > 0;
    if (!in_order || size > length(source) - left || size > length(target) - right)
      throw nb::value_error("the kept blocks are out of order, or outside the terms");
    kept.push_back({left, right, size});
    at = left + size, target_at = right + size;
  }
  Change change;
  change.assign(source, target, kept);
  return to_tuple(change);
}

nb::tuple edits_between(const nb::str& source, const nb::str& target) {
  Aligner aligner;
  return to_tuple(Change(to_term(source), to_term(target), aligner));
}

int64_t key_between(const nb::str& source, const nb::str& target) {
  Aligner aligner;
  return Change(to_term(source), to_term(target), aligner).key();
}

std::pair<int, int> shared_edges(const nb::str& left_text, const nb::str& right_text) {
  const TermBuffer left = to_term(left_text), right = to_term(right_text);
  return {shared_prefix(left, right), shared_suffix(left, right)};
}

void bind_word_list(nb::module_& module) {
  using Places = Array<Place>;
  nb::class_<WordList>(module, "WordList")
      .def("__init__", [](WordList* self, Array<uint32_t> symbols, Array<int64_t> offsets,
                          bool backwards) { new (self) WordList(view(symbols), view(offsets), backwards); })
      .def("bags",
           [](const WordList& self) {
             std::vector<Hash> bags;
             for (int word = 0; word < self.size(); ++word) bags.push_back(bag_of(self[word]));
             return to_bytes(bags);
           })
      .def("sort_words", [](const WordList& self) { return to_bytes(without_gil([&] { return self.sort_words(); })); })
      .def("sort_tails", [](const WordList& self,
                            int shortest) { return to_bytes(without_gil([&] { return self.sort_tails(shortest); })); })
      .def("sort_shapes",
           [](const WordList& self) { return to_bytes(without_gil([&] { return self.sort_shapes(); })); })
      .def("with_prefix", [](const WordList& self, Places order,
                             const nb::str& prefix) { return self.with_prefix(view(order), to_term(prefix)); })
      .def("replace_prefix",
           [](const WordList& self, Places order, const nb::str& removed, const nb::str& added, int shortest_stem) {
             return to_bytes(self.replace_prefix(view(order), to_term(removed), to_term(added), shortest_stem));
           })
      .def("sharing_prefix",
           [](const WordList& self, Places order, const std::vector<std::pair<int, int>>& stems, int most_words) {
             return to_bytes(without_gil([&] { return sharing_prefix(self, view(order), stems, most_words); }));
           })
      .def("relatives", [](const WordList& self, Places words, Places tails, Places shapes, const WordList& queries,
                           std::tuple<int, int, int, int, int> limits) {
        const auto [shortest_word, shortest_stem, long_stem, longest_infix, reach] = limits;
        const RelativeFinder finder{self,          view(words), view(tails),   view(shapes), shortest_word,
                                    shortest_stem, long_stem,   longest_infix, reach};
        return to_bytes(without_gil([&] { return finder.find(queries); }));
      });
}

}  // namespace

NB_MODULE(_native, module) {
  module.def("align", align);
  module.def("edits_around", edits_around);
  module.def("edits_between", edits_between);
  module.def("key_between", key_between);
  module.def("shared_edges", shared_edges);
  module.attr("OFFSET_BITS") = kOffsetBits;
  bind_word_list(module);
}
