// What one thread needs to solve equations. It keeps its memory between them.
#pragma once

#include <memory>

#include "form/cascade.hpp"
#include "form/intake.hpp"

namespace quartum {

class Worker {
 public:
  Worker(const tiers::Policy& policy, const Networks& networks)
      : policy_(policy), networks_(networks), cascade_(policy, networks) {}

  void ask_for(Request request) { cascade_.request = request; }

  // A new one, for the same request.
  std::unique_ptr<Worker> twin() const {
    auto other = std::make_unique<Worker>(policy_, networks_);
    other->ask_for(cascade_.request);
    return other;
  }

  // It needs no GIL. The answers last until the next call.
  Pool& solve(const Problem& problem) {
    const TextView a(problem.terms[0]), b(problem.terms[1]), c(problem.terms[2]);
    if (symbols_.size() < size_t(problem.size)) symbols_.resize(problem.size);
    Symbol* const start = symbols_.data();
    const Terms terms{a.copy_to(start), b.copy_to(start + a.size()), c.copy_to(start + a.size() + b.size())};
    return cascade_.solve(terms, problem.has_marks);
  }

  // Whether a long equation may have left it with large tables.
  bool has_grown() const { return symbols_.size() >= Problem::kLong; }

 private:
  const tiers::Policy& policy_;
  const Networks& networks_;
  Cascade cascade_;
  std::vector<Symbol> symbols_;
};

}  // namespace quartum
