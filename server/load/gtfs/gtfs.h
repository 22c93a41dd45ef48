// Reads GTFS feeds.
#pragma once

#include "load/gtfs/feed.h"

// Whether it is a zip or a folder that holds some of a feed's files.
bool feed_is_at(const char *path);

// Reads `options->feeds` as one. `filter` may be NULL. Free the feed even if this fails.
bool feed_read(Feed *feed, const LoadOptions *options, const StopFilter *filter, Warnings *warnings,
               Error *error);
