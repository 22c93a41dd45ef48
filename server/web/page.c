#include "web/page.h"

#include "system/files.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <uv.h>

#define INDEX "index.html"
#define FILE_MAX (64U << 20)

typedef enum {
    CODING_IDENTITY,
    CODING_GZIP,
    CODING_COUNT,
} Coding;

typedef struct {
    char *name;
    struct MHD_Response *responses[CODING_COUNT]; // NULL where there is no such file
} PageFile;

struct WebPage {
    ARRAY(PageFile) files;
};

static const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot != NULL ? dot + 1 : "";
}

static const char *content_type(const char *name) {
    static const char *const types[][2] = {
        {"html", "text/html; charset=utf-8"},
        {"js", "text/javascript; charset=utf-8"},
        {"css", "text/css; charset=utf-8"},
        {"txt", "text/plain; charset=utf-8"},
        {"wasm", "application/wasm"},
        {"svg", "image/svg+xml"},
        {"png", "image/png"},
        {"ttf", "font/ttf"},
    };
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(extension_of(name), types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

// No other site may frame the page, and no browser may take a file for what it is not.
static struct MHD_Response *guarded_response(const void *body, size_t size, const char *type) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    REQUIRE(response != NULL, "out of memory");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy", "frame-ancestors 'none'");
    return response;
}

// The names stay the same from one release to the next, so a cache must ask each time.
static struct MHD_Response *file_response(const char *name, Coding coding, const Bytes *body) {
    struct MHD_Response *response = guarded_response(body->items, body->count, content_type(name));
    char *tag = text_format("\"%016" PRIx64 "\"", hash_bytes(0, body->items, body->count));
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, tag);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (coding == CODING_GZIP) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    }
    free(tag);
    return response;
}

static bool add_file(WebPage *page, const char *folder, const char *name, Error *error) {
    PageFile file = {.name = text_copy(name)};
    Bytes body = {0};
    bool sound = true;
    for (Coding coding = 0; sound && coding < CODING_COUNT; coding++) {
        char *path = text_format("%s/%s%s", folder, name, coding == CODING_GZIP ? ".gz" : "");
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            sound = small_file_read(path, FILE_MAX, &body, error);
            file.responses[coding] = sound ? file_response(name, coding, &body) : NULL;
        }
        free(path);
    }
    ARRAY_FREE(&body);
    ARRAY_PUSH(&page->files, file);
    return sound;
}

WebPage *page_load(const char *folder, Error *error) {
    WebPage *page = NEW(WebPage, 1);
    uv_fs_t listing;
    const int listed = uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    bool sound = listed >= 0 || listed == UV_ENOENT ||
                 FAIL(error, "bad_file", "cannot read %s: %s", folder, uv_strerror(listed));
    for (uv_dirent_t entry; sound && uv_fs_scandir_next(&listing, &entry) == 0;) {
        if (entry.name[0] != '.' && strcmp(extension_of(entry.name), "gz") != 0) {
            sound = add_file(page, folder, entry.name, error);
        }
    }
    uv_fs_req_cleanup(&listing);
    if (!sound) {
        page_free(page);
        return NULL;
    }
    return page;
}

void page_free(WebPage *page) {
    if (page == NULL) {
        return;
    }
    ARRAY_EACH (PageFile, file, &page->files) {
        for (Coding coding = 0; coding < CODING_COUNT; coding++) {
            MHD_destroy_response(file->responses[coding]);
        }
        free(file->name);
    }
    ARRAY_FREE(&page->files);
    free(page);
}

static const PageFile *find_file(const WebPage *page, const char *name) {
    ARRAY_EACH (const PageFile, file, &page->files) {
        if (strcmp(file->name, name) == 0 && file->responses[CODING_IDENTITY] != NULL) {
            return file;
        }
    }
    return NULL;
}

bool page_is_built(const WebPage *page) {
    return find_file(page, INDEX) != NULL;
}

enum MHD_Result page_serve(const WebPage *page, struct MHD_Connection *request, const char *path) {
    const bool is_root = strcmp(path, "/") == 0;
    const PageFile *file = path[0] == '/' ? find_file(page, is_root ? INDEX : path + 1) : NULL;
    if (file == NULL && is_root) {
        return page_serve_plain(
            request, MHD_HTTP_OK,
            "This Railhead server was built without its page. Its host can make one with ./run "
            "build, and restart it. Until then, give this link to the program railhead.",
            (HeaderField){0});
    }
    if (file == NULL) {
        return page_serve_plain(request, MHD_HTTP_NOT_FOUND, "the game is at /", (HeaderField){0});
    }
    const bool gzip = file->responses[CODING_GZIP] != NULL &&
                      header_offers(request, MHD_HTTP_HEADER_ACCEPT_ENCODING, "gzip");
    struct MHD_Response *response = file->responses[gzip ? CODING_GZIP : CODING_IDENTITY];
    const char *cached = header_value(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    const bool is_fresh =
        cached != NULL &&
        strstr(cached, MHD_get_response_header(response, MHD_HTTP_HEADER_ETAG)) != NULL;
    return MHD_queue_response(request, is_fresh ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response);
}

enum MHD_Result page_serve_plain(struct MHD_Connection *request, uint32_t code, const char *line,
                                 HeaderField field) {
    char *body = text_format("%s\n", line);
    struct MHD_Response *response = guarded_response(body, strlen(body), content_type(".txt"));
    free(body);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    if (field.name != NULL) {
        MHD_add_response_header(response, field.name, field.value);
    }
    const enum MHD_Result result = MHD_queue_response(request, code, response);
    MHD_destroy_response(response);
    return result;
}
