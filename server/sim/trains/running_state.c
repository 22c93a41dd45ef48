#include "sim/trains/running_state.h"

#include "sim/state/seats.h"
#include "sim/trains/running.h"
#include "sim/trains/trains.h"

void running_create(Sim *sim) {
    if (sim->world->timetable != NULL) {
        sim->trips = trips_create(sim->world);
    }
}

void running_set_clock(Sim *sim) {
    Trips *trips = sim->trips;
    if (trips == NULL) {
        return;
    }
    ARRAY_EACH (Assignment, assignment, &trips->assignments) {
        const TrainId train = assignment->train;
        if (fleet_train(sim->fleet, train) != NULL && seat_in_train(sim, train) == NULL) {
            *assignment = (Assignment){0};
            sim_remove_train(sim, train);
        }
    }
    const uint64_t whole_s = sim->tick / TICK_HZ;
    const Day today = {ID_IS_NULL(trips->unlisted.date) ? trips->timetable->first_date
                                                        : sim_date(sim),
                       (double)whole_s - sim_time_of_day_s(sim)};
    trips->starts.count = trips->passings.count = 0;
    trips_begin(trips, today, sim_time_s(sim));
    trips_list_days(trips, sim->world->track, sim_time_s(sim));
    running_chart(sim, sim_time_s(sim));
}

void sim_set_clock(Sim *sim, uint32_t time_s) {
    sim->sky.start_s = (time_s + DAY_S - (uint32_t)(sim->tick / TICK_HZ % DAY_S)) % DAY_S;
    running_set_clock(sim);
}

static bool restore_course(Sim *sim, const Trips *trips, const World *world,
                           Assignment assignment) {
    Service service;
    Course course;
    trips_make_journey(trips, world, assignment.working, &service, &course);
    const bool fits = railway_set_course(sim->railway, assignment.train, &course);
    trips_free_journey(&service, &course);
    return fits;
}

static void dismiss(Sim *sim, Trips *next, const Train *train, Upsets *upsets) {
    Upset upset = {.kind = UPSET_CANCELLED, .train = train->id};
    text_store(upset.name, sizeof upset.name, train->name);
    ARRAY_PUSH(upsets, upset);
    if (seat_in_train(sim, train->id) == NULL) {
        sim_remove_train(sim, train->id);
        return;
    }
    railway_set_course(sim->railway, train->id, &(Course){0});
    if (next != NULL) {
        ARRAY_PUSH(&next->leavers, train->id);
    }
}

void running_hand_over(Sim *sim, Sim *next, const TripHeirs *heirs, Upsets *upsets) {
    if (sim->trips == NULL) {
        return;
    }
    if (next->trips != NULL) {
        trips_carry(next->trips, sim->trips, heirs, next->world->track, sim_time_s(sim));
        running_chart(next, sim_time_s(sim));
    }
    ARRAY_EACH (const Assignment, old, &sim->trips->assignments) {
        const Train *train = fleet_train(sim->fleet, old->train);
        const Assignment kept = {old->train, trips_working_of(next->trips, old->train)};
        if (train == NULL || !railway_is_on_trip(sim->railway, old->train)) {
            continue;
        }
        if (ID_IS_NULL(kept.working.trip)) {
            dismiss(sim, next->trips, train, upsets);
        } else {
            restore_course(sim, next->trips, next->world, kept);
        }
    }
}

// A course follows from the timetable, so only whether the train still has it is saved.
static void course_archive(Archive *archive, Sim *sim, Assignment assignment) {
    const bool is_live = fleet_train(sim->fleet, assignment.train) != NULL;
    bool on_trip = is_live && railway_is_on_trip(sim->railway, assignment.train);
    archive_bool(archive, &on_trip);
    if (archive_is_reading(archive) && on_trip) {
        archive_check(archive, is_live && restore_course(sim, sim->trips, sim->world, assignment),
                      "a train's service is not that of its trip");
    }
}

void running_archive(Archive *archive, Sim *sim) {
    if (sim->trips == NULL) {
        return;
    }
    trips_archive(archive, sim->trips, sim_time_s(sim));
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        running_chart(sim, sim->trips->charted_s);
    }
    ARRAY_EACH (const Assignment, assignment, &sim->trips->assignments) {
        if (archive_is_sound(archive) && !ID_IS_NULL(assignment->train)) {
            course_archive(archive, sim, *assignment);
        }
    }
}
