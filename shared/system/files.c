#include "system/files.h"

#include <uv.h>

// With no callback libuv works at once, and needs no loop.
static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

#define FILE_CALL(function, ...) finish(&request, function(NULL, &request, __VA_ARGS__, NULL))

static bool was_read(int result, const char *path, Error *error) {
    return result >= 0 || FAIL(error, result == UV_ENOENT ? "no_such_file" : "bad_file",
                               "cannot read %s: %s", path, uv_strerror(result));
}

static bool was_written(int result, const char *path, Error *error) {
    return result >= 0 ||
           FAIL(error, "cannot_write", "cannot write %s: %s", path, uv_strerror(result));
}

static int read_to_end(int file, uint32_t most_bytes, Bytes *bytes) {
    enum {
        STEP = 1 << 16
    };
    uv_fs_t request;
    bytes->count = 0;
    int result = 0;
    do {
        bytes->count += (uint32_t)result;
        ARRAY_RESERVE(bytes, bytes->count + STEP);
        const uv_buf_t buffer = uv_buf_init((char *)bytes->items + bytes->count, STEP);
        result = bytes->count > most_bytes ? UV_EFBIG : FILE_CALL(uv_fs_read, file, &buffer, 1, -1);
    } while (result > 0);
    bytes->items[bytes->count] = '\0';
    return result;
}

bool small_file_read(const char *path, uint32_t most_bytes, Bytes *bytes, Error *error) {
    uv_fs_t request;
    const int file = FILE_CALL(uv_fs_open, path, UV_FS_O_RDONLY, 0);
    if (file < 0) {
        return was_read(file, path, error);
    }
    const int result = read_to_end(file, most_bytes, bytes);
    FILE_CALL(uv_fs_close, file);
    return was_read(result, path, error);
}

// Takes the bytes over.
static char *text_of(Bytes bytes, bool whole, const char *source, Error *error) {
    // UTF-16 is full of zeros, and one would cut the text short unseen.
    if (!whole ||
        !(memchr(bytes.items, 0, bytes.count) == NULL ||
          FAIL(error, "bad_file", "%s: this is not UTF-8 text; save it as UTF-8", source))) {
        ARRAY_FREE(&bytes);
        return NULL;
    }
    char *text = (char *)bytes.items;
    char *end = text;
    for (const char *next = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0); *next != '\0';
         next++) {
        next += next[0] == '\r' && next[1] == '\n';
        *end++ = (char)(*next == '\r' ? '\n' : *next);
    }
    *end = '\0';
    return text;
}

char *small_text_read(const char *path, uint32_t most_bytes, Error *error) {
    Bytes bytes = {0};
    const bool whole = small_file_read(path, most_bytes, &bytes, error);
    return text_of(bytes, whole, path, error);
}

// Not by way of /dev/stdin, which cannot be opened if it is a socket or another user's pipe.
char *small_text_read_input(uint32_t most_bytes, Error *error) {
    const char *source = "standard input";
    Bytes bytes = {0};
    const bool whole = was_read(read_to_end(0, most_bytes, &bytes), source, error);
    return text_of(bytes, whole, source, error);
}

// A failure shows when the file itself is opened.
void make_folders_above(const char *path) {
    uv_fs_t request;
    char *folder = text_copy(path);
    for (char *slash = strchr(folder, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        FILE_CALL(uv_fs_mkdir, folder, 0700);
        *slash = '/';
    }
    free(folder);
}

static int write_and_close(int file, const void *bytes, uint32_t size) {
    uv_fs_t request;
    const uv_buf_t buffer = uv_buf_init((char *)bytes, size);
    int result = FILE_CALL(uv_fs_write, file, &buffer, 1, -1);
    if (result >= 0) {
        result = (uint32_t)result == size ? FILE_CALL(uv_fs_fsync, file) : UV_ENOSPC;
    }
    FILE_CALL(uv_fs_close, file);
    return result;
}

// Linking never replaces a file. Renaming is for a file system that has no links.
static int publish(const char *from, const char *to) {
    uv_fs_t request;
    const int result = FILE_CALL(uv_fs_link, from, to);
    return result >= 0 || result == UV_EEXIST ? result : FILE_CALL(uv_fs_rename, from, to);
}

bool small_file_create(const char *path, const void *bytes, uint32_t size, Error *error) {
    make_folders_above(path);
    uv_fs_t request;
    char *pattern = text_format("%s.XXXXXX", path);
    int result = uv_fs_mkstemp(NULL, &request, pattern, NULL);
    char *draft = text_copy(request.path);
    uv_fs_req_cleanup(&request);
    if (result >= 0) {
        result = write_and_close(result, bytes, size);
        if (result >= 0) {
            result = publish(draft, path);
        }
        FILE_CALL(uv_fs_unlink, draft);
    }
    free(draft);
    free(pattern);
    return result == UV_EEXIST || was_written(result, path, error);
}

bool small_file_append(const char *path, const char *text, Error *error) {
    make_folders_above(path);
    uv_fs_t request;
    int result = FILE_CALL(uv_fs_open, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND, 0600);
    if (result >= 0) {
        result = write_and_close(result, text, (uint32_t)strlen(text));
    }
    return was_written(result, path, error);
}
