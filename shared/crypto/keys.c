#include "crypto/keys.h"

#include <sodium.h>

#define ARGON2_PASSES 2
#define ARGON2_BYTES (19U << 20)

static void start_sodium(void) {
    REQUIRE(sodium_init() >= 0, "the system has no source of random numbers");
}

void secret_random(void *bytes, size_t size) {
    start_sodium();
    randombytes_buf(bytes, size);
}

Identity identity_from_secret(const Key *secret) {
    start_sodium();
    Identity identity = {.secret = *secret};
    crypto_scalarmult_base(identity.public_key.bytes, secret->bytes);
    return identity;
}

Identity identity_generate(void) {
    Key secret;
    secret_random(&secret, sizeof secret);
    return identity_from_secret(&secret);
}

char *identity_text(const Identity *identity) {
    char secret[KEY_TEXT_SIZE];
    char public_key[KEY_TEXT_SIZE];
    return text_format("%s\n# The line above is a secret Railhead key. Its public key:\n# %s\n",
                       key_text(&identity->secret, secret),
                       key_text(&identity->public_key, public_key));
}

bool identity_parse(const char *text, const char *source, Identity *identity, Error *error) {
    Key secret;
    if (!key_parse(text, &secret)) {
        return FAIL(error, "bad_key_file",
                    "%s is not a Railhead key: it should start with 64 hexadecimal digits", source);
    }
    *identity = identity_from_secret(&secret);
    return true;
}

bool key_equal(const Key *a, const Key *b) {
    return crypto_verify_32(a->bytes, b->bytes) == 0;
}

const char *key_text(const Key *key, char text[KEY_TEXT_SIZE]) {
    return sodium_bin2hex(text, KEY_TEXT_SIZE, key->bytes, KEY_SIZE);
}

bool key_parse(const char *text, Key *key) {
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    return length == KEY_TEXT_SIZE - 1 &&
           sodium_hex2bin(key->bytes, KEY_SIZE, text, length, NULL, NULL, NULL) == 0;
}

Key key_digest(const void *bytes, size_t size) {
    Key digest;
    crypto_hash_sha256(digest.bytes, bytes, size);
    return digest;
}

Key key_mac(const Key *key, const void *bytes, size_t size) {
    Key mac;
    crypto_auth_hmacsha256(mac.bytes, bytes, size, key->bytes);
    return mac;
}

Key password_key(const char *password, const Key *server) {
    const Key salt = key_digest(server->bytes, KEY_SIZE);
    Key key;
    const int result = crypto_pwhash(key.bytes, KEY_SIZE, password, strlen(password), salt.bytes,
                                     ARGON2_PASSES, ARGON2_BYTES, crypto_pwhash_ALG_ARGON2ID13);
    REQUIRE(result == 0, "out of memory");
    return key;
}
