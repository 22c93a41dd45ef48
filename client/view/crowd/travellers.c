#include "view/crowd/travellers.h"

#include "lib/client.h"
#include "lib/frame/carrier.h"
#include "view/crowd/crowd.h"
#include "view/crowd/wardrobe.h"
#include "view/signs/signage.h"
#include "view/stock/pose.h"
#include "view/tiles/platforms.h"

#define REACH_DETAILS 4.0 // figures are made and drawn out to so many times the detail distance
#define REACH_MOST_M 450.0
#define CARS_BEYOND_M 250.0
#define PARAPET_M 0.95
#define STAIRS_STEPS 9
#define EYE_ROOM_M 0.65 // nobody is drawn whose head would fill the view

struct Travellers {
    Terrain *terrain;
    const Lineside *lineside;
    Crowd crowd;
    Sight sight;
    Wardrobe outdoors, indoors;
    Model stairs;
    SaloonModel saloon;
    StockId saloon_stock;
};

static Obstacles furnish(void *context, const Station *station) {
    const Travellers *travellers = context;
    const Track *track = travellers->crowd.world->track;
    Obstacles obstacles = {0};
    Footprints footprints = {0};
    lineside_footprints(travellers->lineside, travellers->sight.eye, 3 * REACH_MOST_M, &footprints);
    for (uint32_t i = 0; i < station->platforms.count; i++) {
        platform_benches(travellers->terrain, track, &station->platforms.items[i], &footprints);
        signage_footprints(travellers->terrain, track, station, i, &footprints);
    }
    ARRAY_EACH (const Footprint, footprint, &footprints) {
        ARRAY_PUSH(&obstacles,
                   (Obstacle){vec3_plan(footprint->middle.origin),
                              vec2_unit(vec3_plan(footprint->middle.forward)), footprint->half_m});
    }
    ARRAY_FREE(&footprints);
    return obstacles;
}

// The platform has no hole, so the steps are painted on it, darker as they go down along x.
static Model make_stairs(void) {
    const double half_m = STAIRS_HALF_LENGTH_M;
    const double side_m = STAIRS_HALF_WIDTH_M;
    const double tread_m = 2 * half_m / STAIRS_STEPS;
    Shape shape = shape_begin((Vec3){0});
    for (uint32_t i = 0; i < STAIRS_STEPS; i++) {
        const double x = i * tread_m - half_m;
        shape.paint = paint_mix(0x6F6C67, 0x0C0C0E, sqrt((double)i / (STAIRS_STEPS - 1)));
        shape_block(&shape, x, x + tread_m, side_m - 0.1, -0.2, 0.03);
    }
    shape.paint = 0xB9B4A9;
    shape_box_pair(&shape, (Vec3){-half_m, side_m - 0.12, -0.2}, (Vec3){half_m, side_m, PARAPET_M});
    shape_block(&shape, half_m - 0.12, half_m, side_m - 0.12, -0.2, PARAPET_M);
    shape.paint = 0x2F5547;
    shape_box_pair(&shape, (Vec3){-half_m - 0.02, side_m - 0.15, PARAPET_M},
                   (Vec3){half_m + 0.02, side_m + 0.03, PARAPET_M + 0.06});
    shape_block(&shape, half_m - 0.15, half_m + 0.02, side_m - 0.15, PARAPET_M, PARAPET_M + 0.06);
    return model_make(&shape, MATERIAL_SMOOTH);
}

Travellers *travellers_create(const World *world, Terrain *terrain, const Lineside *lineside) {
    Travellers *travellers = NEW(Travellers, 1);
    *travellers = (Travellers){terrain,
                               lineside,
                               {world, terrain_ground(terrain), furnish, .context = travellers},
                               .outdoors = wardrobe_make(false),
                               .indoors = wardrobe_make(true),
                               .stairs = make_stairs()};
    return travellers;
}

void travellers_free(Travellers *travellers) {
    crowd_free(&travellers->crowd);
    sight_free(&travellers->sight);
    wardrobe_free(&travellers->outdoors);
    wardrobe_free(&travellers->indoors);
    model_free(&travellers->stairs);
    saloon_model_free(&travellers->saloon);
    free(travellers);
}

// ---- From a frame to a sight

static void sight_vehicle(Sight *sight, const World *world, const rh_vehicle *vehicle) {
    const Axes body = pose_axes(&vehicle->body);
    if (vec3_apart(body.origin, sight->eye) > sight->reach_m + CARS_BEYOND_M) {
        return;
    }
    const StockId stock = world_find_stock(world, vehicle->stock);
    if (!ID_IS_NULL(stock)) {
        ARRAY_PUSH(&sight->cars, (Car){vehicle_carrier(world_stock(world, stock), vehicle),
                                       .passengers = vehicle->passengers});
    }
}

static void sight_frame(Sight *sight, const World *world, const rh_frame *frame) {
    sight->cars.count = sight->counts.count = sight->players.count = 0;
    for (uint32_t i = 0; i < frame->platform_count; i++) {
        const rh_platform *platform = &frame->platforms[i];
        const StationId station = world_find_station(world, platform->station);
        if (!ID_IS_NULL(station) &&
            platform->index < world_station(world, station)->platforms.count) {
            ARRAY_PUSH(&sight->counts, (PlatformCount){station, platform->index, platform->waiting,
                                                       platform->boarding});
        }
    }
    for (uint32_t i = 0; i < frame->train_count && (sight->counts.count > 0 || sight->inside != 0);
         i++) {
        for (uint32_t j = 0; j < frame->trains[i].vehicle_count; j++) {
            sight_vehicle(sight, world, &frame->trains[i].vehicles[j]);
        }
    }
    for (const rh_person *person = frame->people; person < frame->people + frame->person_count;
         person++) {
        const Vec2 at = {person->x, person->y};
        ARRAY_PUSH(&sight->players,
                   (Pedestrian){at, .goal = at, .level_m = person->z, .is_rooted = true});
    }
}

// ---- Drawing

static void draw_gait(Wardrobe *wardrobe, Renderer *renderer, const Axes *frame, const Gait *gait,
                      const Sight *sight) {
    const Vec3 head = axes_point(frame, gait->feet.x, gait->feet.y, gait->feet.z + 1.4);
    const double apart_m = vec3_apart(head, sight->eye);
    if (apart_m > EYE_ROOM_M && apart_m < sight->reach_m) {
        wardrobe_draw(wardrobe, renderer, frame, gait);
    }
}

static void draw_gathering(Travellers *travellers, Renderer *renderer, const Gathering *gathering) {
    const Axes world = axes_along((Vec3){0}, (Vec2){1, 0}, 0);
    for (uint32_t i = 0; i < gathering->premises.pavements.count; i++) {
        ARRAY_EACH (const Commuter, commuter, &gathering->platforms[i].all) {
            draw_gait(&travellers->outdoors, renderer, &world, &commuter->gait, &travellers->sight);
        }
    }
    ARRAY_EACH (const Gate, gate, &gathering->premises.gates) {
        if (gate->is_stairs) {
            const Obstacle well = gate_stairs(gate);
            const Axes axes = axes_along((Vec3){well.centre.x, well.centre.y, gate_top_m(gate)},
                                         well.along, gate->gradient);
            renderer_add(renderer, &travellers->stairs, &axes, PAINT_WHITE, SHOW_BOTH);
        }
    }
}

static void draw_saloon(Travellers *travellers, Renderer *renderer, const rh_vehicle *vehicle) {
    const World *world = travellers->crowd.world;
    const StockId stock = world_find_stock(world, vehicle->stock);
    if (ID_IS_NULL(stock)) {
        return;
    }
    if (!ID_EQUAL(stock, travellers->saloon_stock)) {
        const Saloon saloon = stock_saloon(world_stock(world, stock));
        saloon_model_free(&travellers->saloon);
        travellers->saloon = saloon_model_make(&saloon);
        travellers->saloon_stock = stock;
    }
    const Axes own =
        vehicle->flipped ? axes_reversed(pose_axes(&vehicle->body)) : pose_axes(&vehicle->body);
    saloon_model_draw(&travellers->saloon, renderer, &own, vehicle->doors_open);
    ARRAY_EACH (const Rider, rider, &travellers->crowd.riders.all) {
        draw_gait(&travellers->indoors, renderer, &own, &rider->gait, &travellers->sight);
    }
}

void travellers_draw(Travellers *travellers, Renderer *renderer, const rh_frame *frame,
                     const Interior *interior, double elapsed_s) {
    const Shot *shot = renderer_shot(renderer);
    const rh_vehicle *inside = interior->part == PART_SALOON ? interior->vehicle : NULL;
    Sight *sight = &travellers->sight;
    sight->eye = shot->lens.eye.origin;
    sight->reach_m = fmin(REACH_DETAILS * shot->quality->detail_m, REACH_MOST_M);
    sight->inside = inside != NULL ? inside->id : 0;
    sight_frame(sight, travellers->crowd.world, frame);
    crowd_step(&travellers->crowd, sight, elapsed_s);
    if (inside != NULL) {
        draw_saloon(travellers, renderer, inside);
    }
    ARRAY_EACH (Gathering *, gathering, &travellers->crowd.gatherings) {
        draw_gathering(travellers, renderer, *gathering);
    }
}
