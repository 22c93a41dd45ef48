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

// A line, counted from 0, without its leading spaces. The caller frees it.
static char *copy_line(const Bytes *text, size_t line) {
    uint32_t start = 0;
    for (; start < text->count && line > 0; start++) {
        line -= text->items[start] == '\n';
    }
    while (start < text->count && text->items[start] == ' ') {
        start++;
    }
    uint32_t end = start;
    while (end < text->count && text->items[end] != '\n') {
        end++;
    }
    return text_format("%.*s", (int)(end - start), (const char *)text->items + start);
}

// What is plainly wrong with a line, or NULL.
static const char *find_slip(const char *line, bool is_faulty) {
    if (is_faulty && line[0] == '\t') {
        return "this line is indented with a tab, and YAML needs spaces";
    }
    if (strstr(line, "\xC2\xA0") != NULL) {
        return "this line has a no-break space, as text from a web page often does: retype it";
    }
    if (strncmp(line, "```", 3) == 0) {
        return "this line is Markdown, from around the pasted text: remove it";
    }
    if (strncmp(line, "//", 2) == 0 || strncmp(line, "/*", 2) == 0) {
        return "JSON has no comments, and those of YAML begin with #";
    }
    return NULL;
}

// A slip often trips the parser only a line or two later.
static bool explain_slip(const Bytes *text, yaml_mark_t *mark, Error *error) {
    for (size_t back = 0; back <= MINIMUM(mark->line, 2); back++) {
        char *line = copy_line(text, mark->line - back);
        const char *slip = find_slip(line, back == 0);
        free(line);
        if (slip != NULL) {
            error_set(error, "bad_syntax", "%s", slip);
            *mark = back == 0 ? *mark : (yaml_mark_t){.line = mark->line - back};
            return true;
        }
    }
    return false;
}

static void explain_grammar(const yaml_parser_t *parser, Error *error) {
    const bool at_end = parser->stream_end_produced || parser->unread <= 1;
    if (at_end && parser->context != NULL &&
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
    if (parser->error == YAML_READER_ERROR) {
        mark = mark_at(text, parser->problem_offset);
        error_set(error, "bad_encoding", "%s",
                  strstr(parser->problem, "control") != NULL
                      ? "there is a control character here, which a text file does not have"
                      : "this is not UTF-8, and which older encoding it is cannot be told: save "
                        "the file as UTF-8");
    } else if (!explain_slip(text, &mark, error)) {
        explain_grammar(parser, error);
    }
    error_prefix(error, "%zu:%zu: ", mark.line + 1, mark.column + 1);
}
