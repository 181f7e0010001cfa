#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "change/relatives.hpp"
#include "core/binding.hpp"
#include "core/change.hpp"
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

template <class Work>
nb::bytes bytes_from(Work work) {
  return to_bytes(without_gil(work));
}

nb::bytes bags(const WordList& words) {
  std::vector<Hash> bags;
  for (int word = 0; word < words.size(); ++word) bags.push_back(bag_of(words[word]));
  return to_bytes(bags);
}

using Places = Array<Place>;

nb::bytes relatives(const WordList& words, Places by_word, Places by_tail, Places by_shape, const WordList& queries,
                    std::tuple<int, int, int, int, int> limits) {
  RelativeFinder finder{words, view(by_word), view(by_tail), view(by_shape)};
  std::tie(finder.shortest_word, finder.shortest_stem, finder.long_stem, finder.longest_infix, finder.reach) = limits;
  return bytes_from([&] { return finder.find(queries); });
}

void bind_word_list(nb::module_& module) {
  using Self = const WordList&;
  using Text = const nb::str&;
  nb::class_<WordList> list(module, "WordList");
  list.def("__init__", [](WordList* self, Array<uint32_t> symbols, Array<int64_t> offsets, bool backwards) {
    new (self) WordList(view(symbols), view(offsets), backwards);
  });
  list.def("bags", bags).def("relatives", relatives);
  list.def("sort_words", [](Self self) { return bytes_from([&] { return self.sort_words({}); }); });
  list.def("sort_tails",
           [](Self self, int shortest) { return bytes_from([&] { return self.sort_tails(shortest, {}); }); });
  list.def("sort_shapes", [](Self self) { return bytes_from([&] { return self.sort_shapes({}); }); });
  list.def("extend_orders", [](Self self, Places starts, Places tails, Places shapes, int words, int shortest) {
    return nb::make_tuple(bytes_from([&] { return self.sort_words({view(starts), words}); }),
                          bytes_from([&] { return self.sort_tails(shortest, {view(tails), words}); }),
                          bytes_from([&] { return self.sort_shapes({view(shapes), words}); }));
  });
  list.def("with_prefix",
           [](Self self, Places order, Text start) { return self.with_prefix(view(order), to_term(start)); });
  list.def("replace_prefix", [](Self self, Places order, Text removed, Text added, int shortest_stem) {
    return to_bytes(self.replace_prefix(view(order), to_term(removed), to_term(added), shortest_stem));
  });
  list.def("sharing_prefix", [](Self self, Places order, const std::vector<std::pair<int, int>>& stems, int most) {
    return bytes_from([&] { return sharing_prefix(self, view(order), stems, most); });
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
