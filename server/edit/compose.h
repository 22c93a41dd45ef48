// Makes an edition from a base and a list of edits. Private to the module.
#pragma once

#include "edit/entry.h"

// Takes the edits over, and marks each that is not undone as in force or lapsed. `before` is the
// edition that names and ids are inherited from. NULL on error.
World *compose(const World *base, Edits *edits, uint32_t last_edit, const World *before,
               Lapses *lapses, Error *error);
