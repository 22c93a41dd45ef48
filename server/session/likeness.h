// Names as people see them.
#pragma once

#include "base/base.h"

// A capital I is `i` to one who reads the word, and `l` to one who sees the shape. Both count, but
// apart, or "ian" would be "lan".
typedef enum {
    READ_BY_LETTER,
    READ_BY_SHAPE,
    NAME_READING_COUNT,
} NameReading;

// Equal for names that differ only in case, in spacing, in characters that do not show, in how a
// letter is encoded, or in Greek and Cyrillic letters that look like Latin ones. It is empty for a
// name that shows nothing. The caller frees it.
char *likeness_of(const char *name, NameReading reading);

// Whether it has a control that makes text show in another order than it is written in.
bool likeness_is_reordered(const char *name);
