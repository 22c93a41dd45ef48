#include "base/text.h"

#include "base/maths.h"
#include "base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *text_copy(const char *text) {
    return text != NULL ? text_format("%s", text) : NULL;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    REQUIRE(length >= 0, "the format does not suit its arguments");

    char *text = NEW(char, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static bool holds_only(const char *text, const char *allowed) {
    return text[0] != '\0' && text[strspn(text, allowed)] == '\0';
}

bool text_to_real(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return holds_only(text, "0123456789+-.eE") && *end == '\0' && isfinite(*value);
}

bool text_to_integer(const char *text, uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return holds_only(text, "0123456789") && errno == 0;
}

// tolower would follow the locale.
static int32_t lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_is_keyword(const char *text, const char *keyword) {
    while (*text != '\0' && lower(*text) == lower(*keyword)) {
        text++;
        keyword++;
    }
    return *text == '\0' && *keyword == '\0';
}

// Levenshtein distance between two texts shorter than NAME_SIZE.
static uint32_t edit_distance(const char *a, const char *b) {
    const uint32_t length = (uint32_t)strlen(b);
    uint32_t row[NAME_SIZE] = {0};
    for (uint32_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 1; j <= length; j++) {
            const uint32_t replaced = diagonal + (lower(*a) != lower(b[j - 1]));
            const uint32_t skipped = MINIMUM(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MINIMUM(replaced, skipped);
        }
    }
    return row[length];
}

const char *text_suggest(const char *text, const char *const *words, uint32_t count) {
    const size_t length = strlen(text);
    const char *best = NULL;
    uint32_t best_distance = 2 + (uint32_t)(length / 4);
    for (uint32_t i = 0; i < count && length < NAME_SIZE; i++) {
        if (strlen(words[i]) >= NAME_SIZE) {
            continue;
        }
        // A word cut short, such as a key without its unit, counts as one slip.
        const bool begins = length >= 3 && strncmp(text, words[i], length) == 0;
        const uint32_t distance = begins ? 1 : edit_distance(text, words[i]);
        if (distance < best_distance) {
            best = words[i];
            best_distance = distance;
        }
    }
    return best;
}
