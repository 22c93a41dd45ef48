// Decides from their angles which ends of a junction lead to which, since a map says only that they
// meet. The straightest pairs are joined first, so a through line stays through; ends that are left
// over then branch off those, and only the gentlest further pairs become slips.
#include "track/builder.h"

#define JOINT_TURN_RAD (91 * RAD_PER_DEG)  // a sharper meeting of two ends is a hairpin
#define SWITCH_TURN_RAD (59 * RAD_PER_DEG) // under 60°, so that no three ends lead to one another
#define SLIP_TURN_RAD (10 * RAD_PER_DEG)   // slips are built up to 1 in 6; blunter is a diamond
#define BEND_OFFSET_M 0.6                  // how far a bend may take the track from its points
#define BEND_MAX_M 30.0

// The ends of one junction, with a bit for each pair that a path joins.
typedef struct {
    uint32_t count;
    const LegId *arrivals;
    RunEnd *ends[TRACK_JUNCTION_ENDS_MAX];
    uint64_t paths[TRACK_JUNCTION_ENDS_MAX];
} Meeting;

typedef struct {
    uint32_t a, b;
    double cost;
} Pair;

static double turn_rad(const Meeting *meeting, uint32_t a, uint32_t b) {
    return fabs(vec2_turn(vec2_scale(meeting->ends[a]->tangent, -1), meeting->ends[b]->tangent));
}

// Lower is straighter.
static double cost_of(const Meeting *meeting, uint32_t a, uint32_t b) {
    const double further_rad =
        vec2_turn(vec2_scale(meeting->ends[a]->bearing, -1), meeting->ends[b]->bearing);
    return turn_rad(meeting, a, b) + fabs(further_rad) / 2;
}

static bool is_joined(const Meeting *meeting, uint32_t a, uint32_t b) {
    return (meeting->paths[a] >> b & 1) != 0;
}

static void join(Meeting *meeting, uint32_t a, uint32_t b) {
    meeting->paths[a] |= UINT64_C(1) << b;
    meeting->paths[b] |= UINT64_C(1) << a;
}

static uint32_t path_count(const Meeting *meeting, uint32_t end) {
    return (uint32_t)__builtin_popcountll(meeting->paths[end]);
}

// The straightest pair that is not yet joined, of which at least `loose` ends have no path. Its
// cost is infinite when there is none.
static Pair straightest(const Meeting *meeting, uint32_t loose, double limit_rad) {
    Pair best = {.cost = INFINITY};
    for (uint32_t a = 0; a < meeting->count; a++) {
        for (uint32_t b = a + 1; b < meeting->count; b++) {
            const uint32_t unused = (uint32_t)(meeting->paths[a] == 0) + (meeting->paths[b] == 0);
            if (unused >= loose && !is_joined(meeting, a, b) &&
                turn_rad(meeting, a, b) <= limit_rad && cost_of(meeting, a, b) < best.cost) {
                best = (Pair){a, b, cost_of(meeting, a, b)};
            }
        }
    }
    return best;
}

static void join_all(Meeting *meeting, uint32_t loose, double limit_rad) {
    for (Pair pair; isfinite((pair = straightest(meeting, loose, limit_rad)).cost);) {
        join(meeting, pair.a, pair.b);
    }
}

// Joins each of four ends to the one opposite, if they make a crossing. Going by the order round
// the junction is right even on a curve, where the straightest pairs may only touch.
static bool join_crossing(Meeting *meeting) {
    uint32_t round[4] = {0};
    double angles_rad[4];
    for (uint32_t i = 0; i < 4; i++) {
        const RunEnd *end = meeting->ends[i];
        angles_rad[i] = vec2_angle(vec2_add(end->tangent, vec2_scale(end->bearing, 1e-3)));
    }
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < 4; j++) {
            rank += angles_rad[j] < angles_rad[i] || (angles_rad[j] == angles_rad[i] && j < i);
        }
        round[rank] = i;
    }
    if (turn_rad(meeting, round[0], round[2]) > SWITCH_TURN_RAD ||
        turn_rad(meeting, round[1], round[3]) > SWITCH_TURN_RAD) {
        return false;
    }
    join(meeting, round[0], round[2]);
    join(meeting, round[1], round[3]);
    return true;
}

// Adds the curved paths of a crossing of four ends.
static void join_slips(Meeting *meeting, const PlanJunction *wish) {
    const Pair gentler = straightest(meeting, 0, SWITCH_TURN_RAD);
    if (wish->kind == JUNCTION_DIAMOND || !isfinite(gentler.cost)) {
        return;
    }
    // The other curve joins the two ends that the gentler one leaves.
    const Pair other = {(uint32_t)__builtin_ctzll(meeting->paths[gentler.a]),
                        (uint32_t)__builtin_ctzll(meeting->paths[gentler.b]), 0};
    const double crossing_rad =
        (turn_rad(meeting, gentler.a, gentler.b) + turn_rad(meeting, other.a, other.b)) / 2;
    const bool other_fits = turn_rad(meeting, other.a, other.b) <= SWITCH_TURN_RAD;
    if (wish->kind == JUNCTION_SINGLE_SLIP) {
        const bool named = ID_EQUAL(leg_run(meeting->arrivals[other.a]), wish->curve) ||
                           ID_EQUAL(leg_run(meeting->arrivals[other.b]), wish->curve);
        const Pair curve = named && other_fits ? other : gentler;
        join(meeting, curve.a, curve.b);
    } else if (other_fits &&
               (wish->kind == JUNCTION_DOUBLE_SLIP || crossing_rad <= SLIP_TURN_RAD)) {
        join(meeting, gentler.a, gentler.b);
        join(meeting, other.a, other.b);
    }
}

static void join_ends(Meeting *meeting, const PlanJunction *wish) {
    if (wish->kind == JUNCTION_BUFFER_STOP) {
        return;
    }
    if (meeting->count == 2) {
        join_all(meeting, 0, JOINT_TURN_RAD);
    } else if (meeting->count == 4 && join_crossing(meeting)) {
        join_slips(meeting, wish);
    } else {
        join_all(meeting, 2, SWITCH_TURN_RAD);
        join_all(meeting, 1, SWITCH_TURN_RAD);
        if (wish->kind != JUNCTION_DIAMOND) {
            join_all(meeting, 0, SLIP_TURN_RAD);
        }
    }
}

static JunctionKind kind_of(const Meeting *meeting) {
    uint32_t used = 0;
    uint32_t paths = 0;
    uint32_t most = 0;
    for (uint32_t i = 0; i < meeting->count; i++) {
        used += meeting->paths[i] != 0;
        paths += path_count(meeting, i);
        most = MAXIMUM(most, path_count(meeting, i));
    }
    paths /= 2;
    if (paths <= 1) {
        return paths == 0 ? JUNCTION_BUFFER_STOP : JUNCTION_JOINT;
    }
    if (most == 1) {
        return JUNCTION_DIAMOND;
    }
    if (most == paths && most <= 3) {
        return most == 2 ? JUNCTION_TURNOUT : JUNCTION_THREE_WAY;
    }
    if (used == 4 && most == 2) {
        return paths == 3 ? JUNCTION_SINGLE_SLIP : JUNCTION_DOUBLE_SLIP;
    }
    return JUNCTION_COMPLEX;
}

// Bends an end to leave along an axis, within the room that its first segment gives.
static void bend(RunEnd *end, Vec2 axis, double room_m) {
    const double sine = fabs(vec2_cross(axis, end->tangent));
    end->axis = axis;
    end->bend_m = MINIMUM(MINIMUM(room_m, end->straight_m) / 3, BEND_MAX_M);
    if (sine * end->bend_m > BEND_OFFSET_M) {
        end->bend_m = BEND_OFFSET_M / sine;
    }
}

// Ends that lead to one another leave along one line, so no path has a kink. The line follows a
// turnout's trunk, which keeps a straight main line straight; otherwise it is the ends' mean.
// Returns the ends that it dealt with.
static uint64_t align_group(Meeting *meeting, uint32_t first) {
    uint64_t sides[2] = {UINT64_C(1) << first, 0};
    for (uint32_t pass = 0; pass < meeting->count; pass++) {
        for (uint32_t i = 0; i < meeting->count; i++) {
            if (((sides[0] | sides[1]) >> i & 1) != 0) {
                const uint64_t own = sides[1] >> i & 1;
                sides[1 - own] |= meeting->paths[i] & ~sides[own];
            }
        }
    }
    const int32_t counts[2] = {__builtin_popcountll(sides[0]), __builtin_popcountll(sides[1])};
    Vec2 sum = {0, 0};
    double shortest_m = INFINITY;
    for (uint32_t i = 0; i < meeting->count; i++) {
        const uint64_t own = sides[1] >> i & 1;
        const bool branch = counts[own] > 1 && counts[1 - own] == 1;
        if ((sides[own] >> i & 1) != 0 && !branch) {
            sum = vec2_add(sum, vec2_scale(meeting->ends[i]->tangent, own == 0 ? 1 : -1));
            shortest_m = MINIMUM(shortest_m, meeting->ends[i]->straight_m);
        }
    }
    const bool joint = counts[0] == 1 && counts[1] == 1;
    for (uint32_t i = 0; i < meeting->count; i++) {
        const uint64_t own = sides[1] >> i & 1;
        if ((sides[own] >> i & 1) != 0) {
            bend(meeting->ends[i], vec2_scale(vec2_unit(sum), own == 0 ? 1 : -1),
                 joint ? shortest_m : INFINITY);
            meeting->paths[i] &= sides[1 - own];
        }
    }
    return sides[0] | sides[1];
}

// Either end of the deck can meet every other track, each of which points at its centre.
static void join_turntable(const Track *track, const Junction *junction, Meeting *meeting) {
    const RunId deck = track->turntables.items[junction->turntable].deck;
    for (uint32_t a = 0; a < meeting->count; a++) {
        const LegId arrival = meeting->arrivals[a];
        if (ID_EQUAL(leg_run(arrival), deck)) {
            continue;
        }
        const Vec3 rim = build_end_point(track, arrival);
        bend(meeting->ends[a], vec2_unit(vec2_subtract(vec3_plan(rim), vec3_plan(junction->at))),
             INFINITY);
        for (uint32_t b = 0; b < meeting->count; b++) {
            if (ID_EQUAL(leg_run(meeting->arrivals[b]), deck)) {
                join(meeting, a, b);
            }
        }
    }
}

static void list_exits(Builder *builder, const Meeting *meeting, uint32_t from) {
    meeting->ends[from]->first_exit = builder->exits.count;
    builder->track->exits[ID_INDEX(meeting->arrivals[from])].count = path_count(meeting, from);
    for (uint64_t left = meeting->paths[from]; left != 0;) {
        uint32_t best = (uint32_t)__builtin_ctzll(left);
        for (uint32_t to = best + 1; to < meeting->count; to++) {
            if ((left >> to & 1) != 0 &&
                cost_of(meeting, from, to) < cost_of(meeting, from, best)) {
                best = to;
            }
        }
        ARRAY_PUSH(&builder->exits, leg_reverse(meeting->arrivals[best]));
        left &= ~(UINT64_C(1) << best);
    }
}

void build_paths(Builder *builder, JunctionId id) {
    Junction *junction = &builder->track->junctions.items[ID_INDEX(id)];
    Meeting meeting = {.count = junction->arrivals.count, .arrivals = junction->arrivals.items};
    for (uint32_t i = 0; i < meeting.count; i++) {
        meeting.ends[i] = &builder->ends[ID_INDEX(meeting.arrivals[i])];
    }
    if (junction->kind == JUNCTION_TURNTABLE) {
        join_turntable(builder->track, junction, &meeting);
    } else {
        join_ends(&meeting, &builder->wishes.items[ID_INDEX(id)]);
        uint64_t aligned = 0;
        for (uint32_t i = 0; i < meeting.count; i++) {
            if ((aligned >> i & 1) == 0 && meeting.paths[i] != 0) {
                aligned |= align_group(&meeting, i);
            }
        }
        junction->kind = kind_of(&meeting);
    }
    for (uint32_t i = 0; i < meeting.count; i++) {
        list_exits(builder, &meeting, i);
    }
}
