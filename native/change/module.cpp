#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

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

}  // namespace

NB_MODULE(_native, module) {
  module.def("align", align);
  module.def("edits_around", edits_around);
  module.def("edits_between", edits_between);
  module.def("key_between", key_between);
}
