// The JSON forms of trains and frames, so that a server's trace and a client's view read the same.
// Each function returns a value that the caller owns, and takes over any value passed to it.
#pragma once

#include "world/dents.h"
#include "world/projection.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    uint32_t id;
    const char *stock;
    Vec3 centre;
    double heading_deg;
    double length_m;
    double speed_mps;
    double damage;
    const Dents *dents; // or NULL
} VehicleForm;

typedef struct {
    const char *name;
    Vec3 feet;
    double heading_deg;
    uint32_t on; // a vehicle's id, or 0
    bool airborne;
} PersonForm;

typedef struct {
    const char *name;
    const char *driver; // or NULL
    double speed_mps;
    double odometer_m;
} TrainForm;

// Times have six decimals; positions and other measures have four.
json_t *form_time(double time_s);
json_t *form_measure(double value);

// Adds `x`, `y` and `z`.
void form_add_point(json_t *form, Vec3 point);

// Adds `lat` and `lon`, with seven decimals, if the origin is known.
void form_add_degrees(json_t *form, MapOrigin origin, Vec2 point);

json_t *form_vehicle(const VehicleForm *vehicle);

// `vehicles` is an array, or NULL to leave them out.
json_t *form_train(const TrainForm *train, json_t *vehicles);

json_t *form_person(const PersonForm *person);

// Its list of people is empty, for the caller to fill.
json_t *form_frame(double time_s, json_t *trains);

// One compact line. Neither takes the value over; the caller frees the text.
char *form_text(const json_t *value);
void form_print(FILE *stream, const json_t *value);

// As jansson's functions of that ending, these take the value over.
char *form_text_new(json_t *value);
void form_print_new(FILE *stream, json_t *value);
