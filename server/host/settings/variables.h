// Finds the variables that were meant as settings and are none, since a server whose password is
// misspelt would be open.
#pragma once

#include "base/base.h"

#define VARIABLE_PREFIX "RAILHEAD_"

// `settings` are names without the prefix. A near miss of one is an error, and any other name with
// the prefix a warning.
bool variables_check(const char *const *settings, uint32_t count, Error *error);
