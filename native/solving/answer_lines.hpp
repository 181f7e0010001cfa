// Answers as lines of TSV. In Python this would take half as long as solving them does.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "core/python_text.hpp"

namespace quartum {

class AnswerLines {
 public:
  // A, B, C, the answer, its confidence and its kind. None if a cell needs quotes, or an answer has alternatives.
  nanobind::object write(const nanobind::tuple& equations, const nanobind::list& answers) {
    if (equations.size() != answers.size()) throw nanobind::value_error("each equation needs an answer or None");
    for (size_t i = 0; i < equations.size(); ++i) {
      for (const nanobind::handle term : nanobind::cast<nanobind::tuple>(equations[i])) add_cell(term, U'\t');
      const nanobind::object answer = answers[i];
      if (answer.is_none()) {
        add(U"\t\tnone\n");
        continue;
      }
      if (PyObject_IsTrue(get(answer, alternatives_).ptr())) return nanobind::none();
      add_cell(get(answer, text_), U'\t');
      add_confidence(nanobind::cast<double>(get(answer, confidence_)));
      add_cell(get(answer, kind_), U'\n');
    }
    return needs_quotes_ ? nanobind::none() : nanobind::object(to_str({symbols_.data(), size_}));
  }

 private:
  static nanobind::object slot(const char* name) {
    return nanobind::module_::import_("quartum.solving.answer").attr("Answer").attr(name);
  }

  // As getattr does, less the search for the name.
  static nanobind::object get(nanobind::handle answer, nanobind::handle slot) {
    PyObject* value = Py_TYPE(slot.ptr())->tp_descr_get(slot.ptr(), answer.ptr(), nullptr);
    if (!value) throw nanobind::python_error();
    return nanobind::steal(value);
  }

  Symbol* extend(size_t size) {
    if (symbols_.size() < size_ + size) symbols_.resize(2 * (size_ + size));
    return symbols_.data() + std::exchange(size_, size_ + size);
  }

  void add(Term text) { std::copy(text.begin(), text.end(), extend(text.size())); }

  void add_cell(nanobind::handle cell, Symbol end) {
    if (!PyUnicode_Check(cell.ptr())) throw nanobind::type_error("a cell is not text");
    const TextView text(cell.ptr());
    Symbol* next = extend(text.size() + 1);
    text.visit([&](const auto* characters) {
      bool is_special = false;
      for (size_t i = 0; i < text.size(); ++i) {
        const Symbol symbol = next[i] = characters[i];
        if (symbol <= U'"') is_special |= symbol == U'"' || symbol < U' ';
      }
      needs_quotes_ |= is_special;
    });
    next[text.size()] = end;
  }

  // With four decimals.
  void add_confidence(double confidence) {
    const double scaled = confidence * 10000;
    const bool is_clear = scaled >= 0 && scaled <= 10000 && std::abs(scaled - int(scaled) - 0.5) > 1e-6;
    if (!is_clear) return add_cell(nanobind::str("{:.4f}").format(confidence), U'\t');
    const int rounded = int(scaled + 0.5);
    const auto digit = [&](int unit) { return Symbol(U'0' + rounded / unit % 10); };
    const Symbol cell[] = {digit(10000), U'.', digit(1000), digit(100), digit(10), digit(1), U'\t'};
    add({cell, std::size(cell)});
  }

  const nanobind::object text_ = slot("text"), confidence_ = slot("confidence"), kind_ = slot("kind"),
                         alternatives_ = slot("alternatives");
  std::vector<Symbol> symbols_;
  size_t size_ = 0;
  bool needs_quotes_ = false;
};

}  // namespace quartum
