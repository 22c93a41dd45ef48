#include "host/script.h"

#include "net/files.h"

#define SCRIPT_BYTES_MAX (64U << 20)

char *script_read(const char *path, Error *error) {
    Bytes text = {0};
    bool ok = small_file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, SCRIPT_BYTES_MAX, &text,
                              error);
    // UTF-16 is full of zeros, and one would cut the script short unseen.
    ok = ok && (memchr(text.items, 0, text.count) == NULL ||
                FAIL(error, "bad_file", "%s: this is not UTF-8 text; save it as UTF-8", path));
    if (!ok) {
        ARRAY_FREE(&text);
    }
    return (char *)text.items;
}

const char *script_next_line(char **text) {
    char *line = *text;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    *text = end + (*end != '\0');
    *end = '\0';
    return line;
}
