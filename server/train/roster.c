#include "train/roster.h"

#include "train/vicinity.h"

#include <stdio.h>

#define HOLES_IGNORED 1024

static void make_up_name(Fleet *fleet, char *name) {
    do {
        snprintf(name, NAME_SIZE, "T%u", ++fleet->last_number);
    } while (name_map_find(&fleet->names, name) != 0);
}

Train *roster_add(Fleet *fleet, const char *name) {
    uint32_t slot = fleet->first_free;
    while (slot < fleet->trains.count && !ID_IS_NULL(fleet->trains.items[slot].id)) {
        slot++;
    }
    if (slot == fleet->trains.count) {
        ARRAY_PUSH(&fleet->trains, (Train){0});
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
    fleet->first_free = MINIMUM(fleet->first_free, ID_INDEX(train->id));
    fleet->train_count--;
    *train = (Train){.id.generation = train->id.generation};
}

void roster_revise(Fleet *fleet, Train *train) {
    consist_assess(fleet->world, fleet->vehicles.stock + train->first, train->count,
                   &train->ability, &train->makeup);
    train->revision++;
    roster_wake(fleet, train);
    vicinity_enter(fleet, train);
}

void roster_wake(Fleet *fleet, Train *train) {
    fleet->revised = true;
    Motion *motion = &train->motion;
    motion->asleep = train->wrecked;
    motion->prepared = false;
    motion->pipe_source = MINIMUM(motion->pipe_source, train->count - 1);
    motion->brakes_moving = true;
    motion->couplings_busy = true;
    motion->starting = 0;
    motion->started = 0;
    if (train->ability.powered) {
        motion->detached_ticks = 0;
    }
}

void roster_tidy(Fleet *fleet) {
    if (fleet->vehicles.extent < 2 * fleet->vehicles.count + HOLES_IGNORED) {
        return;
    }
    Vehicles packed = {.count = fleet->vehicles.count};
    uint32_t next = vehicles_extend(&packed, packed.count);
    FLEET_EACH (Train, train, fleet) {
        vehicles_copy(&packed, next, &fleet->vehicles, train->first, train->count);
        train->first = next;
        next += train->count;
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
