// A kind of vehicle.
#pragma once

#include "track/track.h"

#define VEHICLE_WIDTH_M 3.0

ID_TYPE(StockId);

// What it looks like. Physics goes by the figures alone.
typedef enum {
    BODY_DIESEL,
    BODY_SHUNTER,
    BODY_ELECTRIC,
    BODY_STEAM,
    BODY_TENDER,
    BODY_MULTIPLE_UNIT,
    BODY_TRAM,
    BODY_COACH,
    BODY_VAN,
    BODY_OPEN_WAGON,
    BODY_HOPPER,
    BODY_TANK,
    BODY_FLAT,
    BODY_KIND_COUNT,
} BodyKind;

// A force by speed: linear between points, level beyond the first and last, zero with no points.
typedef struct {
    double speed_mps;
    double force_n;
} EffortPoint;

typedef ARRAY(EffortPoint) EffortCurve;

// The force of one vehicle's draft gear as it is pressed in, and as it comes back.
typedef struct {
    double deflection_m;
    double loading_n;
    double unloading_n;
} GearPoint;

typedef struct {
    double slack_m;
    double breaking_n;
    ARRAY(GearPoint) gear; // empty for standard buffers and draw gear
} Coupler;

// A colour that a world gives its stock, in place of the usual one for its body.
typedef struct {
    bool is_given;
    uint32_t rgb; // 0xRRGGBB
} StockColour;

// Owns its name and curves.
typedef struct {
    char *name;
    BodyKind body;
    VehicleShape shape;
    double mass_kg;       // with no load
    double capacity_kg;   // of freight
    double rotating_mass; // factor on the mass, for acceleration only
    double max_speed_mps;
    double resistance_n[3]; // a + b·v + c·v²
    double brake_n;         // at full service; 0 for a vehicle with only a handbrake
    double brake_fill_s;    // from released to full service
    double driven_share;    // of its weight, on the axles that power and dynamic brake act on
    EffortCurve tractive_effort;
    EffortCurve dynamic_brake;
    Coupler coupler;
    uint16_t gauge_mm; // 0 runs on any gauge
    StockColour colour;
    StockColour trim_colour;
} Stock;

// Keywords by BodyKind: "diesel", "open_wagon".
extern const char *const body_kind_names[BODY_KIND_COUNT];

// An unpowered vehicle with the defaults that suit its length and mass. Copies the name.
Stock stock_make(const char *name, double length_m, double mass_kg);
Stock stock_copy(const Stock *model, const char *name);
void stock_free(Stock *stock);

// Whether they have the same figures, whatever their names and colours.
bool stock_equal(const Stock *a, const Stock *b);

double effort_at(const EffortCurve *curve, double speed_mps);

static inline bool stock_is_powered(const Stock *stock) {
    return stock->tractive_effort.count > 0;
}
