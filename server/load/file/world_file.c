#include "load/file/world_file.h"

#include "load/builtin/stock.h"
#include "load/file/keywords.h"
#include "load/file/sections.h"
#include "load/input/path.h"
#include "load/osm/element.h"

#define TRAFFIC_MAX 1000000

// Says what the file is, when it is not a world at all.
static bool check_kind_of_file(Value root) {
    if (!root.present) {
        return value_fail(root, "empty_file", "the file is empty, or has only comments");
    }
    const bool has_stock =
        value_get(root, "vehicles").present || value_get(root, "vehicle").present ||
        strstr(value_text(value_get(root, "schema"), ""), "rolling-stock") != NULL;
    if (has_stock && !value_get(root, "railhead").present) {
        return value_fail(root, "wrong_file",
                          "this is rolling stock, not a world: name it in a world file, as "
                          "`stock: [{include: %s}]`",
                          path_base(root.reading->file_name));
    }
    if (!value_is(root, NODE_MAP)) {
        return value_fail(root, "wrong_file",
                          "this is neither a world file, which begins with `railhead: 1`, nor an "
                          "OpenStreetMap file");
    }
    return true;
}

static bool check_root(Value root) {
    static const char *const keys[] = {
        "railhead",   "name",         "credit",     "physics", "adhesion",
        "protection", "traffic",      "tracks",     "pieces",  "junctions",
        "signals",    "fill_signals", "stations",   "stock",   "level_crossings",
        "trains",     "scenery",      "keep_clear", "ground",  "terrain",
        "land",       "origin",       "keep",       "lines",   "passengers",
        "jobs",       "road_traffic", "industries",
    };
    const Value version = value_get(root, "railhead");
    if (!version.present && !value_get(root, "tracks").present &&
        !value_get(root, "pieces").present) {
        return value_fail(root, "wrong_file",
                          "this is not a world file: it has neither `railhead: 1` nor `tracks`");
    }
    // Before the keys, since a later version will have keys that this one does not know.
    if (value_real(version, (Range){0, 1e9}, WORLD_FILE_VERSION) != WORLD_FILE_VERSION) {
        return value_fail(version, "wrong_version",
                          "this server reads `railhead: %d`, and the file is version %.20s",
                          WORLD_FILE_VERSION, value_text(version, ""));
    }
    return VALUE_KEYS(root, "a world", keys) &&
           (version.present ||
            value_fail(root, "missing_key", "`railhead: %d` is missing", WORLD_FILE_VERSION));
}

// One word, or one for each kind of track.
static void read_keep(World *world, Value keep) {
    const bool by_kind = value_is(keep, NODE_MAP) && VALUE_KEYS(keep, "`keep`", track_kind_names);
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        const Value side = by_kind ? value_get(keep, track_kind_names[kind]) : keep;
        world->keep[kind].side = VALUE_KEYWORD(side, side_names, KEEP_AUTO);
    }
}

static MapOrigin read_origin(Value origin) {
    static const char *const keys[] = {"lat", "lon"};
    if (!origin.present || !VALUE_KEYS(origin, "an origin", keys)) {
        return (MapOrigin){0};
    }
    const double latitude = value_real(value_need(origin, "lat"), (Range){-90, 90}, 0);
    const double longitude = value_real(value_need(origin, "lon"), (Range){-180, 180}, 0);
    return (MapOrigin){true, (int32_t)round(longitude * UNITS_PER_DEGREE),
                       (int32_t)round(latitude * UNITS_PER_DEGREE)};
}

static void read_settings(World *world, Value root) {
    read_keep(world, value_get(root, "keep"));
    const char *name = value_title(value_get(root, "name"), NULL);
    world->name = name != NULL ? text_copy(name) : path_title(root.reading->file_name);
    world->credit = text_copy(value_title(value_get(root, "credit"), NULL));
    world->origin = read_origin(value_get(root, "origin"));
    world->physics = VALUE_KEYWORD(value_get(root, "physics"), physics_names, PHYSICS_REALISTIC);
    world->adhesion = VALUE_KEYWORD(value_get(root, "adhesion"), adhesion_names, ADHESION_DRY);
    world->protection = value_flag(value_get(root, "protection"), true);
    world->keep_clear = value_flag(value_get(root, "keep_clear"), false);
    world->life.passengers = value_flag(value_get(root, "passengers"), false);
    world->life.jobs = value_flag(value_get(root, "jobs"), false);
    world->life.road_traffic = value_flag(value_get(root, "road_traffic"), false);
    world->relief = VALUE_KEYWORD(value_get(root, "ground"), relief_names, RELIEF_FITTED);
}

static int32_t read_traffic(Value traffic) {
    return value_is_keyword(traffic, "auto")
               ? TRAFFIC_AUTO
               : (int32_t)value_integer(traffic, (Range){0, TRAFFIC_MAX}, 0);
}

static void read_sections(World *world, Value root, Warnings *warnings) {
    read_settings(world, root);
    tracks_read(world, root, warnings);
    if (world->track == NULL) {
        return;
    }
    signals_read(world, root);
    stations_read(world, value_get(root, "stations"));
    level_crossings_read(world, value_get(root, "level_crossings"));
    industries_read(world, value_get(root, "industries"));
    land_read(world, value_get(root, "land"));
    terrain_read(world, value_get(root, "terrain"));
    scenery_read(world, value_get(root, "scenery"));

    Formations formations = {0};
    builtin_stock_add(world);
    stock_read(world, &formations, value_get(root, "stock"));
    trains_read(world, &formations, value_get(root, "trains"));
    formations_free(&formations);
}

World *world_file_read(const char *file_name, Bytes *text, Feed *own_lines, Warnings *warnings,
                       Error *error) {
    Reading reading = {.file_name = file_name, .error = error, .warnings = warnings};
    reading.failed = !document_parse(&reading.document, file_name, text, error);
    ARRAY_FREE(text);
    World *world = world_create(NULL);
    const Value root = value_root(&reading);
    if (value_ok(root) && check_kind_of_file(root) && check_root(root)) {
        world->edition.traffic = read_traffic(value_get(root, "traffic"));
        read_sections(world, root, warnings);
        lines_read(world, own_lines, value_get(root, "lines"));
    }
    document_free(&reading.document);
    if (reading.failed) {
        world_free(world);
        return NULL;
    }
    return world;
}
