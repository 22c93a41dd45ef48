#include "timetable/timetable.h"

void timetable_free(const Timetable *owned) {
    Timetable *timetable = (Timetable *)owned;
    if (timetable == NULL) {
        return;
    }
    ARRAY_EACH (Calendar, calendar, &timetable->calendars) {
        ARRAY_FREE(&calendar->exceptions);
    }
    ARRAY_FREE(&timetable->texts);
    ARRAY_FREE(&timetable->lines);
    ARRAY_FREE(&timetable->calendars);
    ARRAY_FREE(&timetable->patterns);
    ARRAY_FREE(&timetable->calls);
    ARRAY_FREE(&timetable->legs);
    ARRAY_FREE(&timetable->trips);
    ARRAY_FREE(&timetable->times);
    free(timetable);
}

void world_set_timetable(World *world, const Timetable *timetable) {
    world->timetable = timetable;
    world->free_timetable = timetable_free;
}

typedef struct {
    Trip trip;
    int32_t arrival_s; // its first
    uint32_t order;
} Listed;

static int compare_trips(const void *left, const void *right) {
    const Listed *a = left;
    const Listed *b = right;
    return a->arrival_s != b->arrival_s ? COMPARE(a->arrival_s, b->arrival_s)
                                        : COMPARE(a->order, b->order);
}

void timetable_sort_trips(Timetable *timetable) {
    ARRAY(Listed) listed = {0};
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        ARRAY_PUSH(&listed, (Listed){*trip, trip_time(timetable, trip, 0).arrival_s, listed.count});
    }
    ARRAY_SORT(&listed, compare_trips);
    for (uint32_t i = 0; i < listed.count; i++) {
        timetable->trips.items[i] = listed.items[i].trip;
    }
    ARRAY_FREE(&listed);
}
