// UTF-8 text: checking, copying, and reading numbers and keywords from it.
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Room for a train's or a player's name, with its terminator.
#define NAME_SIZE 64

// Both return text that the caller frees. text_copy passes NULL through.
char *text_copy(const char *text);
PRINTF_LIKE(1) char *text_format(const char *format, ...);

// Copies as many whole characters as fit, and says whether that was all of them.
bool text_store(char *buffer, size_t size, const char *text);

// Valid UTF-8 with no control characters.
bool text_is_printable(const char *text);

// Replaces each byte that is not so with '?'.
void text_make_printable(char *text);

// The whole text must be one finite decimal number.
bool text_to_real(const char *text, double *value);
bool text_to_integer(const char *text, uint64_t *value);

// Ignores the case of ASCII letters.
bool text_is_keyword(const char *text, const char *keyword);

// The word that `text` is most likely a slip for, or NULL when none is close.
const char *text_suggest(const char *text, const char *const *words, uint32_t count);
