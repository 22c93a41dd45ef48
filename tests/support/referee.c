#include "support/referee.h"

#define HALF_WIDTH_M 1.15 // of the narrowest stock, so that trams may pass at their own spacing
#define BUFFERS_M 0.3     // may touch, and be pressed in
#define HEADROOM_M 3.0
#define JUMP_SLACK_M 0.5
#define ACCELERATION_MPS2 4.0
#define CONNECTED_M 120.0

typedef struct {
    Vec3 centre;
    Vec2 heading;
    double half_length_m;
    double west_m;
    const Train *train;
} Box;

typedef struct {
    Vec3 centre;
    double speed_mps;
    double time_s; // 0 for none
} Sighting;

struct Referee {
    ARRAY(Box) boxes;
    ARRAY(Sighting) sightings; // by vehicle id
    uint64_t unconnected;
    bool spares_wrecks;
};

Referee *referee_create(void) {
    return NEW(Referee, 1);
}

void referee_free(Referee *referee) {
    ARRAY_FREE(&referee->boxes);
    ARRAY_FREE(&referee->sightings);
    free(referee);
}

void referee_spare_wrecks(Referee *referee) {
    referee->spares_wrecks = true;
}

void referee_forget(Referee *referee) {
    referee->sightings.count = 0;
}

uint64_t referee_unconnected_overlaps(const Referee *referee) {
    return referee->unconnected;
}

static double reach_along_m(const Box *box, Vec2 axis) {
    return fabs(vec2_dot(box->heading, axis)) * box->half_length_m +
           fabs(vec2_cross(box->heading, axis)) * HALF_WIDTH_M;
}

// Two rectangles overlap unless one of their four sides parts them.
static bool boxes_overlap(const Box *a, const Box *b) {
    const Vec2 apart = vec2_subtract(vec3_plan(a->centre), vec3_plan(b->centre));
    const Vec2 axes[] = {
        a->heading, b->heading, {-a->heading.y, a->heading.x}, {-b->heading.y, b->heading.x}};
    for (uint32_t i = 0; i < COUNT_OF(axes); i++) {
        if (fabs(vec2_dot(apart, axes[i])) >
            reach_along_m(a, axes[i]) + reach_along_m(b, axes[i])) {
            return false;
        }
    }
    return fabs(a->centre.z - b->centre.z) < HEADROOM_M;
}

// Whether the trains share a run, or runs that meet at a junction near the place.
static bool are_connected(const Track *track, const Box *a, const Box *b) {
    ARRAY_EACH (const LegId, one, &a->train->trail.legs) {
        ARRAY_EACH (const LegId, other, &b->train->trail.legs) {
            const JunctionId *ends[2] = {track_run(track, leg_run(*one))->ends,
                                         track_run(track, leg_run(*other))->ends};
            for (uint32_t i = 0; i < 4; i++) {
                const JunctionId junction = ends[0][i / 2];
                const double distance_m = vec2_distance(
                    vec3_plan(track_junction(track, junction)->at), vec3_plan(a->centre));
                if (ID_EQUAL(leg_run(*one), leg_run(*other)) ||
                    (ID_EQUAL(junction, ends[1][i % 2]) && distance_m < CONNECTED_M)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool sight(Referee *referee, VehicleId id, Sighting now, Error *error) {
    while (referee->sightings.count < id.n) {
        ARRAY_PUSH(&referee->sightings, (Sighting){.time_s = 0});
    }
    const Sighting before = referee->sightings.items[ID_INDEX(id)];
    referee->sightings.items[ID_INDEX(id)] = now;
    const double time_s = now.time_s - before.time_s;
    const double most_m =
        (fmax(before.speed_mps, now.speed_mps) + ACCELERATION_MPS2 * time_s) * time_s +
        JUMP_SLACK_M;
    const double moved_m = vec2_distance(vec3_plan(now.centre), vec3_plan(before.centre));
    return before.time_s == 0 || now.time_s == 0 || moved_m <= most_m ||
           FAIL(error, "jump", "vehicle %u jumped %.1f m", id.n, moved_m);
}

void referee_note_speeds(Referee *referee, const Fleet *fleet) {
    FLEET_EACH (const Train, train, fleet) {
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            if (fleet->vehicles.id[i].n <= referee->sightings.count) {
                Sighting *last = &referee->sightings.items[ID_INDEX(fleet->vehicles.id[i])];
                last->speed_mps = MAXIMUM(last->speed_mps, fabsf(fleet->vehicles.speed_mps[i]));
            }
        }
    }
}

static int compare_boxes(const void *left, const void *right) {
    return COMPARE(((const Box *)left)->west_m, ((const Box *)right)->west_m);
}

static bool find_overlaps(Referee *referee, const World *world, Error *error) {
    ARRAY_SORT(&referee->boxes, compare_boxes);
    const Box *end = referee->boxes.items + referee->boxes.count;
    ARRAY_EACH (const Box, a, &referee->boxes) {
        for (const Box *b = a + 1;
             b < end && b->west_m < a->centre.x + a->half_length_m + HALF_WIDTH_M; b++) {
            if (a->train == b->train || !boxes_overlap(a, b)) {
                continue;
            }
            if (world->keep_clear || are_connected(world->track, a, b)) {
                return FAIL(error, "overlap", "%s and %s overlap at [%.1f, %.1f]", a->train->name,
                            b->train->name, a->centre.x, a->centre.y);
            }
            referee->unconnected++;
        }
    }
    return true;
}

bool referee_look(Referee *referee, const Fleet *fleet, double time_s, Error *error) {
    const Vehicles *vehicles = &fleet->vehicles;
    referee->boxes.count = 0;
    FLEET_EACH (const Train, train, fleet) {
        Layout layout = layout_begin(fleet->world->track, &fleet->settings, &train->trail);
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            const VehicleShape shape = fleet_stock(fleet, i)->shape;
            const VehiclePose pose = layout_next(&layout, shape, vehicles->gap_m[i]);
            const double half_m = shape.length_m / 2 - BUFFERS_M;
            Sighting sighting = {0};
            if (!(referee->spares_wrecks && train->wrecked)) {
                sighting = (Sighting){pose.centre, fabsf(vehicles->speed_mps[i]), time_s};
                ARRAY_PUSH(&referee->boxes, (Box){pose.centre, pose.heading, half_m,
                                                  pose.centre.x - half_m - HALF_WIDTH_M, train});
            }
            if (!sight(referee, vehicles->id[i], sighting, error)) {
                return false;
            }
        }
    }
    return referee->boxes.count == 0 || find_overlaps(referee, fleet->world, error);
}
