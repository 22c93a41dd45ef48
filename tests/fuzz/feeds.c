// The target for timetables. An input is a zip, or a folder's files as scratch_unfold reads them.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "load/gtfs/tally.h"

bool fuzz_feed(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_unfold(bytes, size);
    char *zip = scratch_write(folder, "feed.zip", bytes, size);
    const LoadOptions options = {.feeds = {{size > 0 && bytes[0] == 'P' ? zip : folder}, 1}};
    Warnings warnings = {0};
    DayTally tally;
    const bool has_trips = tally_feeds(&options, &tally, &warnings, &(Error){0}) && tally.trips > 0;
    warnings_free(&warnings);
    free(zip);
    scratch_remove(folder);
    return has_trips;
}
