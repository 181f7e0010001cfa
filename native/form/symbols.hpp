// Terms as the kernels see them: arrays of 32-bit symbols, of which only equality matters.
#pragma once

#include <string>
#include <string_view>

namespace quartum {

using Symbol = char32_t;
using Term = std::u32string_view;
using TermBuffer = std::u32string;

inline int length(Term term) { return static_cast<int>(term.size()); }

}  // namespace quartum
