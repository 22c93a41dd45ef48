#include "proto/forms.h"

// Rounded first, so that 15 digits print the number in its shortest form. Adding 0 is for -0.
static json_t *rounded(double value, double steps_per_unit) {
    return isfinite(value) ? json_real(floor(value * steps_per_unit + 0.5) / steps_per_unit + 0.0)
                           : json_null();
}

json_t *form_time(double time_s) {
    return rounded(time_s, 1e6);
}

json_t *form_measure(double value) {
    return rounded(value, 1e4);
}

static void add_pose(json_t *form, Vec3 at, double heading_deg) {
    json_object_set_new(form, "x", form_measure(at.x));
    json_object_set_new(form, "y", form_measure(at.y));
    json_object_set_new(form, "z", form_measure(at.z));
    // Just short of north would round up to 360.
    json_object_set_new(form, "heading_deg",
                        form_measure(heading_deg < 359.99995 ? heading_deg : 0));
}

static json_t *form_dents(const Dents *dents) {
    json_t *points = json_array();
    for (uint32_t i = 0; i < DENT_POINTS; i++) {
        const int8_t *steps = dents->steps[i];
        json_array_append_new(points, json_pack("[o, o, o]", form_measure(steps[0] * DENT_STEP_M),
                                                form_measure(steps[1] * DENT_STEP_M),
                                                form_measure(steps[2] * DENT_STEP_M)));
    }
    return points;
}

void form_add_point(json_t *form, Vec3 point) {
    json_object_set_new(form, "x", form_measure(point.x));
    json_object_set_new(form, "y", form_measure(point.y));
    json_object_set_new(form, "z", form_measure(point.z));
}

void form_add_degrees(json_t *form, MapOrigin origin, Vec2 point) {
    if (origin.is_known) {
        const Projection projection = projection_of(origin);
        const Vec2 degrees = projection_invert(&projection, point);
        json_object_set_new(form, "lat", json_real(round(degrees.y * 1e7) / 1e7));
        json_object_set_new(form, "lon", json_real(round(degrees.x * 1e7) / 1e7));
    }
}

json_t *form_vehicle(const VehicleForm *vehicle) {
    json_t *form = json_pack("{s:I, s:s}", "id", (json_int_t)vehicle->id, "stock", vehicle->stock);
    add_pose(form, vehicle->centre, vehicle->heading_deg);
    json_object_set_new(form, "length_m", form_measure(vehicle->length_m));
    json_object_set_new(form, "speed_mps", form_measure(vehicle->speed_mps));
    json_object_set_new(form, "damage", form_measure(vehicle->damage));
    if (vehicle->dents != NULL) {
        json_object_set_new(form, "dents", form_dents(vehicle->dents));
    }
    return form;
}

json_t *form_person(const PersonForm *person) {
    json_t *form = json_pack("{s:s}", "name", person->name);
    add_pose(form, person->feet, person->heading_deg);
    json_object_set_new(form, "on", person->on != 0 ? json_integer(person->on) : json_null());
    json_object_set_new(form, "airborne", json_boolean(person->airborne));
    return form;
}

json_t *form_train(const TrainForm *train, json_t *vehicles) {
    return json_pack("{s:s, s:s?, s:o, s:o, s:o*}", "id", train->name, "driver", train->driver,
                     "speed_mps", form_measure(train->speed_mps), "odometer_m",
                     form_measure(train->odometer_m), "vehicles", vehicles);
}

json_t *form_frame(double time_s, json_t *trains) {
    return json_pack("{s:o, s:o, s:[]}", "t", form_time(time_s), "trains", trains, "people");
}

char *form_text(const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    REQUIRE(text != NULL, "JSON text must be valid UTF-8");
    return text;
}

char *form_text_new(json_t *value) {
    char *text = form_text(value);
    json_decref(value);
    return text;
}

void form_print(FILE *stream, const json_t *value) {
    char *text = form_text(value);
    fprintf(stream, "%s\n", text);
    free(text);
}

void form_print_new(FILE *stream, json_t *value) {
    form_print(stream, value);
    json_decref(value);
}
