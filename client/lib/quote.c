#include "lib/quote.h"

Quoted quote(const char *text) {
    Quoted quoted = {"\""};
    size_t length = 1;
    for (; *text != '\0' && length <= COMMAND_LINE_MAX; text++) {
        if (*text == '"' || *text == '\\') {
            quoted.text[length++] = '\\';
        }
        quoted.text[length++] = *text;
    }
    quoted.text[length] = '"';
    return quoted;
}

bool quote_is_needed(const char *name) {
    return strpbrk(name, " #\"") != NULL || strstr(name, "\u00A0") != NULL;
}
