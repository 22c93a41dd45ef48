#include "base/hash.h"

#include "base/error.h"

#include <string.h>
#include <xxhash.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

uint64_t hash_integer(uint64_t hash, uint64_t value) {
    return hash_bytes(hash, &value, sizeof value);
}

uint64_t hash_real(uint64_t hash, double value) {
    return hash_bytes(hash, &value, sizeof value);
}

uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

Hasher *hasher_create(void) {
    XXH3_state_t *state = XXH3_createState();
    REQUIRE(state != NULL, "out of memory");
    XXH3_64bits_reset(state);
    return (Hasher *)state;
}

void hasher_add(Hasher *hasher, const void *bytes, size_t size) {
    XXH3_64bits_update((XXH3_state_t *)hasher, bytes, size);
}

uint64_t hasher_finish(Hasher *hasher) {
    const uint64_t hash = XXH3_64bits_digest((XXH3_state_t *)hasher);
    XXH3_freeState((XXH3_state_t *)hasher);
    return hash;
}
