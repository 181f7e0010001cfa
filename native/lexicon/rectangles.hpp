// Keeps a grid true: any four words at the corners of a rectangle make an analogy.
#pragma once

#include <optional>
#include <vector>

#include "lexicon/tick.hpp"
#include "lexicon/vocabulary.hpp"

namespace quartum::lexicon {

using GridRow = std::vector<std::optional<WordId>>;

// The places of the rows that agree with every earlier row that is kept. The rows must be of one width.
std::vector<size_t> agreeing_rows(const Vocabulary& words, const std::vector<GridRow>& rows, const Tick& tick);

}  // namespace quartum::lexicon
