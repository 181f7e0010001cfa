// Solves a batch on several threads, and hands the results to Python in order while the others still work.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>

#include "form/cascade.hpp"
#include "form/intake.hpp"

namespace quartum {

struct Found {
  size_t equation;
  int start, size;
  float probability;
  uint8_t kind, tier;
};

class Batch {
 public:
  Batch(const tiers::Policy& policy, const Networks& networks, Request request, const std::vector<Problem>& problems,
        int workers)
      : policy_(policy),
        networks_(networks),
        request_(request),
        problems_(problems),
        block_size_(std::clamp<size_t>(problems.size() / (16 * workers), 1, 256)),
        blocks_((problems.size() + block_size_ - 1) / block_size_),
        workers_(std::min<size_t>(workers, blocks_.size())) {}

  ~Batch() {
    stopped_ = true;
    const nanobind::gil_scoped_release released;
    for (std::thread& helper : helpers_) helper.join();
  }

  // Calls `deliver(found, text)` under the GIL for each answer. The calling thread solves whenever it must wait.
  template <class Deliver>
  void run(Deliver deliver) {
    while (helpers_.size() + 1 < workers_) helpers_.emplace_back([this] { help(); });
    Worker worker = new_worker();
    for (Block& block : blocks_) {
      while (!block.done) {
        {
          const nanobind::gil_scoped_release released;
          if (!solve_next_block(worker, true)) wait_for(block);
        }
        if (PyErr_Occurred() || PyErr_CheckSignals()) throw nanobind::python_error();
      }
      if (block.failure) std::rethrow_exception(block.failure);
      for (const Found& found : block.found) deliver(found, Term(block.symbols.data() + found.start, found.size));
      block.found = {}, block.symbols = {};
    }
  }

 private:
  // Past this length a term can take long enough to be worth a look at Ctrl-C.
  static constexpr size_t kSlowTerm = 100;

  struct Block {
    std::vector<Found> found;
    std::vector<Symbol> symbols;
    std::exception_ptr failure;
    std::atomic<bool> done{false};
  };

  struct Worker {
    std::unique_ptr<Cascade> cascade;
    std::vector<Symbol> symbols;
  };

  Worker new_worker() const { return {std::make_unique<Cascade>(policy_, networks_, request_), {}}; }

  void help() {
    Worker worker = new_worker();
    while (!stopped_ && solve_next_block(worker, false)) {
    }
  }

  bool solve_next_block(Worker& worker, bool watches_signals) {
    const size_t index = next_block_++;
    if (index >= blocks_.size()) return false;
    Block& block = blocks_[index];
    const size_t end = std::min(problems_.size(), (index + 1) * block_size_);
    try {
      block.found.reserve(block_size_), block.symbols.reserve(16 * block_size_);
      for (size_t i = index * block_size_; i < end && !stopped_.load(std::memory_order_relaxed); ++i) {
        if (solve(worker, i, block) < kSlowTerm || !watches_signals) continue;
        const nanobind::gil_scoped_acquire acquired;
        if (PyErr_CheckSignals()) stopped_ = true;
      }
    } catch (...) {
      block.failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    block.done = true;
    finished_.notify_one();
    return true;
  }

  // Returns how many symbols the equation has.
  size_t solve(Worker& worker, size_t index, Block& block) const {
    for (const PyObject* term : problems_[std::min(index + kAhead, problems_.size() - 1)].terms) prefetch_object(term);
    const auto& [strings, has_marks] = problems_[index];
    const TextView texts[3] = {TextView(strings[0]), TextView(strings[1]), TextView(strings[2])};
    const size_t size = texts[0].size() + texts[1].size() + texts[2].size();
    if (worker.symbols.size() < size) worker.symbols.resize(2 * size);
    Symbol* const symbols = worker.symbols.data();
    const Terms terms{texts[0].copy_to(symbols), texts[1].copy_to(symbols + texts[0].size()),
                      texts[2].copy_to(symbols + size - texts[2].size())};
    Pool& answers = worker.cascade->solve(terms, has_marks);
    for (const Candidate& answer : answers) {
      const Term text = answers.text(answer);
      block.found.push_back(
          {index, int(block.symbols.size()), answer.size, answer.probability, answer.kinds, answer.tier});
      block.symbols.insert(block.symbols.end(), text.begin(), text.end());
    }
    return size;
  }

  void wait_for(const Block& block) {
    std::unique_lock lock(mutex_);
    finished_.wait_for(lock, std::chrono::milliseconds(50), [&] { return block.done.load(); });
  }

  const tiers::Policy& policy_;
  const Networks& networks_;
  const Request request_;
  const std::vector<Problem>& problems_;
  const size_t block_size_;
  std::vector<Block> blocks_;
  const size_t workers_;
  std::vector<std::thread> helpers_;
  std::atomic<size_t> next_block_{0};
  std::atomic<bool> stopped_{false};
  std::mutex mutex_;
  std::condition_variable finished_;
};

}  // namespace quartum
