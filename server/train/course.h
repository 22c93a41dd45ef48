// The track that one trip of a timetable is to take. A train with a course leaves the world at its
// end.
#pragma once

#include "world/world.h"

typedef struct {
    uint32_t leg; // its index among the course's
    bool reverses;
    double along_m; // of the platform's far end
    double platform_m;
} CourseCall;

// Owns its arrays. It has one call for each stop of the train's service; a zeroed one is none.
typedef struct {
    Legs legs;
    ARRAY(CourseCall) calls;
    bool terminates;   // its last call is only an arrival
    bool runs_to_edge; // after its last call, to the end of its last leg
} Course;

static inline void course_free(Course *course) {
    ARRAY_FREE(&course->legs);
    ARRAY_FREE(&course->calls);
}
