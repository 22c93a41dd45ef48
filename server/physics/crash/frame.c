// The face opposite the blow is held, and the struck points are heavy and carry its energy. Lengths
// are in metres, and time in the frame's own steps, in which an ordinary point has a mass of 1.
#include "physics/crash/frame.h"

#define STEPS_PER_TICK 10
#define TICKS_MOST (4 * TICK_HZ)
#define SETTLED_M 2e-5f // in a step

#define STIFFNESS 0.05f // of a spring's error, put right at each end in a step
#define DASHPOT 0.05f   // of the speed between its ends
#define MOTION_KEPT 0.99f
#define MOVE_MOST_M 0.15f
#define STRAIN_KEPT 0.8f
#define STRAIN_BIAS 0.25f // the most of a correction that shifts to the less strained end

#define YIELD_STRAIN_M 0.004f // at a spring's ends, before it gives at all
#define YIELD_M 0.02f         // that a spring of ordinary toughness springs back from
#define HARDENING 6.0f        // tougher by this times the square of the share that it has lost
#define SHORTEST_SHARE 0.3f   // of its length when new
#define SOLID_SHARE 0.2f      // the same
#define SNAPPING_SHARE 1.5f   // the same
#define RUIN_M 16.0f          // of yielding in all, which takes 63% of what was sound
#define STRUCK_MASS 5.0f

// The struck points' first step, fitted so that they go in about as far as crush_m says: one part
// for the springs' resistance and one for the fading.
#define BLOW_ROOT_M 0.002
#define BLOW_SHARE 0.012
#define GLANCING 0.25 // the most of that which goes across the blow

#define CRUSH_N_PER_KG 20.0 // what a body's end bears while it crumples
#define SIDE_STRENGTH 0.5
#define CRUSH_LEAST_M 0.01
#define END_CRUSH_SHARE 0.35 // of its length, at any energy
#define END_CRUSH_MOST_M 4.5
#define SIDE_CRUSH_MOST_M 1.6
#define SHORTEST_FRAME_M 6.0 // a shorter body takes the dents of this, in proportion

#define SECTION_SPRINGS 6
#define BAY_SPRINGS 12

_Static_assert(FRAME_SPRINGS == DENT_SECTIONS * SECTION_SPRINGS + (DENT_SECTIONS - 1) * BAY_SPRINGS,
               "each section is braced within itself and to the next");

typedef struct {
    uint32_t ends[2];
} Spring;

// Along the three axes, and one more figure.
typedef float Quad __attribute__((vector_size(4 * sizeof(float))));

// The points while a tick is worked out, in a form that adds all axes at once.
typedef struct {
    Quad at_m[DENT_POINTS];
    Quad motion_m[DENT_POINTS];
    // What the springs ask in one step; and last, how much that would be were all in one direction.
    Quad asked_m[DENT_POINTS];
} Lattice;

// Each section's edges and diagonals, then each corner to all of the next section's but the
// opposite.
static Spring spring_at(uint32_t index) {
    static const uint8_t pairs[SECTION_SPRINGS + BAY_SPRINGS][2] = {
        {0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 3}, {1, 2}, {0, 4}, {1, 5}, {2, 6},
        {3, 7}, {0, 5}, {1, 4}, {2, 7}, {3, 6}, {0, 6}, {2, 4}, {1, 7}, {3, 5}};
    const uint32_t first = index / COUNT_OF(pairs) * DENT_CORNERS;
    const uint8_t *pair = pairs[index % COUNT_OF(pairs)];
    return (Spring){{first + pair[0], first + pair[1]}};
}

static double frame_length_m(const Stock *stock) {
    return MAXIMUM(stock->shape.length_m, SHORTEST_FRAME_M);
}

static Quad quad_of(const float *axes) {
    return (Quad){axes[0], axes[1], axes[2], 0};
}

static float dot(Quad a, Quad b) {
    const Quad product = a * b;
    return product[0] + product[1] + product[2];
}

static float magnitude(Quad vector) {
    return sqrtf(dot(vector, vector));
}

// From its first end to its second.
static Quad span(const Quad *vectors, Spring spring) {
    return vectors[spring.ends[1]] - vectors[spring.ends[0]];
}

static void lay_out_new(const Stock *stock, Quad *at_m) {
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        const Vec3 rest = dents_rest_point(frame_length_m(stock), i);
        at_m[i] = (Quad){(float)rest.x, (float)rest.y, (float)rest.z, 0};
    }
}

static float dent_step_m(const Stock *stock, uint32_t axis) {
    return (float)(DENT_STEP_M * (axis == 0 ? frame_length_m(stock) / stock->shape.length_m : 1));
}

static bool is_end(Face face) {
    return face == FACE_FRONT || face == FACE_REAR;
}

// How far the blow should drive the face in: in proportion to its energy, until the body is crushed
// so solid that the rest of the energy goes elsewhere.
static double crush_m(const Stock *stock, Blow blow) {
    const double force_n =
        CRUSH_N_PER_KG * stock->mass_kg * (is_end(blow.face) ? 1 : SIDE_STRENGTH);
    const double most_m = is_end(blow.face)
                              ? MINIMUM(END_CRUSH_SHARE * frame_length_m(stock), END_CRUSH_MOST_M)
                              : SIDE_CRUSH_MOST_M;
    const double free_m = blow.energy_j / force_n;
    return most_m * free_m / (most_m + free_m);
}

bool frame_would_dent(const Stock *stock, Blow blow) {
    return crush_m(stock, blow) >= CRUSH_LEAST_M;
}

// How many sections lie between a point and the blow; on a side, that has a fraction.
static float sections_from(const Stock *stock, Blow blow, uint32_t point) {
    const uint32_t section = point / DENT_CORNERS;
    const double along = is_end(blow.face) ? blow.face == FACE_REAR
                                           : CLAMP(0.5 - blow.at_m / stock->shape.length_m, 0, 1);
    return (float)fabs(along * (DENT_SECTIONS - 1) - section);
}

// Buffers and underframes meet first, so the lower corners go in further.
static void strike(Frame *frame, const Stock *stock, Blow blow, Random *random) {
    const bool end = is_end(blow.face);
    const double depth_m = crush_m(stock, blow);
    const double speed_m = sqrt(BLOW_ROOT_M * (depth_m + 3 * YIELD_M)) + BLOW_SHARE * depth_m;
    const double inward = blow.face == FACE_FRONT || blow.face == FACE_LEFT ? -1 : 1;
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        const float away = sections_from(stock, blow, i);
        const bool near_side = ((i & 1) != 0) == (blow.face == FACE_LEFT);
        const double share = ((i & 2) != 0 ? 0.7 : 1.1) * random_between(random, 0.75, 1.25);
        frame->mobility[i] = (end ? away < DENT_SECTIONS - 1 : near_side) ? 1 : 0;
        if (away < 1 && (end || near_side)) {
            frame->mobility[i] = 1 / STRUCK_MASS;
            for (uint32_t axis = 0; axis < 3; axis++) {
                frame->motion_m[i][axis] =
                    (float)(speed_m * random_between(random, -GLANCING, GLANCING));
            }
            frame->motion_m[i][end ? 0 : 1] = (float)(inward * speed_m * share * (1 - away / 2));
        }
    }
}

Frame *frame_create(const Stock *stock, const Damage *before, Blow blow) {
    Frame *frame = NEW(Frame, 1);
    Random random = {before->vehicle.n};
    Quad at_m[DENT_POINTS];
    lay_out_new(stock, at_m);
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            at_m[i][axis] += (float)before->dents.steps[i][axis] * dent_step_m(stock, axis);
            frame->at_m[i][axis] = at_m[i][axis];
        }
    }
    strike(frame, stock, blow, &random);
    // No two springs are quite alike. Those far from the blow have less mass still to stop.
    for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
        const Spring spring = spring_at(i);
        frame->rest_m[i] = magnitude(span(at_m, spring));
        frame->yield_m[i] = YIELD_M * (float)random_between(&random, 0.7, 1.3) *
                            (1 + sections_from(stock, blow, spring.ends[0]) / 2);
    }
    return frame;
}

// Strain past the threshold changes a spring's length for good, or snaps it.
static void yield(Frame *frame, uint32_t index, float length_m, float new_m) {
    float *rest_m = &frame->rest_m[index];
    if (fabsf(length_m - *rest_m) <= frame->yield_m[index] && *rest_m <= SNAPPING_SHARE * new_m) {
        return;
    }
    const float lost = 1 - *rest_m / new_m;
    const float elastic_m = frame->yield_m[index] * (1 + HARDENING * lost * lost);
    const float yielded_m = CLAMP(*rest_m, length_m - elastic_m, length_m + elastic_m);
    const float kept_m = MAXIMUM(yielded_m, MINIMUM(SHORTEST_SHARE * new_m, *rest_m));
    frame->harm += (1 - frame->harm) * MINIMUM(fabsf(kept_m - *rest_m) / RUIN_M, 1);
    *rest_m = kept_m > SNAPPING_SHARE * new_m ? 0 : kept_m;
}

static void correct(Frame *frame, Lattice *lattice, uint32_t index, float new_m) {
    const Spring spring = spring_at(index);
    const Quad apart_m = span(lattice->at_m, spring);
    const float length_m = magnitude(apart_m);
    const float strains_m[2] = {frame->strain_m[spring.ends[0]], frame->strain_m[spring.ends[1]]};
    if (frame->rest_m[index] > 0 && strains_m[0] + strains_m[1] > YIELD_STRAIN_M) {
        yield(frame, index, length_m, new_m);
    }
    const float rest_m = frame->rest_m[index];
    if (rest_m <= 0 || length_m < 1e-3f) {
        return;
    }
    // The further a spring is from its length, either way, the less of that it puts right.
    const float ratio = MINIMUM(length_m, rest_m) / MAXIMUM(length_m, rest_m);
    const Quad along = apart_m / length_m;
    const float pull_m = STIFFNESS * ratio * (length_m - rest_m) +
                         DASHPOT * dot(span(lattice->motion_m, spring), along);
    const float bias = STRAIN_BIAS * (strains_m[1] - strains_m[0]) /
                       (strains_m[0] + strains_m[1] + YIELD_STRAIN_M);
    const Quad move_m = along * pull_m;
    const Quad effort_m = {0, 0, 0, fabsf(pull_m)};
    lattice->asked_m[spring.ends[0]] += (effort_m + move_m) * (1 + bias);
    lattice->asked_m[spring.ends[1]] += (effort_m - move_m) * (1 - bias);
}

// Movement that cancels out, or is more than a step allows, is stored as strain.
static void move_point(Frame *frame, Lattice *lattice, uint32_t point) {
    const Quad asked_m = lattice->asked_m[point];
    const Quad pushed_m = asked_m * (Quad){1, 1, 1, 0} * frame->mobility[point];
    Quad motion_m = lattice->motion_m[point] * MOTION_KEPT + pushed_m;
    const float wanted_m = magnitude(motion_m);
    const float excess_m = MAXIMUM(wanted_m - MOVE_MOST_M, 0);
    if (excess_m > 0) {
        motion_m *= MOVE_MOST_M / wanted_m;
    }
    lattice->motion_m[point] = motion_m;
    lattice->at_m[point] += motion_m;
    lattice->asked_m[point] = (Quad){0};
    const float cancelled_m = MAXIMUM(asked_m[3] - magnitude(pushed_m), 0);
    frame->strain_m[point] = frame->strain_m[point] * STRAIN_KEPT + cancelled_m + excess_m;
}

// Crushed solid, two points go on as one, so that no part of the body turns inside out.
static inline void keep_apart(const Frame *frame, Lattice *lattice, uint32_t high, uint32_t low,
                              uint32_t axis, float least_m) {
    const float short_m = least_m - (lattice->at_m[high][axis] - lattice->at_m[low][axis]);
    const float mobility = frame->mobility[high] + frame->mobility[low];
    if (short_m <= 0 || mobility <= 0) {
        return;
    }
    const float closing_m =
        MAXIMUM(lattice->motion_m[low][axis] - lattice->motion_m[high][axis], 0);
    const float share = frame->mobility[high] / mobility;
    lattice->at_m[high][axis] += short_m * share;
    lattice->at_m[low][axis] -= short_m * (1 - share);
    lattice->motion_m[high][axis] += closing_m * share;
    lattice->motion_m[low][axis] -= closing_m * (1 - share);
}

static void keep_order(const Frame *frame, Lattice *lattice, const Stock *stock) {
    const float bay_m = (float)(frame_length_m(stock) / (DENT_SECTIONS - 1));
    for (uint32_t i = 0; i + DENT_CORNERS < DENT_POINTS; i++) {
        keep_apart(frame, lattice, i, i + DENT_CORNERS, 0, SOLID_SHARE * bay_m);
    }
    for (uint32_t i = 0; i < DENT_POINTS; i += 2) {
        keep_apart(frame, lattice, i + 1, i, 1, SOLID_SHARE * (float)VEHICLE_WIDTH_M);
    }
}

// Returns the furthest that a point has moved.
static float take_step(Frame *frame, Lattice *lattice, const Stock *stock, const float *new_m) {
    for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
        correct(frame, lattice, i, new_m[i]);
    }
    Quad before_m[DENT_POINTS];
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        before_m[i] = lattice->at_m[i];
        move_point(frame, lattice, i);
    }
    keep_order(frame, lattice, stock);
    float furthest_m2 = 0;
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        const Quad moved_m = lattice->at_m[i] - before_m[i];
        furthest_m2 = MAXIMUM(furthest_m2, dot(moved_m, moved_m));
    }
    return sqrtf(furthest_m2);
}

bool frame_step(Frame *frame, const Stock *stock) {
    Quad new_at_m[DENT_POINTS];
    float new_m[FRAME_SPRINGS];
    lay_out_new(stock, new_at_m);
    for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
        new_m[i] = magnitude(span(new_at_m, spring_at(i)));
    }
    Lattice lattice = {0};
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        lattice.at_m[i] = quad_of(frame->at_m[i]);
        lattice.motion_m[i] = quad_of(frame->motion_m[i]);
    }
    bool moving = false;
    for (uint32_t step = 0; step < STEPS_PER_TICK; step++) {
        moving |= take_step(frame, &lattice, stock, new_m) > SETTLED_M;
    }
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        memcpy(frame->at_m[i], &lattice.at_m[i], sizeof frame->at_m[i]);
        memcpy(frame->motion_m[i], &lattice.motion_m[i], sizeof frame->motion_m[i]);
    }
    return ++frame->ticks < TICKS_MOST && moving;
}

Dents frame_dents(const Frame *frame, const Stock *stock) {
    Quad new_at_m[DENT_POINTS];
    lay_out_new(stock, new_at_m);
    Dents dents;
    for (uint32_t i = 0; i < DENT_POINTS * 3; i++) {
        const float moved_m = frame->at_m[i / 3][i % 3] - new_at_m[i / 3][i % 3];
        const float steps = floorf(moved_m / dent_step_m(stock, i % 3) + 0.5f);
        dents.steps[i / 3][i % 3] = (int8_t)CLAMP(steps, -INT8_MAX, INT8_MAX);
    }
    return dents;
}
