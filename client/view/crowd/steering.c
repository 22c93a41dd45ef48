#include "view/crowd/steering.h"

#define CELL_M 1.5 // and so the least distance at which another is noticed
#define STOREY_M 2.0
#define APART_M (2 * PEDESTRIAN_RADIUS_M)
#define PASSING_M (APART_M + 0.12) // the room that people like to pass with
#define FORESIGHT_S 1.5
#define REACTION_S 0.25
#define SLOWING_S 0.4 // from the goal
#define ARRIVED_M 0.12
#define STANDING_WEIGHT 0.6 // one who stands makes way for one who walks
#define CORNER_M 0.08       // of room, in going round an obstacle

// ---- Obstacles

static Vec2 to_box(const Obstacle *box, Vec2 point) {
    const Vec2 apart = vec2_subtract(point, box->centre);
    return (Vec2){vec2_dot(box->along, apart), vec2_cross(box->along, apart)};
}

static Vec2 from_box(const Obstacle *box, Vec2 point) {
    return vec2_add(box->centre, vec2_rotate(point, box->along));
}

static Vec2 widened(const Obstacle *box, double by_m) {
    return (Vec2){box->half_m.x + PEDESTRIAN_RADIUS_M + by_m,
                  box->half_m.y + PEDESTRIAN_RADIUS_M + by_m};
}

// Narrows the shares of a way between which it lies within a slab.
static void clip(double from, double to, double half, double *enters, double *leaves) {
    if (fabs(to - from) < 1e-9) {
        *leaves = fabs(from) < half ? *leaves : -1;
        return;
    }
    const double one = (-half - from) / (to - from);
    const double other = (half - from) / (to - from);
    *enters = fmax(*enters, fmin(one, other));
    *leaves = fmin(*leaves, fmax(one, other));
}

// The share of a way, in the box's frame, at which it runs into the box; or infinity. One who
// only brushes it does not.
static double meets_at(const Obstacle *box, Vec2 from, Vec2 to) {
    const Vec2 half = widened(box, -0.03);
    double enters = 0;
    double leaves = 1;
    clip(from.x, to.x, half.x, &enters, &leaves);
    clip(from.y, to.y, half.y, &enters, &leaves);
    return enters < leaves ? enters : INFINITY;
}

// The corner in sight that begins the shortest way round, which may go by one more.
static Vec2 way_round(const Obstacle *box, Vec2 from, Vec2 goal) {
    const Vec2 half = widened(box, CORNER_M);
    const Vec2 corners[] = {
        {half.x, half.y}, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    Vec2 best = goal;
    double best_m = INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        const double first_m = vec2_distance(from, corners[i]);
        if (first_m < CORNER_M || isfinite(meets_at(box, from, corners[i]))) {
            continue;
        }
        for (uint32_t j = i + 3; j <= i + 5; j++) {
            const Vec2 last = corners[j % 4];
            const double way_m =
                first_m + vec2_distance(corners[i], last) + vec2_distance(last, goal);
            if (way_m < best_m && !isfinite(meets_at(box, last, goal))) {
                best = corners[i];
                best_m = way_m;
            }
        }
    }
    return best;
}

static Vec2 past_first(const Obstacles *obstacles, Vec2 from, Vec2 goal) {
    const Obstacle *first = NULL;
    double first_share = INFINITY;
    ARRAY_EACH (const Obstacle, box, obstacles) {
        const double share = meets_at(box, to_box(box, from), to_box(box, goal));
        if (share < first_share) {
            first = box;
            first_share = share;
        }
    }
    if (first == NULL) {
        return goal;
    }
    // A goal within it is made for at its edge.
    const Obstacles only = {(Obstacle *)first, 1, 1};
    return from_box(first, way_round(first, to_box(first, obstacles_clear(&only, from)),
                                     to_box(first, obstacles_clear(&only, goal))));
}

// The way to a corner may be barred too.
Vec2 obstacles_waypoint(const Obstacles *obstacles, Vec2 from, Vec2 goal) {
    return past_first(obstacles, from, past_first(obstacles, from, goal));
}

Vec2 obstacles_clear(const Obstacles *obstacles, Vec2 at) {
    ARRAY_EACH (const Obstacle, box, obstacles) {
        const Vec2 half = widened(box, 0);
        const Vec2 own = to_box(box, at);
        const Vec2 depth = {half.x - fabs(own.x), half.y - fabs(own.y)};
        if (depth.x > 0 && depth.y > 0) {
            at = from_box(box, depth.x < depth.y ? (Vec2){copysign(half.x, own.x), own.y}
                                                 : (Vec2){own.x, copysign(half.y, own.y)});
        }
    }
    return at;
}

// ---- Neighbours, in a hashed grid. Its lists count from 1.

static uint32_t *cell_of(const Steerage *steerage, Vec2 at, int32_t east, int32_t north) {
    const uint32_t x = (uint32_t)((int32_t)floor(at.x / CELL_M) + east);
    const uint32_t y = (uint32_t)((int32_t)floor(at.y / CELL_M) + north);
    // No two of the nine round a place are the same.
    return &steerage->cells.items[(x + y * 53) & (steerage->cells.count - 1)];
}

static void fill_grid(Steerage *steerage) {
    uint32_t cells = 256;
    while (cells < 4 * steerage->pedestrians.count) {
        cells *= 2;
    }
    ARRAY_RESERVE(&steerage->cells, cells);
    ARRAY_RESERVE(&steerage->next, steerage->pedestrians.count + 1);
    steerage->cells.count = cells;
    memset(steerage->cells.items, 0, cells * sizeof *steerage->cells.items);
    for (uint32_t i = 0; i < steerage->pedestrians.count; i++) {
        uint32_t *cell = cell_of(steerage, steerage->pedestrians.items[i]->at, 0, 0);
        steerage->next.items[i] = *cell;
        *cell = i + 1;
    }
}

#define NEIGHBOURS_MOST 48

static uint32_t find_neighbours(const Steerage *steerage, const Pedestrian *own, double reach_m,
                                Pedestrian *found[NEIGHBOURS_MOST]) {
    uint32_t count = 0;
    for (int32_t cell = 0; cell < 9; cell++) {
        uint32_t n = *cell_of(steerage, own->at, cell % 3 - 1, cell / 3 - 1);
        for (; n != 0 && count < NEIGHBOURS_MOST; n = steerage->next.items[n - 1]) {
            Pedestrian *other = steerage->pedestrians.items[n - 1];
            const Vec2 apart = vec2_subtract(other->at, own->at);
            if (other != own && vec2_dot(apart, apart) < reach_m * reach_m &&
                fabs(other->level_m - own->level_m) < STOREY_M) {
                found[count++] = other;
            }
        }
    }
    return count;
}

// ---- Walking

static bool is_walking(const Pedestrian *pedestrian) {
    return vec2_distance(pedestrian->at, pedestrian->goal) > ARRIVED_M;
}

// The sidestep that would open a meeting to a pass. Two who meet dead ahead both keep right.
static Vec2 sidestep_mps(const Pedestrian *own, Vec2 wish_mps, const Pedestrian *other) {
    const Vec2 apart = vec2_subtract(other->at, own->at);
    const Vec2 closing_mps = vec2_subtract(wish_mps, other->velocity_mps);
    const double closing = vec2_length(closing_mps);
    const Vec2 way = vec2_unit(closing_mps);
    const double ahead_m = vec2_dot(way, apart);
    const double left_m = vec2_cross(way, apart);
    if (ahead_m <= 0 || ahead_m > closing * FORESIGHT_S || fabs(left_m) > PASSING_M ||
        ahead_m > vec2_distance(own->at, own->goal) + PASSING_M) {
        return (Vec2){0};
    }
    const double mps = (PASSING_M - fabs(left_m)) * closing / fmax(ahead_m, PASSING_M);
    return vec2_scale((Vec2){way.y, -way.x}, left_m > -0.02 ? mps : -mps);
}

static void choose_velocity(const Steerage *steerage, Pedestrian *own, double elapsed_s) {
    Vec2 wish_mps = {0};
    if (is_walking(own)) {
        const Vec2 way = vec2_subtract(own->goal, own->at);
        const double speed_mps = fmin(own->pace_mps, vec2_length(way) / SLOWING_S + 0.2);
        const Vec2 straight_mps = vec2_scale(vec2_unit(way), speed_mps);
        Pedestrian *others[NEIGHBOURS_MOST];
        wish_mps = straight_mps;
        for (uint32_t i = find_neighbours(steerage, own, 2 * CELL_M, others); i-- > 0;) {
            wish_mps = vec2_add(wish_mps, sidestep_mps(own, straight_mps, others[i]));
        }
        wish_mps = vec2_scale(vec2_unit(wish_mps), fmin(vec2_length(wish_mps), speed_mps));
    }
    own->velocity_mps =
        vec2_add(own->velocity_mps, vec2_scale(vec2_subtract(wish_mps, own->velocity_mps),
                                               fmin(elapsed_s / REACTION_S, 1)));
}

static double give_of(const Pedestrian *pedestrian) {
    if (pedestrian->is_rooted) {
        return 0;
    }
    return is_walking(pedestrian) ? 1 - STANDING_WEIGHT : STANDING_WEIGHT;
}

static void push_apart(const Steerage *steerage, Pedestrian *own) {
    Pedestrian *others[NEIGHBOURS_MOST];
    for (uint32_t i = find_neighbours(steerage, own, APART_M, others); i-- > 0;) {
        const Vec2 apart = vec2_subtract(own->at, others[i]->at);
        const double depth_m = fmax(APART_M - vec2_length(apart), 0);
        const double share = give_of(own) / (give_of(own) + give_of(others[i]));
        own->at = vec2_add(own->at, vec2_scale(vec2_unit(apart), depth_m * share));
        others[i]->at =
            vec2_add(others[i]->at, vec2_scale(vec2_unit(apart), depth_m * (share - 1)));
    }
}

void steerage_step(Steerage *steerage, double elapsed_s) {
    fill_grid(steerage);
    ARRAY_EACH (Pedestrian *, each, &steerage->pedestrians) {
        if (!(*each)->is_rooted) {
            choose_velocity(steerage, *each, elapsed_s);
            (*each)->at = vec2_add((*each)->at, vec2_scale((*each)->velocity_mps, elapsed_s));
        }
    }
    ARRAY_EACH (Pedestrian *, each, &steerage->pedestrians) {
        if (!(*each)->is_rooted) {
            push_apart(steerage, *each);
        }
    }
}

void steerage_free(Steerage *steerage) {
    ARRAY_FREE(&steerage->pedestrians);
    ARRAY_FREE(&steerage->cells);
    ARRAY_FREE(&steerage->next);
}
