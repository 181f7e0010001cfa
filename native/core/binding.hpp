// What the bindings of the kernels share: checks, arrays, and work without the GIL.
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

// For numpy.frombuffer.
template <class T>
nanobind::bytes to_bytes(const std::vector<T>& items) {
  return nanobind::bytes(items.data(), items.size() * sizeof(T));
}

// A NumPy array that owns the values.
template <class Number>
nanobind::object to_array(std::vector<Number> values, std::initializer_list<size_t> shape) {
  values.reserve(1);  // An empty array still needs an address.
  auto* kept = new std::vector<Number>(std::move(values));
  nanobind::capsule owner(kept, [](void* vector) noexcept { delete static_cast<std::vector<Number>*>(vector); });
  return nanobind::cast(nanobind::ndarray<nanobind::numpy, Number>(kept->data(), shape, owner));
}

template <class Work>
auto without_gil(Work work) {
  const nanobind::gil_scoped_release released;
  return work();
}

// A long loop reports its work here, in steps of about a nanosecond. Some tens of times a second this lets Python
// handle signals, and so it throws on Ctrl-C.
inline void allow_interrupt(int64_t steps) {
  constexpr int64_t kStepsBetweenChecks = 30'000'000;
  thread_local int64_t since_check = 0;
  if ((since_check += steps) < kStepsBetweenChecks) return;
  since_check = 0;
  const nanobind::gil_scoped_acquire acquired;
  if (PyErr_CheckSignals()) throw nanobind::python_error();
}

}  // namespace quartum
