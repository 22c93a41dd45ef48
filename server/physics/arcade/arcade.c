// One tick of the arcade model, train by train in order of id.
#include "physics/arcade/arcade.h"

#include "physics/arcade/chains.h"
#include "physics/arcade/control.h"
#include "physics/arcade/move.h"
#include "physics/crash/accident.h"
#include "physics/crash/contact.h"
#include "physics/step/alignment.h"

static void prepare_move(const Step *step, Train *train) {
    Fleet *fleet = step->fleet;
    if (!train->motion.prepared ||
        squad_has_turn(fleet, ID_INDEX(train->id) / SQUAD_SLOTS, CONTROL_TICKS)) {
        alignment_update(fleet, train);
        train->motion.prepared = true;
        accident_guard_curve(step, train);
    }
    if (!train->motion.asleep) {
        arcade_constrain(fleet, train);
        contact_watch(step, train);
    }
}

static void control_squad(const Step *step, uint32_t number) {
    Squad *squad = &step->fleet->squads.items[number];
    SquadBits left = squad->awake | squad->noticed | squad->pending;
    squad->noticed = 0;
    while (left != 0) {
        const uint32_t slot = squad_pop(&left, number);
        Train *train = &step->fleet->trains.items[slot];
        squad_put(&squad->pending, slot, !train->wrecked && arcade_control(step->fleet, train));
        squad_put(&squad->awake, slot, !train->motion.asleep);
        if (!train->motion.asleep) {
            prepare_move(step, train);
        }
    }
}

// Those noticed since the controls may have been pushed awake.
static void move_squad(const Step *step, uint32_t number) {
    const Squad *squad = &step->fleet->squads.items[number];
    for (SquadBits left = squad->awake | squad->noticed; left != 0;) {
        Train *train = &step->fleet->trains.items[squad_pop(&left, number)];
        if (!train->motion.asleep) {
            arcade_move(step, train);
        }
    }
}

void arcade_step(const Step *step) {
    for (uint32_t number = 0; number < step->fleet->squads.count; number++) {
        control_squad(step, number);
    }
    contact_resolve(step);
    for (uint32_t number = 0; number < step->fleet->squads.count; number++) {
        move_squad(step, number);
    }
}
