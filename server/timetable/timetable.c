#include "timetable/timetable.h"

void timetable_free(Timetable *timetable) {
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
