#include "train/vicinity.h"

#include "train/stretch.h"

#include <float.h>

#define MARGIN_M 48.0
#define CELL_LEAST_M 512.0
#define CELLS_MOST 1e6 // beside one for each run
#define BRANCHES_MOST 64
#define ROUNDING_M 1e-3
#define LEAD_BRAKING_MPS2 0.8
#define LEAD_MOST_M 1000.0

// What a train takes up of a cell of a run, by offsets, or of the zones of an area, by distances
// behind its front. Envelopes are known by index, with 0 for none.
typedef struct {
    uint32_t cell;
    uint32_t slot;
    uint32_t next_in_cell;
    uint32_t next_of_train; // or the next free envelope
    double from_m;
    double to_m;
} Envelope;

struct Vicinity {
    double cell_m;
    uint32_t *first_cell; // by run
    uint32_t first_area_cell;
    uint32_t *first_envelope; // by cell
    ARRAY(Envelope) envelopes;
    uint32_t first_free;
    TrainList neighbours;
    TrainList on_run;
};

Vicinity *vicinity_create(const Zones *zones) {
    const Track *track = zones->track;
    Vicinity *vicinity = NEW(Vicinity, 1);
    vicinity->cell_m = MAXIMUM(CELL_LEAST_M, track->length_m / CELLS_MOST);
    vicinity->first_cell = NEW(uint32_t, track->runs.count);
    uint32_t cells = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        vicinity->first_cell[i] = cells;
        cells += (uint32_t)(track->runs.items[i].length_m / vicinity->cell_m) + 1;
    }
    vicinity->first_area_cell = cells;
    vicinity->first_envelope = NEW(uint32_t, cells + zones->area_count);
    ARRAY_PUSH(&vicinity->envelopes, (Envelope){0});
    return vicinity;
}

void vicinity_free(Vicinity *vicinity) {
    free(vicinity->first_cell);
    free(vicinity->first_envelope);
    ARRAY_FREE(&vicinity->envelopes);
    ARRAY_FREE(&vicinity->neighbours);
    ARRAY_FREE(&vicinity->on_run);
    free(vicinity);
}

static bool envelopes_adjoin(const Envelope *one, const Envelope *other) {
    return one->from_m <= other->to_m + ROUNDING_M && other->from_m <= one->to_m + ROUNDING_M;
}

// Any two envelopes on an area meet. One train has two only if it comes back to it.
static bool envelopes_meet(const Vicinity *vicinity, const Envelope *one, const Envelope *other) {
    return one->cell >= vicinity->first_area_cell || envelopes_adjoin(one, other);
}

// An area's zones lie on several runs, and a train that passes through has one envelope for them
// all.
static bool extend_own_envelope(Vicinity *vicinity, const Envelope *envelope) {
    for (uint32_t i = envelope->next_in_cell; i != 0;
         i = vicinity->envelopes.items[i].next_in_cell) {
        Envelope *own = &vicinity->envelopes.items[i];
        if (own->slot == envelope->slot && envelopes_adjoin(own, envelope)) {
            own->from_m = MINIMUM(own->from_m, envelope->from_m);
            own->to_m = MAXIMUM(own->to_m, envelope->to_m);
            return true;
        }
    }
    return false;
}

static void set_crowded(Fleet *fleet, uint32_t slot, bool crowded) {
    squad_put(&fleet_squad(fleet, slot)->crowded, slot, crowded);
}

static void add_envelope(Fleet *fleet, Train *train, uint32_t cell, double from_m, double to_m) {
    Vicinity *vicinity = fleet->vicinity;
    const Envelope envelope = {
        cell, ID_INDEX(train->id), vicinity->first_envelope[cell], train->first_envelope, from_m,
        to_m};
    if (cell >= vicinity->first_area_cell && extend_own_envelope(vicinity, &envelope)) {
        return;
    }
    for (uint32_t i = envelope.next_in_cell; i != 0;
         i = vicinity->envelopes.items[i].next_in_cell) {
        if (envelopes_meet(vicinity, &envelope, &vicinity->envelopes.items[i])) {
            set_crowded(fleet, envelope.slot, true);
            set_crowded(fleet, vicinity->envelopes.items[i].slot, true);
        }
    }
    uint32_t index = vicinity->first_free;
    if (index == 0) {
        index = vicinity->envelopes.count;
        ARRAY_PUSH(&vicinity->envelopes, envelope);
    } else {
        vicinity->first_free = vicinity->envelopes.items[index].next_of_train;
        vicinity->envelopes.items[index] = envelope;
    }
    vicinity->first_envelope[cell] = index;
    train->first_envelope = index;
}

static void envelope_stretch(Fleet *fleet, Train *train, const Stretch *stretch) {
    const Vicinity *vicinity = fleet->vicinity;
    const RunId run = leg_run(stretch->leg);
    const uint32_t last = (uint32_t)(stretch->to_m / vicinity->cell_m);
    for (uint32_t cell = (uint32_t)(stretch->from_m / vicinity->cell_m); cell <= last; cell++) {
        add_envelope(fleet, train, vicinity->first_cell[ID_INDEX(run)] + cell, stretch->from_m,
                     stretch->to_m);
    }
    for (uint32_t i = 0; i < zones_count(&fleet->zones, stretch->leg); i++) {
        const Fouling fouling = stretch_fouling(&fleet->zones, stretch, i);
        if (!ID_IS_NULL(fouling.area)) {
            add_envelope(fleet, train, vicinity->first_area_cell + ID_INDEX(fouling.area),
                         fouling.near_m, fouling.far_m);
        }
    }
}

// The margin beyond one end of a train.
typedef struct {
    Fleet *fleet;
    Train *train;
    bool ahead;
    uint32_t branches;
} Margin;

// `leg` leads away from the train, and ends `beyond_m` from it.
static void envelope_exits(Margin *margin, LegId leg, double beyond_m) {
    if (beyond_m >= MARGIN_M) {
        return;
    }
    Train *train = margin->train;
    const Track *track = margin->fleet->world->track;
    const LegList exits = track_exits(track, leg);
    const JunctionKind kind = track_junction(track, track_leg_end(track, leg))->kind;
    margin->branches += exits.count;
    if (exits.count == 0 || kind == JUNCTION_TURNTABLE || margin->branches > BRANCHES_MOST) {
        set_crowded(margin->fleet, ID_INDEX(train->id), true);
    }
    for (uint32_t i = 0; i < exits.count && margin->branches <= BRANCHES_MOST; i++) {
        const LegId exit = exits.items[i];
        const double onward_m = beyond_m + track_leg_length_m(track, exit);
        const double length_m = train->trail.length_m;
        const Stretch stretch =
            margin->ahead
                ? stretch_of(track, exit, -onward_m, -MARGIN_M, 0)
                : stretch_of(track, leg_reverse(exit), length_m + beyond_m, 0, length_m + MARGIN_M);
        envelope_stretch(margin->fleet, train, &stretch);
        envelope_exits(margin, exit, onward_m);
    }
}

// A moving train reaches further along its own leg, so as to be entered less often. That is about
// as far as it needs to stop, which the signals keep clear of other trains.
static double lead_m(double outward_mps, double room_m) {
    const double stopping_m = outward_mps * fabs(outward_mps) / (2 * LEAD_BRAKING_MPS2);
    return MAXIMUM(MINIMUM(MINIMUM(stopping_m, LEAD_MOST_M), room_m - MARGIN_M), 0);
}

// `side` is 1 for a lower bound and -1 for an upper: rounding may only make the leeway smaller.
static float bound_m(double limit_m, double side) {
    return (float)(limit_m + side * (ROUNDING_M + 2 * FLT_EPSILON * fabs(limit_m)));
}

void vicinity_enter(Fleet *fleet, Train *train) {
    const Track *track = fleet->world->track;
    const Trail *trail = &train->trail;
    const LegId last = ARRAY_LAST(&trail->legs);
    const double ahead_m = track_leg_length_m(track, trail->legs.items[0]) - trail->front_m;
    double behind_m = -ahead_m - trail->length_m;
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        behind_m += track_leg_length_m(track, *leg);
    }
    const double speed_mps = train_speed_mps(fleet, train);
    const double front_margin_m = MARGIN_M + lead_m(speed_mps, ahead_m);
    const double rear_margin_m = MARGIN_M + lead_m(-speed_mps, behind_m);

    vicinity_leave(fleet, train);
    StretchWalk walk = stretch_walk(track, trail, front_margin_m, rear_margin_m);
    for (Stretch stretch; stretch_next(&walk, &stretch);) {
        envelope_stretch(fleet, train, &stretch);
    }
    envelope_exits(&(Margin){fleet, train, true, 0}, trail->legs.items[0], ahead_m);
    envelope_exits(&(Margin){fleet, train, false, 0}, leg_reverse(last), behind_m);

    const double forward_m = front_margin_m - VICINITY_REACH_M;
    const double backward_m = rear_margin_m - VICINITY_REACH_M;
    const double rear_m = trail->front_m - trail->length_m;
    const double on_last_m = track_leg_length_m(track, last) - behind_m;
    train->leeway = (Leeway){bound_m(trail->front_m - MINIMUM(trail->front_m, backward_m), 1),
                             bound_m(trail->front_m + MINIMUM(ahead_m, forward_m), -1),
                             bound_m(rear_m - MINIMUM(behind_m, backward_m), 1),
                             bound_m(rear_m + MINIMUM(on_last_m, forward_m), -1)};
}

void vicinity_leave(Fleet *fleet, Train *train) {
    Vicinity *vicinity = fleet->vicinity;
    Envelope *envelopes = vicinity->envelopes.items;
    for (uint32_t index = train->first_envelope; index != 0;) {
        uint32_t *link = &vicinity->first_envelope[envelopes[index].cell];
        while (*link != index) {
            link = &envelopes[*link].next_in_cell;
        }
        *link = envelopes[index].next_in_cell;
        const uint32_t next = envelopes[index].next_of_train;
        envelopes[index].next_of_train = vicinity->first_free;
        vicinity->first_free = index;
        index = next;
    }
    train->first_envelope = 0;
    train->leeway = (Leeway){0};
    set_crowded(fleet, ID_INDEX(train->id), false);
}

TrackMove train_move(Fleet *fleet, Train *train, double distance_m, double length_m) {
    if (train_move_freely(train, distance_m, length_m)) {
        return (TrackMove){.moved_m = distance_m};
    }
    const TrackMove move =
        trail_move(&train->trail, fleet->world->track, &fleet->settings, distance_m, length_m);
    train->travel_m += move.moved_m;
    train->odometer_m += fabs(move.moved_m);
    vicinity_enter(fleet, train);
    return move;
}

static void add_in_order(TrainList *list, Train *train) {
    uint32_t place = 0;
    while (place < list->count && list->items[place] < train) {
        place++;
    }
    if (place == list->count || list->items[place] != train) {
        ARRAY_INSERT(list, place, train);
    }
}

const TrainList *vicinity_neighbours(Fleet *fleet, const Train *train) {
    Vicinity *vicinity = fleet->vicinity;
    const Envelope *envelopes = vicinity->envelopes.items;
    vicinity->neighbours.count = 0;
    for (uint32_t own = train->first_envelope; own != 0; own = envelopes[own].next_of_train) {
        for (uint32_t i = vicinity->first_envelope[envelopes[own].cell]; i != 0;
             i = envelopes[i].next_in_cell) {
            if (i != own && envelopes_meet(vicinity, &envelopes[own], &envelopes[i])) {
                add_in_order(&vicinity->neighbours, &fleet->trains.items[envelopes[i].slot]);
            }
        }
    }
    return &vicinity->neighbours;
}

const TrainList *vicinity_trains_on(Fleet *fleet, RunId run, double from_m, double to_m) {
    Vicinity *vicinity = fleet->vicinity;
    const Envelope *envelopes = vicinity->envelopes.items;
    const double length_m = track_run(fleet->world->track, run)->length_m;
    const Envelope wanted = {.from_m = CLAMP(from_m, 0, length_m),
                             .to_m = CLAMP(to_m, 0, length_m)};
    const uint32_t *first_envelope = vicinity->first_envelope + vicinity->first_cell[ID_INDEX(run)];
    const uint32_t last = (uint32_t)(wanted.to_m / vicinity->cell_m);
    vicinity->on_run.count = 0;
    for (uint32_t cell = (uint32_t)(wanted.from_m / vicinity->cell_m); cell <= last; cell++) {
        for (uint32_t i = first_envelope[cell]; i != 0; i = envelopes[i].next_in_cell) {
            if (envelopes_adjoin(&wanted, &envelopes[i])) {
                add_in_order(&vicinity->on_run, &fleet->trains.items[envelopes[i].slot]);
            }
        }
    }
    return &vicinity->on_run;
}
