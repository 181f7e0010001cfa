#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "form/engine.hpp"
#include "form/examples.hpp"
#include "form/factorisation.hpp"
#include "form/lepage.hpp"

namespace nb = nanobind;
using namespace quartum;

namespace {

// Apart from the engine, these functions take symbols, as quartum.text.symbols makes them, within its limit.
struct Equation {
  Equation(const nb::str& a, const nb::str& b, const nb::str& c) : a(to_term(a)), b(to_term(b)), c(to_term(c)) {}
  operator Terms() const { return {a, b, c}; }

  TermBuffer a, b, c;
};

template <class Work>
auto without_gil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

template <class Value>
nb::bytes to_bytes(const std::vector<Value>& values) {
  return nb::bytes(values.data(), values.size() * sizeof(Value));
}

nb::list solutions(const nb::str& a, const nb::str& b, const nb::str& c, int count) {
  Pool pool;
  Lattice().search(Equation(a, b, c), {count, 1 << 15, 2000L * count}, pool);
  nb::list found;
  for (const Candidate& solution : pool)
    found.append(nb::make_tuple(to_str(pool.text(solution)), solution.traits[kDegree]));
  return found;
}

std::optional<std::vector<Cut>> cut(const nb::str& a, const nb::str& b, const nb::str& c, const nb::str& d) {
  const Equation equation(a, b, c);
  const TermBuffer answer = to_term(d);
  Factorisation found = without_gil([&] { return factorise(equation, answer); });
  if (found.outcome == Factorisation::kUndecided) return std::nullopt;
  return std::move(found.cuts);
}

int copy_kinds(const nb::str& a, const nb::str& b, const nb::str& c, const nb::str& d) {
  const Script script;
  for (const nb::str& term : {a, b, c}) script.is_plain(TextView(term.ptr()));
  const Equation equation(a, b, c);
  Pool pool;
  add_whole_copies(equation, pool);
  add_reduplications(equation, pool);
  const Candidate* copy = pool.find(to_term(d));
  return copy ? copy->kinds : 0;
}

nb::object lepage(const nb::str& a, const nb::str& b, const nb::str& c) {
  const Equation equation(a, b, c);
  const auto d = without_gil([&] { return solve_lepage(equation); });
  return d ? nb::object(to_str(*d)) : nb::none();
}

nb::dict examples(const std::vector<std::array<nb::str, 4>>& analogies) {
  const auto maker = std::make_unique<ExampleMaker>();
  for (const auto& [a, b, c, d] : analogies) maker->add(Equation(a, b, c), to_term(d));
  nb::dict sets;
  for (const auto& [name, set] : {std::pair{"gate", &maker->gate}, {"exact", &maker->exact}, {"guess", &maker->guess}})
    sets[name] = nb::make_tuple(to_bytes(set->features), to_bytes(set->right), to_bytes(set->sizes));
  return sets;
}

}  // namespace

NB_MODULE(_native, module) {
  nb::class_<Engine>(module, "Engine")
      .def(nb::init<const NetworkWeights&, const NetworkWeights&, const NetworkWeights&, nb::tuple>())
      .def("answer", &Engine::answer)
      .def("propose", &Engine::propose);
  module.def("copy_kinds", copy_kinds);
  module.def("cut", cut);
  module.def("examples", examples);
  module.def("lcs", [](const nb::str& left, const nb::str& right) { return lcs(to_term(left), to_term(right)); });
  module.def("lepage", lepage);
  module.def("solutions", solutions);
}
