// Python strings to terms and back, a code point a symbol.
#pragma once

#include <nanobind/nanobind.h>

#include "form/symbols.hpp"

namespace quartum {

inline TermBuffer to_term(const nanobind::str& text) {
  TermBuffer term(PyUnicode_GET_LENGTH(text.ptr()), 0);
  const int kind = PyUnicode_KIND(text.ptr());
  const void* data = PyUnicode_DATA(text.ptr());
  for (size_t i = 0; i < term.size(); ++i) term[i] = PyUnicode_READ(kind, data, i);
  return term;
}

inline nanobind::str to_str(Term term) {
  PyObject* text = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, term.data(), length(term));
  if (!text) throw nanobind::python_error();
  return nanobind::steal<nanobind::str>(text);
}

}  // namespace quartum
