#include "sim/trains/running.h"

#include "sim/state/seats.h"
#include "sim/trains/trains.h"

#define RETRY_S 2.0
#define CHARTING_S 300.0

static Vec2 leading_end(const Sim *sim, const Train *train) {
    const Track *track = sim->world->track;
    const TrainEnd end = railway_direction(sim->railway, train->id) > 0 ? END_FRONT : END_REAR;
    return vec3_plan(cursor_pose(track, NULL, train_end_cursor(track, train, end, 0)).at);
}

static void tell(Sim *sim, EventKind kind, TrainId train, Working working, const char *cause) {
    Event event = {.kind = kind, .train = train, .trip = working.trip.n, .cause = cause};
    const Train *own = fleet_train(sim->fleet, train);
    if (own != NULL) {
        text_store(event.gone, sizeof event.gone, own->name);
        event.at = leading_end(sim, own);
    }
    ARRAY_PUSH(&sim->events, event);
}

static void tell_departure(Sim *sim, Assignment assignment) {
    const Pattern *pattern = working_pattern(sim->world->timetable, assignment.working);
    tell(sim, EVENT_DEPART, assignment.train, assignment.working, NULL);
    Event *event = &ARRAY_LAST(&sim->events);
    event->call = pattern->call_count - 1;
    event->station = pattern_calls(sim->world->timetable, pattern)[event->call].station;
}

static void give_journey(Sim *sim, TrainId train, const Start *start) {
    Service service;
    Course course;
    trips_make_journey(sim->trips, sim->world, start->working, &service, &course);
    railway_set_trip(sim->railway, train, &service, &course, start->at_edge ? 0 : start->call + 1);
    trips_free_journey(&service, &course);
}

// One that the railway will not admit is gone again before anyone has seen it.
static bool enter(Sim *sim, const Start *start) {
    TrainPlan plan = trips_make_train(sim->trips, sim->world, start);
    TrainId train =
        sim_has_room_for(sim, &plan) ? fleet_spawn(sim->fleet, &plan, &(Error){0}) : (TrainId){0};
    free(plan.name);
    ARRAY_FREE(&plan.consist);
    if (ID_IS_NULL(train)) {
        return false;
    }
    railway_notice_fleet(sim->railway);
    give_journey(sim, train, start);
    if (!railway_admit(sim->railway, train)) {
        sim_remove_train(sim, train);
        return false;
    }
    sim->trips->last_number++;
    trips_assign(sim->trips, train, start->working);
    tell(sim, EVENT_ENTER, train, start->working, NULL);
    return true;
}

static void begin_trips(Sim *sim) {
    Starts *starts = &sim->trips->starts;
    const double now_s = sim_time_s(sim);
    for (uint32_t i = 0; i < starts->count && starts->items[i].due_s <= now_s;) {
        Start *start = &starts->items[i];
        const bool is_too_late = now_s > start->due_s + TRIP_PATIENCE_S;
        if (is_too_late) {
            tell(sim, EVENT_TRIP_CANCELLED, (TrainId){0}, start->working,
                 "for 20 minutes there was no room for its train where it starts");
        }
        if (is_too_late || (now_s >= start->retry_s && enter(sim, start))) {
            ARRAY_REMOVE(starts, i, 1);
        } else {
            start->retry_s = now_s >= start->retry_s ? now_s + RETRY_S : start->retry_s;
            i++;
        }
    }
}

// A train stays for as long as a player has it.
static void end_trip(Sim *sim, Assignment assignment) {
    Starts *starts = &sim->trips->starts;
    const uint32_t next = trips_next_start(sim->trips, assignment.working, sim_time_s(sim));
    if (next < starts->count) {
        give_journey(sim, assignment.train, &starts->items[next]);
        trips_assign(sim->trips, assignment.train, starts->items[next].working);
        ARRAY_REMOVE(starts, next, 1);
    } else if (seat_in_train(sim, assignment.train) == NULL) {
        // Where the map ends at its last platform, to leave the world is to depart.
        if (working_pattern(sim->world->timetable, assignment.working)->exit != END_TERMINUS &&
            !isnan(railway_departs_in_s(sim->railway, assignment.train))) {
            tell_departure(sim, assignment);
        }
        tell(sim, EVENT_EXIT, assignment.train, assignment.working, NULL);
        trips_assign(sim->trips, assignment.train, (Working){0});
        sim_remove_train(sim, assignment.train);
    }
}

static void end_trips(Sim *sim) {
    for (uint32_t i = 0; i < sim->trips->assignments.count; i++) {
        const Assignment assignment = sim->trips->assignments.items[i];
        if (ID_IS_NULL(assignment.train)) {
            continue;
        }
        if (fleet_train(sim->fleet, assignment.train) == NULL ||
            !railway_is_on_trip(sim->railway, assignment.train)) {
            tell(sim, EVENT_TRIP_CANCELLED, assignment.train, assignment.working,
                 "its train was taken out of the world, or given other work");
            trips_assign(sim->trips, assignment.train, (Working){0});
        } else if (railway_has_finished(sim->railway, assignment.train)) {
            end_trip(sim, assignment);
        }
    }
}

static void clear_leavers(Sim *sim) {
    for (uint32_t i = sim->trips->leavers.count; i-- > 0;) {
        const TrainId id = sim->trips->leavers.items[i];
        if (seat_in_train(sim, id) == NULL) {
            ARRAY_REMOVE(&sim->trips->leavers, i, 1);
            if (fleet_train(sim->fleet, id) != NULL) {
                sim_clear_train(sim, id);
            }
        }
    }
}

void running_chart(Sim *sim, double now_s) {
    Legs legs = {0};
    sim->trips->charted_s = now_s;
    trips_list_legs(sim->trips, sim->world->track, &legs);
    railway_chart(sim->railway, &legs);
    ARRAY_FREE(&legs);
}

void running_attend(Sim *sim) {
    if (sim->trips != NULL) {
        trips_list_days(sim->trips, sim->world->track, sim_time_s(sim));
        if (sim_time_s(sim) >= sim->trips->charted_s + CHARTING_S) {
            running_chart(sim, sim_time_s(sim));
        }
        clear_leavers(sim);
        end_trips(sim);
        begin_trips(sim);
    }
}

void running_label(Sim *sim, Event *event) {
    const bool is_call = event->kind == EVENT_ARRIVE || event->kind == EVENT_DEPART;
    const Working working = is_call ? trips_working_of(sim->trips, event->train) : (Working){0};
    if (!ID_IS_NULL(working.trip)) {
        event->trip = working.trip.n;
        event->at = leading_end(sim, fleet_train(sim->fleet, event->train));
        event->call = MAXIMUM(railway_calls_made(sim->railway, event->train), 1) - 1;
        trips_note_passing(sim->trips, (Passing){working, event->call, sim_time_s(sim)});
    }
}
