// A client's storage in files: a list of known servers, and a folder of worlds.
#pragma once

#include "lib/storage.h"

extern const ClientStorage client_files;

bool known_server_check(const char *file, const char *server, const Key *key, bool *was_known,
                        Error *error);
