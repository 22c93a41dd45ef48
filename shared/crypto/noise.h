// The Noise_XX_25519_ChaChaPoly_SHA256 handshake, from libsodium's primitives:
//
//     -> e
//     <- e, ee, s, es
//     -> s, se
#pragma once

#include "crypto/seal.h"

#define NOISE_MESSAGES 3

typedef struct {
    bool initiator;
    uint32_t messages; // written or read so far
    Identity own_static;
    Identity own_ephemeral;
    Key remote_static;
    Key remote_ephemeral;
    Key chaining_key;
    Key hash; // of all that has passed; it names the connection once the handshake is done
    Key cipher_key;
    bool has_cipher_key;
    uint64_t nonce;
} Noise;

// `ephemeral` must be new each time.
Noise noise_begin(bool initiator, const char *prologue, const Identity *own,
                  const Identity *ephemeral);

// The two sides take turns. Each appends to its output; after a failure the handshake is useless.
bool noise_write(Noise *noise, const uint8_t *payload, uint32_t size, Bytes *message);
bool noise_read(Noise *noise, const uint8_t *message, uint32_t size, Bytes *payload);

// After the third message. Wipes the secrets, and keeps `hash` and `remote_static`.
Seal noise_finish(Noise *noise);
