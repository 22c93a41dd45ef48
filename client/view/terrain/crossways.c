#include "view/terrain/crossways.h"

#include "view/terrain/country_road.h"

#define CELL_M 512.0
#define MAPPED_M 3.0 // a map's road this near is the crossing's
#define NEXT_TRACK_M 12.0
#define SINE_LEAST 0.3 // of the angle between road and rails
#define BARRIER_M 4.0  // from the middle of the track to the nearer end of a barrier

typedef struct {
    TrackPose rails;
    bool is_known; // the rest
    Crossway crossway;
    bool is_mapped;
    bool has_sought_road;
    Street road; // made up; it may have no line
} Entry;

struct Crossways {
    const World *world;
    Land *land;
    Entry *entries;
    Grid grid;
};

Crossways *crossways_create(const World *world, Land *land) {
    Crossways *crossways = NEW(Crossways, 1);
    *crossways =
        (Crossways){world, land, NEW(Entry, world->level_crossings.count), {.cell_m = CELL_M}};
    for (uint32_t i = 0; i < world->level_crossings.count; i++) {
        const LevelCrossing *crossing = &world->level_crossings.items[i];
        crossways->entries[i].rails =
            cursor_pose(world->track, NULL,
                        cursor_at(world->track, crossing->run, crossing->offset_m, FORWARD));
        grid_add(&crossways->grid, vec3_plan(crossways->entries[i].rails.at), i);
    }
    grid_sort(&crossways->grid);
    return crossways;
}

void crossways_free(Crossways *crossways) {
    for (uint32_t i = 0; i < crossways->world->level_crossings.count; i++) {
        street_free(&crossways->entries[i].road);
    }
    free(crossways->entries);
    grid_free(&crossways->grid);
    free(crossways);
}

static int compare_indices(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

void crossways_find(const Crossways *crossways, Vec2 point, double reach_m, Indices *found) {
    grid_find(&crossways->grid, point, reach_m, found);
    ARRAY_SORT(found, compare_indices);
}

const TrackPose *crossways_rails(const Crossways *crossways, uint32_t crossing) {
    return &crossways->entries[crossing].rails;
}

// False if the line runs along the rails.
static bool head_along(Crossway *crossway, Vec2 line) {
    const double sine = vec2_cross(crossway->rails.heading, vec2_unit(line));
    if (fabs(sine) < SINE_LEAST || vec2_length(line) == 0) {
        return false;
    }
    crossway->heading = vec2_scale(vec2_unit(line), copysign(1, sine));
    return true;
}

// The crossing on the next track shows how askew the road is.
static void head_for_neighbour(const Crossways *crossways, Crossway *crossway) {
    Indices near = {0};
    double nearest_m = INFINITY;
    crossways_find(crossways, vec3_plan(crossway->rails.at), NEXT_TRACK_M, &near);
    ARRAY_EACH (const uint32_t, other, &near) {
        const Vec2 line = vec2_subtract(vec3_plan(crossways->entries[*other].rails.at),
                                        vec3_plan(crossway->rails.at));
        if (vec2_length(line) < nearest_m && head_along(crossway, line)) {
            nearest_m = vec2_length(line);
        }
    }
    ARRAY_FREE(&near);
}

// Roads come after paths, and so have the last word.
static void follow_map(const Parcel *parcel, Crossway *crossway) {
    const Vec2 at = vec3_plan(crossway->rails.at);
    ARRAY_EACH (const Feature, road, &parcel->features) {
        const bool may_cross = (road->kind == FEATURE_PATH || road->kind == FEATURE_ROAD) &&
                               bounds_holds(road->bounds, at);
        for (uint32_t part = 0; may_cross && part < road->outline.ends.count; part++) {
            const OutlinePart line = outline_part(&road->outline, part);
            for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
                const Vec2 nearest = vec2_between(to[-1], *to, segment_nearest(to[-1], *to, at));
                if (vec2_distance(nearest, at) < MAPPED_M &&
                    head_along(crossway, vec2_subtract(*to, to[-1]))) {
                    crossway->width_m = road->size_m;
                }
            }
        }
    }
}

Crossway crossways_at(Crossways *crossways, uint32_t crossing) {
    Entry *entry = &crossways->entries[crossing];
    if (!entry->is_known) {
        const uint64_t guesses = land_guesses(crossways->land);
        const Parcel *parcel = land_mapped(crossways->land, vec3_plan(entry->rails.at));
        entry->crossway = (Crossway){entry->rails, vec2_rotate(entry->rails.heading, (Vec2){0, 1}),
                                     crossways->world->level_crossings.items[crossing].width_m};
        if (parcel != NULL) {
            follow_map(parcel, &entry->crossway);
        } else {
            head_for_neighbour(crossways, &entry->crossway);
        }
        entry->is_mapped = parcel != NULL;
        entry->is_known = land_guesses(crossways->land) == guesses;
    }
    return entry->crossway;
}

// The first crossing of a row has the road for them all.
static void seek_road(Crossways *crossways, uint32_t crossing) {
    Entry *entry = &crossways->entries[crossing];
    const uint64_t guesses = land_guesses(crossways->land);
    const Crossway crossway = crossways_at(crossways, crossing);
    CountryPlan plan = {.world = crossways->world,
                        .land = crossways->land,
                        .start = vec3_plan(crossway.rails.at),
                        .heading = crossway.heading,
                        .width_m = crossway.width_m};
    Indices near = {0};
    bool is_first = !entry->is_mapped;
    if (is_first) {
        crossways_find(crossways, vec3_plan(entry->rails.at), 2 * COUNTRY_ROAD_M, &near);
    }
    ARRAY_EACH (const uint32_t, other, &near) {
        const Vec2 at = vec3_plan(crossways->entries[*other].rails.at);
        const bool is_in_row = fabs(crossway_along_m(&crossway, at)) < CROSSWAY_ROW_M;
        is_first &= !is_in_row || *other >= crossing;
        ARRAY_PUSH(is_in_row ? &plan.own : &plan.others, at);
    }
    const Street road = is_first ? country_road_make(&plan) : (Street){0};
    street_free(&entry->road);
    entry->road = road;
    entry->road.id = UINT32_MAX - crossing; // a map's streets count from 0
    entry->has_sought_road = land_guesses(crossways->land) == guesses;
    ARRAY_FREE(&near);
    ARRAY_FREE(&plan.own);
    ARRAY_FREE(&plan.others);
}

void crossways_add_roads(Crossways *crossways, Vec2 point, double reach_m, Streets *roads) {
    Indices near = {0};
    if (crossways->world->life.road_traffic) {
        crossways_find(crossways, point, reach_m + COUNTRY_ROAD_M, &near);
    }
    ARRAY_EACH (const uint32_t, crossing, &near) {
        const Entry *entry = &crossways->entries[*crossing];
        if (!entry->has_sought_road) {
            seek_road(crossways, *crossing);
        }
        if (entry->has_sought_road && entry->road.line.ends.count > 0 &&
            outline_distance_m(&entry->road.line, point) < reach_m) {
            ARRAY_PUSH(roads, street_copy(&entry->road));
        }
    }
    ARRAY_FREE(&near);
}

double crossway_along_m(const Crossway *crossway, Vec2 place) {
    const Vec2 offset = vec2_subtract(place, vec3_plan(crossway->rails.at));
    return fabs(vec2_cross(crossway->heading, offset)) < CROSSWAY_ON_ROAD_M
               ? vec2_dot(crossway->heading, offset)
               : NAN;
}

Crossway crossway_reversed(Crossway crossway) {
    crossway.rails.heading = vec2_scale(crossway.rails.heading, -1);
    crossway.rails.gradient *= -1;
    crossway.heading = vec2_scale(crossway.heading, -1);
    return crossway;
}

Axes crossway_post(const World *world, const Crossway *crossway) {
    const double kerb_m = crossway->width_m / 2 + 0.7;
    return axes_moved(axes_along(crossway->rails.at, crossway->heading, 0),
                      crossway_barrier_m(crossway->rails.heading, crossway->heading),
                      world->life.road_side == KEEP_LEFT ? -kerb_m : kerb_m, -0.2);
}

double crossway_barrier_m(Vec2 rails_heading, Vec2 road_heading) {
    return BARRIER_M * (1 + fabs(vec2_dot(rails_heading, road_heading))) /
           fmax(fabs(vec2_cross(rails_heading, road_heading)), SINE_LEAST);
}

double crossway_surface_m(double aside_m) {
    const double share = fmax(aside_m - CROSSWAY_LEVEL_M, 0) / (CROSSWAY_FOOT_M - CROSSWAY_LEVEL_M);
    return -0.06 + share * FORMATION_M;
}
