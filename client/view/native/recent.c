#include "view/native/recent.h"

#include "system/environment.h"
#include "system/files.h"

#include <stdio.h>

#define FILE_MAX (64U << 10)

static char *file_path(void) {
    return environment_path("XDG_CONFIG_HOME", ".config", "recent_servers");
}

static void append(Recent *recent, const char *server) {
    if (recent->count < RECENT_MAX) {
        Entry *entry = &recent->servers[recent->count++];
        text_store(entry->text, sizeof entry->text, server);
        text_make_printable(entry->text);
    }
}

Recent recent_load(void) {
    Recent recent = {0};
    char *path = file_path();
    Error error;
    char *text = path != NULL ? small_text_read(path, FILE_MAX, &error) : NULL;
    char *rest = NULL;
    for (char *line = text != NULL ? strtok_r(text, "\n", &rest) : NULL; line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        append(&recent, line);
    }
    free(text);
    free(path);
    return recent;
}

static void save(const Recent *recent) {
    char *path = file_path();
    FILE *file = path != NULL ? fopen(path, "w") : NULL;
    if (file != NULL) {
        for (uint32_t i = 0; i < recent->count; i++) {
            fprintf(file, "%s\n", recent->servers[i].text);
        }
        fclose(file);
    }
    free(path);
}

void recent_add(Recent *recent, const char *server) {
    Recent newer = {0};
    append(&newer, server);
    for (uint32_t i = 0; i < recent->count; i++) {
        if (strcmp(recent->servers[i].text, newer.servers[0].text) != 0) {
            append(&newer, recent->servers[i].text);
        }
    }
    *recent = newer;
    save(recent);
}
