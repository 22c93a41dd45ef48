#include "train/roster.h"

#include "train/vicinity.h"

#include <stdio.h>

#define HOLES_IGNORED 1024

static void make_up_name(Fleet *fleet, char *name) {
    do {
        snprintf(name, NAME_SIZE, "T%u", ++fleet->last_number);
    } while (name_map_find(&fleet->names, name) != 0);
}

void roster_add_slot(Fleet *fleet) {
    if (fleet->trains.count == fleet->trains.capacity) {
        fleet->trains.capacity += fleet->trains.capacity / 2 + SQUAD_SLOTS;
        Train *grown = memory_aligned(fleet->trains.capacity * sizeof(Train));
        for (uint32_t slot = 0; slot < fleet->trains.count; slot++) {
            grown[slot] = fleet->trains.items[slot];
        }
        free(fleet->trains.items);
        fleet->trains.items = grown;
    }
    if (fleet->trains.count % SQUAD_SLOTS == 0) {
        ARRAY_PUSH(&fleet->squads, (Squad){0});
    }
    fleet->trains.items[fleet->trains.count++] = (Train){0};
}

Train *roster_add(Fleet *fleet, const char *name) {
    uint32_t slot = fleet->first_free;
    while (slot < fleet->trains.count && !ID_IS_NULL(fleet->trains.items[slot].id)) {
        slot++;
    }
    if (slot == fleet->trains.count) {
        roster_add_slot(fleet);
    }
    fleet->first_free = slot + 1;
    fleet->train_count++;

    Train *train = &fleet->trains.items[slot];
    train->id = (TrainId){slot + 1, train->id.generation + 1};
    if (name == NULL) {
        make_up_name(fleet, train->name);
    } else {
        text_store(train->name, sizeof train->name, name);
    }
    name_map_add(&fleet->names, train->name, train->id.n);
    return train;
}

void roster_drop(Fleet *fleet, Train *train) {
    vicinity_leave(fleet, train);
    name_map_remove(&fleet->names, train->name);
    trail_free(&train->trail);
    formation_pool_release(&fleet->formations, train->formation);
    Squad *squad = fleet_squad(fleet, ID_INDEX(train->id));
    squad_put(&squad->noticed, ID_INDEX(train->id), false);
    squad_put(&squad->pending, ID_INDEX(train->id), false);
    squad_put(&squad->awake, ID_INDEX(train->id), false);
    fleet->first_free = MINIMUM(fleet->first_free, ID_INDEX(train->id));
    fleet->train_count--;
    *train = (Train){.id.generation = train->id.generation};
}

void roster_assess(Fleet *fleet, Train *train) {
    const FormationId former = train->formation;
    const Rake rake = train_rake(fleet, train, 0, train->count);
    train->formation = formation_pool_take(&fleet->formations, &rake);
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        fleet->vehicles.inverse_mass[i] = (float)(1 / fleet_laden(fleet, i).inertia_kg);
    }
    formation_pool_release(&fleet->formations, former);
    train->ability = train_formation(fleet, train)->ability;
    train->makeup = train_formation(fleet, train)->makeup;
}

void roster_revise(Fleet *fleet, Train *train) {
    roster_assess(fleet, train);
    train->revision++;
    roster_wake(fleet, train);
    vicinity_enter(fleet, train);
}

void roster_notice(Fleet *fleet, const Train *train) {
    const uint32_t slot = ID_INDEX(train->id);
    fleet_notice_cab(fleet, train);
    squad_put(&fleet_squad(fleet, slot)->crumpling, slot, train->wrecked);
}

void roster_wake(Fleet *fleet, Train *train) {
    fleet->revised = true;
    roster_notice(fleet, train);
    Motion *motion = &train->motion;
    motion->asleep = train->wrecked;
    motion->prepared = false;
    motion->distant = false;
    motion->idle_turns = 0;
    motion->pipe_source = MINIMUM(motion->pipe_source, train->count - 1);
    motion->brakes_moving = true;
    motion->couplings_busy = true;
    motion->starting = 0;
    motion->started = 0;
    if (train->ability.powered) {
        motion->detached_ticks = 0;
    }
}

#define CLEAR_ROWS(Type, name, kind) \
    memset(fleet->vehicles.name + train->first, 0, train->count * sizeof(Type));

void roster_forget_forces(Fleet *fleet, Train *train) {
    WORKING_COLUMNS(CLEAR_ROWS)
    Cab *cab = &train->cab;
    cab->request.fresh |= cab->request.active && !cab->emergency;
    cab->override.fresh = cab->override.active;
    train->motion = (Motion){.pipe = fleet->vehicles.pipe[train->first + train->makeup.loco],
                             .detached_ticks = train->motion.detached_ticks};
    roster_wake(fleet, train);
}

void roster_tidy(Fleet *fleet) {
    const uint32_t needed = fleet->vehicles.count + BLOCK_ROWS * fleet->train_count;
    if (fleet->vehicles.extent < 2 * needed + HOLES_IGNORED) {
        return;
    }
    Vehicles packed = {.count = fleet->vehicles.count};
    FLEET_EACH (Train, train, fleet) {
        const uint32_t first = vehicles_extend(&packed, train->count);
        vehicles_copy(&packed, first, &fleet->vehicles, train->first, train->count);
        train->first = first;
    }
    vehicles_free(&fleet->vehicles);
    fleet->vehicles = packed;
}

void roster_set_brakes(Fleet *fleet, Train *train, float level) {
    train->cab = (Cab){.brake = level, .reverser = REVERSER_FORWARD};
    train->motion = (Motion){.pipe = level};
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        fleet->vehicles.pipe[i] = level;
        fleet->vehicles.cylinder[i] = level;
    }
}
