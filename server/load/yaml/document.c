#include "load/yaml/document.h"

#include "load/context/limits.h"
#include "load/yaml/syntax.h"

#define TEXT_BYTES_PER_VALUE 64 // a long text weighs as much as many values

typedef struct {
    Node node;
    uint64_t weight; // how many values it stands for, with its aliases expanded
} Anchor;

// A list or map whose end has not come yet.
typedef struct {
    Node node;
    uint32_t first_pending;
    uint64_t weight_before;
    char *anchor;
} OpenNode;

typedef struct {
    Document *document;
    ARRAY(Node) pending; // the children of the open nodes
    OpenNode open[LIMIT_DEPTH];
    uint32_t depth;
    ARRAY(Anchor) anchors;
    NameMap anchor_names;
    uint64_t weight;
    uint64_t aliased_weight;
} Builder;

static void finish_node(Builder *builder, Node node, const char *anchor, uint64_t weight) {
    if (anchor != NULL) {
        ARRAY_PUSH(&builder->anchors, (Anchor){node, weight});
        name_map_remove(&builder->anchor_names, anchor);
        name_map_add(&builder->anchor_names, anchor, builder->anchors.count);
    }
    if (builder->depth > 0) {
        ARRAY_PUSH(&builder->pending, node);
    } else if (node.kind != NODE_NULL) {
        builder->document->root = node;
    }
}

static bool is_null(const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    return event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (text[0] == '\0' || strcmp(text, "~") == 0 || text_is_keyword(text, "null"));
}

static bool add_scalar(Builder *builder, const yaml_event_t *event, Node node, Error *error) {
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length) {
        return FAIL(error, "bad_syntax", "a text may not hold a zero byte");
    }
    text += strspn(text, " \t\r\n");
    uint32_t length = (uint32_t)strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]) != NULL) {
        length--;
    }
    node.kind = is_null(event) ? NODE_NULL : NODE_SCALAR;
    node.first = builder->document->texts.count;
    ARRAY_APPEND(&builder->document->texts, text, length);
    ARRAY_PUSH(&builder->document->texts, '\0');
    const uint64_t weight = 1 + length / TEXT_BYTES_PER_VALUE;
    builder->weight += weight;
    finish_node(builder, node, (const char *)event->data.scalar.anchor, weight);
    return true;
}

static bool add_alias(Builder *builder, const char *name, Error *error) {
    const uint32_t number = name_map_find(&builder->anchor_names, name);
    if (number == 0 || number > builder->anchors.count) {
        return FAIL(error, "bad_syntax", "the alias *%s has no complete anchor &%s before it", name,
                    name);
    }
    const Anchor anchor = builder->anchors.items[number - 1];
    builder->weight += anchor.weight;
    builder->aliased_weight += anchor.weight;
    finish_node(builder, anchor.node, NULL, 0);
    return builder->aliased_weight <= LIMIT_ALIASED_VALUES ||
           FAIL(error, "too_large", "aliases expand to more than the limit of %d values",
                LIMIT_ALIASED_VALUES);
}

static bool open_node(Builder *builder, Node node, NodeKind kind, const yaml_char_t *anchor,
                      Error *error) {
    if (builder->depth == LIMIT_DEPTH) {
        return FAIL(error, "too_deep", "this is nested deeper than the limit of %d levels",
                    LIMIT_DEPTH);
    }
    node.kind = (uint8_t)kind;
    builder->open[builder->depth++] = (OpenNode){node, builder->pending.count, builder->weight++,
                                                 text_copy((const char *)anchor)};
    return true;
}

static bool is_merge_key(const Document *document, const Node *key) {
    return key->kind == NODE_SCALAR && strcmp(document->texts.items + key->first, "<<") == 0;
}

// Appends the entries of a map, or of each map in a list.
static bool merge(Document *document, Node source, bool may_be_list, Error *error) {
    if (source.kind != NODE_MAP && (source.kind != NODE_LIST || !may_be_list)) {
        return FAIL(error, "bad_syntax", "<< takes a map, or a list of maps");
    }
    for (uint32_t i = 0; i < source.count; i++) {
        Node child = document->nodes.items[source.first + i];
        if (source.kind == NODE_MAP) {
            child.merged = true;
            ARRAY_PUSH(&document->nodes, child);
        } else if (!merge(document, child, false, error)) {
            return false;
        }
    }
    return true;
}

static bool store_entries(Document *document, const Node *children, uint32_t count, Error *error) {
    for (uint32_t i = 0; i < count; i += 2) {
        if (!is_merge_key(document, &children[i])) {
            ARRAY_APPEND(&document->nodes, &children[i], 2);
        }
    }
    for (uint32_t i = 0; i < count; i += 2) {
        if (is_merge_key(document, &children[i]) &&
            !merge(document, children[i + 1], true, error)) {
            return false;
        }
    }
    return true;
}

static bool close_node(Builder *builder, Error *error) {
    Document *document = builder->document;
    OpenNode open = builder->open[--builder->depth];
    const Node *children = builder->pending.items + open.first_pending;
    const uint32_t count = builder->pending.count - open.first_pending;
    bool ok = true;
    open.node.first = document->nodes.count;
    if (open.node.kind == NODE_MAP) {
        ok = store_entries(document, children, count, error);
    } else {
        ARRAY_APPEND(&document->nodes, children, count);
    }
    open.node.count = document->nodes.count - open.node.first;
    builder->pending.count = open.first_pending;
    finish_node(builder, open.node, open.anchor, builder->weight - open.weight_before);
    free(open.anchor);
    return ok;
}

static bool add_event(Builder *builder, const yaml_event_t *event, Node node, Error *error) {
    if (builder->weight > LIMIT_VALUES) {
        return FAIL(error, "too_large", "the file has more than the limit of %d values",
                    LIMIT_VALUES);
    }
    const bool begins_value = event->type == YAML_MAPPING_START_EVENT ||
                              event->type == YAML_SEQUENCE_START_EVENT ||
                              (event->type == YAML_SCALAR_EVENT && !is_null(event));
    if (begins_value && builder->document->root.kind != NODE_NULL) {
        return FAIL(error, "bad_syntax", "a second document begins here, and a file holds one");
    }
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(builder, event, node, error);
    case YAML_ALIAS_EVENT:
        return add_alias(builder, (const char *)event->data.alias.anchor, error);
    case YAML_SEQUENCE_START_EVENT:
        return open_node(builder, node, NODE_LIST, event->data.sequence_start.anchor, error);
    case YAML_MAPPING_START_EVENT:
        return open_node(builder, node, NODE_MAP, event->data.mapping_start.anchor, error);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_node(builder, error);
    default:
        return true;
    }
}

static bool build(Builder *builder, yaml_parser_t *parser, const Bytes *text, Error *error) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            syntax_explain(parser, text, error);
            return false;
        }
        const Node node = {.line = (uint32_t)event.start_mark.line + 1,
                           .column = (uint32_t)event.start_mark.column + 1};
        const bool ok = add_event(builder, &event, node, error);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!ok) {
            error_prefix(error, "%u:%u: ", node.line, node.column);
            return false;
        }
    }
    return true;
}

bool document_parse(Document *document, const char *file_name, Bytes *text, Error *error) {
    *document = (Document){.root = {.line = 1, .column = 1}};
    ARRAY_RESERVE(text, text->count + 1); // libyaml refuses a null pointer, even to nothing
    syntax_adapt_json(text);

    yaml_parser_t parser;
    const bool ready = yaml_parser_initialize(&parser);
    REQUIRE(ready, "out of memory");
    yaml_parser_set_input_string(&parser, text->items, text->count);
    Builder builder = {.document = document};
    ARRAY_RESERVE(&builder.pending, 64);
    const bool ok = build(&builder, &parser, text, error);
    if (!ok) {
        error_prefix(error, "%s:", file_name);
    }
    yaml_parser_delete(&parser);
    while (builder.depth > 0) {
        free(builder.open[--builder.depth].anchor);
    }
    ARRAY_FREE(&builder.pending);
    ARRAY_FREE(&builder.anchors);
    name_map_free(&builder.anchor_names);
    return ok;
}

void document_free(Document *document) {
    ARRAY_FREE(&document->nodes);
    ARRAY_FREE(&document->texts);
}
