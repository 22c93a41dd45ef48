#include "view/roads/roads.h"

#include "lib/crossings.h"
#include "view/roads/booms.h"
#include "view/roads/cars.h"
#include "view/roads/traffic.h"

#define SIGHT_DETAILS 5.0
#define SIGHT_MAX_M 500.0 // the server tells of the crossings that a street so near can have

struct Roads {
    Traffic traffic;
    CarModels models;
    Booms booms;
};

Roads *roads_create(const World *world, Terrain *terrain) {
    Roads *roads = NEW(Roads, 1);
    *roads = (Roads){
        {.surface = {world, .terrain = terrain}}, car_models_make(), booms_make(world, terrain)};
    return roads;
}

void roads_free(Roads *roads) {
    traffic_free(&roads->traffic);
    car_models_free(&roads->models);
    booms_free(&roads->booms);
    free(roads);
}

bool roads_draw(Roads *roads, Renderer *renderer, rh_client *client, const rh_frame *frame) {
    const Shot *shot = renderer_shot(renderer);
    if (!roads->booms.world->life.road_traffic || shot->underground) {
        return true;
    }
    const Items rows = client_crossings(client);
    const double reach_m = fmin(SIGHT_DETAILS * shot->quality->detail_m, SIGHT_MAX_M);
    const bool has_all =
        traffic_place(&roads->traffic, vec3_plan(shot->lens.eye.origin), reach_m, frame, rows);
    ARRAY_EACH (const PlacedCar, placed, &roads->traffic.cars) {
        if (renderer_wants(renderer, placed->axes.origin, car_lengths_m[placed->car.kind])) {
            car_draw(&roads->models, renderer, &placed->car, placed->axes, placed->size);
        }
    }
    booms_draw(&roads->booms, renderer, rows, frame->time_s);
    return has_all;
}
