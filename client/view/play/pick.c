#include "view/play/pick.h"

#include "view/stock/pose.h"

#define FINGER 8.0 // the least radius of a target, in units of the canvas
#define TOUCHING_M 3.0

typedef struct {
    const Lens *lens;
    Vec2 pointer;
    Pick best;
    double best_miss; // as a share of its radius
} Search;

// A thing is passed over where its radius would be drawn smaller than `least_radius`.
static void consider(Search *search, Pick pick, Vec3 from, Vec3 to, double radius_m,
                     double least_radius) {
    Vec3 a;
    Vec3 b;
    const double radius =
        radius_m * search->lens->zoom / vec3_apart(search->lens->eye.origin, from);
    if (radius < least_radius || !lens_project(search->lens, from, &a) ||
        !lens_project(search->lens, to, &b)) {
        return;
    }
    const double share = segment_nearest(vec3_plan(a), vec3_plan(b), search->pointer);
    pick.spot = vec3_plan(vec3_between(a, b, share));
    const double miss = vec2_distance(pick.spot, search->pointer) / fmax(radius, FINGER);
    if (miss < 1 && (pick.kind > search->best.kind ||
                     (pick.kind == search->best.kind && miss < search->best_miss))) {
        search->best = pick;
        search->best_miss = miss;
    }
}

static Vec3 train_end(const rh_train *train, bool front) {
    return vehicle_end(&train->vehicles[front ? 0 : train->vehicle_count - 1], front);
}

static void consider_buffers(Search *search, const rh_train *train, const rh_train *other) {
    for (uint32_t ends = 0; ends < 4; ends++) {
        const Vec3 end = train_end(train, ends % 2);
        if (vec3_apart(end, train_end(other, ends / 2)) < TOUCHING_M) {
            consider(search, (Pick){.kind = PICK_BUFFERS, .name = train->id, .other = other->id},
                     end, end, 1, 3);
        }
    }
}

// On foot any two trains may be coupled, and otherwise only the one that is followed.
static void consider_meetings(Search *search, const Game *game, const rh_train *other) {
    const rh_frame *frame = game->frame;
    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        if (train != other && other != game->train &&
            (train == game->train || game->camera.on_foot)) {
            consider_buffers(search, train, other);
        }
    }
}

static void consider_train(Search *search, const rh_train *train) {
    const Vec3 up = {0, 0, 1};
    for (uint32_t i = 0; i < train->vehicle_count; i++) {
        const Vec3 front = vehicle_end(&train->vehicles[i], true);
        const Vec3 rear = vehicle_end(&train->vehicles[i], false);
        consider(search, (Pick){.kind = PICK_TRAIN, .name = train->id}, vec3_step(front, up, 1.3),
                 vec3_step(rear, up, 1.3), 1.7, 0);
        if (i + 1 < train->vehicle_count) {
            consider(search, (Pick){.kind = PICK_COUPLING, .name = train->id, .number = i + 1},
                     rear, rear, 0.8, 3);
        }
    }
}

// Each way into a switch has a handle a little way before it, which leads it to its next branch.
static void consider_switch(Search *search, const Track *track, const TrackSettings *settings,
                            const Junction *junction) {
    for (uint32_t i = 0; i < junction->arrivals.count; i++) {
        const LegId arrival = junction->arrivals.items[i];
        const LegList exits = track_exits(track, arrival);
        const Run *run = track_run(track, leg_run(arrival));
        const Vec3 end = cursor_pose(track, NULL, (Cursor){arrival, run->length_m}).at;
        Pick pick = {.kind = PICK_SWITCH, .name = junction->name, .other = run->name};
        if (junction->kind == JUNCTION_TURNTABLE) {
            if (run->traits.structure != STRUCTURE_TURNTABLE) {
                consider(search, pick, end, end, 2, 1);
            }
        } else if (exits.count > 1) {
            const LegId next =
                exits.items[(settings->choice[ID_INDEX(arrival)] + 1U) % exits.count];
            pick.other = track_run(track, leg_run(next))->name;
            consider(search, pick, end, cursor_pose(track, NULL, (Cursor){next, 6}).at, 1.5, 0.45);
        }
    }
}

static void consider_lineside(Search *search, const Game *game) {
    const Track *track = game->world->track;
    const bool map = game->camera.view == VIEW_MAP;
    const double reach_m = map ? vec2_length(search->lens->size) / game->camera.map_scale : 300;
    const Vec2 focus = vec3_plan(game->camera.focus);
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        if (vec2_distance(focus, vec3_plan(junction->at)) < reach_m &&
            junction_is_switch(junction) && (!map || game->camera.map_scale > MAP_SWITCHES_SCALE)) {
            consider_switch(search, track, client_settings(game->remote.client), junction);
        }
    }
    for (uint32_t i = 0; i < game->world->signals.count; i++) {
        const Vec3 head = lineside_signal_head(game->diorama.lineside, i);
        if (vec2_distance(focus, vec3_plan(head)) < reach_m) {
            consider(search,
                     (Pick){.kind = PICK_SIGNAL, .name = game->world->signals.items[i].name}, head,
                     head, 0.8, 0.8 * MAP_SIGNALS_SCALE);
        }
    }
}

Pick pick_at(Game *game, const Lens *lens, Vec2 pointer) {
    Search search = {.lens = lens, .pointer = pointer};
    const rh_frame *frame = game->frame;
    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        const bool inside = !game->camera.on_foot &&
                            (game->camera.view == VIEW_CAB || game->camera.view == VIEW_SEAT);
        if (train == game->train && inside) {
            continue;
        }
        consider_train(&search, train);
        consider_meetings(&search, game, train);
    }

    uint32_t count = 0;
    const rh_map_train *far = rh_client_map_trains(game->remote.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 at = {far[i].x, far[i].y, 0};
        consider(&search, (Pick){.kind = PICK_TRAIN, .name = far[i].id}, at, at, 1, 0);
    }
    consider_lineside(&search, game);
    return search.best;
}
