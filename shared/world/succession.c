#include "world/succession.h"

#include "track/match.h"

#define PLATFORM_LEAST_M 1.0

LegId succession_leg(const Succession *succession, LegId leg) {
    const RunId run = succession->runs[ID_INDEX(leg_run(leg))];
    return ID_IS_NULL(run) ? (LegId){0} : leg_of(run, leg_direction(leg));
}

bool succession_keeps_step(const Succession *succession, LegId leg, LegId next) {
    const Track *track = succession->to->track;
    const LegId from = succession_leg(succession, leg);
    return !ID_IS_NULL(from) && track_exit_index(track, from, succession_leg(succession, next)) <
                                    track_exits(track, from).count;
}

Cursor succession_place(const Succession *succession, Cursor place) {
    const Track *from = succession->from->track;
    const Track *to = succession->to->track;
    const LegId same = succession_leg(succession, place.leg);
    if (!ID_IS_NULL(same)) {
        return (Cursor){same, place.along_m};
    }
    const Cursor near = match_place(to, from, place, SUCCESSION_REACH_M);
    const RunId namesake = track_find_run(to, track_run(from, leg_run(place.leg))->name);
    const double offset_m = cursor_offset_m(from, place);
    if (!ID_IS_NULL(near.leg) || ID_IS_NULL(namesake) ||
        offset_m > track_run(to, namesake)->length_m) {
        return near;
    }
    return cursor_at(to, namesake, offset_m, leg_direction(place.leg));
}

Platform succession_platform(const Succession *succession, const Platform *platform) {
    Platform moved = *platform;
    moved.run = succession->runs[ID_INDEX(platform->run)];
    if (!ID_IS_NULL(moved.run)) {
        return moved;
    }
    const Track *track = succession->to->track;
    const Cursor middle = succession_place(
        succession, (Cursor){leg_of(platform->run, FORWARD), platform_middle_m(platform)});
    if (ID_IS_NULL(middle.leg)) {
        return (Platform){0};
    }
    const double middle_m = cursor_offset_m(track, middle);
    const double half_m = (platform->to_m - platform->from_m) / 2;
    moved.run = leg_run(middle.leg);
    moved.from_m = MAXIMUM(middle_m - half_m, 0);
    moved.to_m = MINIMUM(middle_m + half_m, track_leg_length_m(track, middle.leg));
    return moved.to_m - moved.from_m >= PLATFORM_LEAST_M ? moved : (Platform){0};
}

static void follow_signals(Succession *succession) {
    NameMap names = {0};
    for (uint32_t i = 0; i < succession->to->signals.count; i++) {
        name_map_add(&names, succession->to->signals.items[i].name, i + 1);
    }
    for (uint32_t i = 0; i < succession->from->signals.count; i++) {
        succession->signals[i].n = name_map_find(&names, succession->from->signals.items[i].name);
    }
    name_map_free(&names);
}

static bool serves(const Station *station, const Platform *place) {
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        if (ID_EQUAL(platform->run, place->run) && platform->from_m < place->to_m &&
            place->from_m < platform->to_m) {
            return true;
        }
    }
    return false;
}

// A station whose id was changed is the new one that has its platform.
static StationId find_renamed(const Succession *succession, const Station *old) {
    ARRAY_EACH (const Platform, platform, &old->platforms) {
        const Platform place = succession_platform(succession, platform);
        for (uint32_t i = 0; i < succession->to->stations.count; i++) {
            const Station *station = &succession->to->stations.items[i];
            if (serves(station, &place) &&
                ID_IS_NULL(world_find_station(succession->from, station->name))) {
                return ID_AT(StationId, i);
            }
        }
    }
    return (StationId){0};
}

static bool keeps_platforms(const Succession *succession, const Station *old, StationId id) {
    const Station *station = ID_IS_NULL(id) ? NULL : world_station(succession->to, id);
    bool keeps = station != NULL && station->platforms.count == old->platforms.count;
    for (uint32_t i = 0; keeps && i < old->platforms.count; i++) {
        const Platform *was = &old->platforms.items[i];
        const Platform *is = &station->platforms.items[i];
        keeps = ID_EQUAL(succession->runs[ID_INDEX(was->run)], is->run) &&
                was->from_m == is->from_m && was->to_m == is->to_m;
    }
    return keeps;
}

Succession succession_create(const World *from, const World *to) {
    Succession succession = {.from = from,
                             .to = to,
                             .runs = NEW(RunId, from->track->runs.count),
                             .signals = NEW(SignalId, from->signals.count),
                             .stations = NEW(StationId, from->stations.count),
                             .stock = NEW(StockId, from->stock.count),
                             .platforms_differ = NEW(bool, from->stations.count),
                             .figures_differ = NEW(bool, from->stock.count)};
    for (uint32_t i = 0; i < from->track->runs.count; i++) {
        succession.runs[i] = match_run(to->track, from->track, ID_AT(RunId, i));
    }
    follow_signals(&succession);
    for (uint32_t i = 0; i < from->stations.count; i++) {
        const Station *old = &from->stations.items[i];
        const StationId namesake = world_find_station(to, old->name);
        succession.stations[i] = ID_IS_NULL(namesake) ? find_renamed(&succession, old) : namesake;
        succession.platforms_differ[i] = !keeps_platforms(&succession, old, succession.stations[i]);
    }
    for (uint32_t i = 0; i < from->stock.count; i++) {
        const StockId id = succession.stock[i] = world_find_stock(to, from->stock.items[i].name);
        succession.figures_differ[i] =
            ID_IS_NULL(id) || !stock_equal(&from->stock.items[i], world_stock(to, id));
    }
    return succession;
}

void succession_free(Succession *succession) {
    free(succession->runs);
    free(succession->signals);
    free(succession->stations);
    free(succession->stock);
    free(succession->platforms_differ);
    free(succession->figures_differ);
    *succession = (Succession){0};
}
