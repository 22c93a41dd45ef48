// Halves a part again and again, across its longer side and through the mean of its stations.
#include "load/traffic/districts.h"

#define DISTRICT_SPAN_M 65000.0
#define DISTRICT_STATIONS_LEAST 8 // a thinly served one is left larger
#define REACH_M 10000.0           // into the next district, so that services cross the border

typedef struct {
    StationId station;
    Vec2 at;
} Placed;

typedef ARRAY(Placed) Places;

typedef struct {
    Vec2 low;
    Vec2 high;
} Box;

static Box box_of(const Places *places) {
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    ARRAY_EACH (const Placed, place, places) {
        box.low = (Vec2){MINIMUM(box.low.x, place->at.x), MINIMUM(box.low.y, place->at.y)};
        box.high = (Vec2){MAXIMUM(box.high.x, place->at.x), MAXIMUM(box.high.y, place->at.y)};
    }
    return box;
}

static double outside_m(Box box, Vec2 at) {
    return vec2_distance(
        at, (Vec2){CLAMP(at.x, box.low.x, box.high.x), CLAMP(at.y, box.low.y, box.high.y)});
}

// It has the share of the part's track that it has of its stations.
static Part district_of(const Part *part, const Places *all, const Places *own) {
    const Box box = box_of(own);
    Part district = {.region = part->region,
                     .light = part->light,
                     .length_m = part->length_m * own->count / all->count,
                     .low = box.low,
                     .high = box.high,
                     .network_span_m = vec2_distance(box.low, box.high),
                     .own_count = own->count};
    ARRAY_EACH (const Placed, place, own) {
        ARRAY_PUSH(&district.stations, place->station);
    }
    ARRAY_EACH (const Placed, place, all) {
        if (outside_m(box, place->at) > 0 && outside_m(box, place->at) < REACH_M) {
            ARRAY_PUSH(&district.stations, place->station);
        }
    }
    return district;
}

// Says whether it was worth halving.
static bool divide(Parts *parts, const Part *part, const Places *all, const Places *own) {
    const Box box = box_of(own);
    const Vec2 size = vec2_subtract(box.high, box.low);
    Places halves[2] = {0};
    Vec2 mean = {0, 0};
    ARRAY_EACH (const Placed, place, own) {
        mean = vec2_add(mean, vec2_scale(place->at, 1.0 / own->count));
    }
    ARRAY_EACH (const Placed, place, own) {
        Places *half = &halves[size.x > size.y ? place->at.x > mean.x : place->at.y > mean.y];
        ARRAY_PUSH(half, *place);
    }
    const bool worth = vec2_length(size) > DISTRICT_SPAN_M &&
                       MINIMUM(halves[0].count, halves[1].count) >= DISTRICT_STATIONS_LEAST;
    for (uint32_t i = 0; i < 2; i++) {
        if (worth && !divide(parts, part, all, &halves[i])) {
            ARRAY_PUSH(parts, district_of(part, all, &halves[i]));
        }
        ARRAY_FREE(&halves[i]);
    }
    return worth;
}

void parts_add_divided(Parts *parts, Part part, const Router *router) {
    Places all = {0};
    ARRAY_EACH (const StationId, station, &part.stations) {
        const Cursor platform = part_platform(&part, router, *station);
        ARRAY_PUSH(&all, (Placed){*station,
                                  vec3_plan(cursor_pose(router->world->track, NULL, platform).at)});
    }
    if (divide(parts, &part, &all, &all)) {
        ARRAY_FREE(&part.stations);
    } else {
        part.own_count = part.stations.count;
        ARRAY_PUSH(parts, part);
    }
    ARRAY_FREE(&all);
}
