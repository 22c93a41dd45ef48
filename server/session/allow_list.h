// A file of the public keys that may join, one a line. A NULL path lets anyone.
#pragma once

#include "crypto/keys.h"

// Whether every line can be read.
bool allow_list_check(const char *path, Error *error);

// The file is read each time, so that a host can add a friend without a restart. The error is for
// the player; what is wrong with the file is logged.
bool allow_list_admits(const char *path, const Key *key, Error *error);
