#include "host/tools/script.h"

#include "system/files.h"

#define SCRIPT_BYTES_MAX (64U << 20)

char *script_read(const char *path, Error *error) {
    return strcmp(path, "-") == 0 ? small_text_read_input(SCRIPT_BYTES_MAX, error)
                                  : small_text_read(path, SCRIPT_BYTES_MAX, error);
}

const char *script_next_line(char **text) {
    char *line = *text;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\n");
    *text = end + (*end != '\0');
    *end = '\0';
    return line;
}
