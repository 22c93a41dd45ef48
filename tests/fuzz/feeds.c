// The target for timetables. An input is a zip, or a folder's files as scratch_unfold reads them.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "load/load.h"
#include "load/match/match.h"

// A tramway with a gap and a one-way track beside it, and a railway that leaves the map.
static const char town[] = "railhead: 1\n"
                           "origin: {lat: 0, lon: 0}\n"
                           "tracks:\n"
                           "- {id: west, use: tram, points: [[0, 0], [1300, 0]]}\n"
                           "- {id: east, use: tram, points: [[1320, 0], [2000, 0]]}\n"
                           "- {id: side, use: tram, one_way: true, points: [[900, 4], [0, 4]]}\n"
                           "- {id: rail, points: [[0, 40], [2400, 40], [3000, 200]]}\n";

// Whatever is made must be read back as it was saved.
static void save_and_load(Timetable *timetable, const World *world) {
    Reel reel = {0};
    Error error;
    Archive *writer = archive_writer(&reel);
    timetable_archive(writer, world, timetable);
    archive_close(writer, &error);
    Timetable *copy = NEW(Timetable, 1);
    Archive *reader = archive_reader(&reel, true);
    timetable_archive(reader, world, copy);
    REQUIRE(archive_close(reader, &error), error.message);
    timetable_free(copy);
    ARRAY_FREE(&reel);
}

static bool match(const LoadOptions *options, Warnings *warnings) {
    World *world = load_world_text("town.yaml", town, NULL, &(Error){0});
    DayTally tally = {0};
    Timetable *timetable = match_feeds(world, options, &tally, warnings, &(Error){0});
    if (timetable != NULL) {
        save_and_load(timetable, world);
    }
    const bool has_trips = tally.trips_routed > 0;
    tally_free(&tally);
    timetable_free(timetable);
    world_free(world);
    return has_trips;
}

bool fuzz_feed(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_unfold(bytes, size);
    char *zip = scratch_write(folder, "feed.zip", bytes, size);
    const LoadOptions options = {.feeds = {{size > 0 && bytes[0] == 'P' ? zip : folder}, 1}};
    Warnings warnings = {0};
    DayTally tally;
    const bool has_trips =
        tally_feeds(&options, &tally, &warnings, &(Error){0}) && match(&options, &warnings);
    warnings_free(&warnings);
    free(zip);
    scratch_remove(folder);
    return has_trips;
}
