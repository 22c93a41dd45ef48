#include "simulator/inspector.h"

#include "load/pinches/pinches.h"
#include "proto/forms.h"
#include "support/referee.h"
#include "support/worlds.h"
#include "world/succession.h"

#include <stdarg.h>
#include <stdio.h>

#define THOROUGH_TICKS 15

// A train's way through a junction.
typedef struct {
    TrainId train;
    LegId from;
    LegId to;
} Passage;

typedef struct {
    uint64_t tick; // when it was last seen, or 0
    TrainId train;

} Sighting;

struct Inspector {
    Referee *referee;
    World *world;              // a share of the edition at the last look
    uint64_t tick;             // of the last look, or 0
    ARRAY(Sighting) sightings; // by vehicle id
    ARRAY(Passage) passages;   // that were set at the last look
};

void report_fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

Inspector *inspector_create(void) {
    Inspector *inspector = NEW(Inspector, 1);
    inspector->referee = referee_create();
    referee_spare_wrecks(inspector->referee);
    return inspector;
}

void inspector_free(Inspector *inspector) {
    referee_free(inspector->referee);
    world_free(inspector->world);
    ARRAY_FREE(&inspector->sightings);
    ARRAY_FREE(&inspector->passages);
    free(inspector);
}

void fleet_orders_note(FleetOrders *orders, CommandKind kind) {
    orders->spawned |= kind == COMMAND_SPAWN || kind == COMMAND_ACCEPT;
    orders->retimed |= kind == COMMAND_TIME || command_table[kind].scope == SCOPE_LAYOUT;
    orders->parted |= kind == COMMAND_UNCOUPLE || kind == COMMAND_WORK;
    orders->removed |= kind == COMMAND_REMOVE;
    orders->rerailed |= kind == COMMAND_RERAIL;
}

static void count_vehicles(Inspector *inspector, const Sim *sim, FleetOrders orders,
                           uint32_t cleared) {
    const Fleet *fleet = sim_fleet(sim);
    const uint64_t tick = sim_tick(sim);
    while (inspector->sightings.count < fleet->last_vehicle.n) {
        ARRAY_PUSH(&inspector->sightings, (Sighting){0});
    }
    FLEET_EACH (const Train, train, fleet) {
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            const VehicleId id = fleet->vehicles.id[i];
            Sighting *sighting = &inspector->sightings.items[ID_INDEX(id)];
            const bool is_new = sighting->tick == 0 && orders.spawned;
            if (sighting->tick != inspector->tick && !is_new) {
                report_fault("vehicle %u of %s is doubled, or came from nowhere", id.n,
                             train->name);
            }
            *sighting = (Sighting){tick, train->id};
        }
    }
    uint32_t gone = 0;
    ARRAY_EACH (const Sighting, sighting, &inspector->sightings) {
        if (sighting->tick != inspector->tick || inspector->tick == 0) {
            continue;
        }
        const bool is_removed =
            orders.removed && (orders.parted || fleet_train(fleet, sighting->train) == NULL);
        if (!is_removed && ++gone > cleared) {
            report_fault("vehicle %td was lost", sighting - inspector->sightings.items + 1);
        }
    }
}

static bool still_passes(const Train *train, const Passage *passage) {
    for (uint32_t i = 1; train != NULL && i < train->trail.legs.count; i++) {
        const LegId *legs = train->trail.legs.items;
        if (ID_EQUAL(legs[i], passage->from) && ID_EQUAL(legs[i - 1], passage->to)) {
            return true;
        }
    }
    return false;
}

// Legs have other ids in another edition.
static void follow_edition(Inspector *inspector, const Sim *sim) {
    if (inspector->world != NULL && inspector->world != sim_world(sim)) {
        Succession succession = succession_create(inspector->world, sim_world(sim));
        ARRAY_EACH (Passage, passage, &inspector->passages) {
            passage->from = succession_leg(&succession, passage->from);
            passage->to = succession_leg(&succession, passage->to);
        }
        succession_free(&succession);
    }
    world_follow_edition(&inspector->world, sim_world(sim));
}

static void watch_switches(Inspector *inspector, const Fleet *fleet) {
    const Track *track = fleet->world->track;
    ARRAY_EACH (const Passage, passage, &inspector->passages) {
        const Train *train = fleet_train(fleet, passage->train);
        if (still_passes(train, passage) &&
            !track_path_is_set(track, &fleet->settings, passage->from, passage->to)) {
            report_fault("%s moved under %s",
                         track_junction(track, track_leg_end(track, passage->from))->name,
                         train->name);
        }
    }
    inspector->passages.count = 0;
    FLEET_EACH (const Train, train, fleet) {
        const LegId *legs = train->trail.legs.items;
        for (uint32_t i = 1; i < train->trail.legs.count; i++) {
            if (track_path_is_set(track, &fleet->settings, legs[i], legs[i - 1])) {
                ARRAY_PUSH(&inspector->passages, (Passage){train->id, legs[i], legs[i - 1]});
            }
        }
    }
}

static bool is_accident(const Sim *sim, const Event *event, bool verbose) {
    const bool accident = event->kind == EVENT_COLLISION || event->kind == EVENT_DERAILMENT ||
                          event->kind == EVENT_SIGNAL_PASSED_AT_DANGER;
    const bool forbidden = accident && sim_fleet(sim)->world->protection;
    if (verbose || forbidden) {
        form_print_new(stderr, sim_event_json(sim, event));
    }
    if (forbidden) {
        report_fault("that was an accident under protection");
    }
    return accident;
}

// Whether the world's own file has tracks that cross with no junction. No builder makes any.
static bool has_flyovers(const World *world) {
    World file = {.track = world_base(world)->track};
    pinches_add(&file);
    const bool has_any = file.pinches.count > 0;
    ARRAY_FREE(&file.pinches);
    return has_any;
}

static void watch_bodies(const Inspector *inspector, const Sim *sim) {
    const uint64_t excused = referee_unconnected_overlaps(inspector->referee);
    Error error;
    if (!referee_look(inspector->referee, sim_fleet(sim), sim_time_s(sim), &error)) {
        report_fault("%s", error.message);
    }
    if (referee_unconnected_overlaps(inspector->referee) > excused &&
        !has_flyovers(sim_world(sim))) {
        report_fault("two trains overlap on tracks that share no junction");
    }
}

uint32_t inspector_look(Inspector *inspector, Sim *sim, FleetOrders orders, const Events *events,
                        bool verbose) {
    uint32_t accidents = 0;
    uint32_t cleared = 0;
    ARRAY_EACH (const Event, event, events) {
        accidents += is_accident(sim, event, verbose);
        cleared += event->kind == EVENT_CLEARED ? event->vehicle_count : 0;
        orders.spawned |= event->kind == EVENT_ENTER;
        orders.removed |= event->kind == EVENT_EXIT;
        orders.rerailed |= event->kind == EVENT_REJOINED && strcmp(event->cause, "lifted") == 0;
    }
    orders.removed |= orders.retimed && sim_world(sim)->timetable != NULL;
    if (orders.rerailed) {
        referee_forget(inspector->referee); // the wreck may have come and gone between two looks
    }
    count_vehicles(inspector, sim, orders, cleared);
    follow_edition(inspector, sim);
    watch_switches(inspector, sim_fleet(sim));
    inspector->tick = sim_tick(sim);
    if (sim_fleet(sim)->world->physics == PHYSICS_ARCADE) {
        referee_note_speeds(inspector->referee, sim_fleet(sim));
    }
    if (inspector->tick % THOROUGH_TICKS == 0) {
        sim_check(sim);
        watch_bodies(inspector, sim);
    }
    return accidents;
}

void inspector_check_wrecks(const Sim *sim) {
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        if (train->wrecked && sim_fleet(sim)->world->protection) {
            report_fault("%s was wrecked under protection, in a restart", train->name);
        }
    }
}
