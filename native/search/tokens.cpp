#include "search/tokens.hpp"

#include <algorithm>
#include <numeric>

namespace quartum {
namespace {

template <class Visit>
void for_each_token(const Tokens& tokens, int64_t section, Visit visit) {
  for (auto [at, end] = extent(tokens.starts, section, tokens.items.size); at < end; ++at)
    if (const int32_t token = tokens.items[at]; token >= 0) visit(token >> kFlagBits, token);
}

bool is_extra(int32_t token) { return token >= 0 && (token & kExtra); }

bool phrase_starts_at(Span<int32_t> items, size_t at, const std::vector<std::vector<int32_t>>& phrase) {
  for (const auto& allowed : phrase) {
    while (at < items.size && is_extra(items[at])) ++at;
    if (at == items.size || items[at] < 0) return false;
    if (std::find(allowed.begin(), allowed.end(), items[at++] >> kFlagBits) == allowed.end()) return false;
  }
  return true;
}

}  // namespace

OwnedPostings invert(const Tokens& tokens, int32_t terms) {
  OwnedPostings postings{std::vector<int64_t>(terms + 1), {}, {}, std::vector<int32_t>(tokens.size())};
  std::vector<int32_t> latest(terms, -1);
  for (int32_t section = 0; section < tokens.size(); ++section) {
    for_each_token(tokens, section, [&](int32_t term, int32_t token) {
      require(term < terms, "a token names no term");
      postings.starts[term + 1] += std::exchange(latest[term], section) != section;
      postings.lengths[section] += !(token & kExtra);
    });
  }
  std::partial_sum(postings.starts.begin(), postings.starts.end(), postings.starts.begin());
  postings.sections.resize(postings.starts.back());
  postings.counts.resize(postings.starts.back());
  std::vector<int64_t> ends = postings.starts;
  latest.assign(terms, -1);
  for (int32_t section = 0; section < tokens.size(); ++section) {
    for_each_token(tokens, section, [&](int32_t term, int32_t token) {
      if (std::exchange(latest[term], section) != section) postings.sections[ends[term]++] = section;
      uint16_t& count = postings.counts[ends[term] - 1];
      if (count <= UINT16_MAX - kRoles) count += kRoles;
      count += std::max(token % kRoles - count % kRoles, 0);
    });
  }
  return postings;
}

OwnedRows count_terms(const Tokens& tokens, int32_t terms) {
  OwnedRows counts;
  std::vector<int64_t> slots(terms, -1);
  for (int64_t section = 0; section < tokens.size(); ++section) {
    for_each_token(tokens, section, [&](int32_t term, int32_t) {
      if (term >= terms) return;
      if (slots[term] < counts.starts.back()) {
        slots[term] = static_cast<int64_t>(counts.columns.size());
        counts.add(term, 0);
      }
      ++counts.values[slots[term]];
    });
    counts.end_row();
  }
  return counts;
}

std::vector<int32_t> find_phrase(const Tokens& tokens, Span<int32_t> sections,
                                 const std::vector<std::vector<int32_t>>& phrase) {
  std::vector<int32_t> found;
  if (phrase.empty() || phrase[0].empty()) return found;
  const auto [least, most] = std::minmax_element(phrase[0].begin(), phrase[0].end());
  const auto lowest = static_cast<uint32_t>(*least), range = static_cast<uint32_t>(*most) - lowest;
  for (size_t place = 0; place < sections.size; ++place) {
    for (auto [at, end] = extent(tokens.starts, sections[place], tokens.items.size); at < end; ++at) {
      const int32_t token = tokens.items[at];
      const bool may_start = (static_cast<uint32_t>(token) >> kFlagBits) - lowest <= range && !(token & kExtra);
      if (may_start && phrase_starts_at(tokens.items, at, phrase)) {
        found.push_back(static_cast<int32_t>(place));
        break;
      }
    }
  }
  return found;
}

}  // namespace quartum
