// Looks terms up by bisection, so that loading an index builds no hash table.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "search/rows.hpp"

namespace quartum {

// Each term's place in `order`, which sorts the packed strings. For one that is missing, the complement of its place.
inline std::vector<int32_t> find_terms(Span<uint8_t> data, Span<int64_t> offsets, Span<int32_t> order,
                                       const std::vector<std::string>& terms) {
  const auto text = [&](int32_t number) {
    const auto [start, end] = extent(offsets, number, data.size);
    return std::string_view(reinterpret_cast<const char*>(data.data) + start, end - start);
  };
  std::vector<int32_t> places;
  for (const std::string& term : terms) {
    const int32_t* found = std::partition_point(order.begin(), order.end(), [&](int32_t n) { return text(n) < term; });
    const auto place = static_cast<int32_t>(found - order.begin());
    places.push_back(found != order.end() && text(*found) == term ? place : ~place);
  }
  return places;
}

}  // namespace quartum
