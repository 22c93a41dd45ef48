#include "view/roads/traffic.h"

#define DRIFT_M 60.0 // of the eye, before the streets are looked for again
#define NEW_LANES_MAX 12
#define FADE_M 30.0    // at the edge of its reach
#define TOUCHING_M 3.2 // from the middle line of a rail vehicle to a point on a car's

static void add_street(Traffic *traffic, const Street *street) {
    const uint32_t place =
        traffic->roadways.count > 0
            ? array_place_of(&traffic->roadways.items->street.id, traffic->roadways.count,
                             sizeof(Roadway), street->id)
            : 0;
    if ((place == traffic->roadways.count ||
         traffic->roadways.items[place].street.id != street->id) &&
        outline_distance_m(&street->line, traffic->centre) <= traffic->reach_m) {
        ARRAY_INSERT(&traffic->roadways, place,
                     roadway_make(street, terrain_crossways(traffic->surface.terrain),
                                  traffic->surface.world->life.road_side));
    }
}

static void drop_far_streets(Traffic *traffic) {
    uint32_t kept = 0;
    ARRAY_EACH (Roadway, roadway, &traffic->roadways) {
        if (outline_distance_m(&roadway->street.line, traffic->centre) <= traffic->reach_m) {
            traffic->roadways.items[kept++] = *roadway;
        } else {
            roadway_free(roadway);
        }
    }
    traffic->roadways.count = kept;
}

static void find_streets(Traffic *traffic) {
    Land *land = terrain_land(traffic->surface.terrain);
    const uint64_t guesses = land_guesses(land);
    const Bounds bounds =
        bounds_grown((Bounds){traffic->centre, traffic->centre}, traffic->reach_m);
    const ParcelKey first = parcel_key_at(LEVEL_FINE, bounds.low);
    const ParcelKey last = parcel_key_at(LEVEL_FINE, bounds.high);
    drop_far_streets(traffic);
    for (ParcelKey key = first; key.y <= last.y; key.y++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            const Parcel *parcel = land_mapped(land, bounds_centre(parcel_bounds(key)));
            for (uint32_t i = 0; parcel != NULL && i < parcel->streets.count; i++) {
                add_street(traffic, &parcel->streets.items[i]);
            }
        }
    }
    Streets made_up = {0};
    crossways_add_roads(terrain_crossways(traffic->surface.terrain), traffic->centre,
                        traffic->reach_m, &made_up);
    ARRAY_EACH (const Street, street, &made_up) {
        add_street(traffic, street);
    }
    streets_free(&made_up);
    traffic->has_all = land_guesses(land) == guesses;
}

static bool touches(const PlacedCar *placed, const rh_vehicle *vehicle) {
    const Vec2 middle = {vehicle->body.x, vehicle->body.y};
    const double half_m = car_lengths_m[placed->car.kind] / 2;
    if (vec2_distance(middle, vec3_plan(placed->axes.origin)) >
            vehicle->length_m / 2 + half_m + TOUCHING_M ||
        fabs(vehicle->body.z - placed->axes.origin.z) > 4) {
        return false;
    }
    const Vec2 half = vec2_scale(vec2_at_angle(PI / 2 - vehicle->body.heading_deg * RAD_PER_DEG),
                                 vehicle->length_m / 2);
    const Vec2 ends[] = {vec2_subtract(middle, half), vec2_add(middle, half)};
    bool is_near = false;
    for (int32_t end = -1; end <= 1; end++) {
        const Vec2 point = vec3_plan(axes_point(&placed->axes, end * (half_m - 1), 0, 0));
        const Vec2 nearest =
            vec2_between(ends[0], ends[1], segment_nearest(ends[0], ends[1], point));
        is_near |= vec2_distance(nearest, point) < TOUCHING_M;
    }
    return is_near;
}

// A train can come with no warning, as when it is put there, or runs through a wrong switch.
static bool is_under_train(const PlacedCar *placed, const rh_frame *frame) {
    for (const rh_train *train = frame->trains; train != frame->trains + frame->train_count;
         train++) {
        for (uint32_t i = 0; i < train->vehicle_count; i++) {
            if (touches(placed, &train->vehicles[i])) {
                return true;
            }
        }
    }
    return false;
}

static void place_cars(Traffic *traffic, const Roadway *roadway, RoadLane *lane, Vec2 eye,
                       double reach_m, const rh_frame *frame) {
    ARRAY_EACH (const Car, car, &lane->lane.cars) {
        const double front_m = lane_front_m(&lane->lane, car, frame->time_s);
        const double length_m = car_lengths_m[car->kind];
        const double within_m =
            reach_m - vec2_distance(roadway_middle(roadway, lane, front_m), eye);
        if (within_m <= 0) {
            continue;
        }
        const CarPlace place = surface_place(&traffic->surface, roadway, lane, front_m, length_m);
        const PlacedCar placed = {*car, place.axes,
                                  place.presence * lane_presence(&lane->lane, car, frame->time_s) *
                                      smooth_step(0, FADE_M, within_m)};
        const bool is_crossing =
            lane_crossing_at(&lane->lane, front_m - length_m, front_m - 0.1) != NULL;
        if (placed.size > 0 && !(is_crossing && is_under_train(&placed, frame))) {
            ARRAY_PUSH(&traffic->cars, placed);
        }
    }
}

bool traffic_place(Traffic *traffic, Vec2 eye, double reach_m, const rh_frame *frame, Items rows) {
    if (!traffic->has_all || vec2_distance(eye, traffic->centre) + reach_m > traffic->reach_m) {
        traffic->centre = eye;
        traffic->reach_m = reach_m + DRIFT_M;
        find_streets(traffic);
    }
    uint32_t new_lanes = 0;
    traffic->cars.count = 0;
    ARRAY_EACH (Roadway, roadway, &traffic->roadways) {
        ARRAY_EACH (RoadLane, lane, &roadway->lanes) {
            if (lane->lane.has_begun || ++new_lanes <= NEW_LANES_MAX) {
                lane_advance(&lane->lane, rows, frame->time_s);
                place_cars(traffic, roadway, lane, eye, reach_m, frame);
            }
        }
    }
    return traffic->has_all && new_lanes <= NEW_LANES_MAX;
}

void traffic_free(Traffic *traffic) {
    ARRAY_EACH (Roadway, roadway, &traffic->roadways) {
        roadway_free(roadway);
    }
    ARRAY_FREE(&traffic->roadways);
    ARRAY_FREE(&traffic->cars);
    surface_free(&traffic->surface);
}
