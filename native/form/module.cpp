#include <nanobind/nanobind.h>

#include "form/alignment.hpp"
#include "form/python_text.hpp"

namespace nb = nanobind;
using namespace quartum;

NB_MODULE(_native, module) {
  module.def("align", [](const nb::str& left, const nb::str& right) {
    Aligner aligner;
    nb::list blocks;
    for (const Block& block : aligner.align(to_term(left), to_term(right)))
      blocks.append(nb::make_tuple(block.left, block.right, block.size));
    return blocks;
  });
}
