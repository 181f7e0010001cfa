// What the rankers see of a candidate: which positions match, lengths, distances and vowels, but never a symbol itself.
#pragma once

#include <array>
#include <vector>

#include "core/lcs.hpp"
#include "form/evidence.hpp"
#include "form/pool.hpp"
#include "form/vowels.hpp"

namespace quartum {

constexpr int kEquationFeatureCount = 14 + Seam::kCounts, kAnswerFeatureCount = 34;
constexpr int kFeatureCount = kEquationFeatureCount + kAnswerFeatureCount + kTraitCount;

struct PoolSummary {
  bool of_guesses;
  int least_degree;  // 0 for guesses.
  int rivals;        // The solutions of that degree, or the guesses.
};

class Features {
 public:
  // Returns the terms with the mean that is nearer to A as B, so that exchanging the means changes nothing.
  Terms prepare(const Terms& terms);
  // The length of a longest common subsequence of A and B, or with 1 of A and C.
  int lcs_with(int mean) const { return lcs_[mean]; }
  // How many symbols of A are too many for B and C. With any, there is no commutation.
  int lacking() const { return patterns_[0].lacking(terms_[1], terms_[2]); }

  // The features that all candidates of a pool share come first, then those of one candidate.
  void describe_equation(PoolSummary summary, float* features);
  void describe_answer(Term d, const Candidate& candidate, PoolSummary summary, float* features);
  static std::vector<std::string> names(bool of_guesses);

 private:
  static constexpr uint32_t kGramSlots = 4093;  // A prime.

  struct Occurrences {  // The positions of one symbol in the first 64 of A, B and C.
    uint64_t in[3];
  };

  // Counts the runs of symbols, or the words, that B and C have beyond A; a good D uses them up.
  struct Balance {
    std::array<int16_t, kGramSlots> counts{};
    std::vector<uint16_t> touched;
    int total = 0;

    void clear();
    void add(const std::vector<uint16_t>& slots, int sign);
    std::pair<int, int> compare(const std::vector<uint16_t>& slots);
  };

  // How many symbols of D match in the same way as those of a mean, when the two are lined up at one edge.
  struct MatrixAgreement {
    int from_start, from_end, neither, same_from_start, same_from_end;
  };

  template <class Put>
  void report_equation(PoolSummary summary, Put put) const;
  template <class Put>
  void report_answer(Term d, const Candidate& candidate, PoolSummary summary, Put put);
  void measure_terms();
  void number(Term term, std::vector<int>& numbers) const;
  void find_grams(const std::vector<int>& numbers);
  MatrixAgreement compare_matrices(int mean) const;

  Term terms_[3];
  std::vector<int> numbers_[4];
  Alphabet alphabet_;
  std::vector<Occurrences> occurrences_;
  bool is_short_ = true, is_measured_ = false;
  int space_ = 0;
  Pattern patterns_[3];
  int lcs_[2], prefix_[2], suffix_[2];  // Of A with B and with C.
  int lcs_of_means_ = 0;
  int doubles_ = 0;  // How many doubled symbols B and C have beyond A.
  Syllables syllables_[3];
  Seam seam_;
  std::vector<uint16_t> grams_[4];  // Single symbols, pairs, triples and words.
  Balance balances_[4];
};

}  // namespace quartum
