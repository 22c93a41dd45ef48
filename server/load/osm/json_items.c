#include "load/osm/json_items.h"

#include "load/context/limits.h"

#define RELATION_WITHIN 100 // bytes from the start of an element, where its type is

typedef struct {
    uint32_t line;
    uint32_t column;
} TextPlace;

typedef struct {
    JsonItemSink sink;
    Error *error;
    TextPlace place;
    TextPlace object_place;
    TextPlace item_place;
    uint32_t depth;
    bool in_list; // the value at depth 2 is one
    bool in_string;
    bool escaped;
    bool awaits_value;   // at the top level, after a colon
    bool in_row;         // within brackets round the top-level objects
    uint32_t item_depth; // at which the text that is being gathered began, or 0
    Bytes item;
    char key[NAME_SIZE];
} Scanner;

static bool fail_at(const Scanner *scanner, TextPlace place) {
    error_prefix(scanner->error, "%u:%u: ", place.line, place.column);
    return false;
}

static bool finish_item(Scanner *scanner) {
    json_error_t fault;
    json_t *item =
        json_loadb((const char *)scanner->item.items, scanner->item.count, JSON_DECODE_ANY, &fault);
    bool ok = true;
    TextPlace place = scanner->item_place;
    if (item == NULL) {
        place.column = (fault.line > 1 ? 0 : place.column - 1) + (uint32_t)fault.column;
        place.line += (uint32_t)fault.line - 1;
        ok = json_error_code(&fault) == json_error_invalid_utf8
                 ? FAIL(scanner->error, "bad_encoding", "this is not UTF-8: save the file as UTF-8")
                 : FAIL(scanner->error, "bad_syntax", "the JSON is faulty: %s", fault.text);
    } else if (scanner->item_depth == 1 && !scanner->awaits_value) {
        text_store(scanner->key, sizeof scanner->key, json_string_value(item));
    } else {
        ok = scanner->sink.take(scanner->sink.context, scanner->key, item, scanner->error);
    }
    json_decref(item);
    scanner->item_depth = 0;
    return ok || fail_at(scanner, place);
}

// Follows strings and brackets. Says whether the byte closed either.
static bool follow(Scanner *scanner, uint8_t byte) {
    if (scanner->in_string) {
        scanner->in_string = scanner->escaped || byte != '"';
        scanner->escaped = !scanner->escaped && byte == '\\';
        return !scanner->in_string;
    }
    scanner->in_string = byte == '"';
    if (scanner->depth == 1) {
        scanner->awaits_value = byte == ':' || (scanner->awaits_value && byte != ',');
        scanner->in_list = byte == '[';
    }
    scanner->depth += byte == '{' || byte == '[';
    if (byte != '}' && byte != ']') {
        return false;
    }
    scanner->depth--;
    return true;
}

static bool scan_between_objects(Scanner *scanner, uint8_t byte) {
    if (byte == '{') {
        scanner->depth = 1;
        scanner->awaits_value = false;
        scanner->object_place = scanner->place;
    } else if (byte == (scanner->in_row ? ']' : '[')) {
        scanner->in_row = !scanner->in_row;
    } else if (byte > ' ' && byte != ',') {
        error_set(scanner->error, "bad_syntax", "there is other text outside the JSON's objects");
        return fail_at(scanner, scanner->place);
    }
    return true;
}

static bool scan(Scanner *scanner, uint8_t byte) {
    scanner->place.line += byte == '\n';
    scanner->place.column = byte == '\n' ? 0 : scanner->place.column + ((byte & 0xC0) != 0x80);
    if (scanner->depth == 0) {
        return scan_between_objects(scanner, byte);
    }
    const bool begins = scanner->depth == 1
                            ? byte == '"' || byte == '{'
                            : scanner->depth == 2 && scanner->in_list && byte == '{';
    if (begins && !scanner->in_string && scanner->item_depth == 0) {
        scanner->item_depth = scanner->depth;
        scanner->item_place = scanner->place;
        scanner->item.count = 0;
    }
    const bool closed = follow(scanner, byte);
    if (scanner->depth > LIMIT_DEPTH) {
        error_set(scanner->error, "too_deep", "this is nested deeper than the limit of %d levels",
                  LIMIT_DEPTH);
        return fail_at(scanner, scanner->place);
    }
    if (scanner->depth == 0) {
        return scanner->sink.end_object(scanner->sink.context, scanner->error) ||
               fail_at(scanner, scanner->object_place);
    }
    if (scanner->item_depth == 0) {
        return true;
    }
    if (scanner->item.count == LIMIT_ELEMENT_BYTES) {
        // With its geometry a route or a border can be this long, and neither is wanted.
        scanner->item.items[RELATION_WITHIN] = '\0';
        if (strstr((const char *)scanner->item.items, "\"relation\"") != NULL) {
            scanner->item_depth = 0;
            return true;
        }
        error_set(scanner->error, "too_large", "an element is longer than the limit of %u MiB",
                  LIMIT_ELEMENT_BYTES / MEBIBYTE);
        return fail_at(scanner, scanner->item_place);
    }
    ARRAY_PUSH(&scanner->item, byte);
    return !closed || scanner->depth != scanner->item_depth || finish_item(scanner);
}

bool json_items_read(Input *input, JsonItemSink sink, Error *error) {
    Scanner scanner = {sink, error, .place = {1, 0}};
    bool ok = true;
    for (Chunk chunk = {.size = 1}; ok && chunk.size > 0; input_skip(input, chunk.size)) {
        ok = input_peek(input, &chunk, error);
        for (size_t i = 0; ok && i < chunk.size; i++) {
            ok = scan(&scanner, chunk.bytes[i]);
        }
    }
    ARRAY_FREE(&scanner.item);
    if (ok && (scanner.depth > 0 || scanner.in_row)) {
        error_set(error, "truncated_file", "the JSON is cut short");
        return fail_at(&scanner, scanner.place);
    }
    return ok;
}
