// The places from which a train is driven, as they are seen from inside: their models, and where
// their instruments are. The eye is at the origin, and x is the way that the driver faces.
#pragma once

#include "view/geometry/shape.h"
#include "view/stock/part.h"

typedef enum {
    METER_PIPE,
    METER_CYLINDER,
    METER_SPEED,
    METER_POWER,
    METER_COUNT,
} MeterKind;

typedef enum {
    HANDLE_THROTTLE,
    HANDLE_BRAKE,
    HANDLE_LOCO_BRAKE,
    HANDLE_DYNAMIC,
    HANDLE_REVERSER,
    HANDLE_COUNT,
} HandleKind;

typedef enum {
    PUSH_HORN,
    PUSH_EMERGENCY,
    PUSH_COUNT,
} PushKind;

// A flat face that carries instruments. Places on it are in metres to the right and up.
typedef struct {
    Vec3 centre;
    double lean_rad; // back from upright
} Fascia;

// A dial or a button, with its label below it.
typedef struct {
    const char *label;
    Vec2 at;
    double radius_m;
} Round;

typedef struct {
    const char *label; // NULL if the cab has none
    Vec2 label_at;
    Vec2 pivot;
    Vec2 ends[2]; // of its knob's travel, from off to full
    Paint knob;
} Handle;

typedef struct {
    Fascia dials; // and buttons
    Fascia levers;
    Round meters[METER_COUNT];
    Round pushes[PUSH_COUNT];
    Handle handles[HANDLE_COUNT];
    Paint face;      // of the dials
    Paint figures;   // on them
    Paint metal;     // of their rims, and of the levers
    double yaw_rad;  // of a gaze at the middle of the instruments
    double foot_rad; // how far below the horizon they reach
} CabLayout;

// They all lie within this slope to either side of that gaze.
#define CAB_HALF_WIDTH 0.54

#define CAB_KNOB_M 0.035 // how far a lever's knob stands out

// NULL for a part that is no cab.
const CabLayout *cab_layout(Part part);

// A place on a fascia, with x out of it and y to the right. `cab` is the eye's.
Axes cab_place(const Axes *cab, Fascia fascia, Vec2 at);

void cab_build_desk(Shape *shape);
void cab_build_shunter(Shape *shape);
void cab_build_footplate(Shape *shape);
