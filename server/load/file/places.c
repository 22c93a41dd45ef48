// What stands at a place on the track: signals, platforms and level crossings.
#include "load/file/keywords.h"
#include "load/file/sections.h"

// Rounded corners make a track a little shorter than its points suggest.
#define OVERRUN_M 1.0

static RunId read_run(const World *world, Value entry) {
    return (RunId){value_lookup(value_need(entry, "track"), &world->track->run_names, "track")};
}

static double read_offset_m(const World *world, RunId id, Value value, double fallback_m) {
    const Run *run = track_run(world->track, id);
    const double offset_m = value_real(value, (Range){-INFINITY, INFINITY}, fallback_m);
    if (offset_m < 0 || offset_m > run->length_m + OVERRUN_M) {
        value_fail(value, "out_of_range",
                   "`%s` is %.10g, off the end of track %s, which is %.1f m long", value.key,
                   offset_m, run->name, run->length_m);
    }
    return CLAMP(offset_m, 0, run->length_m);
}

Cursor place_read(const World *world, Value entry) {
    const RunId run = read_run(world, entry);
    if (ID_IS_NULL(run)) {
        return (Cursor){0};
    }
    const double offset_m = read_offset_m(world, run, value_need(entry, "at_m"), 0);
    const Direction facing = VALUE_KEYWORD(value_get(entry, "facing"), direction_names, FORWARD);
    return value_ok(entry) ? cursor_at(world->track, run, offset_m, facing) : (Cursor){0};
}

void signals_read(World *world, Value root) {
    const Value list = value_get(root, "signals");
    const bool is_auto = !list.present || value_is_keyword(list, "auto");
    world->auto_signals = value_flag(value_get(root, "fill_signals"), is_auto);
    if (is_auto) {
        return;
    }
    if (!value_is(list, NODE_LIST)) {
        value_fail(list, "bad_value", "`signals` is `auto`, or a list, which is [] for none");
    }
    signal_list_read(world, list);
}

void signal_list_read(World *world, Value list) {
    static const char *const keys[] = {"id", "track", "at_m", "facing"};
    NameMap names = {0};
    VALUE_EACH (entry, list) {
        VALUE_KEYS(entry, "a signal", keys);
        const char *name = value_new_name(value_need(entry, "id"), &names, 1, "signal");
        ARRAY_PUSH(&world->signals, (Signal){text_copy(name), place_read(world, entry)});
    }
    name_map_free(&names);
}

static Platform read_platform(const World *world, Value entry) {
    static const char *const keys[] = {"track", "from_m", "to_m", "code"};
    VALUE_KEYS(entry, "a platform", keys);
    const RunId run = read_run(world, entry);
    if (ID_IS_NULL(run)) {
        return (Platform){0};
    }
    const double length_m = track_run(world->track, run)->length_m;
    const double from_m = read_offset_m(world, run, value_get(entry, "from_m"), 0);
    const double to_m = read_offset_m(world, run, value_get(entry, "to_m"), length_m);
    if (from_m == to_m) {
        value_fail(entry, "bad_value", "the platform has no length: it begins and ends at %.10g m",
                   from_m);
    }
    Platform platform = {
        .run = run, .from_m = MINIMUM(from_m, to_m), .to_m = MAXIMUM(from_m, to_m)};
    const Value code = value_get(entry, "code");
    if (!text_store(platform.code, sizeof platform.code, value_title(code, ""))) {
        value_fail(code, "bad_value", "a platform's code may have %d bytes at most",
                   PLATFORM_CODE_SIZE - 1);
    }
    return platform;
}

Station station_read(const World *world, Value entry, bool is_lenient) {
    static const char *const keys[] = {"id", "name", "platforms"};
    VALUE_KEYS(entry, "a station", keys);
    const Value id = value_need(entry, "id");
    const char *name = value_name(id);
    if (!ID_IS_NULL(world_find_station(world, name))) {
        value_fail(id, "repeated_id", "the id `%s` is repeated: there is such a station already",
                   name);
    }
    Station station = {.name = text_copy(name),
                       .title = text_copy(value_title(value_get(entry, "name"), name))};
    const Value platforms = value_need(entry, "platforms");
    VALUE_EACH (item, platforms) {
        const Platform platform = read_platform(world, item);
        if (value_ok(item)) {
            ARRAY_PUSH(&station.platforms, platform);
        }
        item.reading->failed &= !is_lenient;
    }
    if (station.platforms.count == 0) {
        value_fail(platforms, "bad_value", "station %s needs a platform", name);
    }
    return station;
}

void stations_read(World *world, Value list) {
    VALUE_EACH (entry, list) {
        Station station = station_read(world, entry, false);
        if (value_ok(entry)) {
            world_add_station(world, station);
        } else {
            station_free(&station);
        }
    }
}

void item_name_read(Value entry, char name[NAME_SIZE]) {
    const Value id = value_get(entry, "id");
    text_store(name, NAME_SIZE, id.present ? value_name(id) : "");
}

void level_crossings_read(World *world, Value list) {
    static const char *const keys[] = {"track", "at_m", "width_m", "id"};
    VALUE_EACH (entry, list) {
        VALUE_KEYS(entry, "a level crossing", keys);
        const Cursor place = place_read(world, entry);
        const double width_m =
            value_real(value_get(entry, "width_m"), (Range){1, 100}, ROAD_WIDTH_M);
        if (!ID_IS_NULL(place.leg)) {
            ARRAY_PUSH(&world->level_crossings,
                       (LevelCrossing){leg_run(place.leg), place.along_m, width_m, ""});
            item_name_read(entry, ARRAY_LAST(&world->level_crossings).name);
        }
    }
}
