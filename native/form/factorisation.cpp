#include "form/factorisation.hpp"

#include <deque>

#include "core/hash_map.hpp"

namespace quartum {
namespace {

constexpr long kMostSteps = 3'000'000;

struct Node {
  Cut at;
  int side;  // Of the next piece: 0 pairs A with B and C with D, 1 pairs A with C and B with D.
  int parent;
};

class Search {
 public:
  Search(const Terms& terms, Term d) : terms_{terms.a, terms.b, terms.c, d} {
    for (const int side : {0, 1})
      endings_[side] = {shared_suffix(terms.a, terms_[1 + side]), shared_suffix(terms_[2 - side], d)};
  }

  // Breadth first finds the fewest pieces; depth first, taking long pieces first, finds some sooner.
  Factorisation run(bool breadth_first) {
    nodes_ = {{{}, 0, -1}, {{}, 1, -1}};
    open_ = {0, 1};
    visited_.clear();
    steps_ = 0;
    for (const int start : {0, 1})
      if (ends_in_one_piece(nodes_[start])) return trace(start);
    while (!open_.empty()) {
      if (steps_ > kMostSteps) return {Factorisation::kUndecided, {}};
      const int index = open_.front();
      open_.pop_front();
      const int first = static_cast<int>(nodes_.size());
      if (expand(index)) return trace(static_cast<int>(nodes_.size()) - 1);
      for (int child = first; child < static_cast<int>(nodes_.size()); ++child)
        open_.insert(breadth_first ? open_.end() : open_.begin() + (child - first), child);
    }
    return {Factorisation::kNone, {}};
  }

 private:
  int left(const Node& node, int term) const { return length(terms_[term]) - node.at[term]; }

  int run_length(const Cut& at, int first, int second) const {
    return shared_prefix(from(terms_[first], at[first]), from(terms_[second], at[second]));
  }

  bool matches(const Cut& at, int first, int second) const {
    return at[first] < length(terms_[first]) && at[second] < length(terms_[second]) &&
           terms_[first][at[first]] == terms_[second][at[second]];
  }

  bool ends_in_one_piece(const Node& node) const {
    return left(node, 0) == left(node, 1 + node.side) && left(node, 0) <= endings_[node.side].first &&
           left(node, 3) <= endings_[node.side].second;
  }

  // Adds the ends of the next piece, and stops at one from which a single piece is left.
  bool expand(int index) {
    const Node node = nodes_[index];
    const int mate = 1 + node.side, other = 2 - node.side;
    const int most_matched = run_length(node.at, 0, mate), most_copied = run_length(node.at, other, 3);
    // A symbol that all four terms share belongs to the piece before.
    const bool opens_shared = node.parent >= 0 && most_matched && most_copied && matches(node.at, 0, other);
    for (int matched = most_matched; matched >= 0 && steps_ <= kMostSteps; --matched) {
      for (int copied = opens_shared && matched ? 0 : most_copied; copied >= (matched ? 0 : 1); --copied) {
        Node next{node.at, 1 - node.side, index};
        next.at[0] += matched, next.at[mate] += matched, next.at[other] += copied, next.at[3] += copied;
        ++steps_;
        if (!matches(next.at, 0, other) && !matches(next.at, mate, 3)) continue;
        const uint64_t place = uint64_t(next.at[0]) << 40 | uint64_t(next.at[1]) << 20 | next.at[2];
        if (visited_[mix(place, next.side, 0)]++) continue;
        nodes_.push_back(next);
        if (ends_in_one_piece(next)) return true;
      }
    }
    return false;
  }

  Factorisation trace(int index) const {
    std::vector<Cut> cuts = {{length(terms_[0]), length(terms_[1]), length(terms_[2]), length(terms_[3])}};
    for (; nodes_[index].parent >= 0; index = nodes_[index].parent) cuts.push_back(nodes_[index].at);
    return {Factorisation::kFound, {cuts.rbegin(), cuts.rend()}};
  }

  Term terms_[4];
  std::pair<int, int> endings_[2];
  std::vector<Node> nodes_;
  std::deque<int> open_;
  HashMap<int> visited_;
  long steps_ = 0;
};

}  // namespace

int imbalance(const Terms& terms, Term d) {
  HashMap<int> surplus;
  surplus.reserve(31);
  int total = 0;
  const auto count = [&](Term term, int sign) {
    for (const Symbol symbol : term) {
      int& count = surplus[symbol];
      total += count * sign < 0 ? -1 : 1, count += sign;
    }
  };
  count(terms.a, 1), count(d, 1), count(terms.b, -1), count(terms.c, -1);
  return total;
}

Factorisation factorise(const Terms& terms, Term d) {
  const bool lengths_fit = terms.a.size() + d.size() == terms.b.size() + terms.c.size();
  const bool obeys_count_rule = lengths_fit && bag_of(terms.a) + bag_of(d) == bag_of(terms.b) + bag_of(terms.c);
  if (!obeys_count_rule) return {Factorisation::kNone, {}};
  Search search(terms, d);
  const Factorisation least = search.run(true);
  return least.outcome == Factorisation::kUndecided ? search.run(false) : least;
}

}  // namespace quartum
