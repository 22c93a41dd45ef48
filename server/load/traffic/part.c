#include "load/traffic/part.h"

bool run_is_light(const Track *track, RunId run) {
    return track_run(track, run)->traits.kind != TRACK_RAIL;
}

RegionId run_region(const Router *router, RunId run) {
    return region_of(&router->book->regions, leg_of(run, FORWARD));
}

bool part_holds(const Part *part, const Router *router, RunId run) {
    return ID_EQUAL(run_region(router, run), part->region) &&
           run_is_light(router->world->track, run) == part->light;
}

double part_span_m(const Part *part) {
    return vec2_distance(part->low, part->high);
}

Cursor part_platform(const Part *part, const Router *router, StationId station) {
    const Platform *platform = world_station(router->world, station)->platforms.items;
    while (!part_holds(part, router, platform->run)) {
        platform++;
    }
    return cursor_at(router->world->track, platform->run, platform_middle_m(platform), FORWARD);
}
