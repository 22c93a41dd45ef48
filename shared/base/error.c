#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void error_set(Error *error, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->name = name;
    // Messages quote input, and end up on terminals and in JSON.
    text_make_printable(error->message);
}

void error_prefix(Error *error, const char *format, ...) {
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    const Error inner = *error;
    error_set(error, inner.name, "%s%s", prefix, inner.message);
}

void error_abort(const char *file, int line, const char *condition, const char *advice) {
    fprintf(stderr, "%s:%d: broken invariant (%s): %s\n", file, line, condition, advice);
    abort();
}
