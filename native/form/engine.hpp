// A cascade as Python calls it.
#pragma once

#include "form/answer_maker.hpp"
#include "form/batch.hpp"

namespace quartum {

class Engine {
 public:
  // `kind_names` is indexed by Kind.
  Engine(tiers::Policy policy, const std::array<NetworkWeights, 3>& weights, nanobind::tuple kind_names)
      : policy_(std::move(policy)),
        networks_(new Networks{Gate(weights[0]), Ranker(weights[1]), Ranker(weights[2])}),
        kind_names_(std::move(kind_names)) {
    script_.learn_rules();
  }

  // For each equation its best answer, made after `model`, or None.
  nanobind::list answer(const nanobind::tuple& equations, nanobind::handle model, uint8_t kind, bool exact,
                        double least_guess, int workers) const {
    const AnswerMaker maker(model);
    nanobind::list answers = nanobind::steal<nanobind::list>(PyList_New(equations.size()));
    if (!answers.is_valid()) throw nanobind::python_error();
    for (size_t i = 0; i < equations.size(); ++i) PyList_SET_ITEM(answers.ptr(), i, nanobind::none().release().ptr());
    PyObject_GC_UnTrack(answers.ptr());  // Or each collection on the way would walk the whole list.
    solve(equations, {1, kind, exact}, workers, [&](const Found& found, nanobind::object text) {
      prefetch_object(PyTuple_GET_ITEM(equations.ptr(), std::min(found.equation + kAhead, equations.size() - 1)));
      if (found.kind == kGuess && found.probability < least_guess) return;
      PyObject* equation = PyTuple_GET_ITEM(equations.ptr(), found.equation);
      nanobind::object made = maker.make(std::move(text), found.probability, name(found.kind), equation);
      PyList_SetItem(answers.ptr(), found.equation, made.release().ptr());
    });
    PyObject_GC_Track(answers.ptr());
    return answers;
  }

  // For each equation its `top` candidates, best first, as rows of text, probability, kind and the tier's index.
  nanobind::list propose(const nanobind::tuple& equations, int top, uint8_t kind, bool exact) const {
    nanobind::list pools;
    for (size_t i = 0; i < equations.size(); ++i) pools.append(nanobind::list());
    solve(equations, {top, kind, exact}, 1, [&](const Found& found, nanobind::object text) {
      nanobind::borrow<nanobind::list>(pools[found.equation])
          .append(nanobind::make_tuple(text, found.probability, name(found.kind), found.tier));
    });
    return pools;
  }

 private:
  nanobind::handle name(uint8_t kind) const { return PyTuple_GET_ITEM(kind_names_.ptr(), kind); }

  template <class Deliver>
  void solve(const nanobind::tuple& equations, Request request, int workers, Deliver deliver) const {
    Intake intake(script_);
    const std::vector<Problem> problems = intake.read_all(equations);
    Batch(policy_, *networks_, request, problems, std::max(workers, 1)).run([&](const Found& found, Term symbols) {
      nanobind::object text = to_str(symbols);
      deliver(found, problems[found.equation].has_marks ? script_.from_symbols(text) : std::move(text));
    });
  }

  tiers::Policy policy_;
  std::unique_ptr<const Networks> networks_;
  nanobind::tuple kind_names_;
  Script script_;
};

}  // namespace quartum
