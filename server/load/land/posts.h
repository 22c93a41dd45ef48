// The heights of a parcel's posts.
#pragma once

#include "load/elevation/elevation.h"
#include "load/land/drafts.h"

// With no elevation the land is a plain. Either way the drafts' open water lies level in it.
void parcel_add_heights(Parcel *parcel, Elevation *elevation, const Drafts *drafts);
