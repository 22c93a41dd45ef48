#include "view/trains/lamps.h"

#include "view/stock/pose.h"

#define PAINT_HEAD 0xFFF6DC
#define PAINT_TAIL 0xFF2A1C
#define SMASHED 0.15 // the damage at which they go out

void lamps_draw(Renderer *renderer, Catalogue *catalogue, Terrain *terrain, const World *world,
                const rh_train *train, Glares *glares) {
    const Shot *shot = renderer_shot(renderer);
    const Vec3 eye = shot->lens.eye.origin;
    for (uint32_t first = 0; first < 2 && train->driver != NULL; first++) {
        const rh_vehicle *vehicle = &train->vehicles[first ? 0 : train->vehicle_count - 1];
        const StockId stock = world_find_stock(world, vehicle->stock);
        const Axes outward =
            first ? pose_axes(&vehicle->body) : axes_reversed(pose_axes(&vehicle->body));
        const double distance_m = vec3_apart(eye, outward.origin);
        if (ID_IS_NULL(stock) || distance_m > shot->sight_m || vehicle->damage > SMASHED) {
            continue;
        }
        const bool leads = (train->direction > 0) == first;
        const Paint colour = leads ? PAINT_HEAD : PAINT_TAIL;
        const Vec3 place = catalogue_lamp(catalogue, stock, first != vehicle->flipped);
        const double facing =
            vec3_dot(outward.forward,
                     vec3_unit(vec3_from_to(axes_point(&outward, place.x, 0, place.z), eye)));
        const double glare =
            smooth_step(0, 0.5, facing) * fmax(shot->daylight.lamps, shot->daylight.weather.fog);
        for (int32_t side = -1; side <= 1; side += 2) {
            const Axes lamp = axes_moved(outward, place.x, side * place.y, place.z);
            if (distance_m < shot->quality->detail_m * 2) {
                renderer_add(renderer, catalogue_part(catalogue, PART_LAMP), &lamp, colour,
                             SHOW_BODY);
            }
            if (glare > 0) {
                ARRAY_PUSH(glares, (Glare){lamp.origin, ink_faded(colour << 8 | 0xFF, glare)});
            }
        }
        // Light falls on all that is above a beam too, so a tunnel's must not reach the street.
        const Axes beam = axes_moved(outward, place.x, 0, 0);
        if (leads && shot->daylight.lamps > 0 &&
            (shot->in_tunnel || !terrain_is_in_tunnel(terrain, axes_point(&beam, 10, 0, 1)))) {
            renderer_add_beam(renderer, &beam);
        }
    }
}
