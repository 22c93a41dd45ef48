// A script for `simulate`: a text file of commands, one a line.
#pragma once

#include "base/base.h"

// The whole text, which the caller frees, or NULL. "-" is standard input.
char *script_read(const char *path, Error *error);

// Cuts the next line off the text. NULL at its end.
const char *script_next_line(char **text);
