#include "support/scratch.h"

#include <fts.h>
#include <stdio.h>

char *scratch_create(void) {
    const char *parent = getenv("TMPDIR");
    char *folder = text_format("%s/railhead-test-XXXXXX", parent != NULL ? parent : "/tmp");
    REQUIRE(mkdtemp(folder) != NULL, "tests need a temporary folder");
    return folder;
}

void scratch_remove(char *folder) {
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    REQUIRE(walk != NULL, "out of memory");
    for (const FTSENT *entry; (entry = fts_read(walk)) != NULL;) {
        if (entry->fts_info != FTS_D) { // a folder comes again after what it holds
            remove(entry->fts_path);
        }
    }
    fts_close(walk);
    free(folder);
}

char *scratch_write(const char *folder, const char *name, const uint8_t *bytes, uint32_t size) {
    char *path = text_format("%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
            "tests need room in the temporary folder");
    return path;
}

char *scratch_unfold(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_create();
    char name[NAME_SIZE] = "";
    uint32_t start = 0;
    for (uint32_t i = 0; i <= size; i++) {
        if (i < size && (bytes[i] != '#' || (i > 0 && bytes[i - 1] != '\n'))) {
            continue;
        }
        if (name[0] != '\0' && name[0] != '.') {
            free(scratch_write(folder, name, bytes + start, i - start));
        }
        size_t length = 0;
        for (start = i + 1; start < size && bytes[start++] != '\n';) {
            const uint8_t byte = bytes[start - 1];
            name[length] = (char)(byte == '.' || (byte >= 'a' && byte <= 'z') ? byte : '_');
            length = MINIMUM(length + 1, sizeof name - 1);
        }
        name[length] = '\0';
    }
    return folder;
}
