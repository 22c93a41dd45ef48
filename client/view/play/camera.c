#include "view/play/camera.h"

#include "view/stock/pose.h"

#define RAD_PER_UNIT 0.005 // of dragging
#define PITCH_MAX_RAD 1.5
#define MAP_ALTITUDE_M 1e7
#define DUCKING_M 35.0
#define BORE_ROOM_M 1.7 // these three are from the rails, for an eye in a tunnel
#define HALL_ROOM_M 4.0
#define BORE_EYE_M 3.2
#define WATCHING_YAW_RAD 2.62
#define DRIVING_YAW_RAD 0.3
#define INSIDE_FIELD_DEG 55.0
#define CAB_SKY_RAD 0.36 // the least that a driver sees above the horizon

bool view_parse(const char *text, const char *source, View *view, Error *error) {
    static const char *const names[VIEW_COUNT] = {"chase", "cab", "seat", "free", "map"};
    for (*view = 0; *view < VIEW_COUNT; ++*view) {
        if (text_is_keyword(text, names[*view])) {
            return true;
        }
    }
    return FAIL(error, "bad_usage", "%s takes chase, cab, seat, free or map, not '%s'", source,
                text);
}

Camera camera_make(View view, Vec3 focus) {
    Camera camera = {.view = view,
                     .orbit = {WATCHING_YAW_RAD, 0.2},
                     .distance_m = 32,
                     .walk_distance_m = 6,
                     .flight = {PI / 4, 0.4},
                     .map_centre = vec3_plan(focus),
                     .map_scale = 0.4,
                     .tracking = true,
                     .focus = focus};
    camera.eye = axes_along(vec3_step(focus, (Vec3){-60, -60, 36}, 1), (Vec2){1, 0}, 0);
    return camera;
}

void camera_set_view(Camera *camera, View view) {
    if (view == VIEW_FREE && camera->view != VIEW_MAP) {
        camera->flight =
            (Gaze){vec2_angle(vec3_plan(camera->eye.forward)), -asin(camera->eye.forward.z)};
    }
    if (view == VIEW_FREE && camera->view == VIEW_MAP) {
        camera->eye.origin = vec3_step(camera->focus, (Vec3){-60, -60, 36}, 1);
        camera->flight = (Gaze){PI / 4, 0.4};
    }
    if (view == VIEW_MAP) {
        camera->map_centre = vec3_plan(camera->focus);
    }
    camera->tracking = view != VIEW_FREE && (camera->view != VIEW_FREE || view != VIEW_MAP);
    camera->head = (Gaze){0};
    camera->view = view;
}

void camera_swing(Camera *camera, bool driving) {
    const double side = remainder(camera->orbit.yaw_rad, 2 * PI) < 0 ? -1 : 1;
    camera->orbit =
        (Gaze){side * (driving ? DRIVING_YAW_RAD : WATCHING_YAW_RAD), driving ? 0.26 : 0.2};
}

static void turn_gaze(Gaze *gaze, Vec2 moved, double least_pitch_rad) {
    gaze->yaw_rad -= moved.x * RAD_PER_UNIT;
    gaze->pitch_rad =
        CLAMP(gaze->pitch_rad + moved.y * RAD_PER_UNIT, least_pitch_rad, PITCH_MAX_RAD);
}

void camera_drag(Camera *camera, Vec2 moved) {
    if (camera->view == VIEW_MAP) {
        camera->map_centre.x -= moved.x / camera->map_scale;
        camera->map_centre.y += moved.y / camera->map_scale;
        camera->tracking = false;
    } else if (camera->on_foot) {
        turn_gaze(&camera->walk, moved, -1.1);
    } else if (camera->view == VIEW_CHASE) {
        turn_gaze(&camera->orbit, moved, -0.05);
        camera->shown_orbit = camera->orbit;
    } else {
        camera->tracking = false;
        turn_gaze(camera->view == VIEW_FREE ? &camera->flight : &camera->head, moved,
                  -PITCH_MAX_RAD);
    }
}

void camera_zoom(Camera *camera, double clicks, Vec2 offset) {
    if (camera->view == VIEW_MAP) {
        const double scale = CLAMP(camera->map_scale * pow(1.3, clicks), 1e-4, 30);
        const double shift = camera->tracking ? 0 : 1 / camera->map_scale - 1 / scale;
        camera->map_centre =
            vec2_add(camera->map_centre, (Vec2){offset.x * shift, -offset.y * shift});
        camera->map_scale = scale;
    } else if (camera->view == VIEW_FREE) {
        camera->eye = axes_moved(camera->eye, clicks * 12, 0, 0);
        camera->tracking = false;
    } else if (camera->on_foot) {
        camera->walk_distance_m = CLAMP(camera->walk_distance_m * pow(0.85, clicks), 2, 40);
    } else {
        camera->distance_m = CLAMP(camera->distance_m * pow(0.85, clicks), 8, 500);
    }
}

void camera_fly(Camera *camera, Terrain *terrain, Vec3 travel_s) {
    if (camera->view == VIEW_MAP && (travel_s.x != 0 || travel_s.y != 0)) {
        camera_drag(camera, (Vec2){travel_s.y * 600, travel_s.x * 600});
    } else if (camera->view == VIEW_FREE && vec3_dot(travel_s, travel_s) > 0) {
        camera->tracking = false;
        Vec3 *at = &camera->eye.origin;
        const double speed_mps = 20 + fabs(at->z - terrain_height_m(terrain, vec3_plan(*at)));
        const Axes level = axes_along(*at, vec2_at_angle(camera->flight.yaw_rad), 0);
        *at = vec3_step(*at, axes_direction(&level, travel_s), speed_mps);
    }
}

static Axes gazing(Axes base, Gaze gaze) {
    return axes_pitched(axes_turned(base, gaze.yaw_rad), gaze.pitch_rad);
}

static double eased_angle(double from_rad, double to_rad, double share) {
    return from_rad + remainder(to_rad - from_rad, 2 * PI) * share;
}

static void keep_above_ground(Camera *camera, Terrain *terrain) {
    Vec3 *at = &camera->eye.origin;
    const double ground_m = terrain_height_m(terrain, vec3_plan(*at));
    at->z = CLAMP(at->z, ground_m + 1.6, ground_m + 800);
}

// It ducks under a bridge that would come between it and the train.
static double clear_pitch_rad(const Camera *camera, Terrain *terrain, const Axes *vehicle) {
    const double rail_m = vehicle->origin.z;
    const double eye_m = rail_m + 2 + camera->distance_m * sin(camera->orbit.pitch_rad);
    const bool bridged =
        eye_m < rail_m + 14 && terrain_is_bridged(terrain, vehicle, camera->distance_m + DUCKING_M,
                                                  rail_m + 4.5, eye_m + 3);
    return bridged ? fmin(camera->orbit.pitch_rad, 1.6 / camera->distance_m)
                   : camera->orbit.pitch_rad;
}

static bool is_behind_wall(Terrain *terrain, Vec3 target, Vec3 eye) {
    for (uint32_t i = 1; i <= 12; i++) {
        if (ground_is_indoors(terrain_ground(terrain), vec3_between(target, eye, i / 11.0))) {
            return true;
        }
    }
    return false;
}

// The share of the way from `eye` to `in_line` that it must come, to see past a street's houses.
static double cramp_by_buildings(Terrain *terrain, Vec3 target, Vec3 in_line, Vec3 eye) {
    uint32_t tenths = 0;
    while (tenths < 9 &&
           is_behind_wall(terrain, target, vec3_between(eye, in_line, tenths / 10.0))) {
        tenths++;
    }
    return tenths / 10.0;
}

// The same to stay within a tunnel, which is wider over a platform.
static double cramp_by_tunnel(Terrain *terrain, Vec3 rails, Vec3 in_line, Vec3 eye) {
    const double aside_m = fmax(vec3_apart(in_line, eye), HALL_ROOM_M);
    const Vec3 beside = vec3_step(rails, vec3_from_to(in_line, eye), HALL_ROOM_M / aside_m);
    const bool is_hall =
        ground_surface(terrain_ground(terrain), beside).footing == FOOTING_PLATFORM;
    return 1 - fmin(1, (is_hall ? HALL_ROOM_M : BORE_ROOM_M) / fmax(vec3_apart(in_line, eye), 1));
}

// Draws the eye in toward the line of the train, as far as walls need.
static void keep_within_walls(Camera *camera, Terrain *terrain, const Axes *base, double share) {
    const Vec3 target = base->origin;
    const Vec3 aside =
        vec3_times(base->left, vec3_dot(base->left, vec3_from_to(target, camera->eye.origin)));
    Vec3 in_line = vec3_from_to(aside, camera->eye.origin);
    TrackPose rails;
    double cramp = 0;
    if (!camera->underground) {
        cramp = cramp_by_buildings(terrain, target, in_line, camera->eye.origin);
    } else if (terrain_find_rails(terrain, (Vec3){in_line.x, in_line.y, target.z - 2}, &rails)) {
        in_line = vec3_step(rails.at, base->up, BORE_EYE_M);
        cramp = cramp_by_tunnel(terrain, rails.at, in_line, vec3_step(in_line, aside, 1));
    }
    // It ducks in quickly, and comes out again slowly.
    const double haste = cramp > camera->cramp ? 4 : 0.5;
    camera->cramp += (cramp - camera->cramp) * (1 - pow(1 - share, haste));
    camera->eye.origin = vec3_step(in_line, aside, 1 - camera->cramp);
}

static void chase(Camera *camera, Terrain *terrain, const Axes *vehicle, double share) {
    Gaze *orbit = &camera->shown_orbit;
    camera->heading_rad =
        eased_angle(camera->heading_rad, vec2_angle(vec3_plan(vehicle->forward)), share);
    orbit->yaw_rad = eased_angle(orbit->yaw_rad, camera->orbit.yaw_rad, share);
    orbit->pitch_rad =
        eased_angle(orbit->pitch_rad, clear_pitch_rad(camera, terrain, vehicle), share);
    const Vec3 target = axes_point(vehicle, 0, 0, 2);
    const Axes base = axes_along(target, vec2_at_angle(camera->heading_rad), 0);
    camera->eye = axes_moved(gazing(base, *orbit), -camera->distance_m, 0, 0);
    camera->underground = terrain_height_m(terrain, vec3_plan(target)) > target.z + 1 ||
                          terrain_is_in_tunnel(terrain, target);
    keep_within_walls(camera, terrain, &base, share);
    if (!camera->underground) {
        keep_above_ground(camera, terrain);
    }
    camera->eye = axes_between(camera->eye.origin, target);
    camera->eye.forward = vec3_unit(camera->eye.forward);
}

static BodyKind body_of(const World *world, const rh_vehicle *vehicle) {
    const StockId stock = world_find_stock(world, vehicle->stock);
    return ID_IS_NULL(stock) ? BODY_VAN : world_stock(world, stock)->body;
}

static bool has_seats(BodyKind body) {
    return body == BODY_COACH || body == BODY_MULTIPLE_UNIT || body == BODY_TRAM;
}

static void sit_in_cab(Camera *camera, const rh_vehicle *vehicle, BodyKind body, Axes axes,
                       int32_t facing) {
    const double half_m = vehicle->length_m / 2;
    const double forward = vehicle->flipped ? -facing : facing;
    if (body == BODY_STEAM && forward > 0) {
        axes = axes_moved(axes, -half_m * 0.45 - 1.1, -1, 3);
        camera->interior = (Interior){vehicle, PART_FOOTPLATE, axes};
    } else if (body == BODY_STEAM) {
        axes = axes_moved(axes, half_m * 0.5, -1.75, 3); // leaning out, with the controls behind
    } else if (body == BODY_SHUNTER) {
        axes = axes_moved(axes, -forward * half_m * 0.34, -1, 3.15);
        camera->interior = (Interior){vehicle, forward > 0 ? PART_SHUNTER_CAB : PART_CAB, axes};
    } else if (body == BODY_DIESEL || body == BODY_ELECTRIC || has_seats(body)) {
        axes = axes_moved(axes, half_m - 1.8, 0, body == BODY_TRAM ? 2.3 : 2.9);
        camera->interior = (Interior){vehicle, PART_CAB, axes};
    } else {
        axes = axes_moved(axes, half_m - 1.5, 0, 4.6);
    }
    const CabLayout *cab = camera_cab(camera);
    const Gaze rest = cab != NULL ? (Gaze){cab->yaw_rad, 0} : (Gaze){0, 0.07};
    camera->eye = gazing(
        axes, (Gaze){camera->head.yaw_rad + rest.yaw_rad, camera->head.pitch_rad + rest.pitch_rad});
}

// On the right, facing the way that the train goes.
static void sit_by_window(Camera *camera, const World *world, const rh_vehicle *vehicle,
                          Axes axes) {
    const StockId stock = world_find_stock(world, vehicle->stock);
    const Saloon saloon = ID_IS_NULL(stock) ? (Saloon){0} : stock_saloon(world_stock(world, stock));
    if (saloon.seats > 0) {
        const Vec2 seat = saloon_window_seat(&saloon).at;
        axes = axes_moved(axes, seat.x + 0.05, seat.y + 0.1, saloon.floor_m + SEATED_EYES_M);
        camera->interior = (Interior){vehicle, .part = PART_SALOON};
    } else {
        axes = axes_turned(axes_moved(axes, 0, -1.9, 3), 0.3);
    }
    camera->eye = gazing(axes, (Gaze){camera->head.yaw_rad - 0.45, camera->head.pitch_rad + 0.03});
}

static const rh_vehicle *vehicle_at(const rh_train *train, int32_t facing, uint32_t place) {
    return &train->vehicles[facing > 0 ? place : train->vehicle_count - 1 - place];
}

static const rh_vehicle *choose_vehicle(const Camera *camera, const World *world,
                                        const rh_train *train, int32_t facing) {
    for (uint32_t i = camera->place; camera->view == VIEW_SEAT && i < train->vehicle_count; i++) {
        if (has_seats(body_of(world, vehicle_at(train, facing, i)))) {
            return vehicle_at(train, facing, i);
        }
    }
    return vehicle_at(train, facing, camera->view == VIEW_CAB ? camera->cab_place : camera->place);
}

// The inside of a curve shows the whole train.
static void take_up_train(Camera *camera, Terrain *terrain, const Axes *leader,
                          const rh_vehicle *last) {
    const Vec3 behind = vec3_from_to(leader->origin, pose_axes(&last->body).origin);
    camera->orbit.yaw_rad =
        copysign(remainder(camera->orbit.yaw_rad, 2 * PI), -vec3_dot(behind, leader->left));
    chase(camera, terrain, leader, 1);
    camera->placed = true;
}

static void follow_train(Camera *camera, const World *world, Terrain *terrain,
                         const rh_train *train, int32_t facing, double elapsed_s) {
    camera->place = MINIMUM(camera->place, train->vehicle_count - 1);
    camera->cab_place = MINIMUM(camera->cab_place, train->vehicle_count - 1);
    const rh_vehicle *vehicle = choose_vehicle(camera, world, train, facing);
    const Axes axes =
        facing > 0 ? pose_axes(&vehicle->body) : axes_reversed(pose_axes(&vehicle->body));
    if (!camera->placed) {
        take_up_train(camera, terrain, &axes, vehicle_at(train, -facing, 0));
    }
    camera->focus = axes.origin;
    camera->underground = false;
    if (camera->view == VIEW_CHASE) {
        chase(camera, terrain, &axes, 1 - exp(-2.5 * elapsed_s));
    } else if (camera->view == VIEW_CAB) {
        sit_in_cab(camera, vehicle, body_of(world, vehicle), axes, facing);
    } else if (camera->view == VIEW_SEAT) {
        sit_by_window(camera, world, vehicle, axes);
    } else if (camera->view == VIEW_FREE && camera->tracking) {
        chase(camera, terrain, &axes, 1);
        camera->eye = axes_moved(camera->eye, -45, 0, 22);
        camera->flight = (Gaze){vec2_angle(vec3_plan(camera->eye.forward)), 0.45};
    } else if (camera->view == VIEW_MAP && camera->tracking) {
        camera->map_centre = vec3_plan(axes.origin);
    }
}

void camera_update(Camera *camera, const World *world, Terrain *terrain, const rh_train *train,
                   int32_t facing, double elapsed_s) {
    camera->interior = (Interior){0};
    camera->on_foot = false;
    if (train != NULL) {
        follow_train(camera, world, terrain, train, facing, elapsed_s);
    }
    if (camera->view == VIEW_MAP) {
        camera->focus = (Vec3){camera->map_centre.x, camera->map_centre.y,
                               terrain_height_m(terrain, camera->map_centre)};
    } else if (camera->view == VIEW_FREE) {
        camera->eye = gazing(axes_along(camera->eye.origin, (Vec2){1, 0}, 0), camera->flight);
        keep_above_ground(camera, terrain);
        camera->focus = camera->eye.origin;
        camera->underground = false;
    } else if (!camera->placed) {
        const Axes place = axes_along(camera->focus, (Vec2){1, 0}, 0);
        chase(camera, terrain, &place, 1);
    }
}

void camera_update_on_foot(Camera *camera, Terrain *terrain, const rh_person *self,
                           const rh_vehicle *carrier) {
    const double carrier_rad = carrier != NULL ? -carrier->body.heading_deg * RAD_PER_DEG : NAN;
    if (!camera->on_foot) {
        camera->walk = (Gaze){PI / 2 - self->heading_deg * RAD_PER_DEG, 0.22};
    } else if (!isnan(carrier_rad + camera->carrier_rad)) {
        // A rider turns with the vehicle, but not when coupling makes its other end the front.
        camera->walk.yaw_rad += remainder(carrier_rad - camera->carrier_rad, PI);
    }
    camera->carrier_rad = carrier_rad;
    camera->on_foot = true;
    const bool is_inside = self->footing == RH_INSIDE;
    const bool is_behind = camera->view == VIEW_CHASE && !is_inside;
    camera->interior = (Interior){is_inside ? carrier : NULL, .part = PART_SALOON};
    camera->focus = figure_feet(terrain, self);
    const Vec3 eyes = vec3_step(camera->focus, (Vec3){0, 0, 1}, FIGURE_EYES_M);
    camera->eye = gazing(axes_along(eyes, (Vec2){1, 0}, 0), camera->walk);
    camera->underground = is_behind && terrain_height_m(terrain, vec3_plan(eyes)) > eyes.z;
    if (is_behind) {
        camera->eye = axes_moved(camera->eye, -camera->walk_distance_m, 0, -0.15);
        Vec3 *at = &camera->eye.origin;
        const double floor_m =
            camera->underground ? -INFINITY : terrain_height_m(terrain, vec3_plan(*at));
        at->z = fmax(at->z, fmax(floor_m, camera->focus.z) + 0.5);
    }
}

// As wide and as far down as it takes to show the instruments above `floor_y`, and the line.
static Lens cab_lens(Axes eye, const CabLayout *cab, Vec2 size, double floor_y, double sight_m) {
    const double zoom =
        fmin(size.y / 2 / tan(INSIDE_FIELD_DEG / 2 * RAD_PER_DEG),
             fmin(size.x / 2 / CAB_HALF_WIDTH, floor_y / (cab->foot_rad + CAB_SKY_RAD)));
    const double pitch_rad = cab->foot_rad - atan((floor_y - size.y / 2) / zoom);
    return lens_make(axes_pitched(eye, fmax(pitch_rad, 0)), size,
                     2 * atan(size.y / 2 / zoom) / RAD_PER_DEG, 0.25, sight_m);
}

Lens camera_lens(const Camera *camera, Vec2 size, double floor_y, double sight_m) {
    if (camera->view == VIEW_MAP) {
        const Axes eye = {.origin = {camera->map_centre.x, camera->map_centre.y, MAP_ALTITUDE_M},
                          .forward = {0, 0, -1},
                          .left = {-1, 0, 0},
                          .up = {0, 1, 0}};
        return (Lens){
            .eye = eye, .size = size, .zoom = camera->map_scale * MAP_ALTITUDE_M, .near_m = 1};
    }
    if (camera_cab(camera) != NULL) {
        return cab_lens(camera->eye, camera_cab(camera), size, floor_y, sight_m);
    }
    const bool inside = camera->on_foot || camera->view == VIEW_CAB || camera->view == VIEW_SEAT;
    return lens_make(camera->eye, size, inside ? INSIDE_FIELD_DEG : 42, inside ? 0.25 : 1, sight_m);
}
