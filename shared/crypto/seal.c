#include "crypto/seal.h"

#include <sodium.h>

#define COUNTER_SIZE 4
#define WINDOW 64

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint64_t number) {
    Nonce nonce = {0};
    for (uint32_t i = 0; i < 8; i++) {
        nonce.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    }
    return nonce;
}

void cipher_encrypt(const Key *key, uint64_t nonce, const Key *context, const uint8_t *plain,
                    uint32_t size, Bytes *out) {
    const Nonce once = nonce_of(nonce);
    ARRAY_RESERVE(out, out->count + size + SEAL_TAG_SIZE);
    crypto_aead_chacha20poly1305_ietf_encrypt(out->items + out->count, NULL, plain, size,
                                              (const uint8_t *)context, context ? KEY_SIZE : 0,
                                              NULL, once.bytes, key->bytes);
    out->count += size + SEAL_TAG_SIZE;
}

bool cipher_decrypt(const Key *key, uint64_t nonce, const Key *context, const uint8_t *sealed,
                    uint32_t size, Bytes *out) {
    const Nonce once = nonce_of(nonce);
    ARRAY_RESERVE(out, out->count + size + 1);
    if (size < SEAL_TAG_SIZE ||
        crypto_aead_chacha20poly1305_ietf_decrypt(out->items + out->count, NULL, NULL, sealed, size,
                                                  (const uint8_t *)context, context ? KEY_SIZE : 0,
                                                  once.bytes, key->bytes) != 0) {
        return false;
    }
    out->count += size - SEAL_TAG_SIZE;
    return true;
}

bool seal_close(Seal *seal, Channel channel, const uint8_t *message, uint32_t size, Bytes *packet) {
    if (seal->sent[channel] == UINT32_MAX) {
        return false;
    }
    const uint32_t counter = seal->sent[channel]++;
    packet->count = 0;
    for (uint32_t i = 0; i < COUNTER_SIZE; i++) {
        ARRAY_PUSH(packet, (uint8_t)(counter >> 8 * i));
    }
    cipher_encrypt(&seal->send_key, (uint64_t)channel << 32 | counter, NULL, message, size, packet);
    return true;
}

static bool is_fresh(const Seal *seal, Channel channel, uint64_t counter) {
    const uint64_t expected = seal->expected[channel];
    if (channel != CHANNEL_STATE) {
        return counter == expected;
    }
    return counter >= expected ||
           (expected - counter <= WINDOW && (seal->seen >> (expected - 1 - counter) & 1) == 0);
}

static void remember(Seal *seal, Channel channel, uint64_t counter) {
    const uint64_t expected = MAXIMUM(seal->expected[channel], counter + 1);
    if (channel == CHANNEL_STATE) {
        const uint64_t advance = expected - seal->expected[channel];
        seal->seen = advance < WINDOW ? seal->seen << advance : 0;
        seal->seen |= UINT64_C(1) << (expected - 1 - counter);
    }
    seal->expected[channel] = expected;
}

bool seal_open(Seal *seal, Channel channel, const uint8_t *packet, uint32_t size, Bytes *message) {
    if (size < SEAL_OVERHEAD) {
        return false;
    }
    uint64_t counter = 0;
    for (uint32_t i = 0; i < COUNTER_SIZE; i++) {
        counter |= (uint64_t)packet[i] << 8 * i;
    }
    message->count = 0;
    if (!is_fresh(seal, channel, counter) ||
        !cipher_decrypt(&seal->receive_key, (uint64_t)channel << 32 | counter, NULL,
                        packet + COUNTER_SIZE, size - COUNTER_SIZE, message)) {
        return false;
    }
    remember(seal, channel, counter);
    return true;
}
