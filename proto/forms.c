#include "proto/forms.h"

// Rounded first, so that 15 digits print the number in its shortest form. Adding zero turns -0 to
// 0.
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

json_t *form_vehicle(const VehicleForm *vehicle) {
    // Just short of north would round up to 360.
    const double heading_deg = vehicle->heading_deg < 359.99995 ? vehicle->heading_deg : 0;
    json_t *form = json_pack("{s:I, s:s}", "id", (json_int_t)vehicle->id, "stock", vehicle->stock);
    json_object_set_new(form, "x", form_measure(vehicle->centre.x));
    json_object_set_new(form, "y", form_measure(vehicle->centre.y));
    json_object_set_new(form, "z", form_measure(vehicle->centre.z));
    json_object_set_new(form, "heading_deg", form_measure(heading_deg));
    json_object_set_new(form, "length_m", form_measure(vehicle->length_m));
    json_object_set_new(form, "speed_mps", form_measure(vehicle->speed_mps));
    json_object_set_new(form, "damage", form_measure(vehicle->damage));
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

void form_print(FILE *stream, const json_t *value) {
    char *text = form_text(value);
    fprintf(stream, "%s\n", text);
    free(text);
}
