// What the bindings of the kernels share: checks, arrays, and work without the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <stdexcept>
#include <vector>

namespace quartum {

// Python sees a ValueError.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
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
