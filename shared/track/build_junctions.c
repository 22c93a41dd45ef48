// Finds the ends that meet. Ends are sorted into a grid, so the work is n log n.
#include "base/grid.h"
#include "track/builder.h"

#define CELL_M 1.0 // also how far from its junction a plan may name it
#define ROUNDING_M 1e-7

typedef struct {
    Grid grid;       // of each leg's end, by the leg's index
    uint32_t *group; // by leg: a forest in which the ends of one junction share a root
} Ends;

static uint32_t root_of(const Ends *ends, LegId arrival) {
    uint32_t index = ID_INDEX(arrival);
    while (ends->group[index] != index) {
        index = ends->group[index] = ends->group[ends->group[index]];
    }
    return index;
}

static void join(const Ends *ends, LegId a, LegId b) {
    const uint32_t one = root_of(ends, a);
    const uint32_t other = root_of(ends, b);
    ends->group[MAXIMUM(one, other)] = MINIMUM(one, other);
}

static bool refuse_crowd(Builder *builder, LegId arrival, Error *error) {
    const Vec3 at = build_end_point(builder->track, arrival);
    builder->culprit.run = leg_run(arrival);
    return FAIL(error, "bad_track", "more than %d track ends meet at [%g, %g]",
                TRACK_JUNCTION_ENDS_MAX, at.x, at.y);
}

static bool join_close_ends(Builder *builder, const Ends *ends, Indices *near, Error *error) {
    ARRAY_EACH (const GridEntry, entry, &ends->grid.entries) {
        const LegId arrival = ID_AT(LegId, entry->index);
        const Vec3 end = build_end_point(builder->track, arrival);
        grid_find(&ends->grid, vec3_plan(end), 2 * TRACK_JOIN_M, near);
        if (near->count > 8 * TRACK_JUNCTION_ENDS_MAX) {
            return refuse_crowd(builder, arrival, error);
        }
        ARRAY_EACH (const uint32_t, index, near) {
            const Vec3 at = build_end_point(builder->track, ID_AT(LegId, *index));
            const Vec2 apart = {vec2_distance(vec3_plan(at), vec3_plan(end)), at.z - end.z};
            if (vec2_length(apart) <= TRACK_JOIN_M + ROUNDING_M) {
                join(ends, arrival, ID_AT(LegId, *index));
            }
        }
    }
    return true;
}

// A deck's two ends and every end on its rim make one junction.
static bool join_rim(Builder *builder, const Ends *ends, RunId deck, Indices *near, Error *error) {
    const Track *track = builder->track;
    const Vec3 last = build_end_point(track, leg_of(deck, FORWARD));
    const Vec3 centre = vec3_between(build_end_point(track, leg_of(deck, BACKWARD)), last, 0.5);
    const double radius_m = vec2_distance(vec3_plan(centre), vec3_plan(last));
    if (radius_m < 2 || radius_m > 50) {
        builder->culprit.run = deck;
        return FAIL(error, "bad_track", "turntable %s must be 4 to 100 m long",
                    track_run(track, deck)->name);
    }
    grid_find(&ends->grid, vec3_plan(centre), radius_m + 2 * TRACK_JOIN_M, near);
    join(ends, leg_of(deck, FORWARD), leg_of(deck, BACKWARD));
    ARRAY_EACH (const uint32_t, index, near) {
        const Vec3 at = build_end_point(track, ID_AT(LegId, *index));
        const Vec2 apart = {vec2_distance(vec3_plan(at), vec3_plan(centre)) - radius_m,
                            at.z - centre.z};
        if (vec2_length(apart) <= TRACK_JOIN_M + ROUNDING_M) {
            join(ends, leg_of(deck, FORWARD), ID_AT(LegId, *index));
        }
    }
    return true;
}

static JunctionId *end_slot(Track *track, LegId arrival) {
    return &track->runs.items[ID_INDEX(leg_run(arrival))].ends[1 - leg_direction(arrival)];
}

// Junctions are numbered as the plan first reaches them, and lie at that first end.
static bool make_junctions(Builder *builder, const Ends *ends, Error *error) {
    Track *track = builder->track;
    JunctionId *of_root = NEW(JunctionId, track_leg_count(track));
    bool ok = true;
    for (uint32_t i = 0; ok && i < track_leg_count(track); i++) {
        const LegId arrival = leg_reverse(ID_AT(LegId, i));
        JunctionId *id = &of_root[root_of(ends, arrival)];
        if (ID_IS_NULL(*id)) {
            *id = ID_AT(JunctionId, track->junctions.count);
            ARRAY_PUSH(&track->junctions, (Junction){.at = build_end_point(track, arrival)});
        }
        *end_slot(track, arrival) = *id;
        ok = ++track->junctions.items[ID_INDEX(*id)].arrivals.count <= TRACK_JUNCTION_ENDS_MAX ||
             refuse_crowd(builder, arrival, error);
    }
    free(of_root);
    return ok;
}

static void list_arrivals(Track *track) {
    LegId *pool = track->arrival_pool = NEW(LegId, track_leg_count(track));
    ARRAY_EACH (Junction, junction, &track->junctions) {
        junction->arrivals.items = pool;
        pool += junction->arrivals.count;
        junction->arrivals.count = 0;
    }
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        LegList *arrivals =
            &track->junctions.items[ID_INDEX(track_leg_end(track, ID_AT(LegId, i)))].arrivals;
        track->arrival_pool[(size_t)(arrivals->items - track->arrival_pool) + arrivals->count++] =
            ID_AT(LegId, i);
    }
}

static bool mark_turntable(Builder *builder, RunId deck, Error *error) {
    Track *track = builder->track;
    const JunctionId id = track_run(track, deck)->ends[0];
    Junction *junction = &track->junctions.items[ID_INDEX(id)];
    if (junction->kind == JUNCTION_TURNTABLE) {
        builder->culprit.run = deck;
        return FAIL(error, "bad_track", "turntable %s touches another; lay a track between them",
                    track_run(track, deck)->name);
    }
    junction->kind = JUNCTION_TURNTABLE;
    junction->at = vec3_between(build_end_point(track, leg_of(deck, BACKWARD)),
                                build_end_point(track, leg_of(deck, FORWARD)), 0.5);
    junction->turntable = track->turntables.count;
    ARRAY_PUSH(&track->turntables, (Turntable){deck, id});
    return true;
}

static JunctionId junction_near(const Track *track, const Ends *ends, Vec2 at, Indices *near) {
    JunctionId best = {0};
    double best_m = CELL_M;
    if (!(fabs(at.x) <= TRACK_EXTENT_M && fabs(at.y) <= TRACK_EXTENT_M)) {
        return best;
    }
    grid_find(&ends->grid, at, CELL_M, near);
    ARRAY_EACH (const uint32_t, index, near) {
        const LegId arrival = ID_AT(LegId, *index);
        const double distance_m = vec2_distance(at, vec3_plan(build_end_point(track, arrival)));
        if (distance_m < best_m) {
            best = track_leg_end(track, arrival);
            best_m = distance_m;
        }
    }
    for (uint32_t i = 0; ID_IS_NULL(best) && i < track->turntables.count; i++) {
        const JunctionId table = track->turntables.items[i].junction;
        if (vec2_distance(at, vec3_plan(track_junction(track, table)->at)) < CELL_M) {
            best = table;
        }
    }
    return best;
}

// Takes the name over, unless it is in use.
static bool give_name(Track *track, JunctionId id, char *name) {
    if (!name_map_add(&track->junction_names, name, id.n)) {
        free(name);
        return false;
    }
    track->junctions.items[ID_INDEX(id)].name = name;
    return true;
}

static bool grant_wish(Builder *builder, JunctionId id, const PlanJunction *wish, Error *error) {
    if (ID_IS_NULL(id)) {
        return FAIL(error, "bad_junction", "no track ends within a metre of [%g, %g]", wish->at.x,
                    wish->at.y);
    }
    const char *known = track_junction(builder->track, id)->name;
    if (wish->kind >= JUNCTION_KIND_COUNT ||
        (wish->name != NULL && !text_is_printable(wish->name))) {
        return FAIL(error, "bad_junction", "a junction needs a known kind and a printable id");
    }
    if (wish->name != NULL && known != NULL) {
        return FAIL(error, "bad_junction", "the junction at [%g, %g] is already called %s",
                    wish->at.x, wish->at.y, known);
    }
    builder->wishes.items[ID_INDEX(id)] = *wish;
    return wish->name == NULL || give_name(builder->track, id, text_copy(wish->name)) ||
           FAIL(error, "repeated_id", "there is already a junction %s", wish->name);
}

static bool name_junctions(Builder *builder, const Ends *ends, Indices *near, Error *error) {
    Track *track = builder->track;
    builder->wishes.items = NEW(PlanJunction, track->junctions.count);
    for (uint32_t i = 0; i < track->plan.junctions.count; i++) {
        const PlanJunction *wish = &track->plan.junctions.items[i];
        if (!grant_wish(builder, junction_near(track, ends, wish->at, near), wish, error)) {
            builder->culprit.plan_junction = i + 1;
            return false;
        }
    }
    // Those that players deal with get the short names: J1, J2. Joints and ends are N1, N2.
    uint32_t numbers[2] = {0, 0};
    for (uint32_t i = 0; i < track->junctions.count; i++) {
        const Junction *junction = &track->junctions.items[i];
        if (junction->name == NULL && junction->kind == JUNCTION_TURNTABLE) {
            const RunId deck = track->turntables.items[junction->turntable].deck;
            give_name(track, ID_AT(JunctionId, i), text_copy(track_run(track, deck)->name));
        }
        const bool major = junction->arrivals.count > 2;
        while (junction->name == NULL) {
            give_name(track, ID_AT(JunctionId, i),
                      text_format("%c%u", major ? 'J' : 'N', ++numbers[major]));
        }
    }
    return true;
}

static bool is_deck(const Track *track, uint32_t index) {
    return track->runs.items[index].traits.structure == STRUCTURE_TURNTABLE;
}

bool build_junctions(Builder *builder, Error *error) {
    Track *track = builder->track;
    Ends ends = {.grid.cell_m = CELL_M, .group = NEW(uint32_t, track_leg_count(track))};
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        grid_add(&ends.grid, vec3_plan(build_end_point(track, ID_AT(LegId, i))), i);
        ends.group[i] = i;
    }
    grid_sort(&ends.grid);

    Indices near = {0};
    bool ok = join_close_ends(builder, &ends, &near, error);
    for (uint32_t i = 0; ok && i < track->runs.count; i++) {
        ok = !is_deck(track, i) || join_rim(builder, &ends, ID_AT(RunId, i), &near, error);
    }
    ok = ok && make_junctions(builder, &ends, error);
    for (uint32_t i = 0; ok && i < track->runs.count; i++) {
        ok = !is_deck(track, i) || mark_turntable(builder, ID_AT(RunId, i), error);
    }
    if (ok) {
        list_arrivals(track);
    }
    ok = ok && name_junctions(builder, &ends, &near, error);
    ARRAY_FREE(&near);
    grid_free(&ends.grid);
    free(ends.group);
    return ok;
}
