// The files of the browser's client. They are read once, so no request ever names a file on disk.
#pragma once

#include "web/header.h"

typedef struct WebPage WebPage;

// The files that lie directly in the folder, each with its NAME.gz if that is there. A folder that
// is missing holds none. NULL on error.
WebPage *page_load(const char *folder, Error *error);
void page_free(WebPage *page);

bool page_is_built(const WebPage *page);

// Answers a GET or a HEAD of any path.
enum MHD_Result page_serve(const WebPage *page, struct MHD_Connection *request, const char *path);

// A field of a response's header. One with no name is left out.
typedef struct {
    const char *name;
    const char *value;
} HeaderField;

// Answers with one line of plain text, which is never cached.
enum MHD_Result page_serve_plain(struct MHD_Connection *request, uint32_t code, const char *line,
                                 HeaderField field);
