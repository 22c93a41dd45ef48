#include "view/trains/trains.h"

#include "view/stock/body.h"
#include "view/stock/cabs.h"
#include "view/stock/pose.h"
#include "view/stock/wrecks.h"
#include "view/terrain/gauge.h"
#include "view/trains/lamps.h"
#include "view/trains/loads.h"
#include "view/trains/smoke.h"

#define MOTIONS 1024 // vehicles whose ids differ by this share a slot
#define TWO_AXLES_UP_TO_M 10.6
#define DOOR_TRAVEL_S 1.5
#define PAINT_CHAIN 0x55504B

// What snapshots do not carry, kept for vehicles near the camera.
typedef struct {
    uint32_t id;
    double rolled_m;  // toward its own front
    double effort;    // the throttle, as the engine catches up with it
    double puffs_due; // and their fraction
    double doors[2];  // how far they are open
} Motion;

struct Trains {
    const World *world;
    Terrain *terrain;
    Catalogue *catalogue;
    Wrecks wrecks;
    Motion motions[MOTIONS];
    Smoke smoke;
    Glares glares; // these three are of the frame being drawn
    Renderer *renderer;
    double elapsed_s;
    const Blind *blind; // of the train being drawn, or NULL
};

Trains *trains_create(const World *world, Terrain *terrain) {
    Trains *trains = NEW(Trains, 1);
    trains->world = world;
    trains->terrain = terrain;
    trains->catalogue = catalogue_create(world);
    return trains;
}

void trains_free(Trains *trains) {
    catalogue_free(trains->catalogue);
    wrecks_free(&trains->wrecks);
    ARRAY_FREE(&trains->glares);
    free(trains);
}

// Facing the vehicle's own front.
static Axes own_axes(const rh_vehicle *vehicle, const rh_pose *pose) {
    return vehicle->flipped ? axes_reversed(pose_axes(pose)) : pose_axes(pose);
}

static Dents vehicle_dents(const rh_vehicle *vehicle) {
    Dents dents;
    _Static_assert(sizeof dents.steps == sizeof vehicle->dents->steps, "the two must be alike");
    memcpy(dents.steps, vehicle->dents->steps, sizeof dents.steps);
    return dents;
}

static void add_part(Trains *trains, Part part, Axes axes, Paint tint) {
    renderer_add(trains->renderer, catalogue_part(trains->catalogue, part), &axes, tint, SHOW_BODY);
}

static Motion *advance_motion(Trains *trains, const rh_train *train, const rh_vehicle *vehicle) {
    Motion *motion = &trains->motions[vehicle->id % MOTIONS];
    if (motion->id != vehicle->id) {
        *motion = (Motion){.id = vehicle->id,
                           .effort = train->throttle,
                           .doors = {vehicle->doors_open[0], vehicle->doors_open[1]}};
    }
    for (uint32_t side = 0; side < 2; side++) {
        const double travel =
            (vehicle->doors_open[side] ? 1 : -1) * trains->elapsed_s / DOOR_TRAVEL_S;
        motion->doors[side] = CLAMP(motion->doors[side] + travel, 0, 1);
    }
    motion->effort += (train->throttle - motion->effort) * fmin(1, trains->elapsed_s * 2);
    motion->rolled_m += vehicle->speed_mps * trains->elapsed_s * (vehicle->flipped ? -1 : 1);
    return motion;
}

// Where a place on the whole vehicle's centre line has been pushed to.
static Vec3 dent_shift(const rh_vehicle *vehicle, Vec3 place) {
    if (vehicle->dents == NULL) {
        return (Vec3){0};
    }
    const Axes own = own_axes(vehicle, &vehicle->body);
    const Vec3 local = {vec3_dot(vec3_from_to(own.origin, place), own.forward), 0, DENT_FLOOR_M};
    const Dents dents = vehicle_dents(vehicle);
    return axes_direction(&own, vec3_from_to(local, wreck_place(&dents, vehicle->length_m, local)));
}

// Wheels are made for standard gauge, and are set to that of the track that they stand on.
static Axes gauged(Trains *trains, Axes axes) {
    const RunId run = terrain_run_under(trains->terrain, axes.origin);
    return axes_scaled(axes,
                       (Vec3){1, ID_IS_NULL(run) ? 1 : gauge_ratio(trains->world->track, run), 1});
}

// Three axles in a rigid frame, with the cranks of the two sides a quarter turn apart.
static void draw_coupled_wheels(Trains *trains, const Stock *stock, Axes body, double rolled_m) {
    const double angle_rad = fmod(rolled_m / DRIVER_RADIUS_M, 2 * PI);
    const bool steam = stock->body == BODY_STEAM;
    const double pitch_m = fmax(1.45, stock->shape.length_m * 0.19);
    const Axes middle = axes_moved(body, steam ? -pitch_m * 0.2 : 0, 0, DRIVER_RADIUS_M);
    for (int32_t axle = -1; axle <= 1; axle++) {
        add_part(trains, PART_DRIVING_WHEELS,
                 axes_pitched(axes_moved(middle, axle * pitch_m, 0, 0), angle_rad), PAINT_WHITE);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec2 crank = vec2_scale(vec2_at_angle(side * PI / 4 - angle_rad), CRANK_M);
        const double y = side * (RAIL_OFFSET_M + 0.15);
        add_part(trains, PART_ROD,
                 axes_between(axes_point(&middle, crank.x - pitch_m - 0.1, y, crank.y),
                              axes_point(&middle, crank.x + pitch_m + 0.1, y, crank.y)),
                 0xC9CCD0);
        if (steam) {
            const Vec3 crosshead = axes_point(&middle, crank.x + pitch_m * 1.45, y * 1.13, 0.17);
            add_part(trains, PART_ROD,
                     axes_between(axes_point(&middle, crank.x, y * 1.13, crank.y), crosshead),
                     0xC9CCD0);
            add_part(trains, PART_ROD,
                     axes_between(crosshead, vec3_step(crosshead, body.forward, 0.8)), 0xC9CCD0);
        }
    }
}

static void draw_running_gear(Trains *trains, const rh_vehicle *vehicle, const Stock *stock,
                              double rolled_m) {
    if (stock->body == BODY_STEAM || stock->body == BODY_SHUNTER) {
        draw_coupled_wheels(trains, stock, gauged(trains, own_axes(vehicle, &vehicle->body)),
                            rolled_m);
        return;
    }
    const bool two_axles = vehicle->length_m < TWO_AXLES_UP_TO_M;
    const double angle_rad = fmod(rolled_m / WHEEL_RADIUS_M, 2 * PI);
    for (uint32_t end = 0; end < 2; end++) {
        Axes bogie = gauged(trains, own_axes(vehicle, &vehicle->bogies[end]));
        bogie = axes_moved(bogie, vec3_dot(dent_shift(vehicle, bogie.origin), bogie.forward), 0, 0);
        add_part(trains, two_axles ? PART_AXLE_GUARDS : PART_BOGIE, bogie, PAINT_WHITE);
        for (int32_t axle = two_axles ? 0 : -1; axle <= 1; axle += 2) {
            const Axes centre = axes_moved(bogie, axle * BOGIE_HALF_WHEELBASE_M, 0, WHEEL_RADIUS_M);
            add_part(trains, PART_WHEELS, axes_pitched(centre, angle_rad), PAINT_WHITE);
        }
    }
}

// Facing out of the vehicle, at the height of the buffers.
static Axes headstock(const rh_vehicle *vehicle, const Stock *stock, bool front) {
    const Axes axes = front ? pose_axes(&vehicle->body) : axes_reversed(pose_axes(&vehicle->body));
    Axes end = axes_moved(axes, vehicle->length_m / 2 - stock_buffer_m(stock), 0, BUFFER_HEIGHT_M);
    end.origin = vec3_step(end.origin, dent_shift(vehicle, end.origin), 1);
    return end;
}

// Buffers give way where they would pass through those of the neighbour, as on the inside of a
// curve.
static void draw_buffers(Trains *trains, const Stock *stock, const Axes *own, const Axes *other) {
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec3 base = axes_point(own, 0, side * BUFFER_OFFSET_M, 0);
        double length_m = stock_buffer_m(stock);
        if (other != NULL) {
            const Vec3 facing = axes_point(other, 0, -side * BUFFER_OFFSET_M, 0);
            length_m = CLAMP(vec3_dot(vec3_from_to(base, facing), own->forward) / 2, 0.1, length_m);
        }
        add_part(trains, PART_BUFFER, axes_between(base, vec3_step(base, own->forward, length_m)),
                 PAINT_WHITE);
    }
}

// Three links, of which the middle one hangs as low as the slack lets it.
static void draw_chain(Trains *trains, Vec3 from, Vec3 to, double slack_m) {
    const double third_m = vec3_apart(from, to) / 3;
    const double link_m = third_m + fmax(slack_m, 0) / 2;
    const double sag_m = sqrt(link_m * link_m - third_m * third_m);
    Vec3 joints[] = {from, vec3_between(from, to, 1.0 / 3), vec3_between(from, to, 2.0 / 3), to};
    joints[1].z -= sag_m;
    joints[2].z -= sag_m;
    for (uint32_t i = 0; i < 3; i++) {
        add_part(trains, PART_ROD, axes_between(joints[i], joints[i + 1]), PAINT_CHAIN);
    }
}

static void draw_end(Trains *trains, const rh_train *train, uint32_t index, const Stock *stock,
                     bool front) {
    const rh_vehicle *vehicle = &train->vehicles[index];
    const bool coupled = front ? index > 0 : index + 1 < train->vehicle_count;
    const rh_vehicle *neighbour = &train->vehicles[front ? index - coupled : index + coupled];
    const Axes own = headstock(vehicle, stock, front);
    const StockId other_id = world_find_stock(trains->world, neighbour->stock);
    if (!coupled || ID_IS_NULL(other_id)) {
        draw_buffers(trains, stock, &own, NULL);
        return;
    }
    const Stock *other_stock = world_stock(trains->world, other_id);
    const Axes other = headstock(neighbour, other_stock, !front);
    draw_buffers(trains, stock, &own, &other);
    if (!front) {
        const double slack_m = (stock->coupler.slack_m + other_stock->coupler.slack_m) / 2;
        draw_chain(trains, own.origin, other.origin, slack_m - vehicle->gap_m);
    }
}

static void emit_smoke(Trains *trains, const rh_vehicle *vehicle, const Stock *stock,
                       Motion *motion) {
    const bool steam = stock->body == BODY_STEAM;
    if (!steam && stock->body != BODY_DIESEL && stock->body != BODY_SHUNTER) {
        return;
    }
    // A steam engine breathes out four times in each turn of its wheels.
    const double beats_hz = 4 * fabs(vehicle->speed_mps) / (2 * PI * DRIVER_RADIUS_M);
    motion->puffs_due +=
        trains->elapsed_s * (steam ? CLAMP(beats_hz, 2, 14) : 2 + 8 * motion->effort);
    if (motion->puffs_due >= 1) {
        const Axes axes = own_axes(vehicle, &vehicle->body);
        const double x = steam ? (vehicle->length_m / 2 - stock_buffer_m(stock)) * 0.71 : 0;
        const Vec3 velocity = vec3_times(pose_axes(&vehicle->body).forward, vehicle->speed_mps);
        smoke_emit(&trains->smoke, axes_point(&axes, x, 0, 4.15), velocity, steam, motion->effort);
        motion->puffs_due = fmod(motion->puffs_due, 1);
    }
}

static Model *body_model(Trains *trains, const rh_vehicle *vehicle, StockId stock, Detail detail) {
    Model *wreck = NULL;
    if (vehicle->dents != NULL && detail > DETAIL_BLOCK) {
        const Dents dents = vehicle_dents(vehicle);
        wreck =
            wrecks_model(&trains->wrecks, vehicle->id, world_stock(trains->world, stock), &dents);
    }
    return wreck != NULL ? wreck : catalogue_body(trains->catalogue, stock, detail);
}

static void draw_vehicle(Trains *trains, const rh_train *train, uint32_t index,
                         const Interior *interior) {
    const rh_vehicle *vehicle = &train->vehicles[index];
    const Shot *shot = renderer_shot(trains->renderer);
    const Vec3 centre = {vehicle->body.x, vehicle->body.y, vehicle->body.z};
    const double details = vec3_apart(shot->lens.eye.origin, centre) / shot->quality->detail_m;
    if (details > 3 && !renderer_wants(trains->renderer, centre, vehicle->length_m / 2 + 4)) {
        return;
    }
    const StockId id = world_find_stock(trains->world, vehicle->stock);
    if (ID_IS_NULL(id)) {
        return;
    }
    const Stock *stock = world_stock(trains->world, id);
    const Axes axes = own_axes(vehicle, &vehicle->body);
    const Paint paint = trains->blind != NULL && trains->blind->has_colour
                            ? trains->blind->colour
                            : catalogue_livery(trains->catalogue, id, vehicle->id);
    const Paint livery = paint_mix(paint, 0x2A2522, vehicle->damage * 0.4);
    const Detail detail = (Detail)((details < 1) + (details < 4));
    const Detail outline = MINIMUM(detail, DETAIL_COARSE);
    renderer_add(trains->renderer, body_model(trains, vehicle, id, outline), &axes, livery,
                 SHOW_SHADOW);
    if (vehicle == interior->vehicle) {
        if (interior->part != PART_SALOON) {
            add_part(trains, interior->part, interior->axes, livery);
        }
        emit_smoke(trains, vehicle, stock, advance_motion(trains, train, vehicle));
        return;
    }
    renderer_add(trains->renderer, body_model(trains, vehicle, id, detail), &axes, livery,
                 SHOW_BODY);
    if (details < 3) {
        const RunId run = terrain_run_under(trains->terrain, axes.origin);
        const double bed_m =
            ID_IS_NULL(run) ? BALLAST_M : run_ballast_m(track_run(trains->world->track, run));
        const Axes ballast = axes_moved(axes, 0, 0, bed_m + 0.02);
        renderer_add_shade(trains->renderer, &ballast, (Vec3){vehicle->length_m - 0.6, 2.8, 3.6});
        Motion *motion = advance_motion(trains, train, vehicle);
        emit_smoke(trains, vehicle, stock, motion);
        if (vehicle->dents == NULL) {
            const Bodywork body = {trains->renderer, trains->catalogue, stock, axes, livery};
            loads_draw(&body, vehicle);
            loads_draw_doors(&body, motion->doors);
        }
        if (detail == DETAIL_FINE || vehicle->dents != NULL) {
            draw_running_gear(trains, vehicle, stock, motion->rolled_m);
        }
    }
    if (details < 0.6) {
        draw_end(trains, train, index, stock, true);
        draw_end(trains, train, index, stock, false);
    }
}

void trains_draw(Trains *trains, Renderer *renderer, const rh_frame *frame,
                 const Interior *interior, const Signage *signage, double elapsed_s) {
    trains->renderer = renderer;
    trains->elapsed_s = elapsed_s;
    trains->glares.count = 0;
    trains->wrecks.frame++;
    smoke_advance(&trains->smoke, elapsed_s);

    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        trains->blind = signage_blind(signage, train->id);
        lamps_draw(renderer, trains->catalogue, trains->terrain, trains->world, train,
                   &trains->glares);
        for (uint32_t i = 0; i < train->vehicle_count; i++) {
            draw_vehicle(trains, train, i, interior);
        }
    }
}

void trains_paint(const Trains *trains, Canvas *canvas, const Shot *shot) {
    smoke_paint(&trains->smoke, canvas, shot);
    ARRAY_EACH (const Glare, glare, &trains->glares) {
        air_paint_glare(canvas, shot, glare->at, 0.3, glare->ink);
    }
}
