#include "timetable/follow.h"

#include <inttypes.h>
#include <stdio.h>

// `stations` gives what those of its world have become, or is NULL if they are as they are.
static void name_trip(const Timetable *timetable, const Trip *trip, const StationId *stations,
                      char name[NAME_SIZE]) {
    const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
    const uint32_t figures[] = {(uint32_t)trip->start_s, pattern->entry == END_EDGE};
    uint64_t hash = hash_text(0, timetable_text(timetable, trip->id));
    hash = hash_bytes(hash, figures, sizeof figures);
    hash = hash_bytes(hash, &timetable->times.items[trip->first_time],
                      pattern->call_count * sizeof(CallTime));
    for (uint32_t i = 0; i < pattern->call_count; i++) {
        const StationId own = pattern_calls(timetable, pattern)[i].station;
        hash = hash_bytes(hash, stations != NULL ? &stations[ID_INDEX(own)] : &own, sizeof own);
    }
    snprintf(name, NAME_SIZE, "%" PRIx64, hash);
}

TripHeirs trip_heirs_create(const Succession *succession) {
    const Timetable *from = succession->from->timetable;
    const Timetable *to = succession->to->timetable;
    const uint32_t old_count = from != NULL ? from->trips.count : 0;
    const uint32_t new_count = to != NULL ? to->trips.count : 0;
    const TripHeirs heirs = {NEW(TripId, old_count), NEW(TripId, new_count)};
    NameMap known = {0};
    char name[NAME_SIZE];
    for (uint32_t i = 0; i < new_count; i++) {
        name_trip(to, &to->trips.items[i], NULL, name);
        name_map_add(&known, name, i + 1);
    }
    for (uint32_t i = 0; i < old_count; i++) {
        name_trip(from, &from->trips.items[i], succession->stations, name);
        const TripId heir = {name_map_find(&known, name)};
        if (!ID_IS_NULL(heir) && ID_IS_NULL(heirs.forebears[ID_INDEX(heir)])) {
            heirs.heirs[i] = heir;
            heirs.forebears[ID_INDEX(heir)] = ID_AT(TripId, i);
        }
    }
    name_map_free(&known);
    return heirs;
}

void trip_heirs_free(TripHeirs *heirs) {
    free(heirs->heirs);
    free(heirs->forebears);
}
