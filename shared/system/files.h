// The few small files that connections need: keys, known servers and cached worlds.
#pragma once

#include "base/base.h"

// Replaces `bytes`, and puts a NUL after them. The error is "no_such_file" if it is missing.
bool small_file_read(const char *path, uint32_t most_bytes, Bytes *bytes, Error *error);

// A UTF-8 file that a person wrote, with no byte-order mark and '\n' for every line ending. The
// caller frees it. NULL on error.
char *small_text_read(const char *path, uint32_t most_bytes, Error *error);
char *small_text_read_input(uint32_t most_bytes, Error *error); // from standard input

// For their owner alone. What goes wrong shows when the file is made.
void make_folders_above(const char *path);

// Makes the file, whole or not at all and for its owner alone, and any folders above it. A file
// that is there already is left as it is, so that processes which race agree on one.
bool small_file_create(const char *path, const void *bytes, uint32_t size, Error *error);

bool small_file_append(const char *path, const char *text, Error *error);
