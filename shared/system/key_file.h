// An identity that is kept in a file.
#pragma once

#include "crypto/keys.h"

// In a server's data folder.
#define SERVER_KEY_FILE "server.key"
#define ADMIN_KEY_FILE "admin.key"

// Makes the file if it is missing, and never replaces one that is damaged.
bool identity_load(const char *path, Identity *identity, Error *error);
