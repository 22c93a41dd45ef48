#include "replicate/barriers.h"

#define LEAD_S 2    // a change is announced this early, so that no client hears of it too late
#define HOLD_S 2    // closed for so long after a train has gone, in case another follows
#define UNSEEN_S 30 // for which a train that comes into sight is taken to have been there
#define LEGS_AHEAD_MAX 200

// How early a crossing closes: before a train at its present speed, and before one that may start.
typedef struct {
    double time_s;
    double start_m;
} Warning;

static const Warning train_warning = {24, 100};
static const Warning tram_warning = {13, 40};

typedef struct {
    int64_t times_s[2 * CROSSING_CLOSURES]; // as its row has them
    uint32_t latest;                        // of those closures
    int64_t needed_s;                       // when a train was last on it or coming
    bool is_sudden;                         // that train had not been seen before
    uint32_t next_on_run;                   // index + 1, or 0
    RowItem *row;                           // NULL while it has nothing to tell
} Barrier;

typedef struct {
    TrainId train;
    uint64_t round;
} Sighting;

struct Barriers {
    const Sim *sim;
    const World *world;
    Barrier *all;           // by level crossing
    uint32_t *first_on_run; // index + 1, or 0
    Indices live;           // those that have a row or are about to
    Grid grid;              // of those
    int64_t now_s;
    uint64_t round;
    ARRAY(Sighting) sightings; // by train slot

    bool is_sudden; // of the train in hand
    SetRoute route; // scratch
    GridPoints found;
};

Barriers *barriers_create(const Sim *sim) {
    const World *world = sim_world(sim);
    Barriers *barriers = NEW(Barriers, 1);
    *barriers = (Barriers){sim, world, NEW(Barrier, world->level_crossings.count),
                           .first_on_run = NEW(uint32_t, world->track->runs.count),
                           .grid.cell_m = BARRIERS_RADIUS_M};
    for (uint32_t i = 0; i < world->level_crossings.count; i++) {
        uint32_t *first = &barriers->first_on_run[ID_INDEX(world->level_crossings.items[i].run)];
        barriers->all[i].next_on_run = *first;
        *first = i + 1;
    }
    return barriers;
}

void barriers_free(Barriers *barriers) {
    if (barriers == NULL) {
        return;
    }
    ARRAY_EACH (const uint32_t, index, &barriers->live) {
        item_release((Item *)barriers->all[*index].row);
    }
    free(barriers->all);
    free(barriers->first_on_run);
    ARRAY_FREE(&barriers->live);
    grid_free(&barriers->grid);
    ARRAY_FREE(&barriers->sightings);
    ARRAY_FREE(&barriers->route.legs);
    ARRAY_FREE(&barriers->found);
    free(barriers);
}

bool barriers_begin_round(Barriers *barriers) {
    const int64_t now_s = (int64_t)(sim_tick(barriers->sim) / TICK_HZ) + 1; // 0 means never
    if (now_s == barriers->now_s) {
        return false;
    }
    barriers->round += now_s - barriers->now_s > UNSEEN_S ? 2 : 1;
    barriers->now_s = now_s;
    return true;
}

static void need_stretch(Barriers *barriers, LegId leg, double from_m, double to_m) {
    const Track *track = barriers->world->track;
    for (uint32_t next = barriers->first_on_run[ID_INDEX(leg_run(leg))]; next > 0;) {
        const uint32_t index = next - 1;
        const LevelCrossing *crossing = &barriers->world->level_crossings.items[index];
        const double along_m =
            cursor_at(track, crossing->run, crossing->offset_m, leg_direction(leg)).along_m;
        Barrier *barrier = &barriers->all[index];
        if (along_m >= from_m && along_m <= to_m) {
            if (barrier->needed_s == 0) {
                ARRAY_PUSH(&barriers->live, index);
            }
            barrier->needed_s = barriers->now_s;
            barrier->is_sudden |= barriers->is_sudden;
        }
        next = barrier->next_on_run;
    }
}

// As the switches lie.
static void need_ahead(Barriers *barriers, Cursor from, double reach_m) {
    const Track *track = barriers->world->track;
    for (uint32_t i = 0; i < LEGS_AHEAD_MAX && reach_m > 0 && !ID_IS_NULL(from.leg); i++) {
        need_stretch(barriers, from.leg, from.along_m, from.along_m + reach_m);
        reach_m -= track_leg_length_m(track, from.leg) - from.along_m;
        from = (Cursor){
            track_step(track, &sim_fleet(barriers->sim)->settings, from.leg, &(TrackMove){0}), 0};
    }
}

static void need_trail(Barriers *barriers, const Trail *trail) {
    double front_m = trail->front_m;
    for (uint32_t i = 0; i < trail->legs.count; i++) {
        front_m += i > 0 ? track_leg_length_m(barriers->world->track, trail->legs.items[i]) : 0;
        need_stretch(barriers, trail->legs.items[i], front_m - trail->length_m, front_m);
    }
}

// How far a train may go from a standing start. At a call it asks for its track only as it leaves.
static double cleared_m(Barriers *barriers, const Train *train, Warning warning) {
    const Railway *railway = sim_railway(barriers->sim);
    const double departs_in_s = railway_departs_in_s(railway, train->id);
    if (!isnan(departs_in_s)) {
        return departs_in_s <= warning.time_s ? warning.start_m : 0;
    }
    const SetRoute *route = &barriers->route;
    railway_train_route(railway, train->id, &barriers->route);
    if (route->legs.count == 0) {
        return 0;
    }
    double length_m = route->to_m - route->from_m;
    for (uint32_t i = 0; i + 1 < route->legs.count; i++) {
        length_m += track_leg_length_m(barriers->world->track, route->legs.items[i]);
    }
    return MINIMUM(length_m, warning.start_m);
}

void barriers_notice_train(Barriers *barriers, const Train *train) {
    const Track *track = barriers->world->track;
    while (barriers->sightings.count <= ID_INDEX(train->id)) {
        ARRAY_PUSH(&barriers->sightings, (Sighting){0});
    }
    Sighting *last = &barriers->sightings.items[ID_INDEX(train->id)];
    barriers->is_sudden =
        !train_id_equal(last->train, train->id) || last->round + 1 != barriers->round;
    *last = (Sighting){train->id, barriers->round};

    const Cursor front = trail_front(&train->trail);
    const Cursor rear = trail_cursor(&train->trail, track, train->trail.length_m);
    const Warning warning = track_run(track, leg_run(front.leg))->traits.kind == TRACK_TRAM
                                ? tram_warning
                                : train_warning;
    const double coming_m = train_speed_mps(sim_fleet(barriers->sim), train) * warning.time_s;
    const double starting_m = cleared_m(barriers, train, warning) *
                              railway_direction(sim_railway(barriers->sim), train->id);
    need_trail(barriers, &train->trail);
    need_ahead(barriers, front, CROSSING_GUARD_M + fmax(coming_m, 0) + fmax(starting_m, 0));
    need_ahead(barriers, cursor_reverse(track, rear),
               CROSSING_GUARD_M - fmin(coming_m, 0) - fmin(starting_m, 0));
}

static void publish(const Barriers *barriers, uint32_t index) {
    Barrier *barrier = &barriers->all[index];
    item_release((Item *)barrier->row);
    barrier->row =
        row_item_create(ITEM_CROSSING, index, barrier->times_s, COUNT_OF(barrier->times_s));
    barrier->row->tick = sim_tick(barriers->sim);
}

// False once it has been open for so long that no car is still delayed by it.
static bool work(Barriers *barriers, uint32_t index) {
    Barrier *barrier = &barriers->all[index];
    const int64_t now_s = barriers->now_s;
    int64_t *closure = &barrier->times_s[(size_t)2 * barrier->latest];
    const bool is_closed = closure[0] != 0 && closure[1] == 0;
    if (!is_closed && barrier->needed_s == now_s) {
        barrier->latest = (barrier->latest + 1) % CROSSING_CLOSURES;
        closure = &barrier->times_s[(size_t)2 * barrier->latest];
        closure[0] = barrier->is_sudden ? MAXIMUM(now_s - UNSEEN_S, 1) : now_s - 1 + LEAD_S;
        closure[1] = 0;
        publish(barriers, index);
    } else if (is_closed && barrier->needed_s + HOLD_S <= now_s) {
        closure[1] = MINIMUM(now_s, barrier->needed_s + UNSEEN_S) - 1 + LEAD_S;
        publish(barriers, index);
    } else if (barrier->needed_s + CROSSING_MEMORY_S < now_s) {
        item_release((Item *)barrier->row);
        *barrier = (Barrier){.next_on_run = barrier->next_on_run};
    }
    barrier->is_sudden = false;
    return barrier->row != NULL;
}

void barriers_end_round(Barriers *barriers) {
    const Track *track = barriers->world->track;
    uint32_t kept = 0;
    grid_clear(&barriers->grid);
    ARRAY_EACH (const uint32_t, index, &barriers->live) {
        if (work(barriers, *index)) {
            const LevelCrossing *crossing = &barriers->world->level_crossings.items[*index];
            const Cursor place = cursor_at(track, crossing->run, crossing->offset_m, FORWARD);
            grid_add(&barriers->grid, vec3_plan(cursor_pose(track, NULL, place).at), *index);
            barriers->live.items[kept++] = *index;
        }
    }
    barriers->live.count = kept;
    grid_sort(&barriers->grid);
}

static int compare_numbers(const void *left, const void *right) {
    return COMPARE(((const GridPoint *)left)->index, ((const GridPoint *)right)->index);
}

const GridPoints *barriers_find(Barriers *barriers, Vec2 place) {
    grid_find_in_square(&barriers->grid, place, BARRIERS_RADIUS_M, &barriers->found);
    ARRAY_SORT(&barriers->found, compare_numbers);
    return &barriers->found;
}

Item *barriers_row(const Barriers *barriers, uint32_t crossing) {
    return &barriers->all[crossing].row->item;
}
