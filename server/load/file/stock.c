#include "load/context/limits.h"
#include "load/file/forces.h"
#include "load/file/railtoolkit.h"
#include "load/input/input.h"
#include "load/input/path.h"

typedef struct {
    World *world;
    Formations *formations;
    Borrowings borrowings;
    NameMap own_names; // a world may replace built-in stock, but not its own
    uint32_t includes;
} StockReader;

// A quantity in a unit of the file's, which stays as it is where the value is missing.
static void read_scaled(double *quantity, Value value, Range range, double scale) {
    if (value.present) {
        *quantity = value_real(value, range, range.low) * scale;
    }
}

static void read_coupler(Coupler *coupler, Value entry) {
    static const char *const keys[] = {"slack_m", "breaking_kn", "gear_kn"};
    if (entry.present && VALUE_KEYS(entry, "a coupler", keys)) {
        read_scaled(&coupler->slack_m, value_get(entry, "slack_m"), (Range){0, 5}, 1);
        read_scaled(&coupler->breaking_n, value_get(entry, "breaking_kn"), (Range){0.001, 1e12},
                    1000);
        gear_read(coupler, value_get(entry, "gear_kn"));
    }
}

static void read_shape(VehicleShape *shape, Value entry) {
    const double length_m =
        value_real(value_get(entry, "length_m"), RANGE_LENGTH_M, shape->length_m);
    shape->bogie_spacing_m = value_real(value_get(entry, "bogie_spacing_m"), (Range){0.1, length_m},
                                        shape->bogie_spacing_m * (length_m / shape->length_m));
    shape->length_m = length_m;
}

uint32_t colour_read(Value value, uint32_t fallback) {
    const char *digits = value_text(value, "");
    digits += digits[0] == '#';
    if (value.present && (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)) {
        value_fail(value, "bad_value", "a colour is six hexadecimal digits, such as C81E1E");
    }
    return value.present ? (uint32_t)strtoul(digits, NULL, 16) : fallback;
}

static void read_colour(StockColour *colour, Value value) {
    *colour = (StockColour){colour->is_given || value.present, colour_read(value, colour->rgb)};
}

// Changes the stock by whichever keys the entry has.
static void read_figures(Stock *stock, Value entry) {
    const bool was_powered = stock_is_powered(stock);
    read_shape(&stock->shape, entry);
    read_scaled(&stock->mass_kg, value_get(entry, "mass_t"), RANGE_MASS_T, 1000);
    read_scaled(&stock->capacity_kg, value_get(entry, "capacity_t"), (Range){0, 10000}, 1000);
    read_scaled(&stock->rotating_mass, value_get(entry, "rotating_mass"), RANGE_ROTATING_MASS, 1);
    read_scaled(&stock->brake_n, value_get(entry, "brake_kn"), RANGE_FORCE_KN, 1000);
    read_scaled(&stock->brake_fill_s, value_get(entry, "brake_fill_s"), (Range){0.01, 600}, 1);
    read_scaled(&stock->driven_share, value_get(entry, "driven_share"), (Range){0.001, 1}, 1);
    const Value top_speed = value_get(entry, "max_speed_kmh");
    if (top_speed.present) {
        stock->max_speed_mps = value_real(top_speed, RANGE_SPEED_KMH, 1) / KMH_PER_MPS;
    }
    value_reals(value_get(entry, "resistance_n"), "[a, b, c]", (Range){0, FORCE_MAX_N}, 3, 3,
                stock->resistance_n);
    effort_read(&stock->tractive_effort, value_get(entry, "tractive_effort_kn"), 1000);
    effort_read(&stock->dynamic_brake, value_get(entry, "dynamic_brake_kn"), 1000);
    read_coupler(&stock->coupler, value_get(entry, "coupler"));
    stock->gauge_mm =
        (uint16_t)value_integer(value_get(entry, "gauge_mm"), RANGE_GAUGE_MM, stock->gauge_mm);
    read_colour(&stock->colour, value_get(entry, "colour"));
    read_colour(&stock->trim_colour, value_get(entry, "trim_colour"));
    const BodyKind usual = stock_is_powered(stock) && !was_powered ? BODY_DIESEL : stock->body;
    stock->body = VALUE_KEYWORD(value_get(entry, "body"), body_kind_names, usual);
}

static Stock begin_stock(const World *world, Value entry, const char *name) {
    const StockId model = {value_lookup(value_get(entry, "like"), &world->stock_names, "stock")};
    if (!ID_IS_NULL(model)) {
        return stock_copy(world_stock(world, model), name);
    }
    const double length_m = value_real(value_need(entry, "length_m"), RANGE_LENGTH_M, 1);
    const double mass_t = value_real(value_need(entry, "mass_t"), RANGE_MASS_T, 1);
    return stock_make(name, length_m, mass_t * 1000);
}

static bool parse_include(Reading *reading, Error *error) {
    Bytes text = {0};
    Input *input = input_open(reading->file_name, NULL, error);
    bool ok = input != NULL && input_read_all(input, &text, error);
    if (input != NULL) {
        input_close(input);
    }
    if (!ok) {
        error_prefix(error, "%s: ", reading->file_name);
    }
    ok = ok && document_parse(&reading->document, reading->file_name, &text, error);
    ARRAY_FREE(&text);
    return ok;
}

static void read_included_file(StockReader *reader, Value entry, StockList *vehicles) {
    const Value include = value_get(entry, "include");
    const double load = value_real(value_get(entry, "load"), (Range){0, 1}, 1);
    char *path = path_beside(entry.reading->file_name, value_text(include, ""));
    Error error;
    Reading reading = {.file_name = path, .error = &error, .warnings = entry.reading->warnings};
    if (++reader->includes > LIMIT_INCLUDES) {
        value_fail(include, "too_large", "more than the limit of %d files are included",
                   LIMIT_INCLUDES);
    } else if (value_ok(entry) && parse_include(&reading, &error)) {
        railtoolkit_read(value_root(&reading), load, vehicles, reader->formations,
                         &reader->borrowings);
    } else {
        reading.failed = value_ok(entry);
    }
    if (reading.failed) {
        value_fail(include, error.name, "%s", error.message);
    }
    document_free(&reading.document);
    ARRAY_PUSH(&reader->world->edition.includes, path);
}

static void read_include(StockReader *reader, Value entry) {
    StockList vehicles = {0};
    const uint32_t first_formation = reader->formations->consists.count;
    read_included_file(reader, entry, &vehicles);
    const Value id = value_get(entry, "id");
    if (id.present && vehicles.count != 1) {
        value_fail(id, "bad_value", "`id` renames a file's only vehicle, and this one has %u",
                   vehicles.count);
    }
    if (vehicles.count == 0) {
        static const char *const keys[] = {"include"};
        VALUE_KEYS(entry, "the entry of a file with no vehicles", keys);
    }
    StockId *ids = NEW(StockId, vehicles.count);
    for (uint32_t i = 0; i < vehicles.count; i++) {
        Stock *stock = &vehicles.items[i];
        if (id.present) {
            free(stock->name);
            stock->name = text_copy(value_new_name(id, &reader->own_names, 1, "stock"));
        }
        read_figures(stock, entry);
        ids[i] = world_add_stock(reader->world, *stock);
    }
    for (uint32_t i = first_formation; i < reader->formations->consists.count; i++) {
        ARRAY_EACH (StockId, member, &reader->formations->consists.items[i]) {
            *member = ID_IS_NULL(*member) ? *member : ids[ID_INDEX(*member)];
        }
    }
    free(ids);
    ARRAY_FREE(&vehicles);
}

static void read_entry(StockReader *reader, Value entry) {
    static const char *const keys[] = {
        "id",           "length_m",         "mass_t",       "max_speed_kmh", "tractive_effort_kn",
        "resistance_n", "dynamic_brake_kn", "coupler",      "rotating_mass", "bogie_spacing_m",
        "body",         "brake_kn",         "gauge_mm",     "like",          "include",
        "load",         "brake_fill_s",     "driven_share", "capacity_t",    "colour",
        "trim_colour",
    };
    VALUE_KEYS(entry, "stock", keys);
    const bool included = value_get(entry, "include").present;
    const Value misplaced = value_get(entry, included ? "like" : "load");
    if (misplaced.present) {
        value_fail(misplaced, "bad_value", "`%s` %s `include`", misplaced.key,
                   included ? "does not go with" : "goes only with");
    } else if (included) {
        read_include(reader, entry);
    } else {
        const char *name = value_new_name(value_need(entry, "id"), &reader->own_names, 1, "stock");
        Stock stock = begin_stock(reader->world, entry, name);
        read_figures(&stock, entry);
        if (value_ok(entry)) {
            world_add_stock(reader->world, stock);
        } else {
            stock_free(&stock);
        }
    }
    if (reader->world->stock.count > LIMIT_STOCK) {
        value_fail(entry, "too_large", "there are more than the limit of %d kinds of stock",
                   LIMIT_STOCK);
    }
}

static void settle_borrowings(StockReader *reader, Value list) {
    ARRAY_EACH (Borrowing, borrowing, &reader->borrowings) {
        const StockId stock = world_find_stock(reader->world, borrowing->vehicle);
        reader->formations->consists.items[borrowing->formation].items[borrowing->member] = stock;
        if (ID_IS_NULL(stock)) {
            value_fail(list, "unknown_name",
                       "%s: there is no vehicle `%s`: include the file that has it",
                       borrowing->place, borrowing->vehicle);
        }
        free(borrowing->vehicle);
        free(borrowing->place);
    }
    ARRAY_FREE(&reader->borrowings);
}

void stock_read(World *world, Formations *formations, Value list) {
    StockReader reader = {.world = world, .formations = formations};
    VALUE_EACH (entry, list) {
        read_entry(&reader, entry);
    }
    settle_borrowings(&reader, list);
    name_map_free(&reader.own_names);
}

void formations_free(Formations *formations) {
    ARRAY_EACH (Consist, consist, &formations->consists) {
        ARRAY_FREE(consist);
    }
    ARRAY_FREE(&formations->consists);
    name_map_free(&formations->names);
}
