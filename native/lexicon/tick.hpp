// How a long kernel lets its caller stop it.
#pragma once

#include <cstdint>
#include <functional>

namespace quartum::lexicon {

// Told of the work done, in steps of about a nanosecond. It throws to stop the work.
using Tick = std::function<void(int64_t)>;

}  // namespace quartum::lexicon
