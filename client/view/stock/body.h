// What the models of vehicles are made from. A model's origin is the middle of the vehicle at rail
// level, with x toward its own front.
#pragma once

#include "view/geometry/shape.h"
#include "world/stock.h"

#define BUFFER_HEIGHT_M 1.05
#define BUFFER_OFFSET_M 0.875
#define FLOOR_M 1.25
#define WHEEL_RADIUS_M 0.46
#define DRIVER_RADIUS_M 0.68 // of wheels that are joined by rods

#define PAINT_FRAME 0x26272A
#define PAINT_ROOF 0x7E8286
#define PAINT_YELLOW 0xF0BE22
#define PAINT_CREAM 0xEDE5CC
#define PAINT_SILVER 0xDFE2E4
#define PAINT_STRIPE 0xF3F3F0
#define PAINT_BRASS 0xD3A83C
#define PAINT_LIVERY_DARK (FINISH_LIVERY | 0xB4B4B4)

// A body under construction.
typedef struct {
    Shape shape;
    double half_m;  // from the middle to a headstock
    double bogie_m; // from the middle to a bogie
    bool laden;     // with a load that is part of it, since its stock has no capacity
    bool fine;      // whether small parts are wanted
    Vec3 lamps[2];  // the left one at the rear and at the front, as if each end were the front
} Body;

typedef void BodyBuilder(Body *body);

BodyBuilder body_build_diesel, body_build_shunter, body_build_electric, body_build_steam,
    body_build_tender, body_build_multiple_unit, body_build_tram, body_build_coach, body_build_van,
    body_build_open_wagon, body_build_hopper, body_build_tank, body_build_flat;

// One line along a hull, and the paint of the strip above it.
typedef struct {
    double half_width_m;
    double z_m;
    double setback_m; // of the nose at this height
    Paint side;
    Paint front; // or 0 for the same
} HullLine;

// A closed body whose two ends narrow to `taper` of its width over `nose_m`. The lines go from the
// bottom up, and the roof closes the last.
void body_hull(Body *body, const HullLine *lines, uint32_t count, double nose_m, double taper);

// Solebars and headstocks. Where no bogies are drawn, a dark block stands in for them.
void body_underframe(Body *body, double half_width_m);

// Parts that are evenly spaced along both sides.
typedef struct {
    double from_x, to_x;
    double y;
    double from_z, to_z;
    double pitch_m; // roughly
    double width_m;
} Row;

void body_panels(Body *body, Row row);
void body_ribs(Body *body, Row row);

// Calls the builder for the front end and, turned about, for the rear.
void body_both_ends(Body *body, BodyBuilder *build_end);

// A pair of them that face forward.
void body_headlamps(Body *body, double x, double y, double z);
void body_pantograph(Body *body, double x, double roof_m);

// The box of an open wagon or a hopper whose body is twice `half_m` long.
typedef struct {
    double half_m;
    double from_z, to_z;
} Hold;

Hold wagon_hold(BodyKind kind, double half_m);
double van_door_half_m(double half_m);

// A roof from a corner and its mirror images up to a ridge that ends at `peak`.
void shape_heap(Shape *shape, Vec3 corner, Vec3 peak);

// The length of a buffer, which is less on a very short vehicle.
double stock_buffer_m(const Stock *stock);
