// railtoolkit's rolling-stock schema, versions 2022.04 and 2022.05, with the resistance formulas of
// its TrainRuns.jl. Coefficients are in ‰ of the weight, and go with speeds in km/h.
#include "load/file/railtoolkit.h"

#include "load/file/forces.h"

#define HEADWIND_KMH 15.0
#define ADHESION 0.2 // gives the effort of an engine that has no table of it
#define RANGE_PER_MILLE ((Range){0, 1000})

typedef enum {
    TYPE_FREIGHT,
    TYPE_PASSENGER,
    TYPE_TRACTION_UNIT,
    TYPE_MULTIPLE_UNIT,
} VehicleType;

typedef struct {
    double load;
    StockList *vehicles;
    Formations *formations;
    Borrowings *borrowings;
    NameMap names; // of this file's vehicles
} FileReader;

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
    if (type >= TYPE_TRACTION_UNIT) {
        const double grip_n = ADHESION * stock.driven_share * empty_t * 1000 * GRAVITY_MPS2;
        ARRAY_PUSH(&stock.tractive_effort, (EffortPoint){0, grip_n});
    }
    effort_read(&stock.tractive_effort, value_get(entry, "tractive_effort"), 1);
    return stock;
}

static void add_vehicle(FileReader *reader, Value entry) {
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
    value_check_slips(entry, "a vehicle", keys, COUNT_OF(keys));
    const char *name = value_new_name(value_need(entry, "id"), &reader->names,
                                      reader->vehicles->count + 1, "vehicle");
    ARRAY_PUSH(reader->vehicles, read_vehicle(entry, name, reader->load));
}

static void add_formation(FileReader *reader, Value entry) {
    Formations *formations = reader->formations;
    const Value id = value_get(entry, "id");
    Consist consist = {0};
    VALUE_EACH (member, value_need(entry, "formation")) {
        const char *vehicle = value_name(member);
        const StockId stock = {name_map_find(&reader->names, vehicle)};
        if (ID_IS_NULL(stock)) {
            char *place = text_format("%s:%u:%u", entry.reading->file_name, member.node->line,
                                      member.node->column);
            ARRAY_PUSH(reader->borrowings, (Borrowing){formations->consists.count, consist.count,
                                                       text_copy(vehicle), place});
        }
        ARRAY_PUSH(&consist, stock);
    }
    ARRAY_PUSH(&formations->consists, consist);
    const char *name = value_title(id.present ? id : value_need(entry, "name"), "");
    name_map_remove(&formations->names, name);
    name_map_add(&formations->names, name, formations->consists.count);
}

// Version 2022.04 has one entry under the singular, where later ones have a list. Says if it had
// any.
static bool read_entries(FileReader *reader, Value root, const char *singular, const char *plural,
                         void (*add)(FileReader *, Value)) {
    const Value only = value_get(root, singular);
    const Value list = value_get(root, plural);
    if (only.present) {
        add(reader, only);
    }
    VALUE_EACH (entry, list) {
        add(reader, entry);
    }
    return only.present || value_count(list) > 0;
}

// Another version may fail to load, or lose the figures that it has moved. Either way it is named.
static void tell_of_version(Value root, const char *version) {
    if (strcmp(version, "2022.05") == 0 || strcmp(version, "2022.04") == 0) {
        return;
    }
    if (value_ok(root)) {
        value_doubt(value_get(root, "schema_version"),
                    "railtoolkit's version %.20s is read as 2022.05, so newer keys are left out",
                    version);
    } else {
        error_prefix(root.reading->error,
                     "railtoolkit's version %.20s cannot be read as 2022.05: ", version);
    }
}

void railtoolkit_read(Value root, double load, StockList *vehicles, Formations *formations,
                      Borrowings *borrowings) {
    if (!root.present) {
        value_fail(root, "empty_file", "the file is empty");
    }
    const char *version = value_text(value_get(root, "schema_version"), "2022.05");
    FileReader reader = {load, vehicles, formations, borrowings, .names = {0}};
    const bool has_vehicles = read_entries(&reader, root, "vehicle", "vehicles", add_vehicle);
    const bool has_trains = read_entries(&reader, root, "train", "trains", add_formation);
    if (!has_vehicles && !has_trains) {
        value_fail(root, "wrong_file",
                   "this is not railtoolkit rolling stock: it has neither `vehicles` nor `trains`");
    }
    tell_of_version(root, version);
    name_map_free(&reader.names);
}
