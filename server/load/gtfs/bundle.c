#include "load/gtfs/bundle.h"

#include "load/input/path.h"

#include <dirent.h>
#include <errno.h>

// What tells the feed's own folder from others in a zip.
#define KEY_FILE "stop_times.txt"

typedef struct {
    char *name;
    uint32_t index; // in the zip
} File;

struct Bundle {
    const char *path;
    Zip *zip; // NULL for a folder
    ARRAY(File) files;
};

static bool list_folder(Bundle *bundle, Error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(bundle->path, &entries, NULL, alphasort);
    if (count < 0) {
        return errno == ENOTDIR ? FAIL(error, "wrong_file",
                                       "a GTFS feed is a zip or a folder, and this is neither")
                                : FAIL(error, "cannot_read", "cannot read it: %s", strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&bundle->files, (File){.name = text_copy(entries[i]->d_name)});
        free(entries[i]);
    }
    free(entries);
    return true;
}

static size_t folder_length(const char *name) {
    return (size_t)(path_base(name) - name);
}

// The feed is the one at the top, or else the only one in any folder.
static bool list_zip(Bundle *bundle, Error *error) {
    const char *key = "";
    uint32_t feeds = 0;
    for (uint32_t i = 0; i < zip_count(bundle->zip); i++) {
        const char *name = zip_name(bundle->zip, i);
        if (text_is_keyword(path_base(name), KEY_FILE)) {
            key = feeds++ == 0 || folder_length(name) == 0 ? name : key;
        }
    }
    const size_t length = folder_length(key);
    if (feeds > 1 && length > 0) {
        return FAIL(error, "wrong_file", "it holds %u feeds: unpack it, and give each folder",
                    feeds);
    }
    for (uint32_t i = 0; i < zip_count(bundle->zip); i++) {
        const char *name = zip_name(bundle->zip, i);
        if (feeds == 0 || (folder_length(name) == length && strncmp(name, key, length) == 0)) {
            ARRAY_PUSH(&bundle->files, (File){text_copy(path_base(name)), i});
        }
    }
    return true;
}

Bundle *bundle_open(const char *path, Error *error) {
    Bundle *bundle = NEW(Bundle, 1);
    bundle->path = path;
    const bool is_zip = zip_is_archive(path);
    bundle->zip = is_zip ? zip_open(path, error) : NULL;
    if (is_zip ? bundle->zip == NULL || !list_zip(bundle, error) : !list_folder(bundle, error)) {
        bundle_close(bundle);
        return NULL;
    }
    return bundle;
}

void bundle_close(Bundle *bundle) {
    if (bundle->zip != NULL) {
        zip_close(bundle->zip);
    }
    ARRAY_EACH (File, file, &bundle->files) {
        free(file->name);
    }
    ARRAY_FREE(&bundle->files);
    free(bundle);
}

static const File *find(const Bundle *bundle, const char *name) {
    ARRAY_EACH (const File, file, &bundle->files) {
        if (text_is_keyword(file->name, name)) {
            return file;
        }
    }
    return NULL;
}

bool bundle_has(const Bundle *bundle, const char *file) {
    return find(bundle, file) != NULL;
}

Input *bundle_open_file(Bundle *bundle, const char *file, LoadProgress *progress, Error *error) {
    const File *found = find(bundle, file);
    REQUIRE(found != NULL, "ask bundle_has first");
    if (bundle->zip != NULL) {
        return input_open_zipped(bundle->zip, found->index, progress, error);
    }
    char *path = text_format("%s/%s", bundle->path, found->name);
    Input *input = input_open(path, progress, error);
    free(path);
    return input;
}
