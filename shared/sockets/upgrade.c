#include "sockets/upgrade.h"

#include "crypto/keys.h"

#include <nettle/sha1.h>
#include <sodium.h>
#include <strings.h>

#define NONCE_SIZE 16
#define GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define BASE64 sodium_base64_VARIANT_ORIGINAL

bool upgrade_accept(const char *key, char accept[UPGRADE_ACCEPT_SIZE]) {
    uint8_t nonce[NONCE_SIZE];
    size_t size = 0;
    if (sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &size, NULL, BASE64) != 0 ||
        size != sizeof nonce) {
        return false;
    }
    struct sha1_ctx hash;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&hash);
    sha1_update(&hash, strlen(key), (const uint8_t *)key);
    sha1_update(&hash, strlen(GUID), (const uint8_t *)GUID);
    sha1_digest(&hash, sizeof digest, digest);
    sodium_bin2base64(accept, UPGRADE_ACCEPT_SIZE, digest, sizeof digest, BASE64);
    return true;
}

char *upgrade_request(const char *authority, const char *path, char accept[UPGRADE_ACCEPT_SIZE]) {
    uint8_t nonce[NONCE_SIZE];
    char key[UPGRADE_KEY_SIZE];
    secret_random(nonce, sizeof nonce);
    upgrade_accept(sodium_bin2base64(key, sizeof key, nonce, sizeof nonce, BASE64), accept);
    return text_format(
        "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: " UPGRADE_VERSION "\r\n\r\n",
        path, authority, key);
}

static bool has_accept(const char *header, const char *accept) {
    static const char name[] = "\nSec-WebSocket-Accept:";
    for (const char *line = strchr(header, '\n'); line != NULL; line = strchr(line + 1, '\n')) {
        if (strncasecmp(line, name, strlen(name)) == 0) {
            const char *value = line + strlen(name) + strspn(line + strlen(name), " \t");
            return strcspn(value, " \t\r") == strlen(accept) &&
                   strncmp(value, accept, strlen(accept)) == 0;
        }
    }
    return false;
}

bool upgrade_check_response(const char *header, const char *accept, Error *error) {
    static const char switching[] = "HTTP/1.1 101";
    if (strncmp(header, switching, strlen(switching)) == 0 && has_accept(header, accept)) {
        return true;
    }
    error_set(error, "no_answer", "it opens no WebSocket, but says \"%.*s\"",
              (int)MINIMUM(strcspn(header, "\r"), 80), header);
    text_make_printable(error->message);
    return false;
}
