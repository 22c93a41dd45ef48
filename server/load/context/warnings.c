#include "load/context/warnings.h"

#include <stdarg.h>
#include <stdio.h>

void warnings_add(Warnings *warnings, const char *format, ...) {
    if (warnings == NULL) {
        return;
    }
    char sentence[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    text_make_printable(sentence);
    ARRAY_PUSH(warnings, text_copy(sentence));
}

void warnings_free(Warnings *warnings) {
    ARRAY_EACH (char *, warning, warnings) {
        free(*warning);
    }
    ARRAY_FREE(warnings);
}
