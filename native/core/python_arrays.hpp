// NumPy's arrays to spans, and vectors to bytes that numpy.frombuffer reads.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <vector>

#include "core/span.hpp"

namespace quartum {

template <class T>
using Array = nanobind::ndarray<const T, nanobind::ndim<1>, nanobind::c_contig, nanobind::device::cpu>;

template <class T>
Span<T> view(const Array<T>& array) {
  return {array.data(), array.size()};
}

template <class T>
nanobind::bytes to_bytes(const std::vector<T>& items) {
  return nanobind::bytes(items.data(), items.size() * sizeof(T));
}

template <class Work>
auto without_gil(Work work) {
  nanobind::gil_scoped_release released;
  return work();
}

}  // namespace quartum
