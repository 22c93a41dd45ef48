// Whole and printable characters. It allocates nothing, so an error may use it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Copies as many whole characters as fit, and says whether that was all of them.
bool text_store(char *buffer, size_t size, const char *text);

// Valid UTF-8 with no control characters.
bool text_is_printable(const char *text);
// Replaces each byte that is not so with '?'.
void text_make_printable(char *text);
