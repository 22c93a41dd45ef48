// One tick of the realistic model. Squads of trains are stepped on any thread and in any order,
// each train by itself. What touches more than one train is then done on one thread, in order of
// id.
#include "physics/realistic/realistic.h"

#include "base/prefetch.h"
#include "physics/crash/accident.h"
#include "physics/crash/contact.h"
#include "physics/realistic/control.h"
#include "physics/realistic/fetcher.h"
#include "physics/realistic/kernels.h"
#include "physics/realistic/strain.h"

#define TASK_SQUADS 8
#define SHARED_SQUADS_LEAST 24 // with fewer, waking a thread takes longer than the work
#define FETCH_AHEAD_SLOTS 40

static Train *train_in(const Fleet *fleet, uint32_t slot) {
    return &fleet->trains.items[slot];
}

static void note_motion(Squad *squad, uint32_t slot, const Motion *motion) {
    squad_put(&squad->awake, slot, !motion->asleep);
    squad_put(&squad->distant, slot, motion->distant);
    squad_put(&squad->rolling, slot, motion->rolling);
}

// The trains whose controls are to be worked. One with no forces yet does not wait for its turn.
static SquadBits find_due(Fleet *fleet, uint32_t number) {
    Squad *squad = &fleet->squads.items[number];
    SquadBits due = 0;
    for (SquadBits left = squad->noticed; left != 0;) {
        const uint32_t slot = squad_pop(&left, number);
        const Motion *motion = &train_in(fleet, slot)->motion;
        note_motion(squad, slot, motion);
        squad_put(&due, slot, !motion->prepared);
    }
    squad->pending |= squad->noticed;
    squad->noticed = 0;
    if (!squad_has_turn(fleet, number, CONTROL_TICKS)) {
        return due;
    }
    const SquadBits turn =
        squad_has_turn(fleet, number, DISTANT_TICKS) ? ~(SquadBits)0 : ~squad->distant;
    due |= squad->pending & turn;
    for (SquadBits left = squad->awake & turn & ~due; left != 0;) {
        const uint32_t slot = squad_pop(&left, number);
        Motion *motion = &train_in(fleet, slot)->motion;
        const uint8_t idle = motion->idle_turns > 0;
        motion->idle_turns -= idle;
        due |= (SquadBits)!idle << slot % SQUAD_SLOTS; // with no branch, which would be a toss-up
    }
    return due;
}

static void control_squad(const Step *step, Leftovers *leftovers) {
    Fleet *fleet = step->fleet;
    Squad *squad = &fleet->squads.items[leftovers->squad];
    SquadBits due = find_due(fleet, leftovers->squad);
    Fetcher fetcher = fetcher_begin(fleet, leftovers->squad, due);
    while (due != 0) {
        fetcher_advance(&fetcher);
        const uint32_t slot = squad_pop(&due, leftovers->squad);
        Train *train = train_in(fleet, slot);
        const bool idle = train->motion.idle_turns > 0;
        squad_put(&squad->pending, slot, !train->wrecked && realistic_control(step, train));
        note_motion(squad, slot, &train->motion);
        if (!idle && !train->motion.asleep && accident_is_overspeed(fleet, train)) {
            leftovers->derailing |= squad_bit(slot);
        }
    }
}

static void move_bodies(Fleet *fleet, SquadBits chosen, Leftovers *leftovers) {
    while (chosen != 0) {
        const uint32_t slot = squad_pop(&chosen, leftovers->squad);
        Train *train = train_in(fleet, slot);
        memory_prefetch_at(&train->trail.front_m, FETCH_AHEAD_SLOTS * sizeof *train);
        if (!train_move_freely(train, train->motion.body_mps * TICK_S, train->trail.length_m)) {
            leftovers->unmoved |= squad_bit(slot);
        }
    }
}

// Every other tick goes backwards, and so begins with what is still in the cache.
static void step_squads(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    const Step *step = context;
    Physics *physics = step->physics;
    const uint32_t last_task = (physics->squads.count - 1) / TASK_SQUADS;
    const uint32_t first = (step->fleet->tick % 2 == 0 ? task : last_task - task) * TASK_SQUADS;
    for (uint32_t i = first; i < MINIMUM(first + TASK_SQUADS, physics->squads.count); i++) {
        Leftovers *leftovers = &physics->squads.items[i];
        const Squad *squad = &step->fleet->squads.items[leftovers->squad];
        control_squad(step, leftovers);
        leftovers->unmoved = leftovers->derailing;
        const SquadBits moving = squad->awake & ~leftovers->derailing;
        move_bodies(step->fleet, moving & squad->distant, leftovers);
        physics->kernels->advance_squad(step, moving & ~squad->distant, leftovers);
    }
}

static void finish_moves(const Step *step, Leftovers *leftovers) {
    const Fleet *fleet = step->fleet;
    while (leftovers->unmoved != 0) {
        const uint32_t slot = squad_pop(&leftovers->unmoved, leftovers->squad);
        Train *train = train_in(fleet, slot);
        const float front_mps = fleet->vehicles.speed_mps[train->first];
        const float rear_mps = fleet->vehicles.speed_mps[train_last(train)];
        accident_guard_move(step, train, front_mps * TICK_S,
                            length_after_m(train, front_mps, rear_mps));
        // After the move, which any train close behind has been allowed for.
        if ((leftovers->derailing & squad_bit(slot)) != 0) {
            accident_guard_curve(step, train);
        }
        if (!train->motion.asleep && !train->motion.distant &&
            step->physics->kernels->advance_vehicles(step, train)) {
            leftovers->snapping |= squad_bit(slot);
        }
    }
}

// Contacts are settled at the end of a step, for the next. A train placed since has missed that.
static void settle_newcomers(const Step *step) {
    Fleet *fleet = step->fleet;
    for (uint32_t number = 0; number < fleet->squads.count; number++) {
        for (SquadBits left = fleet->squads.items[number].noticed; left != 0;) {
            const Train *train = train_in(fleet, squad_pop(&left, number));
            if (!train->motion.prepared && !train->wrecked) {
                contact_watch(step, train);
            }
        }
    }
    contact_resolve(step);
    fleet->revised = false;
}

static void watch_crowded(const Step *step, uint32_t number) {
    const Squad *squad = &step->fleet->squads.items[number];
    for (SquadBits left = squad->awake & squad->crowded; left != 0;) {
        const Train *train = train_in(step->fleet, squad_pop(&left, number));
        if (!train->motion.asleep) {
            contact_watch(step, train);
        }
    }
}

void realistic_step(const Step *step) {
    Fleet *fleet = step->fleet;
    Physics *physics = step->physics;
    if (fleet->revised) {
        settle_newcomers(step);
    }
    physics->squads.count = 0;
    for (uint32_t number = 0; number < fleet->squads.count; number++) {
        const Squad *squad = &fleet->squads.items[number];
        if ((squad->awake | squad->noticed | squad->pending) != 0) {
            ARRAY_PUSH(&physics->squads, (Leftovers){.squad = number});
        }
    }
    Step shared = *step;
    parallel_for(physics->squads.count >= SHARED_SQUADS_LEAST ? physics->parallel : NULL,
                 (physics->squads.count + TASK_SQUADS - 1) / TASK_SQUADS, step_squads, &shared);

    ARRAY_EACH (Leftovers, leftovers, &physics->squads) {
        finish_moves(step, leftovers);
    }
    ARRAY_EACH (const Leftovers, leftovers, &physics->squads) {
        watch_crowded(step, leftovers->squad);
    }
    contact_resolve(step);
    ARRAY_EACH (Leftovers, leftovers, &physics->squads) {
        while (leftovers->snapping != 0) {
            strain_snap(step, train_in(fleet, squad_pop(&leftovers->snapping, leftovers->squad)));
        }
    }
}
