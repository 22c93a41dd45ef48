#include "support/people.h"

const Person *person_of(const Sim *sim, const char *name) {
    ARRAY_EACH (const Person, person, sim_people(sim)) {
        if (strcmp(person->name, name) == 0) {
            return person;
        }
    }
    error_abort(__FILE__, __LINE__, name, "put the player on foot first");
}

Vec3 place_against(Vec3 place, Vec3 centre, double heading_deg) {
    const double east = sin(heading_deg * RAD_PER_DEG);
    const double north = cos(heading_deg * RAD_PER_DEG);
    const Vec2 apart = vec2_subtract(vec3_plan(place), vec3_plan(centre));
    return (Vec3){apart.x * east + apart.y * north, apart.y * east - apart.x * north,
                  place.z - centre.z};
}

static double number(const json_t *form, const char *key) {
    return json_number_value(json_object_get(form, key));
}

Vec3 person_against(const Sim *sim, const char *name, uint32_t vehicle) {
    json_t *frame = sim_frame_json(sim);
    const json_t *trains = json_object_get(frame, "trains");
    Vec3 place = {NAN, NAN, NAN};
    for (size_t t = 0; t < json_array_size(trains); t++) {
        const json_t *vehicles = json_object_get(json_array_get(trains, t), "vehicles");
        for (size_t v = 0; v < json_array_size(vehicles); v++) {
            const json_t *form = json_array_get(vehicles, v);
            if (number(form, "id") == vehicle) {
                const Vec3 centre = {number(form, "x"), number(form, "y"), number(form, "z")};
                place =
                    place_against(person_of(sim, name)->feet, centre, number(form, "heading_deg"));
            }
        }
    }
    json_decref(frame);
    return place;
}
