// Encrypts and authenticates packets once the handshake is done. Each carries its counter, and each
// channel counts for itself, so a late reliable packet is not taken for a replay.
#pragma once

#include "crypto/keys.h"
#include "net/transport.h"

#define SEAL_TAG_SIZE 16
#define SEAL_OVERHEAD (4 + SEAL_TAG_SIZE)
#define SEALED_MESSAGE_MAX (NET_PACKET_MAX - SEAL_OVERHEAD) // in one datagram

typedef struct {
    Key send_key;
    Key receive_key;
    uint32_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; // one more than the highest counter received
    uint64_t seen;                    // CHANNEL_STATE: bit n is for counter `expected - 1 - n`
} Seal;

// Each replaces its output. Closing is false once the channel's counter has run out. Opening is
// false for a packet that is forged, altered or repeated, or out of turn on a reliable channel.
bool seal_close(Seal *seal, Channel channel, const uint8_t *message, uint32_t size, Bytes *packet);
bool seal_open(Seal *seal, Channel channel, const uint8_t *packet, uint32_t size, Bytes *message);

// Noise's ChaChaPoly. Both append; `context` is the associated data, or NULL.
void cipher_encrypt(const Key *key, uint64_t nonce, const Key *context, const uint8_t *plain,
                    uint32_t size, Bytes *out);
bool cipher_decrypt(const Key *key, uint64_t nonce, const Key *context, const uint8_t *sealed,
                    uint32_t size, Bytes *out);
