// The player's key, which the browser's storage holds in the form of a key file.
#pragma once

#include "crypto/keys.h"

// Makes one on first use, and never replaces one that is damaged.
bool stored_identity_load(Identity *identity, Error *error);

// Takes the text of a key file in place of the present key.
bool stored_identity_replace(const char *text, Error *error);

// The page supplies these. The caller frees the text, which is NULL when there is none.
char *page_read_key(void);
void page_write_key(const char *text);
