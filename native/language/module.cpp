#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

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
using Array = nb::ndarray<const Value, nb::ndim<1>, nb::c_contig>;

template <class Value>
nb::object to_array(std::vector<Value> values) {
  auto* owned = new std::vector<Value>(std::move(values));
  nb::capsule owner(owned, [](void* data) noexcept { delete static_cast<std::vector<Value>*>(data); });
  return nb::cast(nb::ndarray<nb::numpy, Value>(owned->data(), {owned->size()}, owner));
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

struct Question {
  int word, cell;
  TermBuffer text;
  std::vector<TermBuffer> given;
};

// Each question is (word, cell, text, given): a word of the table or -1, and one more form of it or "".
nb::tuple predict(Predictor& predictor, const nb::list& asked, const Transducer* transducer) {
  const Table& table = predictor.table();
  std::vector<Question> questions;
  for (nb::handle one : asked) {
    questions.push_back({nb::cast<int>(one[0]), nb::cast<int>(one[1]), to_term(nb::cast<nb::str>(one[2])),
                         to_terms(nb::cast<std::vector<nb::str>>(one[3]))});
    check_index(questions.back().word, table.words());
    table.cells().at(questions.back().cell);
  }
  std::vector<TermBuffer> texts, reasons;
  std::vector<int> sizes, grounds;
  std::vector<float> evidence;
  {
    nb::gil_scoped_release release;
    for (const auto& [word, cell, text, given] : questions) {
      const Form outsider = table.describe(text, word, cell);
      std::vector<Candidate> pool = predictor.predict(word, text.empty() ? nullptr : &outsider, given, transducer);
      sizes.push_back(static_cast<int>(pool.size()));
      for (Candidate& candidate : pool) {
        texts.push_back(std::move(candidate.text));
        evidence.insert(evidence.end(), candidate.evidence.begin(), candidate.evidence.end());
        grounds.push_back(static_cast<int>(candidate.grounds));
        reasons.push_back(candidate.terms[0] + kBetweenTerms + candidate.terms[1] + kBetweenTerms + candidate.terms[2]);
      }
    }
  }
  return nb::make_tuple(sizes, to_strs(texts), to_array(std::move(evidence)), to_strs(reasons), grounds);
}

template <class Value>
std::vector<Value> to_vector(const Array<Value>& array) {
  return {array.data(), array.data() + array.size()};
}

void restore(Transducer* self, const nb::str& alphabet, Array<Hash> clues, Array<uint8_t> actions,
             Array<float> values) {
  Transducer transducer{to_term(alphabet), {}};
  if (actions.size() != clues.size() || values.size() != clues.size())
    throw std::invalid_argument("its weights differ in length");
  for (size_t i = 0; i < clues.size(); ++i)
    if (actions(i) >= transducer.actions() || !(std::abs(values(i)) < 1e3f))
      throw std::invalid_argument("a weight is out of range");
  transducer.weights = Weights(Weights::Parts{to_vector(clues), to_vector(actions), to_vector(values)});
  new (self) Transducer(std::move(transducer));
}

nb::tuple parts(const Transducer& transducer) {
  auto [clues, actions, values] = transducer.weights.parts();
  return nb::make_tuple(to_str(transducer.alphabet), to_array(std::move(clues)), to_array(std::move(actions)),
                        to_array(std::move(values)));
}

float spell(const Transducer& transducer, const Table& table, const nb::str& lemma, int cell, const nb::str& form) {
  const TermBuffer from = to_term(lemma);
  Aligner aligner;
  CellScorer scorer(transducer);
  return Speller(scorer, Task(from, table.cells().at(cell), table, kStart)).log_probability(to_term(form), aligner);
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
  module.attr("COLUMNS") = static_cast<int>(kColumns);

  nb::class_<Table>(module, "Table")
      .def("__init__", [](Table* self, const std::vector<nb::str>& texts, const std::vector<int>& words,
                          const std::vector<int>& cells, const std::vector<std::vector<int>>& features) {
        std::vector<TermBuffer> terms = to_terms(texts);
        nb::gil_scoped_release release;
        new (self) Table(std::move(terms), words, cells, features);
      });

  nb::class_<Transducer>(module, "Transducer").def("__init__", restore).def("parts", parts).def("spell", spell);

  nb::class_<Trainer>(module, "Trainer")
      .def(nb::init<const Table&, const std::vector<int>&>(), nb::keep_alive<1, 2>())
      .def_prop_ro("lessons", &Trainer::lessons)
      .def("study", &Trainer::study, Release())
      .def("finish", &Trainer::finish, Release());

  nb::class_<Tagger>(module, "Tagger")
      .def(nb::init<const Table&>(), nb::keep_alive<1, 2>())
      .def("relate", relate)
      .def("knows",
           [](const Tagger& self, const nb::str& a, const nb::str& b) { return self.knows(to_term(a), to_term(b)); })
      .def("suits", [](const Tagger& self, const nb::str& text, int cell) { return self.suits(to_term(text), cell); });

  nb::class_<Predictor>(module, "Predictor")
      .def(
          "__init__",
          [](Predictor* self, const Table& table, int cell, std::vector<int> features) {
            check_index(cell, table.cells().size());
            new (self) Predictor(table, Cell(cell, std::move(features)));
          },
          nb::keep_alive<1, 2>())
      .def("predict", predict, "questions"_a, "transducer"_a.none());
}
