// railtoolkit's rolling-stock schema, version 2022.05, with the resistance formulas of its
// TrainRuns.jl. Coefficients are in ‰ of the weight, and go with speeds in km/h.
#include "load/file/stock.h"

#define HEADWIND_KMH 15.0
#define RANGE_PER_MILLE ((Range){0, 1000})

typedef enum {
    TYPE_FREIGHT,
    TYPE_PASSENGER,
    TYPE_TRACTION_UNIT,
    TYPE_MULTIPLE_UNIT,
} VehicleType;

// Adds force_n·((V + headwind)/100)², multiplied out for v in m/s.
static void add_air_resistance(Stock *stock, double force_n, double headwind_kmh) {
    const double per_speed = KMH_PER_MPS / 100;
    const double wind = headwind_kmh / 100;
    stock->resistance_n[0] += force_n * wind * wind;
    stock->resistance_n[1] += force_n * 2 * wind * per_speed;
    stock->resistance_n[2] += force_n * per_speed * per_speed;
}

static double read_newtons_per_tonne(Value entry, const char *key) {
    return value_real(value_get(entry, key), RANGE_PER_MILLE, 0) * GRAVITY_MPS2;
}

static void read_resistance(Stock *stock, Value entry, VehicleType type, double empty_t) {
    const double base = read_newtons_per_tonne(entry, "base_resistance");
    const double rolling = read_newtons_per_tonne(entry, "rolling_resistance");
    const double air = read_newtons_per_tonne(entry, "air_resistance");
    if (base + rolling + air == 0 && !value_get(entry, "base_resistance").present) {
        return;
    }
    memset(stock->resistance_n, 0, sizeof stock->resistance_n);
    if (type >= TYPE_TRACTION_UNIT) {
        const double driven_t = stock->driven_share * empty_t;
        stock->resistance_n[0] = base * driven_t + rolling * (empty_t - driven_t);
        add_air_resistance(stock, air * empty_t, HEADWIND_KMH);
        return;
    }
    const double loaded_t = stock->mass_kg / 1000;
    stock->resistance_n[0] = base * loaded_t;
    if (type == TYPE_PASSENGER) {
        stock->resistance_n[1] = rolling * loaded_t * KMH_PER_MPS / 100;
    }
    add_air_resistance(stock, air * loaded_t, type == TYPE_PASSENGER ? HEADWIND_KMH : 0);
}

static BodyKind read_body(Value entry, VehicleType type) {
    static const char *const powers[] = {"diesel", "electric", "steam"};
    static const BodyKind engines[] = {BODY_DIESEL, BODY_ELECTRIC, BODY_STEAM};
    static const BodyKind others[] = {[TYPE_FREIGHT] = BODY_OPEN_WAGON,
                                      [TYPE_PASSENGER] = BODY_COACH,
                                      [TYPE_MULTIPLE_UNIT] = BODY_MULTIPLE_UNIT};
    return type == TYPE_TRACTION_UNIT
               ? engines[VALUE_KEYWORD(value_get(entry, "power_type"), powers, 0)]
               : others[type];
}

static Stock read_vehicle(Value entry, const char *name, double load) {
    static const char *const types[] = {"freight", "passenger", "traction_unit", "multiple_unit"};
    const VehicleType type = VALUE_KEYWORD(value_need(entry, "vehicle_type"), types, TYPE_FREIGHT);
    const double length_m = value_real(value_need(entry, "length"), RANGE_LENGTH_M, 1);
    const double empty_t = value_real(value_need(entry, "mass"), RANGE_MASS_T, 1);
    const double limit_t = value_real(value_get(entry, "load_limit"), (Range){0, 100000}, 0);

    Stock stock = stock_make(name, length_m, (empty_t + load * limit_t) * 1000);
    stock.body = read_body(entry, type);
    stock.rotating_mass = value_real(value_get(entry, "rotation_mass"), RANGE_ROTATING_MASS,
                                     type >= TYPE_TRACTION_UNIT ? 1.09 : 1.06);
    const Value top_speed = value_get(entry, "speed_limit");
    if (top_speed.present) {
        stock.max_speed_mps = value_real(top_speed, RANGE_SPEED_KMH, 1) / KMH_PER_MPS;
    }
    const double driven_t = value_real(value_get(entry, "mass_traction"), (Range){0, 100000}, 0);
    stock.driven_share = driven_t > 0 ? CLAMP(driven_t / empty_t, 0.001, 1) : 1;
    read_resistance(&stock, entry, type, empty_t);
    effort_read(&stock.tractive_effort, value_get(entry, "tractive_effort"), 1);
    return stock;
}

static void read_formation(Value entry, const NameMap *vehicle_names, Formations *formations) {
    const Value id = value_get(entry, "id");
    Consist consist = {0};
    VALUE_EACH (member, value_need(entry, "formation")) {
        const StockId stock = {value_lookup(member, vehicle_names, "vehicle")};
        if (!ID_IS_NULL(stock)) {
            ARRAY_PUSH(&consist, stock);
        }
    }
    ARRAY_PUSH(&formations->consists, consist);
    const char *name = value_title(id.present ? id : value_need(entry, "name"), "");
    name_map_remove(&formations->names, name);
    name_map_add(&formations->names, name, formations->consists.count);
}

void railtoolkit_read(Value root, double load, StockList *vehicles, Formations *formations) {
    static const char *const keys[] = {
        "id",
        "name",
        "uuid",
        "picture",
        "vehicle_type",
        "power_type",
        "length",
        "mass",
        "load_limit",
        "mass_traction",
        "speed_limit",
        "rotation_mass",
        "a_braking",
        "air_resistance",
        "base_resistance",
        "rolling_resistance",
        "tractive_effort",
    };
    const Value list = value_get(root, "vehicles");
    if (!root.present) {
        value_fail(root, "empty_file", "the file is empty");
    } else if (value_count(list) == 0) {
        value_fail(root, "wrong_file",
                   "this is not railtoolkit rolling stock: it has no `vehicles`");
    }
    NameMap names = {0};
    VALUE_EACH (entry, list) {
        value_check_slips(entry, "a vehicle", keys, COUNT_OF(keys));
        const char *name =
            value_new_name(value_need(entry, "id"), &names, vehicles->count + 1, "vehicle");
        ARRAY_PUSH(vehicles, read_vehicle(entry, name, load));
    }
    VALUE_EACH (entry, value_get(root, "trains")) {
        read_formation(entry, &names, formations);
    }
    name_map_free(&names);
}
