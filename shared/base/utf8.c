#include "base/utf8.h"

#include <stdint.h>
#include <string.h>

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

bool text_store(char *buffer, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length > 0 && is_continuation(text[length])) {
        length--;
    }
    const bool whole = text[length] == '\0';
    memmove(buffer, text, length);
    buffer[length] = '\0';
    return whole;
}

// The length in bytes of the printable character at `text`, or 0.
static uint32_t printable_length(const char *text) {
    const uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        return lead >= 0x20 && lead != 0x7F;
    }
    if (lead < 0xC0 || lead > 0xF4) {
        return 0;
    }
    const uint32_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) {
            return 0;
        }
        code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    // Below these are overlong forms and, in two bytes, the C1 controls.
    static const uint32_t least[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool text_is_printable(const char *text) {
    for (uint32_t length = 1; length > 0; text += length) {
        length = printable_length(text);
    }
    return *text == '\0';
}

void text_make_printable(char *text) {
    while (*text != '\0') {
        const uint32_t length = printable_length(text);
        if (length == 0) {
            *text = '?';
        }
        text += length;
    }
}
