// Equations as Python gives them, made ready for threads that do not hold the GIL.
#pragma once

#include <vector>

#include "core/python_batch.hpp"
#include "core/python_text.hpp"
#include "form/spelling.hpp"
#include "form/vowels.hpp"

namespace quartum {

// The functions of quartum.text. Only text with marks, jamo or flags needs them, and each new character once.
class Script {
 public:
  Script()
      : module_(nanobind::module_::import_("quartum.text.symbols")),
        spelling_(nanobind::module_::import_("quartum.text.spelling")),
        vowels_(nanobind::module_::import_("quartum.form.vowels")),
        most_symbols_(nanobind::cast<size_t>(module_.attr("MAX_SYMBOLS"))) {}

  size_t most_symbols() const { return most_symbols_; }
  nanobind::object to_symbols(nanobind::handle text) const { return module_.attr("to_symbols")(text); }
  nanobind::object from_symbols(nanobind::handle symbols) const { return module_.attr("from_symbols")(symbols); }

  // Whether every character stands alone and is its own symbol, as all of Latin-1 is. It also learns their roles, so
  // it must see every term that is solved.
  bool is_plain(const TextView& text) const {
    return text.is_latin1() || text.visit([&](const auto* characters) {
      const auto* const end = characters + text.size();
      const auto is_known_to_be = [](Symbol one) { return roles[one] != kUnknown && stands_alone(roles[one]); };
      bool plain = true;
      for (const auto* next = std::find_if_not(characters, end, is_known_to_be); next != end; ++next)
        plain &= stands_alone(role(*next));
      return plain;
    });
  }

  void learn_all(Term term) const {
    for (const Symbol character : term) role(character);
  }

  // Also the roles of Latin-1, which `is_plain` passes unread.
  void learn_rules() const {
    for (Symbol character = 0; character < 256; ++character) role(character);
    for (int before = kLetter; before < kRoleCount; ++before)
      for (int after = kLetter; after < kRoleCount; ++after)
        may_follow[before] |= nanobind::cast<bool>(spelling_.attr("may_follow")(before, after)) << after;
  }

 private:
  Role role(Symbol character) const { return roles[character] == kUnknown ? learn(character) : roles[character]; }

  NB_NOINLINE Role learn(Symbol character) const {
    const nanobind::object text = to_str({&character, 1});
    vowel_bits[character] = nanobind::cast<uint8_t>(vowels_.attr("vowel_bits")(text));
    return roles[character] = Role(nanobind::cast<int>(spelling_.attr("role")(text)));
  }

  nanobind::module_ module_, spelling_, vowels_;
  size_t most_symbols_;
};

// Made with the module, and never freed.
inline const Script* script = nullptr;

struct Problem {
  // With this many symbols an equation can take long enough to be worth a look at Ctrl-C.
  static constexpr size_t kLong = 100;

  PyObject* terms[3];
  int size = 0;
  bool has_marks = false, is_rewritten = false;

  bool is_long() const { return size_t(size) >= kLong; }

  // The text of one of its answers.
  nanobind::object text(Term symbols) const {
    nanobind::object text = to_str(symbols);
    return has_marks ? script->from_symbols(text) : std::move(text);
  }

  // The terms in NFC, as its answers are. `given` is the tuple that it was read from.
  nanobind::object equation(nanobind::handle given) const {
    if (!is_rewritten) return nanobind::borrow(given);
    const auto normal = [&](int t) { return script->from_symbols(terms[t]); };
    return nanobind::make_tuple(normal(0), normal(1), normal(2));
  }
};

struct Problems {
  std::vector<Problem> problems;
  std::vector<nanobind::object> rewritten;  // The terms that only these hold.
};

class Intake {
 public:
  // Raises TypeError for anything but a tuple of three strings within the limit. The caller holds the tuple.
  Problem read(nanobind::handle equation) {
    if (!PyTuple_Check(equation.ptr()) || PyTuple_GET_SIZE(equation.ptr()) != 3) refuse();
    Problem problem;
    for (int t = 0; t < 3; ++t) {
      PyObject* term = PyTuple_GET_ITEM(equation.ptr(), t);
      if (!PyUnicode_Check(term)) refuse();
      problem.terms[t] = term;
      if (!script->is_plain(TextView(term))) {
        const nanobind::handle symbols = rewritten_.emplace_back(script->to_symbols(term));
        problem.terms[t] = symbols.ptr();
        problem.is_rewritten |= !symbols.equal(nanobind::handle(term));
        problem.has_marks |= !script->is_plain(TextView(symbols.ptr())) || problem.is_rewritten;
      }
      const size_t size = TextView(problem.terms[t]).size();
      if (size > script->most_symbols()) refuse();
      problem.size += static_cast<int>(size);
    }
    return problem;
  }

  Problems read_all(const nanobind::tuple& equations) {
    std::vector<Problem> problems;
    problems.reserve(equations.size());
    for (size_t i = 0; i < equations.size(); ++i) {
      prefetch_ahead(equations, i);
      problems.push_back(read(PyTuple_GET_ITEM(equations.ptr(), i)));
    }
    return {std::move(problems), std::move(rewritten_)};
  }

 private:
  [[noreturn]] static void refuse() { throw nanobind::type_error("an equation is not three terms of text"); }

  std::vector<nanobind::object> rewritten_;
};

}  // namespace quartum
