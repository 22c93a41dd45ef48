#include "system/files.h"

#include <utf8proc.h>
#include <uv.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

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

static char *text_of(const Bytes *bytes, const char *source, Error *error) {
    const uint32_t start = strncmp((const char *)bytes->items, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    utf8proc_uint8_t *text = NULL;
    const utf8proc_ssize_t size =
        utf8proc_map(bytes->items + start, bytes->count - start, &text, UTF8PROC_NLF2LF);
    // A zero would cut the text short unseen.
    if (size < 0 || strlen((const char *)text) < (size_t)size) {
        free(text);
        error_set(error, "bad_file", "%s: this is not UTF-8 text; save it as UTF-8", source);
        return NULL;
    }
    return (char *)text;
}

char *small_text_read(const char *path, uint32_t most_bytes, Error *error) {
    Bytes bytes = {0};
    char *text =
        small_file_read(path, most_bytes, &bytes, error) ? text_of(&bytes, path, error) : NULL;
    ARRAY_FREE(&bytes);
    return text;
}

// Not by way of /dev/stdin, which cannot be opened if it is a socket or another user's pipe.
char *small_text_read_input(uint32_t most_bytes, Error *error) {
    const char *source = "standard input";
    Bytes bytes = {0};
    const bool whole = was_read(read_to_end(0, most_bytes, &bytes), source, error);
    char *text = whole ? text_of(&bytes, source, error) : NULL;
    ARRAY_FREE(&bytes);
    return text;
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
