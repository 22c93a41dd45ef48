// Cuts a track in two, so that a piece can branch off in the middle of it. Private to the module.
#pragma once

#include "edit/entry.h"

// The track keeps its name up to the cut.
typedef struct {
    uint32_t index; // of the edit that made it
    char run[NAME_SIZE];
    char rest[NAME_SIZE];
    double at_m;
} Cut;

typedef ARRAY(Cut) Cuts;

// Adds the rest to the draft as its last run. Both parts lie as the whole did. Faults go to
// `place`.
bool cut_make(TrackDraft *draft, RunId run, const Cut *cut, Value place);

// Rewrites a place or a platform in an entry for the cuts made from that edit on.
void cuts_follow(const Cuts *cuts, uint32_t index, Value place);
