// An engine's best answers, as quartum.Answer objects.
#pragma once

#include "form/answer_maker.hpp"
#include "form/engine.hpp"

namespace quartum {

// Both calls raise TypeError for anything but tuples of three strings within the limit.
class Answerer {
 public:
  // Answers are made after `model`. A guess that is less likely than `least_guess` is no answer.
  Answerer(Engine& engine, nanobind::handle model, uint8_t kind, bool exact, double least_guess)
      : engine_(engine), maker_(model), request_{1, kind, exact}, least_guess_(least_guess) {}

  nanobind::object one(nanobind::handle equation) const {
    Intake intake;
    const Problem problem = intake.read(equation);
    nanobind::object answer = nanobind::none();
    const auto deliver = [&](const Found& found, nanobind::object text) {
      answer = make(found, std::move(text), problem.equation(equation));
    };
    if (problem.is_long()) {
      engine_.solve({{problem}, {}}, request_, 1, [] {}, deliver);
    } else {
      engine_.solve_short(problem, request_, deliver);
    }
    return answer;
  }

  // The calling thread runs `meanwhile` while the other workers start on the equations.
  nanobind::list many(const nanobind::tuple& equations, int workers, nanobind::handle meanwhile) const {
    const size_t count = equations.size();
    nanobind::list answers = nanobind::steal<nanobind::list>(PyList_New(count));
    if (!answers.is_valid()) throw nanobind::python_error();
    for (size_t i = 0; i < count; ++i) PyList_SET_ITEM(answers.ptr(), i, nanobind::none().release().ptr());
    PyObject_GC_UnTrack(answers.ptr());  // Or each collection on the way would walk the whole list.
    const Problems given = Intake().read_all(equations);
    const auto deliver = [&](const Found& found, nanobind::object text) {
      prefetch_object(PyTuple_GET_ITEM(equations.ptr(), std::min(found.equation + kAhead, count - 1)));
      const auto equation = given.problems[found.equation].equation(PyTuple_GET_ITEM(equations.ptr(), found.equation));
      nanobind::object made = make(found, std::move(text), equation);
      PyList_SetItem(answers.ptr(), found.equation, made.release().ptr());
    };
    engine_.solve(given, request_, workers, meanwhile, deliver);
    PyObject_GC_Track(answers.ptr());
    return answers;
  }

 private:
  nanobind::object make(const Found& found, nanobind::object text, nanobind::handle equation) const {
    if (found.kind == kGuess && found.probability < least_guess_) return nanobind::none();
    return maker_.make(std::move(text), found.probability, engine_.name(found.kind), equation);
  }

  Engine& engine_;
  AnswerMaker maker_;
  Request request_;
  double least_guess_;
};

}  // namespace quartum
