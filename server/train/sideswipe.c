#include "train/sideswipe.h"

#include "train/stretch.h"
#include "train/vicinity.h"

#define STEP_MOST_M 2.0 // a vehicle this near a zone may be in it after the next step

typedef struct {
    Vec2 centre;
    Vec2 heading;
    double half_length_m;
} Box;

// A walk over the vehicles that reach into one such place.
typedef struct {
    const Fleet *fleet;
    const Train *train;
    Fouling fouling;
    uint32_t next;
    double next_m; // how far behind the front that vehicle begins
} VehicleWalk;

typedef struct {
    Fleet *fleet;
    const Train *trains[2];
    double ahead_s;
    Sideswipe deepest;
} Search;

static Box vehicle_box(const VehicleWalk *walk, uint32_t vehicle, double behind_m, double ahead_s) {
    const Fleet *fleet = walk->fleet;
    const VehicleShape shape = fleet_stock(fleet, vehicle)->shape;
    Layout layout = layout_begin(fleet->world->track, &fleet->settings, &walk->train->trail);
    layout_skip(&layout, behind_m - fleet->vehicles.speed_mps[vehicle] * ahead_s);
    const VehiclePose pose = layout_next(&layout, shape, 0);
    return (Box){vec3_plan(pose.centre), pose.heading, shape.length_m / 2};
}

// The vehicle that it finds is the one before `next`.
static bool vehicle_next(VehicleWalk *walk, double ahead_s, Box *box) {
    while (walk->next <= train_last(walk->train) &&
           walk->next_m - STEP_MOST_M <= walk->fouling.far_m) {
        const uint32_t vehicle = walk->next++;
        const double behind_m = walk->next_m;
        walk->next_m += fleet_stock(walk->fleet, vehicle)->shape.length_m +
                        walk->fleet->vehicles.gap_m[vehicle];
        // One that will be clear is safe, even where tracks lie closer than the boxes are wide.
        const double step_m = walk->fleet->vehicles.speed_mps[vehicle] * ahead_s;
        if (walk->next_m - step_m >= walk->fouling.near_m &&
            behind_m - step_m <= walk->fouling.far_m) {
            *box = vehicle_box(walk, vehicle, behind_m, ahead_s);
            return true;
        }
    }
    return false;
}

static double box_reach_m(const Box *box, Vec2 axis) {
    return box->half_length_m * fabs(vec2_dot(box->heading, axis)) +
           VEHICLE_WIDTH_M / 2 * fabs(vec2_cross(box->heading, axis));
}

// The least overlap along any of their sides; negative when one of those separates them.
static double box_overlap_m(const Box *one, const Box *other) {
    const Vec2 apart = vec2_subtract(one->centre, other->centre);
    const Vec2 axes[] = {one->heading,
                         {-one->heading.y, one->heading.x},
                         other->heading,
                         {-other->heading.y, other->heading.x}};
    double least_m = INFINITY;
    for (uint32_t i = 0; i < COUNT_OF(axes); i++) {
        const double overlap_m = box_reach_m(one, axes[i]) + box_reach_m(other, axes[i]) -
                                 fabs(vec2_dot(apart, axes[i]));
        least_m = MINIMUM(least_m, overlap_m);
    }
    return least_m;
}

static Vec2 seen_from(const Box *own, const Box *other) {
    const Vec2 apart = vec2_subtract(other->centre, own->centre);
    return (Vec2){vec2_dot(own->heading, apart), vec2_cross(own->heading, apart)};
}

// The corners of two vehicles that meet buffer to buffer overlap on any curve.
static bool are_in_line(const Search *search, uint32_t one, uint32_t other) {
    for (TrainEnd end = END_FRONT; end <= END_REAR; end++) {
        if (train_end_vehicle(search->trains[0], end) == one) {
            const Facing facing =
                train_facing(search->fleet, search->trains[0], end, VICINITY_REACH_M);
            if (facing.train != NULL && train_end_vehicle(facing.train, facing.end) == other) {
                return true;
            }
        }
    }
    return false;
}

static void compare_vehicles(Search *search, Fouling ours, Fouling theirs) {
    const Train *const *trains = search->trains;
    VehicleWalk one = {search->fleet, trains[0], ours, trains[0]->first, 0};
    for (Box a; vehicle_next(&one, search->ahead_s, &a);) {
        VehicleWalk other = {search->fleet, trains[1], theirs, trains[1]->first, 0};
        for (Box b; vehicle_next(&other, search->ahead_s, &b);) {
            const double depth_m = box_overlap_m(&a, &b);
            const bool own_neighbours =
                trains[0] == trains[1] &&
                (other.next <= one.next + 1 || other.next_m - one.next_m < OWN_LOOP_LEAST_M);
            if (depth_m > search->deepest.depth_m && !own_neighbours &&
                !are_in_line(search, one.next - 1, other.next - 1)) {
                search->deepest = (Sideswipe){depth_m,
                                              area_junction(&search->fleet->zones, ours.area),
                                              {one.next - 1, other.next - 1},
                                              {seen_from(&a, &b), seen_from(&b, &a)}};
            }
        }
    }
}

// A pinch is met from its two sides, and one train meets itself only after going round.
static bool may_meet(const Search *search, Fouling a, Fouling b) {
    const bool pinch = ID_IS_NULL(area_junction(&search->fleet->zones, a.area));
    if (!ID_EQUAL(a.area, b.area) || (pinch && a.zone == b.zone)) {
        return false;
    }
    return search->trains[0] != search->trains[1] ||
           (b.far_m - a.near_m > OWN_LOOP_LEAST_M &&
            b.near_m > a.far_m + (pinch ? OWN_LOOP_LEAST_M : STEP_MOST_M));
}

Sideswipe trains_sideswipe(Fleet *fleet, const Train *one, const Train *other, double ahead_s) {
    Search search = {fleet, {one, other}, ahead_s, {.depth_m = 0}};
    FoulingWalk ours = fouling_walk(&fleet->zones, &one->trail, STEP_MOST_M);
    for (Fouling a; fouling_next(&ours, &a);) {
        FoulingWalk theirs = fouling_walk(&fleet->zones, &other->trail, STEP_MOST_M);
        for (Fouling b; fouling_next(&theirs, &b);) {
            if (may_meet(&search, a, b)) {
                compare_vehicles(&search, a, b);
            }
        }
    }
    return search.deepest;
}

const Train *train_overlapped(Fleet *fleet, const Train *train) {
    // Looking from the side renews the list, with the same trains in it.
    const TrainList *neighbours = vicinity_neighbours(fleet, train);
    for (uint32_t i = 0; i < neighbours->count; i++) {
        const Train *other = neighbours->items[i];
        if (trains_share_track(fleet, train, other) ||
            trains_sideswipe(fleet, train, other, 0).depth_m > 0) {
            return other;
        }
    }
    return NULL;
}
