// The finest parcels of a world, while a map's features are shared out among them.
#pragma once

#include "load/land/corridor.h"

// Owns its parts.
typedef struct {
    Corridor corridor;
    Parcel *parcels; // one for each of its keys
} Drafts;

// It takes the corridor over.
Drafts drafts_make(Corridor corridor);
void drafts_free(Drafts *drafts);

// Gives each parcel its part of a feature, and all of a street that comes into it.
void drafts_add(Drafts *drafts, const Feature *feature);
void drafts_add_street(Drafts *drafts, const Street *street);

typedef ARRAY(Parcel *) ParcelList;

// Replaces `found` with the parcels that touch the bounds.
void drafts_find(const Drafts *drafts, Bounds bounds, ParcelList *found);
