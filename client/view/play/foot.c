#include "view/play/foot.h"

#include "people/carrier.h"
#include "view/play/follow.h"
#include "view/stock/pose.h"

#define LEAST_BOOM_M 0.6
#define CAMERA_CLEARANCE_M 0.2
#define STROLL_MPS 2.2
#define FLYING_HASTE 3.0 // how many times faster still

static void walk(Game *game, const Steering *steering) {
    const double yaw_rad = game->camera.walk.yaw_rad;
    const Vec2 wish = game_is_walking(game) ? vec3_plan(steering->travel) : (Vec2){0};
    const double pace_mps = STROLL_MPS + (RH_WALK_MAX_MPS - STROLL_MPS) * steering->haste;
    const Vec2 velocity = vec2_scale(vec2_rotate(wish, vec2_at_angle(yaw_rad)),
                                     pace_mps / fmax(vec2_length(wish), 1));
    // Seen from behind, the figure faces the way that it goes, and may be looked at from all sides.
    double heading_deg = game->self->heading_deg;
    if (game_is_walking(game) && game->camera.view == VIEW_CAB) {
        heading_deg = 90 - yaw_rad / RAD_PER_DEG;
    } else if (vec2_length(wish) > 0) {
        heading_deg = 90 - vec2_angle(velocity) / RAD_PER_DEG;
    }
    rh_client_walk(game->remote.client, velocity.x, velocity.y, heading_deg);
}

void game_steer(Game *game, const Steering *steering, double elapsed_s) {
    Camera *camera = &game->camera;
    if (steering->look.x != 0 || steering->look.y != 0) {
        camera_drag(camera, vec2_scale(steering->look, elapsed_s));
    }
    if (steering->zoom != 0) {
        camera_zoom(camera, steering->zoom * elapsed_s, (Vec2){0});
    }
    camera_fly(camera, game->diorama.terrain,
               vec3_times(steering->travel, elapsed_s * (1 + FLYING_HASTE * steering->haste)));
    if (game->self != NULL) {
        walk(game, steering);
    }
}

void game_find_self(Game *game) {
    const bool was_on_foot = game->self != NULL;
    game->self = NULL;
    for (uint32_t i = 0; game->frame != NULL && i < game->frame->person_count; i++) {
        game->self = game->frame->people[i].is_self ? &game->frame->people[i] : game->self;
    }
    if (game->self != NULL && !was_on_foot && !game_is_walking(game)) {
        camera_set_view(&game->camera, VIEW_CHASE);
    }
}

// A rider follows the train that they are on, unless they drive another.
static const rh_vehicle *find_carrier(Game *game) {
    const rh_frame *frame = game->frame;
    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        for (uint32_t i = 0; i < train->vehicle_count; i++) {
            if (train->vehicles[i].id != game->self->on) {
                continue;
            }
            if (game->seat[0] == '\0') {
                game_follow(game, train->id);
            }
            return &train->vehicles[i];
        }
    }
    return NULL;
}

// Draws the camera in toward the figure's head, for as long as a vehicle would hold it.
static void keep_out_of(Game *game, const rh_vehicle *vehicle) {
    Camera *camera = &game->camera;
    const Axes body = pose_axes(&vehicle->body);
    const Vec3 head = vec3_step(camera->focus, (Vec3){0, 0, 1}, FIGURE_EYES_M);
    const StockId stock = world_find_stock(game->world, vehicle->stock);
    while (!ID_IS_NULL(stock) && vec3_apart(camera->eye.origin, head) > LEAST_BOOM_M) {
        const Vec3 offset = vec3_from_to(body.origin, camera->eye.origin);
        if (fabs(vec3_dot(offset, body.forward)) > vehicle->length_m / 2 ||
            fabs(vec3_dot(offset, body.left)) > VEHICLE_WIDTH_M / 2 + CAMERA_CLEARANCE_M ||
            offset.z < 0 ||
            offset.z > stock_roof_m(world_stock(game->world, stock)) + CAMERA_CLEARANCE_M) {
            return;
        }
        camera->eye.origin = vec3_between(camera->eye.origin, head, 0.01);
    }
}

void game_watch_self(Game *game) {
    const rh_frame *frame = game->frame;
    camera_update_on_foot(&game->camera, game->diorama.terrain, game->self,
                          game->self->on != 0 ? find_carrier(game) : NULL);
    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        for (uint32_t i = 0; i < train->vehicle_count; i++) {
            const rh_pose *body = &train->vehicles[i].body;
            if (vec3_apart(game->camera.eye.origin, (Vec3){body->x, body->y, body->z}) <
                train->vehicles[i].length_m + 5) {
                keep_out_of(game, &train->vehicles[i]);
            }
        }
    }
}

void steering_add_stick(Steering *steering, Vec2 stick) {
    steering->travel = vec3_step(steering->travel, (Vec3){stick.y, stick.x, 0}, -1);
    steering->haste = fmax(steering->haste, smooth_step(0.7, 1, vec2_length(stick)));
}
