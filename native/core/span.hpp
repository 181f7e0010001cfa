// A read-only view of an array that Python owns, and the check of what it holds.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace quartum {

template <class T>
struct Span {
  const T* data;
  size_t size;

  const T* begin() const { return data; }
  const T* end() const { return data + size; }
  const T& operator[](size_t i) const { return data[i]; }
};

// Python sees a ValueError. Arrays may come from a file, so their contents are checked before they serve as indices.
inline void require(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

}  // namespace quartum
