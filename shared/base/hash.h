// A running 64-bit hash, for comparing worlds and states. Not for security.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_integer(uint64_t hash, uint64_t value);
uint64_t hash_real(uint64_t hash, double value);
uint64_t hash_text(uint64_t hash, const char *text);

// Gives hash_bytes(0, …) of bytes that come in pieces. hasher_finish frees it.
typedef struct Hasher Hasher;

Hasher *hasher_create(void);
void hasher_add(Hasher *hasher, const void *bytes, size_t size);
uint64_t hasher_finish(Hasher *hasher);
