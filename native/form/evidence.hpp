// Evidence is counts with names. Each kernel reports its own as `put(name, count)`, and quartum.form.evidence chooses
// among them by name.
#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace quartum {

// Counts as a ranker sees them: small ones far apart, large ones bounded, so that long terms hold no surprises.
inline float scale(int count) {
  const float value = static_cast<float>(count);
  return 4 * value / (4 + std::abs(value));
}

// Writes the `Size` counts that `report` puts, scaled. The names cost nothing here.
template <int Size, class Report>
void write_values(float* values, Report report) {
  int counts[Size], *next = counts;
  report([&](const char*, int count) { *next++ = count; });
  for (int i = 0; i < Size; ++i) values[i] = scale(counts[i]);
}

template <class Report>
std::vector<std::string> names_of(Report report) {
  std::vector<std::string> names;
  report([&](const char* name, int) { names.emplace_back(name); });
  return names;
}

}  // namespace quartum
