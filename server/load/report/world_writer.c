// A map's numbers are rounded as it is loaded, so three decimals here lose nothing.
#include "load/file/keywords.h"
#include "load/report/output.h"

#include <sodium.h>

#define LINE_WIDTH 100
#define POINTS_INDENT "      "

typedef struct {
    char text[32];
} Number;

static Number number(double value) {
    Number made;
    size_t length = (size_t)snprintf(made.text, sizeof made.text, "%.3f", value);
    while (made.text[length - 1] == '0') {
        length--;
    }
    made.text[made.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return made;
}

// YAML takes a few printable characters for line breaks, or refuses them.
static uint32_t troublesome_code(const uint8_t *text) {
    if ((text[0] & 0xF0) != 0xE0) {
        return 0;
    }
    const uint32_t code = (text[0] & 0x0FU) << 12 | (text[1] & 0x3FU) << 6 | (text[2] & 0x3FU);
    return code == 0x2028 || code == 0x2029 || code == 0xFEFF || code >= 0xFFFE ? code : 0;
}

static void put_quoted(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text != '\0'; text++) {
        const uint32_t code = troublesome_code((const uint8_t *)text);
        if (code != 0) {
            fprintf(out, "\\u%04X", code);
            text += 2;
        } else {
            fprintf(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    fputc('"', out);
}

// In quotes unless every YAML reader would take it for text as it stands.
static void put_id(const char *text, FILE *out) {
    static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off"};
    static const char plain[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    bool is_plain = text[0] > '9' && text[strspn(text, plain)] == '\0';
    for (uint32_t i = 0; i < COUNT_OF(reserved); i++) {
        is_plain = is_plain && !text_is_keyword(text, reserved[i]);
    }
    if (is_plain) {
        fputs(text, out);
    } else {
        put_quoted(text, out);
    }
}

static void put_traits(const RunTraits *traits, FILE *out) {
    const Number forward = number(traits->speed_limit_mps[FORWARD] * KMH_PER_MPS);
    const Number backward = number(traits->speed_limit_mps[BACKWARD] * KMH_PER_MPS);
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
    fputs(traits->siding ? ", siding: true" : "", out);
}

static void put_points(const Vec3 *points, uint32_t count, FILE *out) {
    int column = fprintf(out, "     points: [");
    for (uint32_t i = 0; i < count; i++) {
        char text[3 * sizeof(Number) + 8];
        const bool is_level = points[i].z == 0;
        const int length = snprintf(text, sizeof text, "[%s, %s%s%s]", number(points[i].x).text,
                                    number(points[i].y).text, is_level ? "" : ", ",
                                    is_level ? "" : number(points[i].z).text);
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
    fputs("\ntracks:\n", out);
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        fprintf(out, "  - {id: %s", run->name);
        put_traits(&run->traits, out);
        fputs(",\n", out);
        put_points(&plan->points.items[run->first_point], run->point_count, out);
    }
    fputs(plan->junctions.count > 0 ? "\njunctions:\n" : "", out);
    ARRAY_EACH (const PlanJunction, junction, &plan->junctions) {
        fprintf(out, "  - {at: [%s, %s], kind: %s}\n", number(junction->at.x).text,
                number(junction->at.y).text, junction_kind_names[junction->kind]);
    }
}

static void put_stations(const World *world, FILE *out) {
    fputs(world->stations.count > 0 ? "\nstations:\n" : "", out);
    ARRAY_EACH (const Station, station, &world->stations) {
        fputs("  - id: ", out);
        put_id(station->name, out);
        fputs("\n    name: ", out);
        put_quoted(station->title, out);
        fputs("\n    platforms:\n", out);
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            fprintf(out, "      - {track: %s, from_m: %s, to_m: %s}\n",
                    track_run(world->track, platform->run)->name, number(platform->from_m).text,
                    number(platform->to_m).text);
        }
    }
}

static void put_lineside(const World *world, FILE *out) {
    const Track *track = world->track;
    fputs(world->signals.count > 0
              ? "\nfill_signals: true  # adds more where the map has too few\nsignals:\n"
              : "\nsignals: auto\n",
          out);
    ARRAY_EACH (const Signal, signal, &world->signals) {
        fprintf(out, "  - {id: %s, track: %s, at_m: %s, facing: %s}\n", signal->name,
                track_run(track, leg_run(signal->place.leg))->name,
                number(cursor_offset_m(track, signal->place)).text,
                direction_names[leg_direction(signal->place.leg)]);
    }
    fputs(world->level_crossings.count > 0 ? "\nlevel_crossings:\n" : "", out);
    ARRAY_EACH (const LevelCrossing, crossing, &world->level_crossings) {
        fprintf(out, "  - {track: %s, at_m: %s}\n", track_run(track, crossing->run)->name,
                number(crossing->offset_m).text);
    }
}

static void put_land(const World *world, FILE *out) {
    if (world->relief != RELIEF_FITTED) {
        fprintf(out, "\nground: %s\n", relief_names[world->relief]);
    }
    fputs(world->terrain.count > 0 ? "\nterrain:\n" : "", out);
    ARRAY_EACH (const Stroke, stroke, &world->terrain) {
        fprintf(out, "  - {kind: %s, x: %s, y: %s, radius_m: %s", brush_names[stroke->kind],
                number(stroke->at.x).text, number(stroke->at.y).text,
                number(stroke->radius_m).text);
        if (!isnan(stroke->metres)) {
            fprintf(out, ", metres: %s", number(stroke->metres).text);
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

void output_world_file(const World *world, FILE *stream) {
    fprintf(stream, "# Metres: x east, y north, z up.\nrailhead: %d\nname: ", WORLD_FILE_VERSION);
    put_quoted(world->name, stream);
    fputs("\ncredit: ", stream);
    put_quoted(world->credit, stream);
    fputs("\nkeep_clear: true  # trains take turns wherever two tracks lie too close", stream);
    fputs("\ntraffic: auto  # or how many AI trains to make up; --traffic overrides it\n", stream);
    put_stations(world, stream);
    put_track(&world->track->plan, stream);
    put_lineside(world, stream);
    put_land(world, stream);
    if (world->atlas != NULL) {
        put_atlas(world->atlas, stream);
    }
}
