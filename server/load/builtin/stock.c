#include "load/builtin/stock.h"

#define EFFORT_STEP 1.1 // between the speeds of two points: within 0.3% of the hyperbola
#define EMPTY_BRAKE_MPS2 1.0

// A motor gives its full force up to the speed at which it reaches its power.
typedef struct {
    double force_kn;
    double power_kw;
} Rating;

typedef struct {
    double slack_m;
    double breaking_kn;
} Hook;

typedef struct {
    double full_mps2;
    double fill_s;
} Brake;

typedef struct {
    const char *name;
    BodyKind body;
    VehicleShape shape;
    double mass_t;
    double rotating_mass;
    double max_speed_kmh;
    double rolling_per_mille;
    double drag_n_s2_per_m2;
    Brake brake;
    Hook hook;
    double driven_share;
    Rating traction;
    Rating dynamic_brake;
} Design;

// clang-format off
#define LOOSE_CHAIN {0.20, 600}
#define SCREW_TIGHT {0.01, 1350}
#define SCREW_EASED {0.05, 1350}

static const Design designs[] = {
    // name           body                length, bogies  t   rotating km/h rolling drag brake
    {"steam",         BODY_STEAM,         { 9.0,  4.8},   38, 1.10,  90, 4.0, 3.5, {0.7, 4},
     LOOSE_CHAIN, 0.8, {75, 450}, {0, 0}},
    {"tender",        BODY_TENDER,        { 6.5,  3.7},   26, 1.05,  90, 2.5, 0.5, {0.7, 4},
     LOOSE_CHAIN, 1, {0, 0}, {0, 0}},
    {"plank_wagon",   BODY_OPEN_WAGON,    { 5.5,  2.7},   14, 1.04,  60, 2.5, 0.5, {0.4, 6},
     LOOSE_CHAIN, 1, {0, 0}, {0, 0}},
    {"brake_van",     BODY_VAN,           { 6.0,  3.0},   12, 1.05,  90, 2.5, 0.6, {0.9, 4},
     LOOSE_CHAIN, 1, {0, 0}, {0, 0}},
    {"carriage",      BODY_COACH,         { 9.5,  5.5},   13, 1.05,  90, 2.5, 0.5, {0.7, 4},
     LOOSE_CHAIN, 1, {0, 0}, {0, 0}},
    {"shunter",       BODY_SHUNTER,       {10.5,  4.4},   54, 1.12,  60, 2.5, 4.0, {0.9, 3},
     SCREW_EASED, 1, {150, 380}, {0, 0}},
    {"diesel",        BODY_DIESEL,        {21.0, 13.2},  126, 1.10, 120, 2.2, 4.5, {0.9, 4},
     SCREW_EASED, 1, {400, 2000}, {200, 1800}},
    {"electric",      BODY_ELECTRIC,      {19.0, 10.4},   86, 1.10, 200, 2.2, 3.8, {1.1, 3},
     SCREW_TIGHT, 1, {300, 5600}, {150, 5000}},
    {"coach",         BODY_COACH,         {26.4, 19.0},   48, 1.05, 200, 1.5, 0.7, {1.1, 3},
     SCREW_TIGHT, 1, {0, 0}, {0, 0}},
    {"multiple_unit", BODY_MULTIPLE_UNIT, {23.0, 16.0},   46, 1.08, 140, 1.8, 1.6, {1.1, 1.5},
     {0.004, 1000}, 0.5, {52, 550}, {40, 550}},
    {"tram",          BODY_TRAM,          {14.5,  6.4},   22, 1.10,  70, 4.0, 2.0, {1.5, 1},
     {0.004, 400}, 1, {32, 240}, {30, 300}},
    {"van",           BODY_VAN,           {15.5,  9.0},   36, 1.04, 120, 1.5, 0.8, {0.8, 5},
     SCREW_EASED, 1, {0, 0}, {0, 0}},
    {"hopper",        BODY_HOPPER,        {12.5,  7.5},   88, 1.03, 100, 1.3, 1.1, {0.7, 5},
     SCREW_EASED, 1, {0, 0}, {0, 0}},
    {"tank",          BODY_TANK,          {15.0,  9.9},   78, 1.03, 100, 1.4, 0.9, {0.7, 5},
     SCREW_EASED, 1, {0, 0}, {0, 0}},
    {"flat",          BODY_FLAT,          {19.9, 14.6},   52, 1.04, 120, 1.4, 1.0, {0.8, 5},
     SCREW_EASED, 1, {0, 0}, {0, 0}},
};

// The wagons above are as heavy as loaded ones, and stay so. These are the same when empty.
static const struct {
    const char *name;
    const char *like;
    double mass_t;
    double capacity_t;
} empties[] = {
    {"box_wagon",    "van",         16, 28},
    {"hopper_wagon", "hopper",      23, 65},
    {"tank_wagon",   "tank",        24, 54},
    {"flat_wagon",   "flat",        22, 50},
};
// clang-format on

// Full force from `from_mps`, then constant power up to the top speed.
static void add_rating(EffortCurve *curve, Rating rating, double from_mps, double top_mps) {
    const double force_n = rating.force_kn * 1000;
    const double power_w = rating.power_kw * 1000;
    ARRAY_PUSH(curve, (EffortPoint){from_mps, force_n});
    double speed_mps = power_w / force_n;
    while (speed_mps < top_mps) {
        ARRAY_PUSH(curve, (EffortPoint){speed_mps, power_w / speed_mps});
        speed_mps *= EFFORT_STEP;
    }
    ARRAY_PUSH(curve, (EffortPoint){top_mps, MINIMUM(force_n, power_w / top_mps)});
}

static Stock build(const Design *design) {
    Stock stock = stock_make(design->name, design->shape.length_m, design->mass_t * 1000);
    stock.body = design->body;
    stock.shape = design->shape;
    stock.rotating_mass = design->rotating_mass;
    stock.max_speed_mps = design->max_speed_kmh / KMH_PER_MPS;
    stock.resistance_n[0] = design->rolling_per_mille / 1000 * stock.mass_kg * GRAVITY_MPS2;
    stock.resistance_n[2] = design->drag_n_s2_per_m2;
    stock.brake_n = design->brake.full_mps2 * stock.mass_kg;
    stock.brake_fill_s = design->brake.fill_s;
    stock.driven_share = design->driven_share;
    stock.coupler.slack_m = design->hook.slack_m;
    stock.coupler.breaking_n = design->hook.breaking_kn * 1000;
    if (design->traction.force_kn > 0) {
        add_rating(&stock.tractive_effort, design->traction, 0, stock.max_speed_mps);
    }
    if (design->dynamic_brake.force_kn > 0) {
        // Motors that are hardly turning cannot brake.
        ARRAY_PUSH(&stock.dynamic_brake, (EffortPoint){0, 0});
        add_rating(&stock.dynamic_brake, design->dynamic_brake, 2, stock.max_speed_mps);
    }
    return stock;
}

void builtin_stock_add(World *world) {
    for (uint32_t i = 0; i < COUNT_OF(designs); i++) {
        world_add_stock(world, build(&designs[i]));
    }
    for (uint32_t i = 0; i < COUNT_OF(empties); i++) {
        const Stock *full = world_stock(world, world_find_stock(world, empties[i].like));
        Stock stock = stock_copy(full, empties[i].name);
        stock.mass_kg = empties[i].mass_t * 1000;
        stock.capacity_kg = empties[i].capacity_t * 1000;
        stock.resistance_n[0] *= stock.mass_kg / full->mass_kg;
        stock.brake_n = EMPTY_BRAKE_MPS2 * stock.mass_kg;
        world_add_stock(world, stock);
    }
}
