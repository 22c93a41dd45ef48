// Commands that ask about the land.
#include "proto/forms.h"
#include "sim/commands/handlers.h"
#include "world/projection.h"

bool do_ground(const Request *request) {
    Land *land = ground_land(request->sim->ground);
    const Vec2 point = {request->command->arguments[0].number,
                        request->command->arguments[1].number};
    json_object_set_new(request->reply, "ground",
                        json_pack("{s:o, s:s}", "z",
                                  form_measure(land_height_m(land, LEVEL_FINE, point)), "cover",
                                  cover_kind_names[land_cover(land, point)]));
    return true;
}

bool do_locate(const Request *request) {
    const World *world = request->sim->world;
    if (!world->origin.is_known) {
        return FAIL(request->error, "not_a_map",
                    "this world is not made from a map, so it is nowhere on Earth");
    }
    const Projection projection = projection_of(world->origin);
    const Vec2 point = projection_place(&projection, (Vec2){request->command->arguments[1].number,
                                                            request->command->arguments[0].number});
    json_object_set_new(
        request->reply, "locate",
        json_pack("{s:o, s:o}", "x", form_measure(point.x), "y", form_measure(point.y)));
    return true;
}
