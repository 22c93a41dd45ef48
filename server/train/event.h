// What happened in a step. Physics and the railway append events; nothing calls back.
#pragma once

#include "train/fleet.h"

typedef enum {
    EVENT_ARRIVE,
    EVENT_DEPART,
    EVENT_COLLISION,
    EVENT_DERAILMENT,
    EVENT_COUPLER_BREAK,
    EVENT_SIGNAL_PASSED_AT_DANGER,
    EVENT_DEADLOCK,
    EVENT_STOP_SKIPPED, // no route reaches the station
    EVENT_CLEARED,      // a wreck has been taken out of the world
    EVENT_REJOINED,     // a train has taken back vehicles that it had lost
    EVENT_ENTER,        // a train has come into the world for a trip
    EVENT_EXIT,
    EVENT_TRIP_CANCELLED,
    EVENT_STOP_SCORED,
    EVENT_JOB_DONE,
    EVENT_JOB_ENDED, // and was not done
    EVENT_KIND_COUNT,
} EventKind;

// Ids that do not apply are null.
typedef struct {
    EventKind kind;
    TrainId train;
    TrainId other; // the train that was hit, broke away or is waited for
    StationId station;
    JunctionId junction;
    SignalId signal;
    const char *cause;      // accidents: a static keyword, such as "head_on" or "buffer_stop"
    double speed_mps;       // accidents: the closing speed
    uint32_t vehicle;       // coupler breaks: behind which vehicle, counting from 1
    uint32_t vehicle_count; // cleared or taken back
    uint32_t trip;          // of the timetable, counting from 1
    uint32_t call;          // of that trip
    uint32_t notice;        // scores and jobs: which of the step's tells of it, counting from 1
    Vec2 at;                // trips: where the leading end is
    char gone[NAME_SIZE];   // the name of the train that they were
} Event;

typedef ARRAY(Event) Events;

// Whether it is one for which a driver is named.
static inline bool event_is_mishap(const Event *event) {
    const EventKind kind = event->kind;
    return kind == EVENT_COLLISION || kind == EVENT_DERAILMENT || kind == EVENT_COUPLER_BREAK ||
           kind == EVENT_SIGNAL_PASSED_AT_DANGER;
}
