// OpenStreetMap XML, as the API, Overpass and JOSM write it.
#include "load/osm/readers.h"

#include <errno.h>
#include <expat.h>

typedef struct {
    XML_Parser parser;
    ElementSink *sink;
    Error *error;
    bool failed;
    uint32_t depth;
    bool in_element; // one that is wanted
    bool is_deleted;
    bool in_remark;
    size_t bytes_in_tag; // since expat last finished anything
    Element element;
} XmlReader;

// Debian 13's Expat would have these calls replaced by ones that Debian 12's lacks.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static void place_error(const XmlReader *reader) {
    error_prefix(reader->error, "%lu:%lu: ", XML_GetCurrentLineNumber(reader->parser),
                 XML_GetCurrentColumnNumber(reader->parser) + 1);
}
#pragma GCC diagnostic pop

static void stop_unless(XmlReader *reader, bool ok) {
    if (!ok) {
        reader->failed = true;
        place_error(reader);
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes != NULL && strcmp(*attributes, name) != 0) {
        attributes += 2;
    }
    return *attributes != NULL ? attributes[1] : "";
}

static bool is_all_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == '\0';
}

// 0 where there is none.
static bool read_id(const char **attributes, const char *name, int64_t *id, Error *error) {
    const char *text = attribute(attributes, name);
    char *end = NULL;
    errno = 0;
    *id = strtoll(text, &end, 10);
    return (errno == 0 && is_all_blank(end)) ||
           FAIL(error, "bad_map", "`%s` must be a whole number, not `%.40s`", name, text);
}

static bool read_place(const char **attributes, Coordinate *at, Error *error) {
    static const char *const names[] = {"lon", "lat"};
    const char *texts[] = {attribute(attributes, names[0]), attribute(attributes, names[1])};
    if (texts[0][0] == '\0' && texts[1][0] == '\0') {
        return true;
    }
    double degrees[2];
    for (uint32_t i = 0; i < 2; i++) {
        char *end = NULL;
        degrees[i] = strtod(texts[i], &end);
        if (end == texts[i] || !is_all_blank(end) || !isfinite(degrees[i])) {
            return FAIL(error, "bad_map", "`%s` must be a number such as 50.9413, not `%.40s`",
                        names[i], texts[i]);
        }
    }
    return coordinate_make(degrees[0], degrees[1], at, error);
}

static bool check_root(const char *name, Error *error) {
    if (text_is_keyword(name, "html")) {
        return FAIL(error, "wrong_file",
                    "this is a web page, not a map: the download may have failed, so read it");
    }
    return strcmp(name, "osm") == 0 ||
           FAIL(error, "wrong_file",
                "this is XML, but not an OpenStreetMap map: it begins with <%.40s>, not <osm>",
                name);
}

static bool begin_element(XmlReader *reader, const char *name, const char **attributes) {
    const bool is_way = strcmp(name, "way") == 0;
    const bool is_relation = strcmp(name, "relation") == 0;
    reader->in_remark = strcmp(name, "remark") == 0;
    reader->in_element = strcmp(name, "node") == 0 || (is_way && reader->sink->wants_ways) ||
                         (is_relation && reader->sink->wants_relations);
    reader->is_deleted = text_is_keyword(attribute(attributes, "action"), "delete") ||
                         text_is_keyword(attribute(attributes, "visible"), "false");
    element_begin(&reader->element, is_way, 0);
    reader->element.is_relation = is_relation;
    reader->element.version = (uint32_t)strtoul(attribute(attributes, "version"), NULL, 10);
    return !reader->in_element || (read_id(attributes, "id", &reader->element.id, reader->error) &&
                                   read_place(attributes, &reader->element.at, reader->error));
}

static bool add_part(XmlReader *reader, const char *name, const char **attributes) {
    if (strcmp(name, "tag") == 0) {
        const char *key = attribute(attributes, "k");
        const char *value = attribute(attributes, "v");
        element_set_tag(&reader->element, tag_key_find(key, strlen(key)), value, strlen(value));
    } else if (strcmp(name, "nd") == 0 ||
               (strcmp(name, "member") == 0 && strcmp(attribute(attributes, "type"), "way") == 0)) {
        WayNode node = {0, NOWHERE};
        return read_id(attributes, "ref", &node.id, reader->error) &&
               read_place(attributes, &node.at, reader->error) &&
               element_add_node(&reader->element, node, reader->error);
    } else if (strcmp(name, "member") == 0 && strcmp(attribute(attributes, "type"), "node") == 0) {
        element_add_member_node(&reader->element, strtoll(attribute(attributes, "ref"), NULL, 10));
    } else if (strcmp(name, "center") == 0) {
        return read_place(attributes, &reader->element.at, reader->error);
    }
    return true;
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    reader->bytes_in_tag = 0;
    reader->depth++;
    if (reader->depth == 1) {
        stop_unless(reader, check_root(name, reader->error));
    } else if (reader->depth == 2) {
        stop_unless(reader, begin_element(reader, name, attributes));
    } else if (reader->in_element && reader->depth <= (reader->element.is_relation ? 4 : 3)) {
        stop_unless(reader, add_part(reader, name, attributes));
    } else if (reader->depth > LIMIT_DEPTH) {
        stop_unless(reader, FAIL(reader->error, "too_deep",
                                 "this is nested deeper than the limit of %d levels", LIMIT_DEPTH));
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    XmlReader *reader = context;
    if (reader->depth-- != 2 || reader->failed) {
        return;
    }
    if (reader->is_deleted) {
        element_delete(&reader->element);
    }
    if (reader->in_element) {
        stop_unless(reader,
                    reader->sink->take(reader->sink->context, &reader->element, reader->error));
    }
    reader->in_element = false;
    reader->in_remark = false;
}

static void on_text(void *context, const char *text, int length) {
    XmlReader *reader = context;
    reader->bytes_in_tag = 0;
    char *remark = reader->sink->remark;
    if (reader->in_remark && reader->sink->wants_ways && text[0] != '\n') {
        strncat(remark, text,
                MINIMUM((size_t)length, sizeof reader->sink->remark - 1 - strlen(remark)));
    }
}

// A document type's own declarations are how XML expands without bound, and no map has any.
static void on_document_type(void *context, const char *name, const char *system_id,
                             const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    XmlReader *reader = context;
    stop_unless(reader, !has_declarations ||
                            FAIL(reader->error, "wrong_file",
                                 "a map may not declare entities, which can expand without bound"));
}

static bool explain(const XmlReader *reader, bool at_end) {
    const enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_UNKNOWN_ENCODING) {
        error_set(reader->error, "bad_encoding",
                  "the XML declares an encoding other than UTF-8, UTF-16 or ISO-8859-1: `xmllint "
                  "--encode UTF-8` converts it");
    } else if (at_end) {
        error_set(reader->error, "truncated_file", "the XML is cut short");
    } else {
        error_set(reader->error, "bad_syntax", "the XML is faulty: %s%s", XML_ErrorString(code),
                  code == XML_ERROR_INVALID_TOKEN
                      ? "; look for a bare & or <, or text in another encoding than it declares"
                      : "");
    }
    place_error(reader);
    return false;
}

static bool feed(XmlReader *reader, Input *input) {
    for (Chunk chunk = {.size = 1}; chunk.size > 0; input_skip(input, chunk.size)) {
        if (!input_peek(input, &chunk, reader->error)) {
            return false;
        }
        reader->bytes_in_tag += chunk.size;
        if (reader->bytes_in_tag > (size_t)LIMIT_ELEMENT_BYTES) {
            error_set(reader->error, "too_large", "an XML tag is longer than the limit of %u MiB",
                      LIMIT_ELEMENT_BYTES / MEBIBYTE);
            place_error(reader);
            return false;
        }
        if (XML_Parse(reader->parser, (const char *)chunk.bytes, (int)chunk.size,
                      chunk.size == 0) != XML_STATUS_OK) {
            return !reader->failed && explain(reader, chunk.size == 0);
        }
    }
    return true;
}

bool osm_read_xml(Input *input, ElementSink *sink, Error *error) {
    Chunk first;
    if (!input_peek(input, &first, error)) {
        return false;
    }
    // XML forbids blank lines before its declaration, but a paste leaves them.
    const uint8_t *bracket = memchr(first.bytes, '<', first.size);
    input_skip(input, bracket != NULL ? (size_t)(bracket - first.bytes) : 0);

    XmlReader reader = {.parser = XML_ParserCreate(input_is_utf8(input) ? "UTF-8" : NULL),
                        .sink = sink,
                        .error = error};
    REQUIRE(reader.parser != NULL, "out of memory");
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_document_type);
    const bool ok = feed(&reader, input);
    XML_ParserFree(reader.parser);
    element_free(&reader.element);
    return ok;
}
