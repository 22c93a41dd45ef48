// The two floors that speed is measured against.
#pragma once

#include <stdint.h>

// The processor time of one bare pass, `v += f·inverse_mass·dt; x += v·dt` over four float arrays,
// with AVX2 where there is any. It is the mean of many, once they have warmed the cache.
double floor_bare_pass_s(uint32_t vehicles);

// The processor time of one 300-byte sendto on loopback.
double floor_sendto_s(void);
