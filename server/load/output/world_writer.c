// Writes a world, but for what the server makes up.
#include "load/context/options.h"
#include "load/file/keywords.h"
#include "load/osm/element.h"
#include "load/output/output.h"
#include "load/output/stock_writer.h"
#include "load/output/yaml_words.h"

#include <sodium.h>

#define LINE_WIDTH 100
#define POINTS_INDENT "      "

static YamlNumber thousandths(double value) {
    return yaml_number(round(value * 1000) / 1000);
}

static void put_traits(const RunTraits *traits, FILE *out) {
    const YamlNumber forward = yaml_converted(traits->speed_limit_mps[FORWARD] * KMH_PER_MPS);
    const YamlNumber backward = yaml_converted(traits->speed_limit_mps[BACKWARD] * KMH_PER_MPS);
    if (strcmp(forward.text, backward.text) == 0) {
        fprintf(out, ", speed_limit_kmh: %s", forward.text);
    } else {
        fprintf(out, ", speed_limit_kmh: [%s, %s]", forward.text, backward.text);
    }
    if (traits->kind != TRACK_RAIL) {
        fprintf(out, ", use: %s", track_kind_names[traits->kind]);
    }
    if (traits->gauge_mm != 0) {
        fprintf(out, ", gauge_mm: %u", traits->gauge_mm);
    }
    if (traits->traffic == TRAFFIC_ONE_WAY) {
        fputs(", one_way: true", out);
    } else if (traits->traffic != TRAFFIC_BOTH_WAYS) {
        fprintf(out, ", preferred: %s", preference_names[traits->traffic]);
    }
    if (traits->structure != STRUCTURE_GROUND) {
        fprintf(out, ", structure: %s", structure_names[traits->structure]);
    }
    if (traits->wires != WIRES_UNKNOWN) {
        static const char *const words[] = {
            [WIRES_PRESENT] = "true", [WIRES_THIRD_RAIL] = "third_rail", [WIRES_ABSENT] = "false"};
        fprintf(out, ", electrified: %s", words[traits->wires]);
    }
    if (traits->signs != SIGNS_KMH) {
        fprintf(out, ", signs: %s", signs_names[traits->signs]);
    }
    fputs(traits->siding ? ", siding: true" : "", out);
}

static void put_points(const Vec3 *points, uint32_t count, FILE *out) {
    int column = fprintf(out, "     points: [");
    for (uint32_t i = 0; i < count; i++) {
        char text[3 * sizeof(YamlNumber) + 8];
        const bool is_level = points[i].z == 0;
        const int length =
            snprintf(text, sizeof text, "[%s, %s%s%s]", yaml_number(points[i].x).text,
                     yaml_number(points[i].y).text, is_level ? "" : ", ",
                     is_level ? "" : yaml_number(points[i].z).text);
        if (i > 0 && column + length + 4 > LINE_WIDTH) {
            column = fprintf(out, ",\n" POINTS_INDENT) - 2;
        } else if (i > 0) {
            column += fprintf(out, ", ");
        }
        column += fprintf(out, "%s", text);
    }
    fputs("]}\n", out);
}

static void put_track(const TrackPlan *plan, FILE *out) {
    fputs(plan->runs.count > 0 ? "\ntracks:\n" : "\ntracks: []\n", out);
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        fprintf(out, "  - {id: %s", yaml_id(run->name).text);
        put_traits(&run->traits, out);
        fputs(",\n", out);
        put_points(&plan->points.items[run->first_point], run->point_count, out);
    }
    fputs(plan->junctions.count > 0 ? "\njunctions:\n" : "", out);
    ARRAY_EACH (const PlanJunction, junction, &plan->junctions) {
        fprintf(out, "  - {at: [%s, %s], kind: %s", yaml_number(junction->at.x).text,
                yaml_number(junction->at.y).text, junction_kind_names[junction->kind]);
        if (junction->name != NULL) {
            fprintf(out, ", id: %s", yaml_id(junction->name).text);
        }
        if (!ID_IS_NULL(junction->curve)) {
            fprintf(out, ", curve: %s",
                    yaml_id(plan->runs.items[ID_INDEX(junction->curve)].name).text);
        }
        fputs("}\n", out);
    }
}

static YamlId track_id(const World *world, RunId run) {
    return yaml_id(track_run(world->track, run)->name);
}

static void put_stations(const World *world, FILE *out) {
    fputs(world->stations.count > 0 ? "\nstations:\n" : "", out);
    ARRAY_EACH (const Station, station, &world->stations) {
        fprintf(out, "  - id: %s\n    name: ", yaml_id(station->name).text);
        yaml_put_quoted(station->title, out);
        fputs("\n    platforms:\n", out);
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            fprintf(out, "      - {track: %s, from_m: %s, to_m: %s",
                    track_id(world, platform->run).text, yaml_converted(platform->from_m).text,
                    yaml_converted(platform->to_m).text);
            if (platform->code[0] != '\0') {
                fputs(", code: ", out);
                yaml_put_quoted(platform->code, out);
            }
            fputs("}\n", out);
        }
    }
}

static void put_signals(const World *world, FILE *out) {
    const uint32_t count = world->signals.count - world->edition.made_signals;
    if (count == 0) {
        fputs(world->auto_signals ? "\nsignals: auto\n" : "\nsignals: []\n", out);
        return;
    }
    fputs(world->auto_signals ? "\nfill_signals: true  # adds more where these are too few" : "",
          out);
    fputs("\nsignals:\n", out);
    for (uint32_t i = 0; i < count; i++) {
        const Signal *signal = &world->signals.items[i];
        fprintf(out, "  - {id: %s, track: %s, at_m: %s, facing: %s}\n", yaml_id(signal->name).text,
                track_id(world, leg_run(signal->place.leg)).text,
                thousandths(cursor_offset_m(world->track, signal->place)).text,
                direction_names[leg_direction(signal->place.leg)]);
    }
}

static void put_level_crossings(const World *world, FILE *out) {
    fputs(world->level_crossings.count > 0 ? "\nlevel_crossings:\n" : "", out);
    ARRAY_EACH (const LevelCrossing, crossing, &world->level_crossings) {
        fprintf(out, "  - {id: %s, track: %s, at_m: %s", yaml_id(crossing->name).text,
                track_id(world, crossing->run).text, yaml_converted(crossing->offset_m).text);
        if (crossing->width_m != ROAD_WIDTH_M) {
            fprintf(out, ", width_m: %s", yaml_number(crossing->width_m).text);
        }
        fputs("}\n", out);
    }
}

static void put_goods(const char *key, GoodsSet set, FILE *out) {
    const char *comma = "";
    fprintf(out, ", %s: [", key);
    for (Goods goods = GOODS_FIRST_FREIGHT; goods < GOODS_KIND_COUNT; goods++) {
        if ((set & goods_bit(goods)) != 0) {
            fprintf(out, "%s%s", comma, goods_names[goods]);
            comma = ", ";
        }
    }
    fputc(']', out);
}

// One whose track has been demolished is left out.
static void put_industries(const World *world, FILE *out) {
    const char *heading = "\nindustries:\n";
    ARRAY_EACH (const Industry, industry, &world->industries) {
        const RunId run = track_find_run(world->track, industry->track);
        if (!ID_IS_NULL(run)) {
            fprintf(out, "%s  - {id: %s, track: %s, name: ", heading, yaml_id(industry->name).text,
                    track_id(world, run).text);
            yaml_put_quoted(industry->title, out);
            put_goods("makes", industry->makes, out);
            put_goods("wants", industry->wants, out);
            fputs("}\n", out);
            heading = "";
        }
    }
}

static void put_scenery(const World *world, FILE *out) {
    fputs(world->scenery.count > 0 ? "\nscenery:\n" : "", out);
    ARRAY_EACH (const Scenery, item, &world->scenery) {
        fprintf(out,
                "  - {id: %s, kind: %s, at: [%s, %s, %s], heading_deg: %s, size_m: [%s, %s, %s]}\n",
                yaml_id(item->name).text, scenery_kind_names[item->kind],
                thousandths(item->at.x).text, thousandths(item->at.y).text,
                thousandths(item->at.z).text, thousandths(heading_degrees(item->heading)).text,
                thousandths(item->size_m.x).text, thousandths(item->size_m.y).text,
                thousandths(item->size_m.z).text);
    }
}

static void put_consist(const World *world, const Consist *consist, FILE *out) {
    for (uint32_t i = 0, count = 0; i < consist->count; i += count) {
        const StockId stock = consist->items[i];
        for (count = 1; i + count < consist->count && ID_EQUAL(consist->items[i + count], stock);) {
            count++;
        }
        fputs(i == 0 ? "     consist: [" : ", ", out);
        fprintf(out, count > 1 ? "{stock: %s, count: %u}" : "%s",
                yaml_id(world_stock(world, stock)->name).text, count);
    }
    fputc(']', out);
}

static void put_service(const World *world, const Service *service, FILE *out) {
    for (uint32_t i = 0; i < service->stops.count; i++) {
        fprintf(out, "%s%s", i == 0 ? ",\n     service: {stops: [" : ", ",
                yaml_id(world_station(world, service->stops.items[i])->name).text);
    }
    fprintf(out, "], repeat: %s, dwell_s: %s", service->repeat ? "true" : "false",
            yaml_number(service->dwell_s).text);
    if (service->braking_mps2 > 0) {
        fprintf(out, ", braking_mps2: %s", yaml_number(service->braking_mps2).text);
    }
    fputc('}', out);
}

// Each stands, and keeps to no times.
static void put_trains(const World *world, FILE *out) {
    fputs(world->trains.count > 0 ? "\ntrains:\n" : "", out);
    ARRAY_EACH (const TrainPlan, train, &world->trains) {
        fprintf(out, "  - {id: %s, track: %s, at_m: %s, facing: %s,\n", yaml_id(train->name).text,
                track_id(world, leg_run(train->front.leg)).text,
                thousandths(cursor_offset_m(world->track, train->front)).text,
                direction_names[leg_direction(train->front.leg)]);
        put_consist(world, &train->consist, out);
        if (train->service.stops.count > 0) {
            put_service(world, &train->service, out);
        }
        fputs("}\n", out);
    }
}

static void put_land(const World *world, FILE *out) {
    if (world->relief != RELIEF_FITTED || world->track->runs.count == 0) {
        fprintf(out, "\nground: %s\n", relief_names[world->relief]);
    }
    fputs(world->terrain.count > 0 ? "\nterrain:\n" : "", out);
    ARRAY_EACH (const Stroke, stroke, &world->terrain) {
        fprintf(out, "  - {kind: %s, x: %s, y: %s, radius_m: %s", brush_names[stroke->kind],
                yaml_number(stroke->at.x).text, yaml_number(stroke->at.y).text,
                yaml_number(stroke->radius_m).text);
        if (!isnan(stroke->metres)) {
            fprintf(out, ", metres: %s", yaml_number(stroke->metres).text);
        }
        fputs("}\n", out);
    }
}

static void put_atlas(const Atlas *atlas, FILE *out) {
    fputs(
        "\nland:  # heights, buildings, water and roads, packed; without it the land is made up\n",
        out);
    ARRAY_EACH (const AtlasEntry, entry, &atlas->entries) {
        const size_t size = sodium_base64_encoded_len(entry->size, sodium_base64_VARIANT_ORIGINAL);
        char *text = NEW(char, size);
        sodium_bin2base64(text, size, entry->packed, entry->size, sodium_base64_VARIANT_ORIGINAL);
        fprintf(out, "  - %s\n", text);
        free(text);
    }
}

static void put_keep(const World *world, FILE *out) {
    bool begun = false;
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        if (world->keep[kind].side != KEEP_AUTO) {
            fprintf(out, "%s%s: %s", begun ? ", " : "\nkeep: {", track_kind_names[kind],
                    side_names[world->keep[kind].side]);
            begun = true;
        }
    }
    fputs(begun ? "}" : "", out);
}

// Only those that differ from what a file has anyway.
static void put_settings(const World *world, FILE *out) {
    if (world->credit != NULL) {
        fputs("\ncredit: ", out);
        yaml_put_quoted(world->credit, out);
    }
    if (world->physics != PHYSICS_REALISTIC) {
        fprintf(out, "\nphysics: %s", physics_names[world->physics]);
    }
    if (world->adhesion != ADHESION_DRY) {
        fprintf(out, "\nadhesion: %s", adhesion_names[world->adhesion]);
    }
    fputs(world->protection ? "" : "\nprotection: false", out);
    if (world->keep_clear || world->pinches.count > 0) { // builders make those in any world
        fputs("\nkeep_clear: true  # trains take turns wherever two tracks lie too close", out);
    }
    put_keep(world, out);
    fputs(world->life.passengers ? "\npassengers: true" : "", out);
    fputs(world->life.jobs ? "\njobs: true" : "", out);
    fputs(world->life.road_traffic ? "\nroad_traffic: true" : "", out);
    if (world->edition.traffic == TRAFFIC_AUTO) {
        fputs("\ntraffic: auto  # or how many AI trains to make up; --traffic overrides it", out);
    } else if (world->edition.traffic > 0) {
        fprintf(out, "\ntraffic: %d", world->edition.traffic);
    }
    fputc('\n', out);
}

static void put_origin(MapOrigin origin, FILE *out) {
    if (origin.is_known) {
        fprintf(out, "origin: {lat: %.7f, lon: %.7f}\n", origin.latitude / UNITS_PER_DEGREE,
                origin.longitude / UNITS_PER_DEGREE);
    }
}

void output_world_file(const World *world, FILE *stream) {
    fprintf(stream, "# Metres: x east, y north, z up.\nrailhead: %d\nname: ", WORLD_FILE_VERSION);
    yaml_put_quoted(world->name, stream);
    put_settings(world, stream);
    put_origin(world->origin, stream);
    put_stations(world, stream);
    put_track(&world->track->plan, stream);
    put_signals(world, stream);
    put_level_crossings(world, stream);
    put_industries(world, stream);
    put_scenery(world, stream);
    stock_write(world, stream);
    put_trains(world, stream);
    put_land(world, stream);
    if (world->atlas != NULL) {
        put_atlas(world->atlas, stream);
    }
}
