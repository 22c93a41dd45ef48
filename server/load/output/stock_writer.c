#include "load/output/stock_writer.h"

#include "load/builtin/stock.h"
#include "load/output/yaml_words.h"

static void put_effort(const char *key, const EffortCurve *curve, FILE *out) {
    fprintf(out, "    %s: [", key);
    ARRAY_EACH (const EffortPoint, point, curve) {
        fprintf(out, "%s[%s, %s]", point > curve->items ? ", " : "",
                yaml_converted(point->speed_mps * KMH_PER_MPS).text,
                yaml_converted(point->force_n / 1000).text);
    }
    fputs("]\n", out);
}

static void put_coupler(const Coupler *coupler, FILE *out) {
    fprintf(out, "    coupler: {slack_m: %s", yaml_number(coupler->slack_m).text);
    if (isfinite(coupler->breaking_n)) {
        fprintf(out, ", breaking_kn: %s", yaml_converted(coupler->breaking_n / 1000).text);
    }
    ARRAY_EACH (const GearPoint, point, &coupler->gear) {
        fprintf(out, "%s[%s, %s, %s]", point > coupler->gear.items ? ", " : ", gear_kn: [",
                yaml_converted(point->deflection_m * 1000).text,
                yaml_converted(point->loading_n / 1000).text,
                yaml_converted(point->unloading_n / 1000).text);
    }
    fputs(coupler->gear.count > 0 ? "]}\n" : "}\n", out);
}

static void put_colour(const char *key, StockColour colour, FILE *out) {
    if (colour.is_given) {
        fprintf(out, "    %s: \"%06X\"\n", key, colour.rgb);
    }
}

static void put_vehicle(const Stock *stock, FILE *out) {
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"length_m", stock->shape.length_m},
        {"bogie_spacing_m", stock->shape.bogie_spacing_m},
        {"mass_t", stock->mass_kg / 1000},
        {"capacity_t", stock->capacity_kg / 1000},
        {"rotating_mass", stock->rotating_mass},
        {"max_speed_kmh", stock->max_speed_mps * KMH_PER_MPS},
        {"brake_kn", stock->brake_n / 1000},
        {"brake_fill_s", stock->brake_fill_s},
        {"driven_share", stock->driven_share},
        {"gauge_mm", stock->gauge_mm},
    };
    fprintf(out, "  - id: %s\n    body: %s\n", yaml_id(stock->name).text,
            body_kind_names[stock->body]);
    for (uint32_t i = 0; i < COUNT_OF(figures); i++) {
        fprintf(out, "    %s: %s\n", figures[i].key, yaml_converted(figures[i].value).text);
    }
    fprintf(out, "    resistance_n: [%s, %s, %s]\n", yaml_number(stock->resistance_n[0]).text,
            yaml_number(stock->resistance_n[1]).text, yaml_number(stock->resistance_n[2]).text);
    put_effort("tractive_effort_kn", &stock->tractive_effort, out);
    put_effort("dynamic_brake_kn", &stock->dynamic_brake, out);
    put_coupler(&stock->coupler, out);
    put_colour("colour", stock->colour, out);
    put_colour("trim_colour", stock->trim_colour, out);
}

void stock_write(const World *world, FILE *out) {
    World *usual = world_create(NULL);
    builtin_stock_add(usual);
    const char *heading = "\nstock:\n";
    ARRAY_EACH (const Stock, stock, &world->stock) {
        const StockId builtin = world_find_stock(usual, stock->name);
        if (ID_IS_NULL(builtin) || stock->colour.is_given || stock->trim_colour.is_given ||
            !stock_equal(stock, world_stock(usual, builtin))) {
            fputs(heading, out);
            heading = "";
            put_vehicle(stock, out);
        }
    }
    world_free(usual);
}
