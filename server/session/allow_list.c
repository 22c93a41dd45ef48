#include "session/allow_list.h"

#include "system/files.h"

#define ALLOW_FILE_MAX (4U << 20)

static bool read_list(const char *path, const Key *key, bool *listed, Error *error) {
    char *text = small_text_read(path, ALLOW_FILE_MAX, error);
    bool sound = text != NULL;
    *listed = false;
    const char *line = text;
    for (uint32_t number = 1; sound && *line != '\0'; number++) {
        line += strspn(line, " \t");
        Key allowed;
        if (key_parse(line, &allowed)) {
            *listed |= key_equal(&allowed, key);
        } else if (strchr("#\n", *line) == NULL) {
            sound = FAIL(error, "bad_allow_list",
                         "%s:%u:1: expected a public key of 64 hexadecimal digits", path, number);
        }
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
    free(text);
    return sound;
}

bool allow_list_check(const char *path, Error *error) {
    bool listed = false;
    return path == NULL || read_list(path, &(Key){0}, &listed, error);
}

bool allow_list_admits(const char *path, const Key *key, Error *error) {
    bool listed = path == NULL;
    if (!listed && !read_list(path, key, &listed, error)) {
        log_error("%s", error->message);
    }
    char text[KEY_TEXT_SIZE];
    return listed || FAIL(error, "not_listed",
                          "this server has an allow-list; ask its host to add your key, %s",
                          key_text(key, text));
}
