// The keys of servers that the user has joined: a line of "HOST:PORT KEY" for each.
#include "lib/native/files.h"
#include "system/files.h"

#define FILE_MAX (16U << 20)

// The rest of the server's line, or NULL.
static const char *find_entry(char *text, const char *server, uint32_t *line_number) {
    for (char *line = text; *line != '\0'; ++*line_number) {
        char *end = line + strcspn(line, "\n");
        char *space = line + strcspn(line, " \n");
        if (space != end) {
            *space = '\0';
            if (text_is_keyword(line, server)) {
                return space + 1;
            }
        }
        line = end + (*end != '\0');
    }
    return NULL;
}

bool known_server_check(const char *file, const char *server, const Key *key, bool *was_known,
                        Error *error) {
    Bytes text = {0};
    const bool exists = small_file_read(file, FILE_MAX, &text, error);
    bool sound = exists || strcmp(error->name, "no_such_file") == 0;
    const bool line_is_open = exists && text.count > 0 && ARRAY_LAST(&text) != '\n';
    uint32_t line = 1;
    const char *entry = exists ? find_entry((char *)text.items, server, &line) : NULL;
    *was_known = entry != NULL;
    char digits[KEY_TEXT_SIZE];
    key_text(key, digits);
    Key pinned;
    if (entry != NULL && !(key_parse(entry, &pinned) && key_equal(&pinned, key))) {
        sound = FAIL(error, "server_key_changed",
                     "WARNING: the key of %s has changed, so someone may be posing as that server. "
                     "It is now %s. If its host confirms that, delete line %u of %s and join again",
                     server, digits, line, file);
    } else if (entry == NULL && sound) {
        char *added = text_format("%s%s %s\n", line_is_open ? "\n" : "", server, digits);
        if (!small_file_append(file, added, error)) {
            log_warning("the server's key is not remembered: %s", error->message);
        }
        free(added);
    }
    ARRAY_FREE(&text);
    return sound;
}
