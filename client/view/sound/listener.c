#include "view/sound/listener.h"

#include "view/sound/mixer.h"
#include "view/stock/body.h"
#include "view/stock/pose.h"

#define EARSHOT_M 300.0
#define HORN_CARRY 6.0 // how many times further a horn is heard
#define SOUND_MPS 343.0
#define HALF_LOUDNESS_M 25.0
#define RAIL_M 25.0   // between joints
#define JOLT_MPS2 3.5 // beyond any brake or engine
#define JOLT_MPS 1.2  // however slowly frames come
#define FORGOTTEN_S 10.0
#define JOLT_REST_S 0.3 // in which only a much harder one is heard
#define SNAPSHOT_S 0.05 // over which interpolation spreads a blow
#define MEMORIES 1024   // vehicles whose ids differ by this share a slot

typedef struct {
    uint32_t id;
    double time_s;
    double speed_mps;

    double place_m; // along the rails, from a joint
    double jolted_s;
    double jolt_mps;
} Memory;

struct Listener {
    Mixer *mixer;
    Memory memories[MEMORIES];
    DroneSetting drones[DRONE_COUNT]; // these two are of the present frame
    Axes head;
};

// One vehicle since the last frame.
typedef struct {
    const rh_train *train;
    const rh_vehicle *vehicle;
    const Stock *stock;
    Memory *memory;
    double step_s;
    Loudness carried; // how much of its sound gets to each ear
} Source;

Listener *listener_create(void) {
    Mixer *mixer = mixer_open();
    if (mixer == NULL) {
        return NULL;
    }
    Listener *listener = NEW(Listener, 1);
    listener->mixer = mixer;
    return listener;
}

void listener_free(Listener *listener) {
    mixer_close(listener->mixer);
    free(listener);
}

static Loudness carried_from(const Listener *listener, Vec3 at) {
    const double distance_m = vec3_apart(listener->head.origin, at);
    const double share = fmax(0, 1 - distance_m / EARSHOT_M) / (1 + distance_m / HALF_LOUDNESS_M);
    const double leftward =
        vec3_dot(vec3_from_to(listener->head.origin, at), listener->head.left) / (distance_m + 3);
    return (Loudness){share * (1 + 0.7 * leftward), share * (1 - 0.7 * leftward)};
}

static Loudness scaled(Loudness loudness, double factor) {
    return (Loudness){loudness.left * factor, loudness.right * factor};
}

// The loudest source of each kind is the one that is heard.
static void offer_drone(Listener *listener, Drone drone, Loudness loudness, double pitch_hz) {
    const Loudness best = listener->drones[drone].loudness;
    if (loudness.left + loudness.right > best.left + best.right) {
        listener->drones[drone] = (DroneSetting){loudness, pitch_hz};
    }
}

// Whether it has passed one of a row of even beats, `ahead_m` before its middle.
static bool passes_beat(const Source *source, double ahead_m, double spacing_m) {
    const double from_m = source->memory->place_m + ahead_m;
    const double to_m = from_m + source->vehicle->speed_mps * source->step_s;
    return floor(from_m / spacing_m) != floor(to_m / spacing_m);
}

static void hear_wheels(Listener *listener, const Source *source) {
    const double speed_mps = fabs(source->vehicle->speed_mps);
    const double pace = fmin(speed_mps / 25, 1);
    const Loudness click = scaled(source->carried, 0.8 * pace);
    offer_drone(listener, DRONE_ROLLING, scaled(source->carried, 0.4 * pace), 0);
    for (int32_t end = -1; end <= 1 && click.left + click.right > 0.03; end += 2) {
        if (passes_beat(source, end * source->stock->shape.bogie_spacing_m / 2, RAIL_M)) {
            mixer_knock(listener->mixer, KNOCK_RAIL_JOINT, click, 0);
            mixer_knock(listener->mixer, KNOCK_RAIL_JOINT, click,
                        2 * BOGIE_HALF_WHEELBASE_M / speed_mps);
        }
    }
    const double squeal = smooth_step(0.3, 0.8, source->train->brake) *
                          smooth_step(0, 1, speed_mps) * (1 - smooth_step(4, 9, speed_mps));
    offer_drone(listener, DRONE_SQUEAL, scaled(source->carried, 0.1 * squeal),
                2300 + 30 * speed_mps);
}

static void hear_engine(Listener *listener, const Source *source) {
    const double speed_mps = fabs(source->vehicle->speed_mps);
    const double effort = source->train->throttle;
    const BodyKind body = source->stock->body;
    if (body == BODY_STEAM) {
        if (passes_beat(source, 0, PI * DRIVER_RADIUS_M / 2)) {
            mixer_knock(listener->mixer, KNOCK_CHUFF, scaled(source->carried, 0.2 + 0.7 * effort),
                        0);
        }
    } else if (body == BODY_DIESEL || body == BODY_SHUNTER) {
        offer_drone(listener, DRONE_DIESEL, scaled(source->carried, 0.15 + 0.35 * effort),
                    38 + 34 * effort);
    } else if (stock_is_powered(source->stock)) {
        offer_drone(listener, DRONE_MOTORS,
                    scaled(source->carried, 0.12 * effort * smooth_step(0, 1, speed_mps)),
                    110 + 22 * speed_mps);
    }
}

// A vehicle that is thrown forward was either pulled by a taut chain ahead, or hit from behind.
static void hear_jolt(Listener *listener, const Source *source) {
    const rh_train *train = source->train;
    const rh_vehicle *vehicle = source->vehicle;
    Memory *memory = source->memory;
    const double change_mps = vehicle->speed_mps - memory->speed_mps;
    const double blow_mps = fabs(change_mps) * fmax(1, SNAPSHOT_S / source->step_s);
    if (fabs(change_mps) < 0.03 + fmin(JOLT_MPS2 * source->step_s, JOLT_MPS) ||
        (memory->time_s - memory->jolted_s < JOLT_REST_S && blow_mps < 2 * memory->jolt_mps)) {
        return;
    }
    const bool forward = change_mps > 0;
    const bool at_end = vehicle == &train->vehicles[forward ? 0 : train->vehicle_count - 1];
    const bool pulled =
        !at_end && vehicle[forward ? -1 : 0].gap_m > source->stock->coupler.slack_m * 0.7;
    memory->jolted_s = memory->time_s;
    memory->jolt_mps = blow_mps;
    mixer_knock(listener->mixer, pulled ? KNOCK_CHAIN : KNOCK_BUFFERS,
                scaled(source->carried, fmin(0.6 + 2 * blow_mps, 3)), 0);
}

static void hear_train(Listener *listener, const Game *game, const rh_train *train) {
    const double now_s = game->frame->time_s;
    double behind_m = 0;
    for (uint32_t i = 0; i < train->vehicle_count; i++) {
        const rh_vehicle *vehicle = &train->vehicles[i];
        const Vec3 at = {vehicle->body.x, vehicle->body.y, vehicle->body.z};
        behind_m += vehicle->length_m;
        const StockId stock = vec3_apart(at, listener->head.origin) < EARSHOT_M
                                  ? world_find_stock(game->world, vehicle->stock)
                                  : (StockId){0};
        if (ID_IS_NULL(stock)) {
            continue;
        }
        Memory *memory = &listener->memories[vehicle->id % MEMORIES];
        if (memory->id != vehicle->id || fabs(now_s - memory->time_s) > FORGOTTEN_S) {
            *memory = (Memory){vehicle->id, now_s, vehicle->speed_mps, .place_m = -behind_m};
        }
        const Source source = {train,
                               vehicle,
                               world_stock(game->world, stock),
                               memory,
                               fmax(now_s - memory->time_s, 1e-3),
                               carried_from(listener, at)};
        hear_jolt(listener, &source);
        hear_wheels(listener, &source);
        hear_engine(listener, &source);

        memory->place_m += vehicle->speed_mps * source.step_s;
        memory->speed_mps = vehicle->speed_mps;
        memory->time_s = now_s;
    }
}

// From the leading end. It rises in pitch as it comes nearer, and falls as it goes away.
static void hear_horn(Listener *listener, const Game *game, const rh_train *train) {
    const rh_vehicle *vehicle =
        &train->vehicles[train->direction > 0 ? 0 : train->vehicle_count - 1];
    const StockId stock = world_find_stock(game->world, vehicle->stock);
    const BodyKind body = ID_IS_NULL(stock) ? BODY_DIESEL : world_stock(game->world, stock)->body;
    const Axes axes = pose_axes(&vehicle->body);
    const Vec3 away = vec3_from_to(listener->head.origin, axes.origin);
    const double leaving_mps = train == game->train && game->camera.view != VIEW_FREE
                                   ? 0
                                   : vec3_dot(vec3_unit(away), axes.forward) * vehicle->speed_mps;
    const double pitch_hz = body == BODY_STEAM || body == BODY_TENDER ? 660 : 311;
    offer_drone(
        listener, DRONE_HORN,
        scaled(carried_from(listener, vec3_step(listener->head.origin, away, 1 / HORN_CARRY)), 0.6),
        pitch_hz / (1 + CLAMP(leaving_mps / SOUND_MPS, -0.5, 0.5)));
}

void listener_update(Listener *listener, const Game *game) {
    for (Drone drone = 0; drone < DRONE_COUNT; drone++) {
        listener->drones[drone].loudness = (Loudness){0};
    }
    if (game != NULL && game_is_ready(game)) {
        const Axes above_map = axes_along(game->camera.focus, (Vec2){0, 1}, 0);
        listener->head =
            game->camera.view == VIEW_MAP ? axes_moved(above_map, 0, 0, 60) : game->camera.eye;
        // One's own sounds at once, before the server has heard of it.
        rh_cab cab;
        const bool own_horn = rh_client_cab(game->remote.client, &cab) && cab.horn;
        for (uint32_t i = 0; i < game->frame->train_count; i++) {
            const rh_train *train = &game->frame->trains[i];
            hear_train(listener, game, train);
            if (strcmp(train->id, game->seat) == 0 ? own_horn : train->horn) {
                hear_horn(listener, game, train);
            }
        }
        offer_drone(listener, DRONE_RAIN,
                    scaled((Loudness){0.1, 0.1}, game->frame->sky.rain * (1 - game->diorama.gloom)),
                    0);
    }

    mixer_set_drones(listener->mixer, listener->drones);
}
