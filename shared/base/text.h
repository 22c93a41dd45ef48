// UTF-8 text: copying, and reading numbers and keywords from it.
#pragma once

#include "base/error.h"
#include "base/utf8.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Room for a train's or a player's name, with its terminator.
#define NAME_SIZE 64

// Both return text that the caller frees. text_copy passes NULL through.
char *text_copy(const char *text);
PRINTF_LIKE(1) char *text_format(const char *format, ...);

// The whole text must be one finite decimal number.
bool text_to_real(const char *text, double *value);
bool text_to_integer(const char *text, uint64_t *value);

// Ignores the case of ASCII letters.
bool text_is_keyword(const char *text, const char *keyword);

// The word that `text` is most likely a slip for, or NULL when none is close.
const char *text_suggest(const char *text, const char *const *words, uint32_t count);
