#include "store/files/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define STEM_MAX 120 // bytes, well within any file system's limit

void file_paths_free(FilePaths *paths) {
    ARRAY_EACH (char *, path, paths) {
        free(*path);
    }
    ARRAY_FREE(paths);
}

bool folder_make(const char *folder, Error *error) {
    char *path = text_format("%s/" FOLDER_SAVES "/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST ||
               FAIL(error, "cannot_write", "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return made;
}

// A name that cannot be a file's as it stands gets its hash added.
char *folder_save_path(const char *folder, const char *world_name) {
    char stem[STEM_MAX];
    text_store(stem, sizeof stem, world_name);
    for (char *letter = stem; *letter != '\0'; letter++) {
        const bool is_plain = (unsigned char)*letter >= 0x80 || isalnum(*letter) ||
                              (letter != stem && strchr(" -_.,()", *letter) != NULL);
        if (!is_plain) {
            *letter = '_';
        }
    }
    if (stem[0] != '\0' && strcmp(stem, world_name) == 0) {
        return text_format("%s/" FOLDER_SAVES "/%s" SAVE_SUFFIX, folder, stem);
    }
    return text_format("%s/" FOLDER_SAVES "/%s~%016" PRIx64 SAVE_SUFFIX, folder, stem,
                       hash_text(0, world_name));
}

bool folder_is_save_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return name[0] != '.' && strchr(name, '/') == NULL && dot != NULL &&
           strcmp(dot, SAVE_SUFFIX) == 0;
}

bool folder_is_audit_name(const char *name) {
    const size_t length = strlen(FOLDER_AUDIT_LOG);
    uint64_t part = 0;
    return strncmp(name, FOLDER_AUDIT_LOG, length) == 0 &&
           (name[length] == '\0' ||
            (name[length] == '.' && text_to_integer(name + length + 1, &part)));
}

FilePaths folder_list(const char *folder, bool (*is_wanted)(const char *name)) {
    FilePaths paths = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (is_wanted(entries[i]->d_name)) {
            ARRAY_PUSH(&paths, text_format("%s/%s", folder, entries[i]->d_name));
        }
        free(entries[i]);
    }
    free(entries);
    return paths;
}

FilePaths folder_list_saves(const char *folder) {
    char *saves = text_format("%s/" FOLDER_SAVES, folder);
    const FilePaths paths = folder_list(saves, folder_is_save_name);
    free(saves);
    return paths;
}
