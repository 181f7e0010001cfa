// Cuts plain lines into equations. In Python this would take half as long as solving them does.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <vector>

#include "core/python_text.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

template <class Character>
class Cutter {
 public:
  Cutter(nb::handle text, const Character* characters, size_t width)
      : text_(text), characters_(characters), starts_(width + 1) {}

  // Moves to the next line, and says whether it has the width. The text must end with a line end.
  bool next_line(Symbol separator) {
    size_t at = starts_[0] = starts_.back();
    for (size_t column = 1; column < starts_.size(); ++column) {
      while (characters_[at] != separator && characters_[at] != '\n') ++at;
      const bool is_last = column + 1 == starts_.size();
      if ((characters_[at] == '\n') != is_last) return false;
      starts_[column] = ++at;
    }
    return true;
  }

  size_t position() const { return starts_.back(); }

  // Without white space around it.
  nb::object cell(size_t column) const {
    size_t start = starts_[column], end = starts_[column + 1] - 1;
    while (start < end && Py_UNICODE_ISSPACE(characters_[start])) ++start;
    while (start < end && Py_UNICODE_ISSPACE(characters_[end - 1])) --end;
    nb::object cell = nb::steal(PyUnicode_Substring(text_.ptr(), start, end));
    if (!cell) throw nb::python_error();
    return cell;
  }

 private:
  nb::handle text_;
  const Character* characters_;
  std::vector<size_t> starts_;  // Of each cell, and of the next line.
};

// For each line, the first three of `columns` as a tuple, and in a second list the fourth, if there is one.
// None unless every line is whole, has `width` cells, and has text in those three.
nb::object cut_equations(const nb::str& text, uint32_t separator, size_t width, const std::vector<size_t>& columns) {
  const bool columns_fit = columns.size() >= 3 && *std::max_element(columns.begin(), columns.end()) < width;
  if (!columns_fit) throw nb::value_error("the columns are not three or more of a line's");
  const TextView view(text.ptr());
  return view.visit([&](const auto* characters) -> nb::object {
    if (!view.size() || characters[view.size() - 1] != '\n') return nb::none();
    nb::list equations, fourths;
    for (Cutter cutter(text, characters, width); cutter.position() < view.size();) {
      if (!cutter.next_line(separator)) return nb::none();
      const nb::object a = cutter.cell(columns[0]), b = cutter.cell(columns[1]), c = cutter.cell(columns[2]);
      if (!TextView(a.ptr()).size() || !TextView(b.ptr()).size() || !TextView(c.ptr()).size()) return nb::none();
      equations.append(nb::make_tuple(a, b, c));
      if (columns.size() > 3) fourths.append(cutter.cell(columns[3]));
    }
    return nb::make_tuple(equations, fourths);
  });
}

}  // namespace

NB_MODULE(_native, module) { module.def("cut_equations", cut_equations); }
