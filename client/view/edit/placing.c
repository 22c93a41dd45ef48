#include "view/edit/placing.h"

#define GHOST_STEP_M 10.0
#define STATION_REACH_M 40.0 // a platform so near to a station's becomes one of them
#define PLATFORM_LEAST_M 10.0
#define BRUSH_RADIUS 50.0 // in units of the canvas, so zooming sets its size
#define ARROW_LENGTH 24.0 // the same
#define WOOD_TREES 20
#define WOOD_RADIUS_M 30.0
#define CLEAR_OF_TRACK_M 2.0
#define ALIGNING_REACH_M 40.0 // scenery so near to a track is set square to it

static void show_stretch(Sketch *sketch, const Track *track, Platform stretch) {
    const uint32_t steps = (uint32_t)ceil((stretch.to_m - stretch.from_m) / GHOST_STEP_M);
    for (uint32_t half = 1; half <= 2 * steps; half++) {
        const uint32_t step = half / 2;
        const double offset_m = stretch.from_m + (stretch.to_m - stretch.from_m) * step / steps;
        ARRAY_PUSH(&sketch->ghost, run_pose(track, stretch.run, offset_m).at);
    }
}

static bool needs_track(Sketch *sketch, const Aim *aim) {
    if (ID_IS_NULL(aim->hit.run)) {
        sketch_refuse(sketch, "Point at a track");
    }
    return sketch->is_refused;
}

static bool has_signal(const World *world, const char *name) {
    ARRAY_EACH (const Signal, signal, &world->signals) {
        if (strcmp(signal->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The player's name and a number, so that two builders at once do not replace each other's.
static char *new_signal_name(const Game *game) {
    for (uint32_t number = 1;; number++) {
        char *name = text_format("%s%u", rh_client_name(game->remote.client), number);
        if (!has_signal(game->world, name)) {
            return name;
        }
        free(name);
    }
}

// It governs the trains that have the pointer on their right.
void sketch_signal(Sketch *sketch, const Game *game, const Aim *aim) {
    if (needs_track(sketch, aim)) {
        return;
    }
    const Track *track = game->world->track;
    const TrackPose pose = run_pose(track, aim->hit.run, aim->hit.offset_m);
    const bool is_forward =
        vec2_turn(pose.heading, vec3_plan(vec3_from_to(pose.at, aim->ground))) < 0;
    const TrackEnd tail = {pose.at, vec2_scale(pose.heading, is_forward ? 1 : -1)};
    const Curve shaft = {.straight_m = ARROW_LENGTH * aim->unit_m};
    const TrackEnd tip = sketch_curve(sketch, shaft, tail, 0);
    for (int32_t side = -1; side <= 1; side += 2) {
        sketch_curve(sketch, (Curve){.straight_m = shaft.straight_m / 3},
                     (TrackEnd){tip.at, vec2_rotate(tip.heading, vec2_at_angle(side * 0.8 * PI))},
                     0);
    }
    char *name = new_signal_name(game);
    line_write(&sketch->words, "A signal for trains that go this way");
    line_write(&sketch->command, "build signals {id: %s, track: %s, at_m: %.0f, facing: %s}",
               quote(name).text, quote(track_run(track, aim->hit.run)->name).text,
               floor(aim->hit.offset_m), is_forward ? "forward" : "backward");
    free(name);
}

// The one with the nearest platform, or NULL.
static const Station *station_near(const World *world, Vec3 point, double reach_m) {
    const Station *nearest = NULL;
    TrackHits hits = {0};
    track_within(world->track, vec3_plan(point), reach_m, &hits);
    ARRAY_EACH (const Station, station, &world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            ARRAY_EACH (const TrackHit, hit, &hits) {
                const double beyond_m =
                    hit->offset_m - CLAMP(hit->offset_m, platform->from_m, platform->to_m);
                const double miss_m = hypot(hit->distance_m, beyond_m);
                if (hit->run.n == platform->run.n && miss_m < reach_m) {
                    reach_m = miss_m;
                    nearest = station;
                }
            }
        }
    }
    ARRAY_FREE(&hits);
    return nearest;
}

static void write_platform(Line *line, const Track *track, const Platform *platform) {
    line_write(line, "{track: %s, from_m: %.1f, to_m: %.1f}",
               quote(track_run(track, platform->run)->name).text, platform->from_m,
               floor(platform->to_m * 10) / 10);
}

static void write_platforms(Line *line, const Track *track, const Station *station) {
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        line_write(line, "%s", platform == station->platforms.items ? "" : ", ");
        write_platform(line, track, platform);
    }
}

static void add_to_station(Sketch *sketch, const Track *track, const Station *station,
                           const Platform *added) {
    line_write(&sketch->words, " for %s", station->title);
    line_write(&sketch->command, "build stations {id: %s, name: %s, platforms: [",
               quote(station->name).text, quote(station->title).text);
    write_platforms(&sketch->command, track, station);
    line_write(&sketch->command, ", ");
    write_platform(&sketch->command, track, added);
    line_write(&sketch->command, "]}");
}

// It reaches toward the pointer as far as the track of the first click does.
void sketch_platform(Sketch *sketch, const Game *game, const Aim *aim) {
    const Track *track = game->world->track;
    Anchor *first = &sketch->after.anchor;
    const RunId run = track_find_run(track, first->name);
    if (ID_IS_NULL(run)) {
        if (!needs_track(sketch, aim)) {
            line_write(&sketch->words, "Begin a platform here");
            *first =
                (Anchor){.kind = ANCHOR_TRACK, .end = aim->anchor.end, .at_m = aim->hit.offset_m};
            text_store(first->name, sizeof first->name, track_run(track, aim->hit.run)->name);
        }
        return;
    }
    TrackHits hits = {0};
    track_within(track, vec3_plan(aim->ground), vec3_apart(first->end.at, aim->ground), &hits);
    double last_m = first->at_m;
    ARRAY_EACH (const TrackHit, hit, &hits) {
        last_m = hit->run.n == run.n ? hit->offset_m : last_m;
    }
    ARRAY_FREE(&hits);
    const Platform platform = {
        .run = run, .from_m = fmin(first->at_m, last_m), .to_m = fmax(first->at_m, last_m)};
    *first = (Anchor){0};
    if (platform.to_m - platform.from_m < PLATFORM_LEAST_M) {
        line_write(&sketch->words, "Give up this platform");
        return;
    }
    show_stretch(sketch, track, platform);
    line_write(&sketch->words, "A platform of %.0f m", platform.to_m - platform.from_m);
    const Vec3 middle = run_pose(track, run, (platform.from_m + platform.to_m) / 2).at;
    const Station *station = station_near(game->world, middle, STATION_REACH_M);
    if (station != NULL) {
        add_to_station(sketch, track, station, &platform);
    } else {
        line_write(&sketch->words, " for a new station");
        write_platform(&sketch->after.platform, track, &platform);
        sketch->after.station[0] = '\0';
    }
}

void sketch_at_station(Sketch *sketch, const Game *game, const Aim *aim) {
    const Station *station = station_near(game->world, aim->ground, STATION_REACH_M);
    if (station == NULL) {
        sketch_refuse(sketch, "Point at a platform");
        return;
    }
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        show_stretch(sketch, game->world->track, *platform);
    }
    if (sketch->after.tool == TOOL_CLOSE) {
        line_write(&sketch->words, "Close %s", station->title);
        line_write(&sketch->command, "demolish stations %s", quote(station->name).text);
    } else if (sketch->after.tool == TOOL_NAME) {
        line_write(&sketch->words, "Rename %s", station->title);
        write_platforms(&sketch->after.platform, game->world->track, station);
        text_store(sketch->after.station, sizeof sketch->after.station, station->name);
    } else if (game->followed[0] == '\0') {
        sketch_refuse(sketch, "Place a train first");
    } else {
        Line *stops = &sketch->after.stops;
        line_write(&sketch->words, stops->text[0] == '\0' ? "Send %s to %s" : "Then send %s to %s",
                   game->followed, station->title);
        line_write(stops, " %s", quote(station->name).text);
        line_write(&sketch->command, "service %s%s", quote(game->followed).text, stops->text);
    }
}

// NULL if there is none under the pointer.
static const LevelCrossing *road_at(const World *world, const Aim *aim) {
    ARRAY_EACH (const LevelCrossing, road, &world->level_crossings) {
        if (ID_EQUAL(road->run, aim->hit.run) &&
            fabs(road->offset_m - aim->hit.offset_m) < road->width_m / 2 + 2 * aim->unit_m) {
            return road;
        }
    }
    return NULL;
}

// The items of one entry go together.
static void demolish_scenery(Sketch *sketch, const Game *game, const Scenery *picked) {
    uint32_t count = 0;
    ARRAY_EACH (const Scenery, item, &game->world->scenery) {
        if (strcmp(item->name, picked->name) == 0) {
            Scenery grounded = *item;
            grounded.at.z = terrain_height_m(game->diorama.terrain, vec3_plan(item->at));
            sketch_outline(sketch, &grounded);
            count++;
        }
    }
    line_write(&sketch->words, count > 1 ? "Demolish %s, all %u" : "Demolish %s", picked->name,
               count);
    line_write(&sketch->command, "demolish scenery %s", quote(picked->name).text);
}

void sketch_demolition(Sketch *sketch, const Game *game, const Aim *aim) {
    const Track *track = game->world->track;
    const LevelCrossing *road = road_at(game->world, aim);
    if (aim->pick.kind == PICK_SIGNAL) {
        line_write(&sketch->words, "Demolish signal %s", aim->pick.name);
        line_write(&sketch->command, "demolish signals %s", quote(aim->pick.name).text);
    } else if (aim->scenery != NULL) {
        demolish_scenery(sketch, game, aim->scenery);
    } else if (road != NULL) {
        sketch_road(sketch, run_pose(track, road->run, road->offset_m));
        line_write(&sketch->words, "Demolish this level crossing");
        line_write(&sketch->command, "demolish level_crossings %s", quote(road->name).text);
    } else if (!ID_IS_NULL(aim->hit.run)) {
        const Run *run = track_run(track, aim->hit.run);
        show_stretch(sketch, track, (Platform){.run = aim->hit.run, .to_m = run->length_m});
        line_write(&sketch->words, "Demolish %s", run->name);
        line_write(&sketch->command, "demolish tracks %s", quote(run->name).text);
    } else {
        sketch_refuse(sketch, "Point at a track, a signal or scenery");
    }
}

static void plant_trees(Sketch *sketch, Vec3 at) {
    sketch_ring(sketch, at, WOOD_RADIUS_M);
    line_write(&sketch->words, "Plant trees");
    line_write(&sketch->command,
               "build scenery {kind: tree, at: [%.1f, %.1f], count: %d, spread_m: %g}", at.x, at.y,
               WOOD_TREES, WOOD_RADIUS_M);
}

// A footbridge spans the track that is near, and all else stands along it.
void sketch_scenery(Sketch *sketch, const Track *track, const Aim *aim) {
    const Tool tool = sketch->after.tool;
    if (tool == TOOL_TREES) {
        plant_trees(sketch, aim->ground);
        return;
    }
    const SceneryKind kind = tool == TOOL_HOUSE   ? SCENERY_BUILDING
                             : tool == TOOL_LORRY ? SCENERY_LORRY
                                                  : SCENERY_FOOTBRIDGE;
    const TrackHit hit = track_nearest(track, vec3_plan(aim->ground), ALIGNING_REACH_M);
    const TrackPose rails = ID_IS_NULL(hit.run) ? (TrackPose){.at = aim->ground, .heading = {1, 0}}
                                                : run_pose(track, hit.run, hit.offset_m);
    const bool spans = kind == SCENERY_FOOTBRIDGE;
    const Scenery item =
        scenery_make(kind, (Vec3){aim->ground.x, aim->ground.y, spans ? rails.at.z : aim->ground.z},
                     spans ? (Vec2){-rails.heading.y, rails.heading.x} : rails.heading);
    sketch_outline(sketch, &item);
    if (!spans && !ID_IS_NULL(hit.run) && hit.distance_m < item.size_m.y / 2 + CLEAR_OF_TRACK_M) {
        sketch_refuse(sketch, "That would stand on the track");
        return;
    }
    line_write(&sketch->words, "Place a %s", scenery_kind_names[kind]);
    line_write(
        &sketch->command, "build scenery {kind: %s, at: [%.1f, %.1f, %.2f], heading_deg: %.1f}",
        scenery_kind_names[kind], item.at.x, item.at.y, item.at.z, bearing_deg(item.heading));
}

void sketch_stroke(Sketch *sketch, const Aim *aim) {
    const char *brush = brush_names[sketch->after.tool - TOOL_RAISE];
    const double radius_m =
        CLAMP(BRUSH_RADIUS * aim->unit_m, STROKE_RADIUS_LEAST_M, STROKE_RADIUS_MOST_M);
    sketch_ring(sketch, aim->ground, radius_m);
    line_write(&sketch->words, "Click to %s the ground, now at %.1f m", brush, aim->ground.z);
    line_write(&sketch->command, "terrain %s %.1f %.1f %.0f", brush, aim->ground.x, aim->ground.y,
               radius_m);
}
