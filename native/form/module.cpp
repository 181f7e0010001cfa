#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "form/answerer.hpp"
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
Value setting(nb::handle settings, const char* name) {
  return nb::cast<Value>(settings.attr(name));
}

SearchLimits to_limits(nb::handle limits) {
  return {setting<int>(limits, "solutions"), setting<int>(limits, "extra_degrees"), setting<long>(limits, "steps")};
}

Adjustment to_adjustment(nb::handle given) {
  return {setting<int>(given, "removed"), setting<int>(given, "added"), setting<bool>(given, "doubles")};
}

Anchor to_anchor(const std::string& inner) {
  if (inner == "by earlier matches") return kPreviousMatch;
  if (inner == "by later matches") return kNextMatch;
  if (inner == "from the start") return kWordStart;
  return inner == "from the end" ? kWordEnd : kLeftOut;
}

std::vector<Way> read_ways() {
  std::vector<Way> ways;
  for (const nb::handle way : nb::module_::import_("quartum.form.ways").attr("WAYS")) {
    const auto inner = setting<std::string>(way, "inner");
    ways.push_back({to_anchor(inner), to_adjustment(way.attr("start")), to_adjustment(way.attr("end")),
                    inner == "in the affixes", setting<bool>(way, "exchanged")});
  }
  if (ways.size() != Picker::kWays) throw nb::value_error("the picker has another number of ways");
  return ways;
}

// From the class of the same name in quartum.form.cascade.
tiers::Tier to_tier(nb::handle tier) {
  const auto name = nb::cast<std::string>(tier.type().attr("__name__"));
  const auto number = [&](const char* field) { return setting<float>(tier, field); };
  if (name == "Unchanged") return tiers::Unchanged{};
  if (name == "WholeCopy")
    return tiers::WholeCopy{setting<int>(tier, "least_length"), setting<uint32_t>(tier, "first_ideograph"),
                            number("confidence")};
  if (name == "WordByWord") return tiers::WordByWord{number("even_odds_at"), number("odds_per_word")};
  if (name == "SingleEdit") return tiers::SingleEdit{number("rival_odds")};
  if (name == "Exact")
    return tiers::Exact{to_limits(tier.attr("by_symbols")), to_limits(tier.attr("by_words")), number("likely_odds"),
                        number("enough")};
  const auto guesses = [&] { return tiers::Guesses{number("share_beside_exact"), number("least_beside_exact")}; };
  if (name == "Guesses") return guesses();
  if (name == "PickedGuess") return tiers::PickedGuess{guesses(), read_ways()};
  if (name == "AnyDegree") return tiers::AnyDegree{setting<long>(tier, "steps_each")};
  throw nb::type_error("this is no tier of a cascade");
}

void make_engine(Engine* engine, nb::handle cascade, const std::array<NetworkWeights, 4>& weights, nb::tuple kinds) {
  tiers::Policy policy;
  for (const nb::handle tier : cascade.attr("words")) policy.words.push_back(to_tier(tier));
  for (const nb::handle tier : cascade.attr("phrases")) policy.phrases.push_back(to_tier(tier));
  new (engine) Engine(std::move(policy), weights, std::move(kinds));
}

nb::list solutions(const nb::str& a, const nb::str& b, const nb::str& c, int count) {
  Pool pool;
  Lattice().search(Equation(a, b, c), {count, kAnySlack, 2000L * count}, pool);
  nb::list found;
  for (const Candidate& solution : pool)
    found.append(nb::make_tuple(to_str(pool.text(solution)), solution.exact.degree));
  return found;
}

std::optional<std::vector<Cut>> cut(const nb::str& a, const nb::str& b, const nb::str& c, const nb::str& d) {
  const Equation equation(a, b, c);
  const TermBuffer answer = to_term(d);
  Factorisation found = without_gil([&] { return factorise(equation, answer); });
  if (found.outcome == Factorisation::kUndecided) return std::nullopt;
  return std::move(found.cuts);
}

Pool find_copies(const Terms& terms) {
  for (const Term term : {terms.a, terms.b, terms.c}) script->learn_all(term);
  Pool pool;
  add_whole_copies(terms, pool);
  add_reduplications(terms, pool);
  return pool;
}

int kinds_in(const Pool& pool, Term text) {
  const Candidate* found = pool.find(text);
  return found ? found->kinds : 0;
}

int copy_kinds(const nb::str& a, const nb::str& b, const nb::str& c, const nb::str& d) {
  return kinds_in(find_copies(Equation(a, b, c)), to_term(d));
}

// For each answer, its kinds (commutation alone, if it is one) and how many symbols break the count rule.
std::vector<std::pair<int, int>> check(const nb::str& a, const nb::str& b, const nb::str& c, const nb::list& answers) {
  const Equation equation(a, b, c);
  const Pool copies = find_copies(equation);
  std::vector<std::pair<int, int>> checked;
  for (const nb::handle answer : answers) {
    const TermBuffer d = to_term(nb::cast<nb::str>(answer));
    const int broken = imbalance(equation, d);
    const bool commutes =
        !broken && without_gil([&] { return factorise(equation, d).outcome == Factorisation::kFound; });
    checked.emplace_back(commutes ? kCommutation : kinds_in(copies, d), broken);
  }
  return checked;
}

nb::object lepage(const nb::str& a, const nb::str& b, const nb::str& c) {
  const Equation equation(a, b, c);
  const auto d = without_gil([&] { return solve_lepage(equation); });
  return d ? nb::object(to_str(*d)) : nb::none();
}

// For each ranker, the texts of its candidates and their rows of evidence, as float32.
nb::dict measure(const nb::str& a, const nb::str& b, const nb::str& c, nb::handle exact_tier) {
  const Equation equation(a, b, c);
  for (const Term term : {Term(equation.a), Term(equation.b), Term(equation.c)}) script->learn_all(term);
  const auto tier = std::get<tiers::Exact>(to_tier(exact_tier));
  nb::dict measured;
  const auto keep = [&](const char* ranker, const nb::list& texts, const std::vector<float>& rows) {
    measured[ranker] = nb::make_tuple(texts, nb::bytes(rows.data(), rows.size() * sizeof(float)));
  };
  if (const auto edit = find_single_edit(equation)) {
    nb::list texts;
    texts.append(to_str(TermBuffer(edit->before()).append(edit->inserted()).append(edit->after())));
    keep("gate", texts, Glance(EditFeatures{*edit}).row());
  }
  const auto proposer = std::make_unique<Proposer>();
  const auto keep_pool = [&](const char* ranker, PoolSummary summary, Pool& pool) {
    nb::list texts;
    std::vector<float> rows(size_t{kFeatureCount} * pool.size());
    for (int i = 0; i < pool.size(); ++i) {
      float* row = &rows[size_t{kFeatureCount} * i];
      proposer->features.describe_equation(summary, row);
      proposer->features.describe_answer(pool.text(pool[i]), pool[i], summary, row + kEquationFeatureCount);
      texts.append(to_str(pool.text(pool[i])));
    }
    if (!pool.empty()) keep(ranker, texts, rows);
  };
  proposer->prepare(equation, nullptr);
  keep_pool("exact", proposer->find_exact(tier.by_symbols, tier.by_words), proposer->exact);
  keep_pool("guess", proposer->find_guesses(), proposer->guesses);
  if (const auto features = proposer->describe_change()) {
    const std::vector<float> row = Glance(*features).row();
    nb::list texts;
    static const std::vector<Way> ways = read_ways();
    for (const Way& way : ways) {
      const auto text = proposer->find_guess(way);
      texts.append(to_str(text.value_or(U"")));
    }
    keep("picker", texts, row);
  }
  return measured;
}

// The columns of those rows.
std::vector<std::string> evidence_names(const std::string& ranker) {
  if (ranker == "gate") return Glance<EditFeatures>::names({SingleEdit{}});
  if (ranker == "picker") return Glance<ChangeFeatures>::names({Terms{}, Change{}, 0, 0, 0});
  return Features::names(ranker == "guess");
}

}  // namespace

NB_MODULE(_native, module) {
  script = new Script;
  nb::class_<Engine>(module, "Engine").def("__init__", make_engine).def("propose", &Engine::propose);
  nb::class_<Answerer>(module, "Answerer")
      .def(nb::init<Engine&, nb::handle, uint8_t, bool, double>(), nb::keep_alive<1, 2>())
      .def("one", &Answerer::one)
      .def("many", &Answerer::many);
  module.def("check", check);
  module.def("copy_kinds", copy_kinds);
  module.def("cut", cut);
  module.def("evidence_names", evidence_names);
  module.def("lcs", [](const nb::str& left, const nb::str& right) { return lcs(to_term(left), to_term(right)); });
  module.def("lepage", lepage);
  module.def("measure", measure);
  module.def("solutions", solutions);
}
