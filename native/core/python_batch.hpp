// Reading a large tuple of equations without waiting on memory.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>

#include "core/hints.hpp"

namespace quartum {

// A large batch lies all over memory, so each pass asks for its objects this many equations ahead.
constexpr size_t kAhead = 8;

QUARTUM_INLINE void prefetch_object(const PyObject* object) {
  prefetch(object), prefetch(reinterpret_cast<const char*>(object) + 64);
}

QUARTUM_INLINE void prefetch_ahead(const nanobind::tuple& equations, size_t index) {
  const size_t last = PyTuple_GET_SIZE(equations.ptr()) - 1;
  prefetch_object(PyTuple_GET_ITEM(equations.ptr(), std::min(index + 2 * kAhead, last)));
  PyObject* next = PyTuple_GET_ITEM(equations.ptr(), std::min(index + kAhead, last));
  if (PyTuple_Check(next) && PyTuple_GET_SIZE(next) == 3)
    for (int t = 0; t < 3; ++t) prefetch_object(PyTuple_GET_ITEM(next, t));
}

}  // namespace quartum
