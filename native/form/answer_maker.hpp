// Makes quartum.Answer objects without calling their __init__, which would cost more than solving does.
// Writing their slots directly is measured against that in benchmarks/form.py.
#pragma once

#include <nanobind/nanobind.h>
#include <structmember.h>

#include <vector>

namespace quartum {

class AnswerMaker {
 public:
  // An answer copies the model's slots, apart from those that `make` is given.
  explicit AnswerMaker(nanobind::handle model) : type_(Py_TYPE(model.ptr())) {
    for (const nanobind::handle name : model.type().attr("__slots__")) {
      const nanobind::object slot = model.type().attr(name);
      if (Py_TYPE(slot.ptr()) != &PyMemberDescr_Type) throw nanobind::type_error("an answer must have plain slots");
      const Py_ssize_t offset = reinterpret_cast<PyMemberDescrObject*>(slot.ptr())->d_member->offset;
      const auto is = [&](const char* wanted) { return name.equal(nanobind::str(wanted)); };
      if (is("text")) {
        text_ = offset;
      } else if (is("confidence")) {
        confidence_ = offset;
      } else if (is("kind")) {
        kind_ = offset;
      } else if (is("equation")) {
        equation_ = offset;
      } else {
        copied_.emplace_back(offset, model.attr(name));
      }
    }
  }

  // The collector does not track it: it is frozen and holds only text, so it can be in no cycle.
  nanobind::object make(nanobind::object text, double confidence, nanobind::handle kind,
                        nanobind::handle equation) const {
    nanobind::object number = nanobind::float_(confidence), answer = nanobind::steal(PyObject_GC_New(PyObject, type_));
    if (!answer) throw nanobind::python_error();
    const auto set = [&](Py_ssize_t offset, nanobind::handle owned) {
      *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(answer.ptr()) + offset) = owned.ptr();
    };
    set(text_, text.release()), set(confidence_, number.release());
    set(kind_, kind.inc_ref()), set(equation_, equation.inc_ref());
    for (const auto& [offset, value] : copied_) set(offset, value.inc_ref());
    return answer;
  }

 private:
  PyTypeObject* type_;
  Py_ssize_t text_ = 0, confidence_ = 0, kind_ = 0, equation_ = 0;
  std::vector<std::pair<Py_ssize_t, nanobind::object>> copied_;
};

}  // namespace quartum
