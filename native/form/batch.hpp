// Solves a batch on several threads, and hands the results to Python in order while the others still work.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "form/worker.hpp"

namespace quartum {

struct Found {
  Found(size_t equation, size_t start, const Candidate& answer)
      : equation(equation),
        start(int(start)),
        size(answer.size),
        probability(answer.probability),
        kind(answer.kinds),
        tier(answer.tier) {}

  size_t equation;
  int start, size;
  float probability;
  uint8_t kind, tier;
};

class Batch {
 public:
  // The calling thread solves with `worker`, and the others with its twins.
  Batch(Worker& worker, const std::vector<Problem>& problems, int workers)
      : worker_(worker),
        problems_(problems),
        block_size_(std::clamp<size_t>(problems.size() / (16 * workers), 1, 256)),
        blocks_((problems.size() + block_size_ - 1) / block_size_),
        workers_(std::min<size_t>(workers, blocks_.size())) {}

  ~Batch() {
    stopped_ = true;
    const nanobind::gil_scoped_release released;
    for (std::thread& helper : helpers_) helper.join();
  }

  void start_helpers() {
    while (helpers_.size() + 1 < workers_) helpers_.emplace_back([this, twin = worker_.twin()] { help(*twin); });
  }

  // Calls `deliver(found, text)` under the GIL for each answer. The calling thread solves whenever it must wait.
  template <class Deliver>
  void run(Deliver deliver) {
    for (Block& block : blocks_) {
      while (!block.done) {
        {
          const nanobind::gil_scoped_release released;
          if (!solve_next_block(worker_, true)) wait_for(block);
        }
        if (PyErr_Occurred() || PyErr_CheckSignals()) throw nanobind::python_error();
      }
      if (block.failure) std::rethrow_exception(block.failure);
      for (const Found& found : block.found) deliver(found, Term(block.symbols.data() + found.start, found.size));
      block.found = {}, block.symbols = {};
    }
  }

 private:
  struct Block {
    std::vector<Found> found;
    std::vector<Symbol> symbols;
    std::exception_ptr failure;
    std::atomic<bool> done{false};
  };

  void help(Worker& worker) {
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
        solve(worker, i, block);
        if (!watches_signals || !problems_[i].is_long()) continue;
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

  void solve(Worker& worker, size_t index, Block& block) const {
    for (const PyObject* term : problems_[std::min(index + kAhead, problems_.size() - 1)].terms) prefetch_object(term);
    Pool& answers = worker.solve(problems_[index]);
    for (const Candidate& answer : answers) {
      const Term text = answers.text(answer);
      block.found.emplace_back(index, block.symbols.size(), answer);
      block.symbols.insert(block.symbols.end(), text.begin(), text.end());
    }
  }

  void wait_for(const Block& block) {
    std::unique_lock lock(mutex_);
    finished_.wait_for(lock, std::chrono::milliseconds(50), [&] { return block.done.load(); });
  }

  Worker& worker_;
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
