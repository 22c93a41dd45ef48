// Each record is an array. Its writer and its reader stand together, with the fields in one order.
#include "proto/world_codec.h"

#include "proto/message.h"

#define VERSION 1 // changes only when a field changes its meaning; new fields go at the end
#define TEXT_MAX 1024
#define LIST_MAX UINT32_MAX
#define FIELDS_MAX 256
#define QUANTITY_MAX 1e16

static WireReader get_record(WireReader *reader, const char *field) {
    return wire_get_array(reader, field, FIELDS_MAX);
}

static char *get_text_or_null(WireReader *reader, const char *field) {
    return wire_get_nil(reader) ? NULL : wire_get_text(reader, field, TEXT_MAX);
}

// For a kind that only says how something looks or behaves on the server. One from a later version
// is taken for `usual`.
static uint32_t get_kind(WireReader *reader, const char *field, uint32_t last, uint32_t usual) {
    const uint32_t kind = wire_get_u32(reader, field, 0, UINT32_MAX);
    return kind <= last ? kind : usual;
}

static double get_quantity(WireReader *reader, const char *field) {
    return wire_get_real(reader, field, 0, QUANTITY_MAX);
}

static double get_coordinate(WireReader *reader) {
    return wire_get_real(reader, "coordinate", -2 * TRACK_EXTENT_M, 2 * TRACK_EXTENT_M);
}

static void put_point(Bytes *out, Vec3 point) {
    wire_put_real(out, point.x);
    wire_put_real(out, point.y);
    wire_put_real(out, point.z);
}

static Vec3 get_point(WireReader *reader) {
    Vec3 point;
    point.x = get_coordinate(reader);
    point.y = get_coordinate(reader);
    point.z = get_coordinate(reader);
    return point;
}

static void put_run(Bytes *out, const TrackPlan *plan, const PlanRun *run) {
    wire_put_array(out, 11);
    wire_put_text(out, run->name);
    wire_put_array(out, 3 * run->point_count);
    for (uint32_t i = 0; i < run->point_count; i++) {
        put_point(out, plan->points.items[run->first_point + i]);
    }
    wire_put_real(out, run->traits.speed_limit_mps[FORWARD]);
    wire_put_real(out, run->traits.speed_limit_mps[BACKWARD]);
    wire_put_unsigned(out, run->traits.kind);
    wire_put_unsigned(out, run->traits.traffic);
    wire_put_unsigned(out, run->traits.structure);
    wire_put_bool(out, run->traits.siding);
    wire_put_unsigned(out, run->traits.gauge_mm);
    wire_put_unsigned(out, run->traits.wires);
    wire_put_unsigned(out, run->traits.signs);
}

static void get_run(WireReader in, TrackPlan *plan) {
    PlanRun run = {.name = wire_get_text(&in, "track id", TEXT_MAX),
                   .first_point = plan->points.count};
    for (WireReader list = wire_get_array(&in, "points", LIST_MAX); wire_has_more(&list);) {
        ARRAY_PUSH(&plan->points, get_point(&list));
        run.point_count++;
    }
    run.traits.speed_limit_mps[FORWARD] = get_quantity(&in, "speed limit");
    run.traits.speed_limit_mps[BACKWARD] = get_quantity(&in, "speed limit");
    run.traits.kind = get_kind(&in, "track kind", TRACK_NARROW_GAUGE, TRACK_RAIL);
    run.traits.traffic = get_kind(&in, "traffic", TRAFFIC_ONE_WAY, TRAFFIC_BOTH_WAYS);
    run.traits.structure = get_kind(&in, "structure", STRUCTURE_TURNTABLE, STRUCTURE_GROUND);
    run.traits.siding = wire_get_bool(&in, "siding");
    run.traits.gauge_mm = (uint16_t)wire_get_u32(&in, "gauge", 0, UINT16_MAX);
    if (wire_has_more(&in)) {
        run.traits.wires = get_kind(&in, "wires", WIRES_ABSENT, WIRES_UNKNOWN);
        run.traits.signs = get_kind(&in, "signs", SIGNS_MPH, SIGNS_KMH);
    }
    ARRAY_PUSH(&plan->runs, run);
}

static void put_junction(Bytes *out, const PlanJunction *junction) {
    wire_put_array(out, 5);
    wire_put_text(out, junction->name);
    wire_put_real(out, junction->at.x);
    wire_put_real(out, junction->at.y);
    wire_put_unsigned(out, junction->kind);
    wire_put_unsigned(out, junction->curve.n);
}

static void get_junction(WireReader in, TrackPlan *plan) {
    PlanJunction junction = {.name = get_text_or_null(&in, "junction id")};
    junction.at.x = get_coordinate(&in);
    junction.at.y = get_coordinate(&in);
    junction.kind = wire_get_u32(&in, "junction kind", 0, JUNCTION_KIND_COUNT - 1);
    junction.curve.n = wire_get_u32(&in, "slip curve", 0, plan->runs.count);
    ARRAY_PUSH(&plan->junctions, junction);
}

static void put_track(Bytes *out, const TrackPlan *plan) {
    wire_put_array(out, 2);
    wire_put_array(out, plan->runs.count);
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        put_run(out, plan, run);
    }
    wire_put_array(out, plan->junctions.count);
    ARRAY_EACH (const PlanJunction, junction, &plan->junctions) {
        put_junction(out, junction);
    }
}

// `shown` is the bytes of a client's document, or NULL.
static Track *get_track(WireReader *world, Bytes *shown) {
    WireReader in = get_record(world, "track");
    TrackPlan plan = {0};
    for (WireReader list = wire_get_array(&in, "runs", LIST_MAX); wire_has_more(&list);) {
        get_run(get_record(&list, "run"), &plan);
    }
    for (WireReader list = wire_get_array(&in, "junctions", LIST_MAX); wire_has_more(&list);) {
        get_junction(get_record(&list, "junction"), &plan);
    }
    if (!wire_is_sound(&in)) {
        track_plan_free(&plan);
        return NULL;
    }
    Error error;
    if (shown != NULL) {
        wire_drop_read(world, shown);
    }
    Track *track =
        shown != NULL ? track_build_shown(&plan, &error) : track_build(&plan, NULL, &error);
    if (track == NULL) {
        wire_fail(&in, "%s", error.message);
    }
    return track;
}

static void put_effort(Bytes *out, const EffortCurve *curve) {
    wire_put_array(out, 2 * curve->count);
    ARRAY_EACH (const EffortPoint, point, curve) {
        wire_put_real(out, point->speed_mps);
        wire_put_real(out, point->force_n);
    }
}

static void get_effort(WireReader list, EffortCurve *curve) {
    for (EffortPoint point = {0, 0}; wire_has_more(&list);) {
        point.speed_mps = wire_get_real(&list, "curve speed", point.speed_mps, QUANTITY_MAX);
        point.force_n = get_quantity(&list, "curve force");
        ARRAY_PUSH(curve, point);
    }
}

static void put_coupler(Bytes *out, const Coupler *coupler) {
    wire_put_array(out, 3);
    wire_put_real(out, coupler->slack_m);
    wire_put_real(out, coupler->breaking_n);
    wire_put_array(out, 3 * coupler->gear.count);
    ARRAY_EACH (const GearPoint, point, &coupler->gear) {
        wire_put_real(out, point->deflection_m);
        wire_put_real(out, point->loading_n);
        wire_put_real(out, point->unloading_n);
    }
}

static void get_coupler(WireReader in, Coupler *coupler) {
    coupler->slack_m = wire_get_real(&in, "slack", 0, 100);
    coupler->breaking_n = wire_get_real(&in, "breaking force", 0, INFINITY);
    WireReader list = wire_get_array(&in, "gear", LIST_MAX);
    for (GearPoint point = {0, 0, 0}; wire_has_more(&list);) {
        point.deflection_m = wire_get_real(&list, "deflection", point.deflection_m, QUANTITY_MAX);
        point.loading_n = get_quantity(&list, "loading force");
        point.unloading_n = get_quantity(&list, "unloading force");
        ARRAY_PUSH(&coupler->gear, point);
    }
}

static void put_colour(Bytes *out, StockColour colour) {
    if (colour.is_given) {
        wire_put_unsigned(out, colour.rgb);
    } else {
        wire_put_nil(out);
    }
}

static StockColour get_colour(WireReader *in) {
    return wire_get_nil(in) ? (StockColour){0}
                            : (StockColour){true, wire_get_u32(in, "colour", 0, 0xFFFFFF)};
}

static void put_stock(Bytes *out, const Stock *stock) {
    wire_put_array(out, 20);
    wire_put_text(out, stock->name);
    wire_put_unsigned(out, stock->body);
    wire_put_real(out, stock->shape.length_m);
    wire_put_real(out, stock->shape.bogie_spacing_m);
    wire_put_real(out, stock->mass_kg);
    wire_put_real(out, stock->rotating_mass);
    wire_put_real(out, stock->max_speed_mps);
    for (uint32_t i = 0; i < COUNT_OF(stock->resistance_n); i++) {
        wire_put_real(out, stock->resistance_n[i]);
    }
    wire_put_real(out, stock->brake_n);
    wire_put_real(out, stock->brake_fill_s);
    wire_put_real(out, stock->driven_share);
    put_effort(out, &stock->tractive_effort);
    put_effort(out, &stock->dynamic_brake);
    put_coupler(out, &stock->coupler);
    wire_put_unsigned(out, stock->gauge_mm);
    wire_put_real(out, stock->capacity_kg);
    put_colour(out, stock->colour);
    put_colour(out, stock->trim_colour);
}

static void get_stock(WireReader in, World *world) {
    Stock stock = {.name = wire_get_text(&in, "stock id", TEXT_MAX)};
    stock.body = get_kind(&in, "body", BODY_KIND_COUNT - 1, BODY_VAN);
    stock.shape.length_m = wire_get_real(&in, "length", 0.1, 10000);
    stock.shape.bogie_spacing_m = wire_get_real(&in, "bogie spacing", 0, 10000);
    stock.mass_kg = wire_get_real(&in, "mass", 1, QUANTITY_MAX);
    stock.rotating_mass = wire_get_real(&in, "rotating mass", 1, 100);
    stock.max_speed_mps = get_quantity(&in, "top speed");
    for (uint32_t i = 0; i < COUNT_OF(stock.resistance_n); i++) {
        stock.resistance_n[i] = get_quantity(&in, "resistance");
    }
    stock.brake_n = get_quantity(&in, "brake");
    stock.brake_fill_s = get_quantity(&in, "brake fill time");
    stock.driven_share = wire_get_real(&in, "driven share", 0, 1);
    get_effort(wire_get_array(&in, "tractive effort", LIST_MAX), &stock.tractive_effort);
    get_effort(wire_get_array(&in, "dynamic brake", LIST_MAX), &stock.dynamic_brake);
    get_coupler(get_record(&in, "coupler"), &stock.coupler);
    stock.gauge_mm = (uint16_t)wire_get_u32(&in, "gauge", 0, UINT16_MAX);
    if (wire_has_more(&in)) {
        stock.capacity_kg = get_quantity(&in, "capacity");
        stock.colour = get_colour(&in);
        stock.trim_colour = get_colour(&in);
    }
    if (!ID_IS_NULL(world_find_stock(world, stock.name))) {
        wire_fail(&in, "stock %s is repeated", stock.name);
    }
    world_add_stock(world, stock);
}

static RunId get_run_id(WireReader *reader, const Track *track) {
    return (RunId){wire_get_u32(reader, "track", 1, track->runs.count)};
}

// A place that was worked out by subtraction may be a rounding error off the end.
static double get_offset_m(WireReader *reader, const Track *track, RunId run) {
    return wire_get_real(reader, "offset", -1e-6, track_run(track, run)->length_m + 1e-6);
}

static void put_station(Bytes *out, const Station *station) {
    wire_put_array(out, 3);
    wire_put_text(out, station->name);
    wire_put_text(out, station->title);
    wire_put_array(out, station->platforms.count);
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        wire_put_array(out, 3 + (platform->code[0] != '\0'));
        wire_put_unsigned(out, platform->run.n);
        wire_put_real(out, platform->from_m);
        wire_put_real(out, platform->to_m);
        if (platform->code[0] != '\0') {
            wire_put_text(out, platform->code);
        }
    }
}

static Platform get_platform(WireReader in, const Track *track) {
    Platform platform = {.run = get_run_id(&in, track)};
    platform.from_m = get_offset_m(&in, track, platform.run);
    platform.to_m = get_offset_m(&in, track, platform.run);
    if (platform.from_m >= platform.to_m) {
        wire_fail(&in, "a platform has no length");
    }
    if (wire_has_more(&in)) {
        wire_get_text_into(&in, "platform code", platform.code, sizeof platform.code);
    }
    return platform;
}

static void get_station(WireReader in, World *world) {
    Station station = {.name = wire_get_text(&in, "station id", TEXT_MAX)};
    if (!ID_IS_NULL(world_find_station(world, station.name))) {
        wire_fail(&in, "station %s is repeated", station.name);
        free(station.name);
        return;
    }
    station.title =
        wire_get_nil(&in) ? text_copy(station.name) : wire_get_text(&in, "station name", TEXT_MAX);
    for (WireReader list = wire_get_array(&in, "platforms", LIST_MAX); wire_has_more(&list);) {
        ARRAY_PUSH(&station.platforms, get_platform(get_record(&list, "platform"), world->track));
    }
    world_add_station(world, station);
}

static void put_signal(Bytes *out, const Signal *signal) {
    wire_put_array(out, 3);
    wire_put_text(out, signal->name);
    wire_put_unsigned(out, signal->place.leg.n);
    wire_put_real(out, signal->place.along_m);
}

static void get_signal(WireReader in, World *world) {
    Signal signal = {.name = wire_get_text(&in, "signal id", TEXT_MAX)};
    signal.place.leg.n = wire_get_u32(&in, "leg", 1, track_leg_count(world->track));
    signal.place.along_m = get_offset_m(&in, world->track, leg_run(signal.place.leg));
    ARRAY_PUSH(&world->signals, signal);
}

static void put_level_crossing(Bytes *out, const LevelCrossing *crossing) {
    wire_put_array(out, 4);
    wire_put_unsigned(out, crossing->run.n);
    wire_put_real(out, crossing->offset_m);
    wire_put_real(out, crossing->width_m);
    wire_put_text(out, crossing->name);
}

static void get_level_crossing(WireReader in, World *world) {
    LevelCrossing crossing = {.run = get_run_id(&in, world->track)};
    crossing.offset_m = get_offset_m(&in, world->track, crossing.run);
    crossing.width_m = wire_get_real(&in, "road width", 0, SCENERY_SIZE_MAX_M);
    if (wire_has_more(&in)) {
        wire_get_text_into(&in, "road id", crossing.name, sizeof crossing.name);
    }
    ARRAY_PUSH(&world->level_crossings, crossing);
}

static void put_scenery(Bytes *out, const Scenery *item) {
    wire_put_array(out, 10);
    wire_put_unsigned(out, item->kind);
    put_point(out, item->at);
    wire_put_real(out, item->heading.x);
    wire_put_real(out, item->heading.y);
    put_point(out, item->size_m);
    wire_put_text(out, item->name);
}

static void get_scenery(WireReader in, World *world) {
    const uint32_t kind = wire_get_u32(&in, "scenery kind", 0, UINT32_MAX);
    Scenery item = {.kind = kind, .at = get_point(&in)};
    item.heading.x = wire_get_real(&in, "heading", -1.01, 1.01);
    item.heading.y = wire_get_real(&in, "heading", -1.01, 1.01);
    item.size_m.x = wire_get_real(&in, "size", 0.01, SCENERY_SIZE_MAX_M);
    item.size_m.y = wire_get_real(&in, "size", 0.01, SCENERY_SIZE_MAX_M);
    item.size_m.z = wire_get_real(&in, "size", 0.01, SCENERY_SIZE_MAX_M);
    if (wire_has_more(&in)) {
        wire_get_text_into(&in, "scenery id", item.name, sizeof item.name);
    }
    if (kind < SCENERY_KIND_COUNT) { // a later version's kind is left undrawn
        ARRAY_PUSH(&world->scenery, item);
    }
}

static void put_stroke(Bytes *out, const Stroke *stroke) {
    wire_put_array(out, 5);
    wire_put_unsigned(out, stroke->kind);
    wire_put_real(out, stroke->at.x);
    wire_put_real(out, stroke->at.y);
    wire_put_real(out, stroke->radius_m);
    if (isnan(stroke->metres)) {
        wire_put_nil(out);
    } else {
        wire_put_real(out, stroke->metres);
    }
}

static void get_stroke(WireReader in, World *world) {
    const uint32_t kind = wire_get_u32(&in, "brush", 0, UINT32_MAX);
    Stroke stroke = {.kind = kind, .metres = NAN};
    stroke.at.x = get_coordinate(&in);
    stroke.at.y = get_coordinate(&in);
    stroke.radius_m = wire_get_real(&in, "radius", STROKE_RADIUS_LEAST_M, STROKE_RADIUS_MOST_M);
    if (!wire_get_nil(&in)) {
        stroke.metres = wire_get_real(&in, "metres", -STROKE_METRES_MOST, STROKE_METRES_MOST);
    }
    if (world->terrain.count == STROKES_MAX) {
        wire_fail(&in, "there are more than %d strokes", STROKES_MAX);
    } else if (kind < BRUSH_COUNT) { // a later version's brush does nothing
        ARRAY_PUSH(&world->terrain, stroke);
    }
}

#define PUT_LIST(out, array, put_item)                  \
    do {                                                \
        wire_put_array(out, (array)->count);            \
        for (uint32_t i = 0; i < (array)->count; i++) { \
            put_item(out, &(array)->items[i]);          \
        }                                               \
    } while (0)

static void get_list(WireReader *reader, const char *field, World *world,
                     void (*get_item)(WireReader, World *)) {
    for (WireReader list = wire_get_array(reader, field, LIST_MAX); wire_has_more(&list);) {
        get_item(get_record(&list, field), world);
    }
}

static void put_parcel(Bytes *out, const AtlasEntry *entry) {
    wire_put_array(out, 3);
    parcel_key_encode(entry->key, out);
    wire_put_unsigned(out, entry->size);
    wire_put_unsigned(out, entry->digest);
}

static void get_parcel(WireReader in, World *world) {
    const ParcelKey key = parcel_key_decode(&in);
    const uint32_t size = wire_get_u32(&in, "parcel size", 1, PARCEL_BYTES_MAX);
    const uint64_t digest = wire_get_unsigned(&in, "parcel digest", UINT64_MAX);
    world->atlas = world->atlas != NULL ? world->atlas : atlas_create();
    if (!atlas_list(world->atlas, key, size, digest)) {
        wire_fail(&in, "the parcels are out of order");
    }
}

static void put_land(Bytes *out, const World *world) {
    const Atlas *atlas = world->atlas != NULL ? world->atlas : &(Atlas){0};
    wire_put_array(out, 3);
    wire_put_unsigned(out, world->relief);
    PUT_LIST(out, &world->terrain, put_stroke);
    PUT_LIST(out, &atlas->entries, put_parcel);
}

static void get_land(WireReader in, World *world) {
    world->relief = get_kind(&in, "relief", RELIEF_COUNT - 1, RELIEF_FITTED);
    get_list(&in, "terrain", world, get_stroke);
    get_list(&in, "parcels", world, get_parcel);
}

static void put_life(Bytes *out, Life life) {
    wire_put_array(out, 4);
    wire_put_bool(out, life.passengers);
    wire_put_bool(out, life.jobs);
    wire_put_bool(out, life.road_traffic);
    wire_put_unsigned(out, life.road_side);
}

static void get_life(WireReader in, Life *life) {
    life->passengers = wire_get_bool(&in, "passengers");
    life->jobs = wire_get_bool(&in, "jobs");
    life->road_traffic = wire_get_bool(&in, "road traffic");
    life->road_side = get_kind(&in, "road side", KEEP_RIGHT, KEEP_AUTO);
}

void world_encode(const World *world, Bytes *bytes) {
    wire_put_array(bytes, 15);
    wire_put_unsigned(bytes, VERSION);
    wire_put_text(bytes, world->name);
    wire_put_text(bytes, world->credit);
    wire_put_unsigned(bytes, world->physics);
    wire_put_unsigned(bytes, world->adhesion);
    wire_put_bool(bytes, world->protection);
    wire_put_bool(bytes, world->auto_signals);
    put_track(bytes, &world->track->plan);
    PUT_LIST(bytes, &world->stock, put_stock);
    PUT_LIST(bytes, &world->stations, put_station);
    PUT_LIST(bytes, &world->signals, put_signal);
    PUT_LIST(bytes, &world->level_crossings, put_level_crossing);
    PUT_LIST(bytes, &world->scenery, put_scenery);
    put_land(bytes, world);
    put_life(bytes, world->life);
}

static World *decode(const uint8_t *bytes, size_t size, Bytes *shown, Error *error) {
    WireDocument document;
    WireReader in = wire_open(&document, bytes, size, error);
    const uint32_t version = wire_get_u32(&in, "version", 0, UINT32_MAX);
    if (version != VERSION) {
        wire_fail(&in, "the world is of version %u, and this program reads %d", version, VERSION);
    }
    World *world = world_create(NULL);
    world->name = wire_get_text(&in, "name", TEXT_MAX);
    world->credit = get_text_or_null(&in, "credit");
    world->physics = get_kind(&in, "physics", PHYSICS_ARCADE, PHYSICS_REALISTIC);
    world->adhesion = get_kind(&in, "adhesion", ADHESION_IDEAL, ADHESION_DRY);
    world->protection = wire_get_bool(&in, "protection");
    world->auto_signals = wire_get_bool(&in, "auto signals");
    world->track = get_track(&in, shown);
    if (world->track != NULL) {
        get_list(&in, "stock", world, get_stock);
        get_list(&in, "stations", world, get_station);
        get_list(&in, "signals", world, get_signal);
        get_list(&in, "level crossings", world, get_level_crossing);
        get_list(&in, "scenery", world, get_scenery);
    }
    if (wire_has_more(&in)) {
        get_land(get_record(&in, "land"), world);
    }
    if (wire_has_more(&in)) {
        get_life(get_record(&in, "life"), &world->life);
    }
    if (!wire_close(&document)) {
        world_free(world);
        return NULL;
    }
    return world;
}

World *world_decode(const uint8_t *bytes, size_t size, Error *error) {
    return decode(bytes, size, NULL, error);
}

World *world_decode_shown(Bytes *bytes, Error *error) {
    World *world = decode(bytes->items, bytes->count, bytes, error);
    ARRAY_FREE(bytes);
    return world;
}
