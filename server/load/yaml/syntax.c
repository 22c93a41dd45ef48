#include "load/yaml/syntax.h"

#include <stdio.h>

#define PAIR_SIZE 12 // \ud83d\ude82

// The code in an escape such as \ud83d, or 0.
static uint32_t escaped_code(const uint8_t *escape) {
    char digits[5] = {0};
    memcpy(digits, escape + 2, 4);
    return memcmp(escape, "\\u", 2) == 0 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

// The character that a surrogate pair stands for, or 0.
static uint32_t paired_code(const uint8_t *escapes) {
    const uint32_t high = escaped_code(escapes) - 0xD800;
    const uint32_t low = escaped_code(escapes + PAIR_SIZE / 2) - 0xDC00;
    return high < 0x400 && low < 0x400 ? 0x10000 + (high << 10 | low) : 0;
}

void syntax_adapt_json(Bytes *text) {
    uint8_t *bytes = text->items;
    uint32_t first = 0;
    while (first < text->count && strchr(" \t\r\n", bytes[first]) != NULL) {
        first++;
    }
    if (first == text->count || bytes[first] != '{') {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < text->count;) {
        const bool escapes = bytes[i] == '\\' && i + PAIR_SIZE <= text->count;
        const uint32_t code = escapes ? paired_code(bytes + i) : 0;
        if (code != 0) {
            kept += (uint32_t)snprintf((char *)bytes + kept, PAIR_SIZE, "\\U%08X", code);
            i += PAIR_SIZE;
            continue;
        }
        if (escapes) {
            bytes[kept++] = bytes[i++];
        }
        bytes[kept++] = bytes[i] == '\t' ? ' ' : bytes[i];
        i++;
    }
    text->count = kept;
}

static yaml_mark_t mark_at(const Bytes *text, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && i < text->count; i++) {
        if (text->items[i] == '\n') {
            mark.line++;
            mark.column = 0;
        } else if ((text->items[i] & 0xC0) != 0x80) {
            mark.column++;
        }
    }
    return mark;
}

// Whether the line's indentation holds these bytes.
static bool is_indented_with(const Bytes *text, size_t line, const char *blank) {
    uint32_t i = 0;
    for (; i < text->count && line > 0; i++) {
        line -= text->items[i] == '\n';
    }
    while (i < text->count && text->items[i] == ' ') {
        i++;
    }
    return i + strlen(blank) <= text->count && memcmp(text->items + i, blank, strlen(blank)) == 0;
}

static void explain_grammar(const yaml_parser_t *parser, const Bytes *text, Error *error) {
    const size_t line = parser->problem_mark.line;
    const bool at_end = parser->stream_end_produced || parser->unread <= 1;
    if (is_indented_with(text, line, "\t")) {
        error_set(error, "bad_syntax", "this line is indented with a tab, and YAML needs spaces");
    } else if (is_indented_with(text, line, "\xC2\xA0")) {
        error_set(error, "bad_syntax", "this line is indented with no-break spaces: retype them");
    } else if (at_end && parser->context != NULL &&
               (strstr(parser->context, "flow") || strstr(parser->context, "quoted"))) {
        error_set(error, "truncated_file",
                  "the file ends with a bracket or a quote still open: is it cut short?");
    } else if (parser->context != NULL) {
        error_set(error, "bad_syntax", "%s, %s from line %zu", parser->problem, parser->context,
                  parser->context_mark.line + 1);
    } else {
        error_set(error, "bad_syntax",
                  "%s: check the indentation, and put quotes round a text that holds a colon",
                  parser->problem);
    }
}

void syntax_explain(const yaml_parser_t *parser, const Bytes *text, Error *error) {
    REQUIRE(parser->error != YAML_MEMORY_ERROR, "out of memory");
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error != YAML_READER_ERROR) {
        explain_grammar(parser, text, error);
    } else {
        mark = mark_at(text, parser->problem_offset);
        error_set(error, "bad_encoding", "%s",
                  strstr(parser->problem, "control") != NULL
                      ? "there is a control character here, which a text file does not have"
                      : "this is not UTF-8, and which older encoding it is cannot be told: save "
                        "the file as UTF-8");
    }
    error_prefix(error, "%zu:%zu: ", mark.line + 1, mark.column + 1);
}
