// Python strings to terms and back, a code point a symbol.
#pragma once

#include <nanobind/nanobind.h>

#include "core/symbols.hpp"

namespace quartum {

// The characters of a string in place. Strings do not change, so while one is held this needs no GIL.
class TextView {
 public:
  TextView() = default;
  explicit TextView(PyObject* text)
      : data_(PyUnicode_DATA(text)), size_(PyUnicode_GET_LENGTH(text)), width_(PyUnicode_KIND(text)) {}

  size_t size() const { return size_; }
  bool is_latin1() const { return width_ == PyUnicode_1BYTE_KIND; }

  template <class Visit>
  auto visit(Visit visit) const {
    if (width_ == PyUnicode_1BYTE_KIND) return visit(static_cast<const Py_UCS1*>(data_));
    if (width_ == PyUnicode_2BYTE_KIND) return visit(static_cast<const Py_UCS2*>(data_));
    return visit(static_cast<const Py_UCS4*>(data_));
  }

  Term copy_to(Symbol* symbols) const {
    visit([&](const auto* characters) { std::copy_n(characters, size_, symbols); });
    return {symbols, size_};
  }

 private:
  const void* data_ = nullptr;
  size_t size_ = 0;
  int width_ = 0;
};

inline TermBuffer to_term(const nanobind::str& text) {
  const TextView view(text.ptr());
  TermBuffer term(view.size(), 0);
  view.copy_to(term.data());
  return term;
}

inline nanobind::str to_str(Term term) {
  Symbol widest = 0;  // Not the greatest symbol, but as wide as it.
  for (const Symbol symbol : term) widest |= symbol;
  PyObject* text = PyUnicode_New(length(term), std::min(widest, Symbol{0x10FFFF}));
  if (!text) throw nanobind::python_error();
  const auto fill = [term](auto* next) {
    for (const Symbol symbol : term) *next++ = static_cast<std::remove_pointer_t<decltype(next)>>(symbol);
  };
  widest < 0x100     ? fill(PyUnicode_1BYTE_DATA(text))
  : widest < 0x10000 ? fill(PyUnicode_2BYTE_DATA(text))
                     : fill(PyUnicode_4BYTE_DATA(text));
  return nanobind::steal<nanobind::str>(text);
}

}  // namespace quartum
