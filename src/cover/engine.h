/* The engines that hold the state of a search, and what they share. */
#ifndef INLAY_COVER_ENGINE_H
#define INLAY_COVER_ENGINE_H

#include "base/bitset.h"

#define NO_ROW BITSET_END

/* These copy a hot loop for each shape of matrix. Sanitizers take minutes over the copies. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
#define ALWAYS_INLINE static inline
#define UNROLL(times)
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLL(times) PRAGMA(GCC unroll times)
#define PRAGMA(words) _Pragma(#words)
#endif

/* The choice never changes a result. */
enum engine {
    ENGINE_AUTO,
    ENGINE_LINKS,
    ENGINE_BITS,
    ENGINE_PORTABLE_BITS /* bits without the kernels for particular processors */
};

#endif
