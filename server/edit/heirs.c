#include "edit/heirs.h"

#include "base/grid.h"
#include "edit/entry.h"
#include "track/match.h"
#include "world/succession.h"

#include <stdio.h>

#define SAMPLE_M 10.0
#define SAMPLES_MAX 200
#define SAME_JUNCTION_M 0.9 // within which a plan can name one
#define SAME_SIGNAL_M 5.0
#define STRAYS_MAX 16 // junctions in a row that are named, to keep those after them in step

// The number in a name such as "J12", or 0.
static uint32_t number_in(const char *name, char letter) {
    uint64_t number = 0;
    const bool is_numbered = name[0] == letter && name[1] != '0' &&
                             text_to_integer(name + 1, &number) && number < UINT32_MAX / 2;
    return is_numbered ? (uint32_t)number : 0;
}

// ---- Runs

// How much of an old run lies along a new one.
typedef struct {
    RunId old;
    RunId heir;
    double length_m;
} Bid;

typedef ARRAY(Bid) Bids;

static void add_bids(const Track *track, const Track *before, RunId old, Bids *bids) {
    const double length_m = track_run(before, old)->length_m;
    const uint32_t samples = (uint32_t)CLAMP(length_m / SAMPLE_M, 3, SAMPLES_MAX);
    const RunId same = match_run(track, before, old);
    if (!ID_IS_NULL(same)) {
        ARRAY_PUSH(bids, (Bid){old, same, INFINITY});
        return;
    }
    const uint32_t first = bids->count;
    for (uint32_t i = 0; i < samples; i++) {
        const Cursor place = {leg_of(old, FORWARD), length_m * (i + 0.5) / samples};
        const LegId leg = match_place(track, before, place, SUCCESSION_REACH_M).leg;
        if (ID_IS_NULL(leg)) {
            continue;
        }
        if (bids->count == first || !ID_EQUAL(ARRAY_LAST(bids).heir, leg_run(leg))) {
            ARRAY_PUSH(bids, (Bid){old, leg_run(leg), 0});
        }
        ARRAY_LAST(bids).length_m += length_m / samples;
    }
}

static int compare_bids(const void *left, const void *right) {
    const Bid *a = left;
    const Bid *b = right;
    if (a->length_m != b->length_m) {
        return COMPARE(b->length_m, a->length_m);
    }
    return a->old.n != b->old.n ? COMPARE(a->old.n, b->old.n) : COMPARE(a->heir.n, b->heir.n);
}

// Takes the name over.
static void name_run(Track *track, RunId run, char *name) {
    name_map_add(&track->run_names, name, run.n);
    track->runs.items[ID_INDEX(run)].name = track->plan.runs.items[ID_INDEX(run)].name = name;
}

void heirs_name_runs(Track *track, const Track *before) {
    Bids bids = {0};
    uint32_t last_number = 0;
    for (uint32_t i = 0; i < before->runs.count; i++) {
        add_bids(track, before, ID_AT(RunId, i), &bids);
        last_number = MAXIMUM(last_number, number_in(before->runs.items[i].name, 't'));
    }
    ARRAY_SORT(&bids, compare_bids);
    name_map_free(&track->run_names);
    track->run_names = (NameMap){0};
    ARRAY_EACH (PlanRun, run, &track->plan.runs) {
        free(run->name);
        run->name = NULL;
    }
    ARRAY_EACH (const Bid, bid, &bids) {
        const char *name = track_run(before, bid->old)->name;
        if (track->plan.runs.items[ID_INDEX(bid->heir)].name == NULL &&
            ID_IS_NULL(track_find_run(track, name))) {
            name_run(track, bid->heir, text_copy(name));
        }
    }
    for (uint32_t i = 0; i < track->runs.count; i++) {
        if (track->plan.runs.items[i].name == NULL) {
            name_run(track, ID_AT(RunId, i), text_format("t%u", ++last_number));
        }
    }
    ARRAY_FREE(&bids);
}

// ---- Junctions

typedef struct {
    const Track *track;
    uint32_t *numbers;  // by junction: the N of the "JN" that it is to have, or 0
    bool *is_spelt_out; // by junction: the plan has to name it, since counting would not
    Indices holders;    // by number: the junction that has it, from 1
    NameMap plan_names; // which the plan gives already
} Numbering;

static bool is_counted(const Numbering *numbering, const Junction *junction) {
    return junction->kind != JUNCTION_TURNTABLE &&
           name_map_find(&numbering->plan_names, junction->name) == 0;
}

static void give_number(Numbering *numbering, uint32_t junction, uint32_t number) {
    while (numbering->holders.count <= number) {
        ARRAY_PUSH(&numbering->holders, 0);
    }
    numbering->holders.items[number] = junction + 1;
    numbering->numbers[junction] = number;
    numbering->is_spelt_out[junction] =
        numbering->track->junctions.items[junction].arrivals.count <= 2;
}

// A switch that has become a joint keeps its name too, and has it still if it is restored.
static uint32_t inherit_numbers(Numbering *numbering, const Track *before) {
    const Track *track = numbering->track;
    Grid grid = {.cell_m = 1};
    for (uint32_t i = 0; i < track->junctions.count; i++) {
        grid_add(&grid, vec3_plan(track->junctions.items[i].at), i);
    }
    grid_sort(&grid);
    Indices near = {0};
    uint32_t last_number = 0;
    ARRAY_EACH (const Junction, old, &before->junctions) {
        const uint32_t number = number_in(old->name, 'J');
        if (number == 0 || number > 2 * (before->junctions.count + LIMIT_EDITS) ||
            name_map_find(&numbering->plan_names, old->name) != 0) {
            continue;
        }
        last_number = MAXIMUM(last_number, number);
        grid_find(&grid, vec3_plan(old->at), SAME_JUNCTION_M, &near);
        const Junction *heir = NULL;
        ARRAY_EACH (const uint32_t, index, &near) {
            const Junction *each = &track->junctions.items[*index];
            if (numbering->numbers[*index] == 0 && is_counted(numbering, each) &&
                (heir == NULL || vec2_distance(vec3_plan(each->at), vec3_plan(old->at)) <
                                     vec2_distance(vec3_plan(heir->at), vec3_plan(old->at)))) {
                heir = each;
            }
        }
        if (heir != NULL) {
            give_number(numbering, (uint32_t)(heir - track->junctions.items), number);
        }
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
    return last_number;
}

static bool plan_has_number(const Numbering *numbering, uint32_t number) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "J%u", number);
    return name_map_find(&numbering->plan_names, name) != 0;
}

// Whether counting can come from one number to another, if those between are spelt out.
static bool can_count_to(const Numbering *numbering, uint32_t from, uint32_t to) {
    uint32_t strays = 0;
    for (uint32_t number = from; number < to; number++) {
        const uint32_t holder = numbering->holders.items[number];
        strays += holder > 0 && !numbering->is_spelt_out[holder - 1];
        if (strays > STRAYS_MAX || (holder == 0 && !plan_has_number(numbering, number))) {
            return false;
        }
    }
    return from <= to;
}

// Counts as track_build will, which passes over the names that are in use.
static void find_strays(Numbering *numbering) {
    uint32_t next = 1;
    for (uint32_t i = 0; i < numbering->track->junctions.count; i++) {
        const uint32_t number = numbering->numbers[i];
        if (number == 0 || numbering->is_spelt_out[i]) {
            continue;
        }
        if (!can_count_to(numbering, next, number)) {
            numbering->is_spelt_out[i] = true;
            continue;
        }
        for (; next < number; next++) {
            if (numbering->holders.items[next] > 0) {
                numbering->is_spelt_out[numbering->holders.items[next] - 1] = true;
            }
        }
        next++;
    }
}

// The names go first, since what a plan says later of a junction decides its kind.
static TrackPlan spell_out(const Numbering *numbering) {
    const TrackPlan *old = &numbering->track->plan;
    TrackPlan plan = {0};
    for (uint32_t i = 0; i < numbering->track->junctions.count; i++) {
        if (numbering->is_spelt_out[i]) {
            ARRAY_PUSH(&plan.junctions,
                       (PlanJunction){.name = text_format("J%u", numbering->numbers[i]),
                                      .at = vec3_plan(numbering->track->junctions.items[i].at)});
        }
    }
    if (plan.junctions.count == 0) {
        return plan;
    }
    ARRAY_EACH (const PlanJunction, junction, &old->junctions) {
        track_plan_add_junction(&plan, junction->name, junction->at, junction->kind,
                                junction->curve);
    }
    ARRAY_EACH (const PlanRun, run, &old->runs) {
        track_plan_add_run(&plan, run->name, old->points.items + run->first_point, run->point_count,
                           run->traits);
    }
    return plan;
}

Track *heirs_name_junctions(Track *track, const Track *before) {
    Numbering numbering = {track, NEW(uint32_t, track->junctions.count),
                           .is_spelt_out = NEW(bool, track->junctions.count)};
    ARRAY_EACH (const PlanJunction, junction, &track->plan.junctions) {
        if (junction->name != NULL) {
            name_map_add(&numbering.plan_names, junction->name, 1);
        }
    }
    ARRAY_RESERVE(&numbering.holders, track->junctions.count + 1);
    uint32_t last_number = inherit_numbers(&numbering, before);
    for (uint32_t i = 0; i < track->junctions.count; i++) {
        const Junction *junction = &track->junctions.items[i];
        if (numbering.numbers[i] == 0 && junction->arrivals.count > 2 &&
            is_counted(&numbering, junction)) {
            do {
                last_number++;
            } while (plan_has_number(&numbering, last_number));
            give_number(&numbering, i, last_number);
        }
    }
    find_strays(&numbering);
    TrackPlan plan = spell_out(&numbering);
    // It fails only for two junctions one above the other, which then are counted.
    Track *named = plan.runs.count > 0 ? track_build(&plan, NULL, &(Error){0}) : NULL;
    free(numbering.numbers);
    free(numbering.is_spelt_out);
    ARRAY_FREE(&numbering.holders);
    name_map_free(&numbering.plan_names);
    if (named == NULL) {
        return track;
    }
    track_free(track);
    return named;
}

// ---- Signals

// The nearest nameless one that faces as an old one did, or NULL.
static Signal *find_heir(const World *world, const Grid *grid, TrackPose old, Indices *near) {
    Signal *heir = NULL;
    double heir_m = INFINITY;
    grid_find(grid, vec3_plan(old.at), SAME_SIGNAL_M, near);
    ARRAY_EACH (const uint32_t, index, near) {
        Signal *signal = &world->signals.items[*index];
        const TrackPose pose = cursor_pose(world->track, NULL, signal->place);
        const Vec2 apart = vec2_subtract(vec3_plan(pose.at), vec3_plan(old.at));
        if (signal->name == NULL && vec2_dot(pose.heading, old.heading) > 0 &&
            fabs(vec2_cross(old.heading, apart)) < SUCCESSION_REACH_M &&
            vec2_length(apart) < heir_m) {
            heir = signal;
            heir_m = vec2_length(apart);
        }
    }
    return heir;
}

void heirs_name_signals(World *world, uint32_t first, const World *before) {
    NameMap taken = {0};
    Grid grid = {.cell_m = SAME_SIGNAL_M};
    uint32_t last_number = 0;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        Signal *signal = &world->signals.items[i];
        if (i < first) {
            name_map_add(&taken, signal->name, 1);
            last_number = MAXIMUM(last_number, number_in(signal->name, 'S'));
            continue;
        }
        grid_add(&grid, vec3_plan(cursor_pose(world->track, NULL, signal->place).at), i);
        free(signal->name);
        signal->name = NULL;
    }
    grid_sort(&grid);
    Indices near = {0};
    ARRAY_EACH (const Signal, old, &before->signals) {
        const uint32_t number = number_in(old->name, 'S');
        last_number = MAXIMUM(last_number, number);
        Signal *heir =
            number > 0 && name_map_find(&taken, old->name) == 0
                ? find_heir(world, &grid, cursor_pose(before->track, NULL, old->place), &near)
                : NULL;
        if (heir != NULL) {
            heir->name = text_copy(old->name);
        }
    }
    ARRAY_EACH (Signal, signal, &world->signals) {
        signal->name = signal->name != NULL ? signal->name : text_format("S%u", ++last_number);
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
    name_map_free(&taken);
}
