#include "world/stock.h"

const char *const body_kind_names[BODY_KIND_COUNT] = {
    [BODY_DIESEL] = "diesel",     [BODY_SHUNTER] = "shunter",
    [BODY_ELECTRIC] = "electric", [BODY_STEAM] = "steam",
    [BODY_TENDER] = "tender",     [BODY_MULTIPLE_UNIT] = "multiple_unit",
    [BODY_TRAM] = "tram",         [BODY_COACH] = "coach",
    [BODY_VAN] = "van",           [BODY_OPEN_WAGON] = "open_wagon",
    [BODY_HOPPER] = "hopper",     [BODY_TANK] = "tank",
    [BODY_FLAT] = "flat",
};

Stock stock_make(const char *name, double length_m, double mass_kg) {
    return (Stock){
        .name = text_copy(name),
        .body = BODY_VAN,
        .shape = {.length_m = length_m, .bogie_spacing_m = 0.7 * length_m},
        .mass_kg = mass_kg,
        .rotating_mass = 1,
        .max_speed_mps = 400 / KMH_PER_MPS,
        .resistance_n = {0.0015 * mass_kg * GRAVITY_MPS2, 0, 0.6},
        .brake_n = 0.9 * mass_kg,
        .brake_fill_s = 4,
        .driven_share = 1,
        .coupler = {.slack_m = 0.05, .breaking_n = 1.35e6},
    };
}

Stock stock_copy(const Stock *model, const char *name) {
    Stock stock = *model;
    stock.name = text_copy(name);
    stock.tractive_effort = (EffortCurve){0};
    stock.dynamic_brake = (EffortCurve){0};
    memset(&stock.coupler.gear, 0, sizeof stock.coupler.gear);
    ARRAY_APPEND(&stock.tractive_effort, model->tractive_effort.items,
                 model->tractive_effort.count);
    ARRAY_APPEND(&stock.dynamic_brake, model->dynamic_brake.items, model->dynamic_brake.count);
    ARRAY_APPEND(&stock.coupler.gear, model->coupler.gear.items, model->coupler.gear.count);
    return stock;
}

// Their items are rows of doubles, with no padding.
#define TABLES_EQUAL(a, b)                                                       \
    ((a).count == (b).count &&                                                   \
     ((a).count == 0 || memcmp((const char *)(a).items, (const char *)(b).items, \
                               (a).count * sizeof *(a).items) == 0))

bool stock_equal(const Stock *a, const Stock *b) {
    return a->body == b->body && a->shape.length_m == b->shape.length_m &&
           a->shape.bogie_spacing_m == b->shape.bogie_spacing_m && a->mass_kg == b->mass_kg &&
           a->capacity_kg == b->capacity_kg && a->rotating_mass == b->rotating_mass &&
           a->max_speed_mps == b->max_speed_mps && a->resistance_n[0] == b->resistance_n[0] &&
           a->resistance_n[1] == b->resistance_n[1] && a->resistance_n[2] == b->resistance_n[2] &&
           a->brake_n == b->brake_n && a->brake_fill_s == b->brake_fill_s &&
           a->driven_share == b->driven_share && a->gauge_mm == b->gauge_mm &&
           a->coupler.slack_m == b->coupler.slack_m &&
           a->coupler.breaking_n == b->coupler.breaking_n &&
           TABLES_EQUAL(a->tractive_effort, b->tractive_effort) &&
           TABLES_EQUAL(a->dynamic_brake, b->dynamic_brake) &&
           TABLES_EQUAL(a->coupler.gear, b->coupler.gear);
}

void stock_free(Stock *stock) {
    free(stock->name);
    ARRAY_FREE(&stock->tractive_effort);
    ARRAY_FREE(&stock->dynamic_brake);
    ARRAY_FREE(&stock->coupler.gear);
}

double effort_at(const EffortCurve *curve, double speed_mps) {
    if (curve->count == 0) {
        return 0;
    }
    const EffortPoint *low = curve->items;
    const EffortPoint *high = &ARRAY_LAST(curve);
    if (speed_mps <= low->speed_mps || speed_mps >= high->speed_mps) {
        return speed_mps <= low->speed_mps ? low->force_n : high->force_n;
    }
    while (high - low > 1) {
        const EffortPoint *middle = low + (high - low) / 2;
        *(middle->speed_mps <= speed_mps ? &low : &high) = middle;
    }
    const double share = (speed_mps - low->speed_mps) / (high->speed_mps - low->speed_mps);
    return low->force_n + (high->force_n - low->force_n) * share;
}
