#include "load/lines.h"

#include "load/match/match.h"
#include "load/pinches/pinches.h"
#include "load/traffic/schedule.h"
#include "load/traffic/through.h"

// The map has just been read whole, so if its relations cannot be, it can do without them.
static Timetable *make_up(World *world, const MapFile *map, const LoadOptions *options,
                          Warnings *warnings) {
    Error error;
    Timetable *timetable = map != NULL ? match_routes(world, map, options, warnings, &error) : NULL;
    if (timetable == NULL && map != NULL) {
        warnings_add(warnings, "the map's own lines are left out: %s", error.message);
    }
    timetable = timetable != NULL ? timetable : NEW(Timetable, 1);
    through_lines_add(timetable, world);
    if (timetable->patterns.count == 0) {
        timetable_free(timetable);
        return NULL;
    }
    if (world->keep_clear) {
        pinches_add(world);
    }
    schedule_trips(timetable, world);
    return timetable;
}

bool lines_add(World *world, const Feed *own, const MapFile *map, const LoadOptions *options,
               Warnings *warnings, Error *error) {
    DayTally unwanted = {0};
    DayTally *tally = options->tally != NULL ? options->tally : &unwanted;
    const int32_t traffic =
        options->traffic == TRAFFIC_DEFAULT ? world->edition.traffic : options->traffic;
    bool ok = true;
    if (options->feeds.count > 0) {
        world_set_timetable(world, match_feeds(world, options, tally, warnings, error));
        world->edition.traffic = 0;
        ok = world->timetable != NULL;
    } else if (own->trips.count > 0) {
        world_set_timetable(world, match_own_lines(world, own, options, tally, warnings));
    } else if (!ID_IS_NULL(options->date)) {
        ok = FAIL(error, "usage", "--date is that of a timetable: add --gtfs FEED");
    } else if (traffic == TRAFFIC_AUTO && world->track->runs.count > 0) {
        world_set_timetable(world, make_up(world, map, options, warnings));
    }
    tally_free(&unwanted);
    return ok;
}
