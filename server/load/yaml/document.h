// A YAML or JSON text as a tree that remembers where each value stood. libyaml parses it; the tree
// is ours, since libyaml's own bounds neither nesting nor aliases and is five times the size.
#pragma once

#include "base/base.h"

typedef enum {
    NODE_NULL,
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct {
    uint32_t line; // both from 1
    uint32_t column;
    uint32_t first; // a scalar's text in `texts`, or the first child in `nodes`
    uint32_t count; // of children; those of a map are key, value, key, value
    uint8_t kind;   // a NodeKind
    bool merged;    // a key that came by `<<`, and yields to any before it
} Node;

// An alias shares the children of its anchor. A zeroed document is empty.
typedef struct {
    Node root;
    ARRAY(Node) nodes;
    ARRAY(char) texts;
} Document;

// `text` is UTF-8, and may be altered. An error begins with `file_name:line:column:`.
bool document_parse(Document *document, const char *file_name, Bytes *text, Error *error);
void document_free(Document *document);
