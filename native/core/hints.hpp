// Hints to the compiler and the processor. Where a compiler lacks them, the code is only slower.
#pragma once

#include <cstdint>  // For __GLIBC__.

#if defined(__GNUC__)
#define QUARTUM_INLINE inline __attribute__((always_inline))
#define QUARTUM_PREFETCH(address) __builtin_prefetch(address)
#define QUARTUM_KEEP_LOOP _Pragma("GCC unroll 1")  // Unrolled first, a short loop may never be vectorised.
#else
#define QUARTUM_INLINE inline
#define QUARTUM_PREFETCH(address) static_cast<void>(address)
#define QUARTUM_KEEP_LOOP
#endif

// Compiles a function for AVX2 and AVX-512 as well, and lets the loader choose.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#define QUARTUM_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define QUARTUM_VECTORISED
#endif

namespace quartum {

// A function that only prefetches must be forced inline, or GCC finds that it has no effect and drops the call.
QUARTUM_INLINE void prefetch(const void* address) { QUARTUM_PREFETCH(address); }

}  // namespace quartum
