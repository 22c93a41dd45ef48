// Commands that ask about the land.
#include "proto/forms.h"
#include "sim/handlers.h"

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
