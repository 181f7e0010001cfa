// A read-only view of an array that Python owns.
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

// Arrays come from a file, so their contents are checked before they are used as indices.
inline void require(bool holds, const char* otherwise) {
  if (!holds) throw std::out_of_range(otherwise);
}

}  // namespace quartum
