#include "view/terrain/cover.h"

#include "land/made_up.h"
#include "land/noise.h"
#include "view/terrain/terrain.h"

#define FIELD_PLOTS_EAST 3
#define FIELD_PLOTS_NORTH 2
#define PAINT_YARDS (FINISH_GRASS | 0x8C8A7C)

typedef struct {
    Vec2 centre;
    double radius_m;
    double weight;
} Town;

struct Cover {
    const World *world;
    ARRAY(Town) towns;
    ARRAY(uint64_t) settled_fields; // those with a listed building, which grow no crop
};

static Town town_round(const Track *track, const Station *station) {
    const Platform *platform = &station->platforms.items[0];
    const double size = fmin(station->platforms.count, 12);
    const bool tram = track_run(track, platform->run)->traits.kind == TRACK_TRAM;
    const TrackPose middle = run_pose(track, platform->run, platform_middle_m(platform));
    return (Town){vec3_plan(middle.at), (tram ? 500 : 260) + 130 * size, 0.45 + 0.14 * size};
}

static bool is_settled(const Cover *cover, uint64_t field) {
    ARRAY_EACH (const uint64_t, settled, &cover->settled_fields) {
        if (*settled == field) {
            return true;
        }
    }
    return false;
}

// A map keeps its made-up towns whatever a builder adds.
static bool has_own_towns(const World *world) {
    ARRAY_EACH (const Scenery, scenery, &world->scenery) {
        if (scenery->kind == SCENERY_BUILDING) {
            return world->credit == NULL;
        }
    }
    return false;
}

Cover *cover_create(const World *world) {
    const bool makes_up_towns = !has_own_towns(world);
    Cover *cover = NEW(Cover, 1);
    cover->world = world;
    ARRAY_EACH (const Station, station, &world->stations) {
        if (makes_up_towns && station->platforms.count > 0) {
            ARRAY_PUSH(&cover->towns, town_round(world->track, station));
        }
    }
    ARRAY_EACH (const Scenery, scenery, &world->scenery) {
        const uint64_t field = cover_field(vec3_plan(scenery->at));
        if (scenery->kind != SCENERY_TREE && !is_settled(cover, field)) {
            ARRAY_PUSH(&cover->settled_fields, field);
        }
    }
    return cover;
}

void cover_free(Cover *cover) {
    ARRAY_FREE(&cover->towns);
    ARRAY_FREE(&cover->settled_fields);
    free(cover);
}

double cover_built_up(const Cover *cover, Vec2 point) {
    const Vec2 plot = {(floor(point.x / COVER_PLOT_M) + 0.5) * COVER_PLOT_M,
                       (floor(point.y / COVER_PLOT_M) + 0.5) * COVER_PLOT_M};
    double sum = 0;
    ARRAY_EACH (const Town, town, &cover->towns) {
        sum += town->weight * fmax(0, 1 - vec2_distance(plot, town->centre) / town->radius_m);
    }
    // Parks break it up.
    return sum * (1 - smooth_step(0.7, 0.8, noise_at(vec2_scale(plot, 1 / 150.0), 0, 11)));
}

// Fields lie like bricks, with each row shifted against the last.
uint64_t cover_field(Vec2 point) {
    const int64_t row = (int64_t)floor(point.y / COVER_PLOT_M / FIELD_PLOTS_NORTH);
    Random shift = noise_cell(0, row, 12);
    const double plots = floor(point.x / COVER_PLOT_M) + random_below(&shift, FIELD_PLOTS_EAST);
    Random field = noise_cell((int64_t)floor(plots / FIELD_PLOTS_EAST), row, 13);
    return random_next(&field);
}

Paint cover_grass(Vec2 point) {
    const double dryness = noise_at(vec2_scale(point, 1 / 170.0), 0, 5);
    const double tuft = noise_at(vec2_scale(point, 1 / 23.0), 0, 6);
    const Paint grass =
        paint_mix(FINISH_GRASS | 0x5C823C, 0x8F9A52, smooth_step(0.35, 0.95, dryness));
    return paint_mix(paint_mix(grass, 0x7C9650, tuft * 0.6), 0x43612F, made_up_woods(point) * 0.8);
}

Paint cover_paint(const Cover *cover, Vec2 point) {
    static const Paint crops[] = {0x5F8A3C, 0x6E9642, 0x4F7D3A, 0x83A04A, 0x66903F, 0x76984A,
                                  0xC2AD62, 0xB5A95C, 0x8A7152, 0x9DB04E, 0xCFC244};
    const double built_up = cover_built_up(cover, point);
    const uint64_t field = cover_field(point);
    const Paint grass = cover_grass(point);
    if (built_up > 0 || is_settled(cover, field)) {
        return paint_mix(grass, PAINT_YARDS, smooth_step(COVER_VILLAGE, COVER_CITY, built_up));
    }
    return paint_mix(grass, crops[field % COUNT_OF(crops)], 0.85 * (1 - made_up_woods(point)));
}

bool cover_has_scenery(const Cover *cover, Vec2 point) {
    ARRAY_EACH (const Scenery, scenery, &cover->world->scenery) {
        if (scenery_covers(scenery, point, 6)) {
            return true;
        }
    }
    return false;
}

bool cover_is_taken(const Cover *cover, Vec2 point, double clearance_m) {
    return cover_has_scenery(cover, point) ||
           !ID_IS_NULL(track_nearest(cover->world->track, point, clearance_m).run);
}
