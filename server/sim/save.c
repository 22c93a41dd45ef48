// The simulation in a save, and its hash.
#include "sim/create.h"
#include "sim/employ/employ.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/trains/running_state.h"
#include "sim/travel/travel.h"

static void place_archive(Archive *archive, Vec2 *place) {
    archive_f64(archive, &place->x);
    archive_f64(archive, &place->y);
}

static void name_archive(Archive *archive, char name[NAME_SIZE]) {
    archive_text(archive, name, NAME_SIZE);
    archive_check(archive, text_is_printable(name), "a player's name is not text");
}

void sim_input_archive(Archive *archive, SimInput *input) {
    archive_begin(archive);
    ARCHIVE_ENUM(archive, &input->kind, SIM_INPUT_KIND_COUNT);
    archive_u32(archive, &input->actor.n);
    name_archive(archive, input->name);
    place_archive(archive, &input->place);
    archive_bool(archive, &input->on);
    archive_u64(archive, &input->key);
    archive_end(archive);
}

static int compare_seats(const void *a, const void *b) {
    return COMPARE(((const Seat *)a)->actor.n, ((const Seat *)b)->actor.n);
}

static void seats_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &sim->seats);
    ARRAY_EACH (Seat, seat, &sim->seats) {
        archive_begin(archive);
        archive_u32(archive, &seat->actor.n);
        train_id_archive(archive, &seat->train);
        name_archive(archive, seat->name);
        archive_bool(archive, &seat->away);
        archive_u64(archive, &seat->command_tick);
        archive_u64(archive, &seat->busy_tick);
        stint_archive(archive, &seat->stint);
        archive_end(archive);
        if (archive_is_reading(archive) &&
            archive_check(archive, fleet_train(sim->fleet, seat->train) != NULL,
                          "a seat has no train")) {
            seat_index(sim, seat);
        }
    }
    if (archive_is_reading(archive)) {
        ARRAY_SORT(&sim->seats, compare_seats);
    }
    archive_end(archive);
}

static void wrecks_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &sim->wrecks);
    ARRAY_EACH (Wreck, wreck, &sim->wrecks) {
        archive_begin(archive);
        train_id_archive(archive, &wreck->train);
        archive_u64(archive, &wreck->tick);
        archive_end(archive);
    }
    archive_end(archive);
}

static void gazes_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &sim->gazes);
    ARRAY_EACH (Gaze, gaze, &sim->gazes) {
        archive_begin(archive);
        archive_u32(archive, &gaze->actor.n);
        place_archive(archive, &gaze->place);
        archive_end(archive);
    }
    archive_end(archive);
}

static void hands_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &sim->hands);
    ARRAY_EACH (Hand, hand, &sim->hands) {
        archive_begin(archive);
        archive_u32(archive, &hand->driver.n);
        name_archive(archive, hand->name);
        archive_end(archive);
    }
    archive_end(archive);
}

static void walker_archive(Archive *archive, Walker *walker) {
    archive_begin(archive);
    archive_u32(archive, &walker->on);
    ARCHIVE_ENUM(archive, &walker->footing, FOOTING_COUNT);
    double *const measures[] = {&walker->at.x,       &walker->at.y,       &walker->at.z,
                                &walker->wish_mps.x, &walker->wish_mps.y, &walker->rise_mps,
                                &walker->facing_rad};
    for (uint32_t i = 0; i < COUNT_OF(measures); i++) {
        archive_f64(archive, measures[i]);
        archive_check(archive, fabs(*measures[i]) < 100 * TRACK_EXTENT_M, "a person is nowhere");
    }
    archive_u32(archive, &walker->placings);
    ARCHIVE_ENUM(archive, &walker->cause, PLACED_CAUSE_COUNT);
    archive_end(archive);
}

static void people_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    archive_u32(archive, &sim->last_person);
    ARCHIVE_ARRAY(archive, &sim->people);
    ARRAY_EACH (Person, person, &sim->people) {
        archive_begin(archive);
        archive_u32(archive, &person->number);
        name_archive(archive, person->name);
        archive_u32(archive, &person->actor.n);
        walker_archive(archive, &person->walker);
        archive_u64(archive, &person->orphaned_tick);
        archive_u64(archive, &person->rested_tick);
        archive_end(archive);
        if (archive_is_reading(archive) && archive_is_sound(archive)) {
            archive_check(archive, person_locate(sim, person), "%s rides no vehicle", person->name);
        }
    }
    archive_end(archive);
}

static void sky_archive(Archive *archive, Sky *sky) {
    archive_begin(archive);
    ARCHIVE_ENUM(archive, &sky->start_s, DAY_S);
    archive_f32(archive, &sky->cloud);
    archive_f32(archive, &sky->fog);
    archive_f32(archive, &sky->rain);
    archive_end(archive);
}

static void totals_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    archive_u64(archive, &sim->tick);
    archive_f64(archive, &sim->departed_m);
    archive_begin(archive);
    for (uint32_t i = 0; i < EVENT_KIND_COUNT; i++) {
        archive_u64(archive, &sim->event_counts[i]);
    }
    archive_end(archive);
    archive_end(archive);
}

static void sim_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    totals_archive(archive, sim);
    fleet_archive(archive, sim->fleet);
    if (!archive_is_sound(archive)) {
        return;
    }
    if (archive_is_reading(archive)) {
        sim->railway = railway_create(sim->fleet);
        running_create(sim);
    }
    railway_archive(archive, sim->railway);
    seats_archive(archive, sim);
    wrecks_archive(archive, sim);
    gazes_archive(archive, sim);
    sky_archive(archive, &sim->sky);
    hands_archive(archive, sim);
    people_archive(archive, sim);
    running_archive(archive, sim);
    travel_archive(archive, sim);
    employ_archive(archive, sim);
    archive_end(archive);
}

void sim_save(const Sim *sim, Archive *archive) {
    REQUIRE(!archive_is_reading(archive), "read with sim_load");
    sim_archive(archive, (Sim *)sim);
}

Sim *sim_load(const World *world, Archive *archive) {
    Sim *sim = sim_create_empty(world);
    sim_archive(archive, sim);
    if (!archive_is_sound(archive)) {
        sim_free(sim);
        return NULL;
    }
    return sim;
}

uint64_t sim_hash(const Sim *sim) {
    Archive *hasher = archive_hasher();
    sim_save(sim, hasher);
    return archive_close_hasher(hasher);
}
