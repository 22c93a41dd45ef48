// The servers that the player joined last, which are kept in the XDG config folder. Not being able
// to read or write them is no error.
#pragma once

#include "view/ui/ui.h"

#define RECENT_MAX 4

typedef struct {
    Entry servers[RECENT_MAX]; // the latest first
    uint32_t count;
} Recent;

Recent recent_load(void);
void recent_add(Recent *recent, const char *server);
