// Identities, which are X25519 keys, and proofs that one knows a password.
#pragma once

#include "base/base.h"

#define KEY_SIZE 32
#define KEY_TEXT_SIZE (2 * KEY_SIZE + 1)

// Also a SHA-256 digest or a proof, which are the same size.
typedef struct {
    uint8_t bytes[KEY_SIZE];
} Key;

typedef struct {
    Key secret;
    Key public_key;
} Identity;

void secret_random(void *bytes, size_t size);

Identity identity_from_secret(const Key *secret);
Identity identity_generate(void);

// As a key file holds it. The caller frees the text. `source` names it in an error.
char *identity_text(const Identity *identity);
bool identity_parse(const char *text, const char *source, Identity *identity, Error *error);

// In constant time.
bool key_equal(const Key *a, const Key *b);

// In hexadecimal. `key_parse` reads the digits that start the text, and ignores the rest.
const char *key_text(const Key *key, char text[KEY_TEXT_SIZE]);
bool key_parse(const char *text, Key *key);

Key key_digest(const void *bytes, size_t size);
Key key_mac(const Key *key, const void *bytes, size_t size);

// Slow on purpose, and different for each server. The proof is its MAC of the handshake hash.
Key password_key(const char *password, const Key *server);
