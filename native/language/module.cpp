#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "core/binding.hpp"
#include "core/python_text.hpp"
#include "language/predictor.hpp"
#include "language/tagger.hpp"
#include "language/training.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace quartum;

namespace {

constexpr Symbol kBetweenTerms = 0x10FFFF;  // A noncharacter.

template <class Value>
nb::object to_flat_array(std::vector<Value> values) {
  const size_t size = values.size();
  return to_array(std::move(values), {size});
}

std::vector<TermBuffer> to_terms(const std::vector<nb::str>& texts) {
  std::vector<TermBuffer> terms;
  terms.reserve(texts.size());
  for (const nb::str& text : texts) terms.push_back(to_term(text));
  return terms;
}

nb::list to_strs(const std::vector<TermBuffer>& terms) {
  nb::list texts;
  for (Term term : terms) texts.append(to_str(term));
  return texts;
}

void check_index(int index, size_t size) {
  if (index != kNone && static_cast<size_t>(index) >= size) throw std::out_of_range("no such word or cell");
}

template <class Value>
void read(nb::handle from, const char* name, Value& value) {
  value = nb::cast<Value>(from.attr(name));
  if (static_cast<float>(value) < 0) throw std::invalid_argument(std::string(name) + " is negative");
}

#define READ(type, name) read(from, #name, to.name);

Training to_training(nb::handle from) {
  Training to;
  QUARTUM_TRAINING_SETTINGS(READ)
  return to;
}

Settings to_settings(nb::handle given) {
  const auto to_route = [&](nb::handle from) {
    Route to;
    const nb::object name = from.attr("name");
    const auto known = std::find_if(std::begin(kRouteNames), std::end(kRouteNames),
                                    [&](const char* one) { return name.equal(nb::str(one)); });
    if (known == std::end(kRouteNames)) throw std::invalid_argument("no route has that name");
    to.kind = static_cast<RouteKind>(known - kRouteNames);
    QUARTUM_ROUTE_SETTINGS(READ)
    return to;
  };
  Settings to;
  const nb::handle from = given;
  QUARTUM_SETTINGS(READ)
#undef READ
  for (nb::handle route : nb::object(given.attr("routes"))) to.routes.push_back(to_route(route));
  if (to.routes.size() > kMostRoutes) throw std::invalid_argument("a route is repeated");
  return to;
}

Question to_question(const Table& table, nb::handle asked) {
  const nb::object target = asked[0];
  Question question{Cell(nb::cast<int>(target[0]), nb::cast<std::vector<int>>(target[1])),
                    nb::cast<int>(asked[1]),
                    to_term(nb::cast<nb::str>(asked[2])),
                    nb::cast<int>(asked[3]),
                    to_terms(nb::cast<std::vector<nb::str>>(asked[4])),
                    nb::cast<Attributes>(asked[5])};
  check_index(question.target.id, table.cells().size());
  check_index(question.word, table.words());
  table.cells().at(question.known_cell);
  return question;
}

// A row of measures has the votes of each route, and then the rest.
nb::tuple predict(Predictor& predictor, const nb::list& asked) {
  std::vector<Question> questions;
  for (nb::handle one : asked) questions.push_back(to_question(predictor.table(), one));
  std::vector<TermBuffer> texts, terms;
  std::vector<int> sizes, kinds;
  std::vector<float> measures;
  {
    nb::gil_scoped_release release;
    const auto append = [&](const auto& some) {
      const size_t end = measures.size();
      measures.resize(end + sizeof some / sizeof(float));
      std::memcpy(&measures[end], &some, sizeof some);
    };
    const size_t row_size = (kMostRoutes * sizeof(Votes) + sizeof(Evidence)) / sizeof(float);
    measures.reserve(questions.size() * predictor.settings().most_candidates * row_size);
    for (const Question& question : questions) {
      const Candidates& pool = predictor.predict(question);
      sizes.push_back(count_of(pool));
      for (const Candidate& candidate : pool) {
        texts.push_back(candidate.text);
        for (size_t route = 0; route < predictor.settings().routes.size(); ++route) append(candidate.votes[route]);
        append(candidate.evidence);
        const Reason& reason = candidate.reason;
        kinds.push_back(static_cast<int>(reason.kind));
        terms.emplace_back(reason.a)
            .append(1, kBetweenTerms)
            .append(reason.b)
            .append(1, kBetweenTerms)
            .append(reason.c);
      }
    }
  }
  return nb::make_tuple(sizes, to_strs(texts), to_flat_array(std::move(measures)), to_strs(terms), kinds);
}

template <class Value>
std::vector<Value> to_vector(const Array<Value>& array) {
  return {array.data(), array.data() + array.size()};
}

void restore(Network* self, const nb::str& alphabet, Array<Hash> keys, Array<int8_t> codes) {
  new (self) Network({{to_term(alphabet)}, to_vector(keys), to_vector(codes)});
}

nb::tuple parts(const Network& network) {
  const auto& [actions, keys, codes] = network.parts();
  return nb::make_tuple(to_str(actions.alphabet), to_flat_array(keys), to_flat_array(codes));
}

float log_probability(const Transducer& transducer, const Table& table, const nb::str& lemma, int cell,
                      const nb::str& form) {
  Aligner aligner;
  Softmax softmax(transducer.networks[kStart].actions(), table, kStart);
  Decoder decoder(transducer, softmax, Input(to_term(lemma), {}, table.cells().at(cell), table, kStart));
  return decoder.log_probability(to_term(form), aligner);
}

nb::list relate(const Tagger& tagger, const nb::str& a, const nb::str& b) {
  nb::list found;
  for (const auto& [cells, fit] : tagger.relate(to_term(a), to_term(b)))
    found.append(nb::make_tuple(cells.first, cells.second, fit.frequency, fit.rate, fit.is_given));
  return found;
}

}  // namespace

NB_MODULE(_native, module) {
  using Release = nb::call_guard<nb::gil_scoped_release>;
  module.attr("BETWEEN_TERMS") = to_str(Term(&kBetweenTerms, 1));
#define NAME(name) #name,
  module.attr("VOTE_MEASURES") = std::vector<const char*>{QUARTUM_VOTE_MEASURES(NAME)};
  module.attr("MEASURES") = std::vector<const char*>{QUARTUM_MEASURES(NAME)};
#undef NAME
  module.attr("REASON_KINDS") = std::vector<const char*>(std::begin(kReasonNames), std::end(kReasonNames));

  nb::class_<Table>(module, "Table")
      .def(
          "__init__",
          [](Table* self, const std::vector<nb::str>& texts, const std::vector<int>& words,
             const std::vector<int>& cells, const std::vector<std::vector<int>>& features, const nb::str& vowels,
             const std::vector<nb::str>& sample, std::vector<Attributes> attributes) {
            const std::vector<TermBuffer> terms = to_terms(texts), sampled = to_terms(sample);
            const TermBuffer vowel_symbols = to_term(vowels);
            nb::gil_scoped_release release;
            new (self) Table(terms, words, cells, features, vowel_symbols, sampled, std::move(attributes));
          },
          "texts"_a, "words"_a, "cells"_a, "features"_a, "vowels"_a, "sample"_a, "attributes"_a = nb::tuple());

  nb::class_<Network>(module, "Network").def("__init__", restore).def("parts", parts);

  nb::class_<Transducer>(module, "Transducer")
      .def("__init__", [](Transducer* self, const Network& from_end,
                          const Network& from_start) { new (self) Transducer{{from_end, from_start}}; })
      .def_prop_ro("from_end", [](const Transducer& self) { return &self.networks[kEnd]; })
      .def_prop_ro("from_start", [](const Transducer& self) { return &self.networks[kStart]; })
      .def("log_probability", log_probability);

  nb::class_<Trainer>(module, "Trainer")
      .def(
          "__init__",
          [](Trainer* self, const Table& table, const std::vector<int>& rows, bool from_start, nb::handle given) {
            const Training settings = to_training(given);
            nb::gil_scoped_release release;
            new (self) Trainer(table, rows, from_start ? kStart : kEnd, settings);
          },
          nb::keep_alive<1, 2>())
      .def_prop_ro("forms", [](const Trainer& self) { return self.lessons().forms; })
      .def_prop_ro("lessons", [](const Trainer& self) { return self.lessons().all.size(); })
      .def("train", &Trainer::train, Release())
      .def("finish", &Trainer::finish, Release());

  nb::class_<Tagger>(module, "Tagger")
      .def(nb::init<const Table&, int, int, int>(), nb::keep_alive<1, 2>())
      .def("relate", relate)
      .def("knows",
           [](const Tagger& self, const nb::str& a, const nb::str& b) { return self.knows(to_term(a), to_term(b)); })
      .def("resemblance",
           [](const Tagger& self, const nb::str& text, int cell) { return self.resemblance(to_term(text), cell); });

  nb::class_<Predictor>(module, "Predictor")
      .def(
          "__init__",
          [](Predictor* self, const Table& table, nb::handle settings, const Transducer* transducer) {
            new (self) Predictor(table, to_settings(settings), transducer);
          },
          "table"_a, "settings"_a, "transducer"_a.none(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 4>())
      .def("predict", predict);
}
