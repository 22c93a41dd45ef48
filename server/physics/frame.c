// The face opposite the blow is held, and the struck points are heavy and carry its energy. Lengths
// are in metres, and time in the frame's own steps, in which an ordinary point has a mass of 1.
#include "physics/frame.h"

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

// What the springs ask of the points in one step.
typedef struct {
    float move_m[DENT_POINTS][3];
    float effort_m[DENT_POINTS]; // the same, were all in one direction
} Corrections;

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

static float dot(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// From its first end to its second. Returns the length of that.
static float span(const float (*vectors)[3], Spring spring, float *apart) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        apart[axis] = vectors[spring.ends[1]][axis] - vectors[spring.ends[0]][axis];
    }
    return sqrtf(dot(apart, apart));
}

static void lay_out_new(const Stock *stock, float (*at_m)[3]) {
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        const Vec3 rest = dents_rest_point(frame_length_m(stock), i);
        memcpy(at_m[i], (float[]){(float)rest.x, (float)rest.y, (float)rest.z}, sizeof at_m[i]);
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
    lay_out_new(stock, frame->at_m);
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            frame->at_m[i][axis] += (float)before->dents.steps[i][axis] * dent_step_m(stock, axis);
        }
    }
    strike(frame, stock, blow, &random);
    // No two springs are quite alike. Those far from the blow have less mass still to stop.
    for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
        const Spring spring = spring_at(i);
        float apart_m[3];
        frame->rest_m[i] = span((const float(*)[3])frame->at_m, spring, apart_m);
        frame->yield_m[i] = YIELD_M * (float)random_between(&random, 0.7, 1.3) *
                            (1 + sections_from(stock, blow, spring.ends[0]) / 2);
    }
    return frame;
}

// Strain past the threshold changes a spring's length for good, or snaps it.
static void yield(Frame *frame, uint32_t index, float length_m, float new_m) {
    float *rest_m = &frame->rest_m[index];
    const float lost = 1 - *rest_m / new_m;
    const float elastic_m = frame->yield_m[index] * (1 + HARDENING * lost * lost);
    const float yielded_m = CLAMP(*rest_m, length_m - elastic_m, length_m + elastic_m);
    const float kept_m = MAXIMUM(yielded_m, MINIMUM(SHORTEST_SHARE * new_m, *rest_m));
    frame->harm += (1 - frame->harm) * MINIMUM(fabsf(kept_m - *rest_m) / RUIN_M, 1);
    *rest_m = kept_m > SNAPPING_SHARE * new_m ? 0 : kept_m;
}

static void correct(Frame *frame, uint32_t index, float new_m, Corrections *corrections) {
    const Spring spring = spring_at(index);
    float apart_m[3];
    float parting_m[3];
    const float length_m = span((const float(*)[3])frame->at_m, spring, apart_m);
    span((const float(*)[3])frame->motion_m, spring, parting_m);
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
    const float pull_m =
        STIFFNESS * ratio * (length_m - rest_m) + DASHPOT * dot(parting_m, apart_m) / length_m;
    const float bias = STRAIN_BIAS * (strains_m[1] - strains_m[0]) /
                       (strains_m[0] + strains_m[1] + YIELD_STRAIN_M);
    for (uint32_t end = 0; end < 2; end++) {
        const float own_m = end == 0 ? pull_m * (1 + bias) : -pull_m * (1 - bias);
        for (uint32_t axis = 0; axis < 3; axis++) {
            corrections->move_m[spring.ends[end]][axis] += own_m * apart_m[axis] / length_m;
        }
        corrections->effort_m[spring.ends[end]] += fabsf(own_m);
    }
}

// Movement that cancels out, or is more than a step allows, is stored as strain.
static void move_point(Frame *frame, uint32_t point, const Corrections *corrections) {
    const float *asked_m = corrections->move_m[point];
    float *motion_m = frame->motion_m[point];
    for (uint32_t axis = 0; axis < 3; axis++) {
        motion_m[axis] = motion_m[axis] * MOTION_KEPT + asked_m[axis] * frame->mobility[point];
    }
    const float wanted_m = sqrtf(dot(motion_m, motion_m));
    const float moved_m = MINIMUM(wanted_m, MOVE_MOST_M);
    for (uint32_t axis = 0; axis < 3; axis++) {
        motion_m[axis] *= wanted_m > moved_m ? moved_m / wanted_m : 1;
        frame->at_m[point][axis] += motion_m[axis];
    }
    const float cancelled_m =
        corrections->effort_m[point] - sqrtf(dot(asked_m, asked_m)) * frame->mobility[point];
    frame->strain_m[point] =
        frame->strain_m[point] * STRAIN_KEPT + MAXIMUM(cancelled_m, 0) + (wanted_m - moved_m);
}

// Crushed solid, two points go on as one, so that no part of the body turns inside out.
static void keep_apart(Frame *frame, uint32_t high, uint32_t low, uint32_t axis, float least_m) {
    const float short_m = least_m - (frame->at_m[high][axis] - frame->at_m[low][axis]);
    const float mobility = frame->mobility[high] + frame->mobility[low];
    if (short_m <= 0 || mobility <= 0) {
        return;
    }
    const float closing_m = MAXIMUM(frame->motion_m[low][axis] - frame->motion_m[high][axis], 0);
    const float share = frame->mobility[high] / mobility;
    frame->at_m[high][axis] += short_m * share;
    frame->at_m[low][axis] -= short_m * (1 - share);
    frame->motion_m[high][axis] += closing_m * share;
    frame->motion_m[low][axis] -= closing_m * (1 - share);
}

static void keep_order(Frame *frame, const Stock *stock) {
    const float bay_m = (float)(frame_length_m(stock) / (DENT_SECTIONS - 1));
    for (uint32_t i = 0; i + DENT_CORNERS < DENT_POINTS; i++) {
        keep_apart(frame, i, i + DENT_CORNERS, 0, SOLID_SHARE * bay_m);
    }
    for (uint32_t i = 0; i < DENT_POINTS; i += 2) {
        keep_apart(frame, i + 1, i, 1, SOLID_SHARE * (float)VEHICLE_WIDTH_M);
    }
}

bool frame_step(Frame *frame, const Stock *stock) {
    float new_at_m[DENT_POINTS][3];
    float new_m[FRAME_SPRINGS];
    lay_out_new(stock, new_at_m);
    for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
        float apart_m[3];
        new_m[i] = span((const float(*)[3])new_at_m, spring_at(i), apart_m);
    }
    float fastest_m = 0;
    for (uint32_t step = 0; step < STEPS_PER_TICK; step++) {
        Corrections corrections = {0};
        for (uint32_t i = 0; i < FRAME_SPRINGS; i++) {
            correct(frame, i, new_m[i], &corrections);
        }
        float before_m[DENT_POINTS][3];
        memcpy(before_m, frame->at_m, sizeof before_m);
        for (uint32_t i = 0; i < DENT_POINTS; i++) {
            move_point(frame, i, &corrections);
        }
        keep_order(frame, stock);
        for (uint32_t i = 0; i < DENT_POINTS * 3; i++) {
            const float moved_m = fabsf(frame->at_m[i / 3][i % 3] - before_m[i / 3][i % 3]);
            fastest_m = MAXIMUM(fastest_m, moved_m);
        }
    }
    return ++frame->ticks < TICKS_MOST && fastest_m > SETTLED_M;
}

Dents frame_dents(const Frame *frame, const Stock *stock) {
    float new_at_m[DENT_POINTS][3];
    lay_out_new(stock, new_at_m);
    Dents dents;
    for (uint32_t i = 0; i < DENT_POINTS * 3; i++) {
        const float moved_m = frame->at_m[i / 3][i % 3] - new_at_m[i / 3][i % 3];
        const float steps = floorf(moved_m / dent_step_m(stock, i % 3) + 0.5f);
        dents.steps[i / 3][i % 3] = (int8_t)CLAMP(steps, -INT8_MAX, INT8_MAX);
    }
    return dents;
}
