#include "system/key_file.h"

#include "system/files.h"

#define FILE_MAX 4096

static bool create_identity_file(const char *path, Error *error) {
    const Identity identity = identity_generate();
    char *text = identity_text(&identity);
    const bool created = small_file_create(path, text, (uint32_t)strlen(text), error);
    free(text);
    return created;
}

bool identity_load(const char *path, Identity *identity, Error *error) {
    char *text = small_text_read(path, FILE_MAX, error);
    if (text == NULL && strcmp(error->name, "no_such_file") == 0 &&
        create_identity_file(path, error)) {
        text = small_text_read(path, FILE_MAX, error);
    }
    const bool loaded = text != NULL && identity_parse(text, path, identity, error);
    free(text);
    return loaded;
}
