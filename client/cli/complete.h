// What the last word of an unfinished command line may become, by the command table.
#pragma once

#include "cli/runner.h"

// Owns its words.
typedef struct {
    uint32_t start; // of the unfinished word in the line, at its quote if it has one
    ARRAY(char *) words;
} Completions;

// Asks the server for the names of trains and players.
Completions completions_find(Runner *runner, const char *line);

// What to put in place of the unfinished word: the only candidate, quoted if need be, or what all
// of them begin with. There must be at least one. The caller frees it.
char *completions_text(const Completions *completions);

void completions_free(Completions *completions);
