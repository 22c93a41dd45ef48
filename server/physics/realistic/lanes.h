// Several floats worked on at once: eight with AVX2, or else four. Each lane does exactly what
// scalar code would, and sums are taken in one order, so the width never changes a result.
#pragma once

#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <immintrin.h>
#endif

#ifdef RAILHEAD_WIDE_LANES
#define LANES 8
#define FOR_THIS_WIDTH(name) name##_avx2
#else
#define LANES 4
#define FOR_THIS_WIDTH(name) name##_portable
#endif

#define INLINED static inline __attribute__((always_inline))

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t LaneBits __attribute__((vector_size(LANES * sizeof(float))));

// A running sum: the first lane of rows 0, 4, 8 and so on, the second of rows 1, 5, 9.
typedef float Tally __attribute__((vector_size(4 * sizeof(float))));

INLINED Lanes lanes_load(const float *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

INLINED void lanes_store(float *to, Lanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

INLINED Lanes lanes_of(float value) {
    return value - (Lanes){0};
}

INLINED Lanes lanes_abs(Lanes lanes) {
    return (Lanes)((LaneBits)lanes & INT32_MAX);
}

// For sizes, which are not negative.
INLINED LaneBits lanes_exceed(Lanes size, Lanes limit) {
    return (LaneBits)size > (LaneBits)limit;
}

// `where` is the result of a comparison.
INLINED Lanes lanes_select(LaneBits where, Lanes then, Lanes otherwise) {
    return (Lanes)(((LaneBits)then & where) | ((LaneBits)otherwise & ~where));
}

#ifdef RAILHEAD_WIDE_LANES

INLINED Lanes lanes_least(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}

INLINED Lanes lanes_most(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

INLINED Lanes lanes_by_sign(Lanes lanes, Lanes if_minus, Lanes if_plus) {
    return _mm256_blendv_ps(if_plus, if_minus, lanes);
}

// As lanes_most, when `size` is not negative, nor -0. Such floats are in the order of their bits,
// and the processor has more units that compare integers.
INLINED Lanes lanes_at_least(Lanes lanes, Lanes size) {
    return (Lanes)_mm256_max_epi32((__m256i)lanes, (__m256i)size);
}

// As lanes_least, for two such sizes.
INLINED Lanes lanes_smaller(Lanes size, Lanes other) {
    return (Lanes)_mm256_min_epi32((__m256i)size, (__m256i)other);
}

INLINED bool lanes_any(LaneBits where) {
    return _mm256_movemask_ps((Lanes)where) != 0;
}

// The lanes one row on. The row after the last lane is read only if that lane of `wanted` is
// negative, and a lane that is not gets some finite number.
INLINED Lanes lanes_load_next(const float *from, Lanes wanted) {
    return _mm256_maskload_ps(from + 1, (__m256i)wanted);
}

// The lanes one row back, where `before` has the rows before `lanes`.
INLINED Lanes lanes_one_back(Lanes before, Lanes lanes) {
    const Lanes middle = _mm256_permute2f128_ps(before, lanes, 0x21);
    return (Lanes)_mm256_alignr_epi8((__m256i)lanes, (__m256i)middle, 12);
}

// From four bools in a row, or eight.
INLINED LaneBits lanes_flags(const bool *flags) {
    return (LaneBits)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)flags)) != 0;
}

INLINED Tally tally_add(Tally tally, Lanes lanes) {
    return tally + _mm256_castps256_ps128(lanes) + _mm256_extractf128_ps(lanes, 1);
}

#else

#ifdef __SSE__
#define lanes_least _mm_min_ps
#define lanes_most _mm_max_ps
#else
INLINED Lanes lanes_least(Lanes a, Lanes b) {
    return lanes_select(a < b, a, b);
}

INLINED Lanes lanes_most(Lanes a, Lanes b) {
    return lanes_select(a > b, a, b);
}
#endif

INLINED Lanes lanes_by_sign(Lanes lanes, Lanes if_minus, Lanes if_plus) {
    return lanes_select((LaneBits)lanes >> 31, if_minus, if_plus);
}

INLINED Lanes lanes_at_least(Lanes lanes, Lanes size) {
    return lanes_most(lanes, size);
}

INLINED Lanes lanes_smaller(Lanes size, Lanes other) {
    return lanes_least(size, other);
}

INLINED bool lanes_any(LaneBits where) {
    uint64_t halves[2];
    memcpy(halves, &where, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

INLINED Lanes lanes_load_next(const float *from, Lanes wanted) {
    return wanted[3] < 0 ? lanes_load(from + 1) : (Lanes){from[1], from[2], from[3], 0};
}

INLINED Lanes lanes_one_back(Lanes before, Lanes lanes) {
    return __builtin_shufflevector(before, lanes, 3, 4, 5, 6);
}

INLINED LaneBits lanes_flags(const bool *flags) {
    return (LaneBits){flags[0], flags[1], flags[2], flags[3]} != 0;
}

INLINED Tally tally_add(Tally tally, Lanes lanes) {
    return tally + lanes;
}

#endif

INLINED float tally_total(Tally tally) {
    return (tally[0] + tally[2]) + (tally[1] + tally[3]);
}

INLINED float lanes_least_of_all(Lanes lanes) {
#if LANES == 8
    lanes = lanes_least(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 4, 5, 6, 7));
#endif
    const float least = MINIMUM(MINIMUM(lanes[0], lanes[2]), MINIMUM(lanes[1], lanes[3]));
    return least;
}
