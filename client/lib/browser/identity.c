#include "lib/browser/identity.h"

static void store(const Identity *identity) {
    char *text = identity_text(identity);
    page_write_key(text);
    free(text);
}

bool stored_identity_load(Identity *identity, Error *error) {
    char *text = page_read_key();
    if (text == NULL) {
        *identity = identity_generate();
        store(identity);
        return true;
    }
    const bool sound = identity_parse(text, "what this browser has stored", identity, error);
    free(text);
    return sound;
}

bool stored_identity_replace(const char *text, Error *error) {
    Identity identity;
    const bool sound = identity_parse(text, "that file", &identity, error);
    if (sound) {
        store(&identity);
    }
    return sound;
}
