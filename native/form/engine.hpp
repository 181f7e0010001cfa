// A cascade as Python calls it.
#pragma once

#include "form/batch.hpp"

namespace quartum {

class Engine {
 public:
  // `kind_names` is indexed by Kind.
  Engine(tiers::Policy policy, const std::array<NetworkWeights, 4>& weights, nanobind::tuple kind_names)
      : policy_(std::move(policy)),
        networks_(new Networks{Gate(weights[0]), Ranker(weights[1]), Ranker(weights[2]), Picker(weights[3])}),
        kind_names_(std::move(kind_names)) {
    script->learn_rules();
  }

  // For each equation its `top` candidates, best first, as rows of text, probability, kind and the tier's index.
  nanobind::list propose(const nanobind::tuple& equations, int top, uint8_t kind, bool exact) {
    nanobind::list pools;
    for (size_t i = 0; i < equations.size(); ++i) pools.append(nanobind::list());
    const auto deliver = [&](const Found& found, nanobind::object text) {
      nanobind::borrow<nanobind::list>(pools[found.equation])
          .append(nanobind::make_tuple(text, found.probability, name(found.kind), found.tier));
    };
    solve(Intake().read_all(equations), {top, kind, exact}, 1, [] {}, deliver);
    return pools;
  }

  // Calls `meanwhile()` once the other workers have started, and then `deliver(found, text)` for each answer.
  template <class Meanwhile, class Deliver>
  void solve(const Problems& given, Request request, int workers, Meanwhile meanwhile, Deliver deliver) {
    const Loan loan(*this, request);
    Batch batch(*loan.worker, given.problems, std::max(workers, 1));
    batch.start_helpers();
    meanwhile();
    batch.run([&](const Found& found, Term symbols) { deliver(found, given.problems[found.equation].text(symbols)); });
  }

  // The same for one short equation, which takes less time than it would to let go of the GIL.
  template <class Deliver>
  void solve_short(const Problem& problem, Request request, Deliver deliver) {
    const Loan loan(*this, request);
    Pool& answers = loan.worker->solve(problem);
    for (const Candidate& answer : answers) deliver(Found(0, 0, answer), problem.text(answers.text(answer)));
  }

  nanobind::handle name(uint8_t kind) const { return PyTuple_GET_ITEM(kind_names_.ptr(), kind); }

 private:
  // A new worker costs as much as several equations, so one is kept between calls. The GIL guards it.
  struct Loan {
    Loan(Engine& engine, Request request) : idle(engine.idle_), worker(std::move(engine.idle_)) {
      if (!worker) worker = std::make_unique<Worker>(engine.policy_, *engine.networks_);
      worker->ask_for(request);
    }
    ~Loan() {
      if (!worker->has_grown()) idle = std::move(worker);
    }

    std::unique_ptr<Worker>& idle;
    std::unique_ptr<Worker> worker;
  };

  tiers::Policy policy_;
  std::unique_ptr<const Networks> networks_;
  nanobind::tuple kind_names_;
  std::unique_ptr<Worker> idle_;
};

}  // namespace quartum
