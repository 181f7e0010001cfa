// Lepage's algorithm of 1998, which gives one solution or none.
#pragma once

#include <optional>

#include "core/symbols.hpp"

namespace quartum {

std::optional<TermBuffer> solve_lepage(const Terms& terms);

}  // namespace quartum
