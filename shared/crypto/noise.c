// Function names follow section 5 of the Noise specification, revision 34.
#include "crypto/noise.h"

#include <sodium.h>

typedef enum {
    TOKEN_END,
    TOKEN_E,
    TOKEN_S,
    TOKEN_EE,
    TOKEN_ES,
    TOKEN_SE,
} Token;

static const Token pattern[NOISE_MESSAGES][5] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

static void hkdf(Key chaining_key, const uint8_t *input, size_t size, Key *first, Key *second) {
    const Key key = key_mac(&chaining_key, input, size);
    uint8_t block[KEY_SIZE + 1] = {1};
    *first = key_mac(&key, block, 1);
    memcpy(block, first->bytes, KEY_SIZE);
    block[KEY_SIZE] = 2;
    *second = key_mac(&key, block, sizeof block);
}

static void mix_hash(Noise *noise, const uint8_t *bytes, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash.bytes, KEY_SIZE);
    crypto_hash_sha256_update(&state, bytes, size);
    crypto_hash_sha256_final(&state, noise->hash.bytes);
}

// A token's first letter is the initiator's key. Fails on a key of low order.
static bool mix_key(Noise *noise, Token token) {
    const bool own_is_static = token == (noise->initiator ? TOKEN_SE : TOKEN_ES);
    const bool remote_is_static = token == (noise->initiator ? TOKEN_ES : TOKEN_SE);
    const Identity *own = own_is_static ? &noise->own_static : &noise->own_ephemeral;
    const Key *remote = remote_is_static ? &noise->remote_static : &noise->remote_ephemeral;
    Key shared;
    if (crypto_scalarmult(shared.bytes, own->secret.bytes, remote->bytes) != 0) {
        return false;
    }
    hkdf(noise->chaining_key, shared.bytes, KEY_SIZE, &noise->chaining_key, &noise->cipher_key);
    sodium_memzero(&shared, sizeof shared);
    noise->has_cipher_key = true;
    noise->nonce = 0;
    return true;
}

static void encrypt_and_hash(Noise *noise, const uint8_t *plain, uint32_t size, Bytes *out) {
    const uint32_t start = out->count;
    if (noise->has_cipher_key) {
        cipher_encrypt(&noise->cipher_key, noise->nonce++, &noise->hash, plain, size, out);
    } else {
        ARRAY_APPEND(out, plain, size);
    }
    mix_hash(noise, out->items + start, out->count - start);
}

static bool decrypt_and_hash(Noise *noise, const uint8_t *sealed, uint32_t size, Bytes *out) {
    if (!noise->has_cipher_key) {
        ARRAY_APPEND(out, sealed, size);
    } else if (!cipher_decrypt(&noise->cipher_key, noise->nonce++, &noise->hash, sealed, size,
                               out)) {
        return false;
    }
    mix_hash(noise, sealed, size);
    return true;
}

Noise noise_begin(bool initiator, const char *prologue, const Identity *own,
                  const Identity *ephemeral) {
    Noise noise = {.initiator = initiator, .own_static = *own, .own_ephemeral = *ephemeral};
    // The name is exactly as long as a hash, so it is not hashed.
    memcpy(noise.hash.bytes, "Noise_XX_25519_ChaChaPoly_SHA256", KEY_SIZE);
    noise.chaining_key = noise.hash;
    mix_hash(&noise, (const uint8_t *)prologue, strlen(prologue));
    return noise;
}

static const Token *next_tokens(Noise *noise, bool writing) {
    REQUIRE(noise->messages < NOISE_MESSAGES &&
                (noise->messages % 2 == 0) == (noise->initiator == writing),
            "the two sides take turns");
    return pattern[noise->messages++];
}

bool noise_write(Noise *noise, const uint8_t *payload, uint32_t size, Bytes *message) {
    for (const Token *token = next_tokens(noise, true); *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            ARRAY_APPEND(message, noise->own_ephemeral.public_key.bytes, KEY_SIZE);
            mix_hash(noise, noise->own_ephemeral.public_key.bytes, KEY_SIZE);
        } else if (*token == TOKEN_S) {
            encrypt_and_hash(noise, noise->own_static.public_key.bytes, KEY_SIZE, message);
        } else if (!mix_key(noise, *token)) {
            return false;
        }
    }
    encrypt_and_hash(noise, payload, size, message);
    return true;
}

static bool read_static_key(Noise *noise, const uint8_t *sealed) {
    Bytes key = {0};
    const bool opened = decrypt_and_hash(noise, sealed, KEY_SIZE + SEAL_TAG_SIZE, &key);
    if (opened) {
        memcpy(noise->remote_static.bytes, key.items, KEY_SIZE);
    }
    ARRAY_FREE(&key);
    return opened;
}

bool noise_read(Noise *noise, const uint8_t *message, uint32_t size, Bytes *payload) {
    uint32_t at = 0;
    for (const Token *token = next_tokens(noise, false); *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            if (size - at < KEY_SIZE) {
                return false;
            }
            memcpy(noise->remote_ephemeral.bytes, message + at, KEY_SIZE);
            mix_hash(noise, message + at, KEY_SIZE);
            at += KEY_SIZE;
        } else if (*token == TOKEN_S) {
            if (size - at < KEY_SIZE + SEAL_TAG_SIZE || !read_static_key(noise, message + at)) {
                return false;
            }
            at += KEY_SIZE + SEAL_TAG_SIZE;
        } else if (!mix_key(noise, *token)) {
            return false;
        }
    }
    return decrypt_and_hash(noise, message + at, size - at, payload);
}

Seal noise_finish(Noise *noise) {
    REQUIRE(noise->messages == NOISE_MESSAGES, "finish the handshake first");
    Key keys[2];
    hkdf(noise->chaining_key, (const uint8_t *)"", 0, &keys[0], &keys[1]);
    const Seal seal = {.send_key = keys[!noise->initiator], .receive_key = keys[noise->initiator]};
    sodium_memzero(&noise->own_static, sizeof noise->own_static);
    sodium_memzero(&noise->own_ephemeral, sizeof noise->own_ephemeral);
    sodium_memzero(&noise->chaining_key, sizeof noise->chaining_key);
    sodium_memzero(&noise->cipher_key, sizeof noise->cipher_key);
    return seal;
}
