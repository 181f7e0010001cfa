#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "core/binding.hpp"
#include "core/python_text.hpp"
#include "network/best_paths.hpp"
#include "network/scores.hpp"

namespace nb = nanobind;
using namespace quartum;
using namespace quartum::network;

namespace {

using Floats = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;
using PlaneArrays = std::array<Floats, kPairs>;
using Texts = std::array<nb::str, 3>;

Equation to_terms(const Texts& equation) {
  Equation terms{to_term(equation[0]), to_term(equation[1]), to_term(equation[2])};
  require(terms.answer_length() >= 0, "A is longer than B and C together");
  return terms;
}

Planes<float> to_planes(const Equation& terms, const PlaneArrays& arrays) {
  Planes<float> planes = zero_planes<float>(terms);
  for (int pair = 0; pair < kPairs; ++pair) {
    const Floats& array = arrays[pair];
    require(array.size() == planes[pair].values.size(), "the scores of the moves do not fit the equation");
    std::copy_n(array.data(), array.size(), planes[pair].values.begin());
  }
  return planes;
}

Outputs<const float> to_outputs(const Matches& batch, const Floats& sides, const Floats& matches) {
  require(sides.size() == 2 * batch.terms.size() * kSideOutputs && matches.size() == batch.runs.size() * kMatchOutputs,
          "the outputs do not fit the batch");
  return {sides.data(), matches.data()};
}

nb::list best_paths(const Texts& equation, const PlaneArrays& moves, const Floats& copies, int limit) {
  const Equation terms = to_terms(equation);
  const size_t cells = (terms.b.size() + terms.c.size()) * terms.answer_length();
  require(copies.size() == cells, "the scores of the copies do not fit the equation");
  require(limit > 0, "the limit must be positive");
  const auto found = without_gil([&] { return BeamSearch(terms, to_planes(terms, moves), copies.data()).run(limit); });
  nb::list answers;
  for (const Prefix& answer : found) answers.append(nb::make_tuple(to_str(answer.text), answer.best_total));
  return answers;
}

nb::object expected_copies(const Texts& equation, const PlaneArrays& moves) {
  const Equation terms = to_terms(equation);
  const Planes<float> planes = to_planes(terms, moves);
  auto expected = without_gil([&] { return expect(terms, planes, nullptr); });
  const size_t rows = terms.b.size() + terms.c.size(), columns = terms.answer_length();
  return to_array(expected ? std::move(expected->copies) : std::vector<float>(rows * columns), {rows, columns});
}

void read_batch(Matches* batch, const std::vector<Texts>& equations) {
  std::vector<Equation> terms;
  for (const Texts& equation : equations) terms.push_back(to_terms(equation));
  without_gil([&] { return new (batch) Matches(std::move(terms)); });
}

nb::tuple inputs(const Matches& batch) {
  const size_t places = batch.terms.size(), matches = batch.runs.size();
  return nb::make_tuple(to_array(batch.place_features, {places, kPlaceFeatures}), to_array(batch.terms, {places}),
                        to_array(batch.match_features, {matches, kMatchFeatures}), to_array(batch.runs, {matches}),
                        to_array(batch.sides, {matches, 2}));
}

nb::tuple scores_of(const Matches& batch, size_t equation, const Floats& sides, const Floats& matches) {
  require(equation < batch.equations.size(), "the batch has no such equation");
  Planes<float> planes = move_scores(batch, equation, to_outputs(batch, sides, matches));
  const auto array = [](Plane<float>& plane) {
    return to_array(std::move(plane.values), {kMoves, size_t(plane.rows), size_t(plane.columns)});
  };
  return nb::make_tuple(array(planes[kBA]), array(planes[kCA]), array(planes[kBC]));
}

nb::tuple losses(const Matches& batch, const std::vector<nb::str>& answers, const Floats& sides,
                 const Floats& matches) {
  require(answers.size() == batch.equations.size(), "each equation needs an answer");
  const Outputs<const float> outputs = to_outputs(batch, sides, matches);
  std::vector<float> each(answers.size()), by_side(sides.size()), by_match(matches.size());
  for (size_t n = 0; n < answers.size(); ++n) {
    const TermBuffer answer = to_term(answers[n]);
    require(length(answer) == batch.equations[n].answer_length(), "an answer has the wrong length");
    each[n] = without_gil([&] { return add_gradient(batch, n, answer, outputs, {by_side.data(), by_match.data()}); });
    if (PyErr_CheckSignals()) throw nb::python_error();
  }
  return nb::make_tuple(to_array(std::move(each), {answers.size()}),
                        to_array(std::move(by_side), {batch.terms.size(), 2 * kSideOutputs}),
                        to_array(std::move(by_match), {batch.runs.size(), kMatchOutputs}));
}

}  // namespace

NB_MODULE(_native, module) {
  module.attr("PLACE_FEATURES") = kPlaceFeatures;
  module.attr("MATCH_FEATURES") = kMatchFeatures;
  module.attr("PLACE_OUTPUTS") = 2 * kSideOutputs;
  module.attr("MATCH_OUTPUTS") = kMatchOutputs;
  module.def("best_paths", best_paths);
  module.def("expected_copies", expected_copies);
  nb::class_<Matches>(module, "Matches")
      .def("__init__", read_batch)
      .def("inputs", inputs)
      .def("move_scores", scores_of)
      .def("losses", losses);
}
