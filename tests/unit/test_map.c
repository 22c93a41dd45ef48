// Small maps drawn in metres at the equator, where a degree's length is known in closed form.
#include "load/map/sites.h"
#include "load/osm/projection.h"
#include "support/check.h"
#include "support/worlds.h"

#include <stdio.h>

#define M_PER_LONGITUDE_DEG 111319.49
#define M_PER_LATITUDE_DEG 110574.27

typedef struct {
    FILE *xml;
    char *text;
    size_t size;
    uint32_t ways;
    Warnings warnings;
} Sketch;

static void sketch_begin(Sketch *sketch) {
    *sketch = (Sketch){0};
    sketch->xml = open_memstream(&sketch->text, &sketch->size);
    fputs("<osm>", sketch->xml);
}

// `tags` reads "key=value,key=value".
static void put_tags(Sketch *sketch, const char *tags) {
    for (; *tags != '\0'; tags += strspn(tags, ",")) {
        const int key = (int)strcspn(tags, "=");
        const int whole = (int)strcspn(tags, ",");
        fprintf(sketch->xml, "<tag k='%.*s' v='%.*s'/>", key, tags, whole - key - 1,
                tags + key + 1);
        tags += whole;
    }
}

static void node(Sketch *sketch, char id, double x_m, double y_m, const char *tags) {
    fprintf(sketch->xml, "<node id='%d' lon='%.7f' lat='%.7f'>", id, x_m / M_PER_LONGITUDE_DEG,
            y_m / M_PER_LATITUDE_DEG);
    put_tags(sketch, tags);
    fputs("</node>\n", sketch->xml);
}

static void way(Sketch *sketch, const char *ids, const char *tags) {
    fprintf(sketch->xml, "<way id='%u'>", ++sketch->ways);
    for (; *ids != '\0'; ids++) {
        fprintf(sketch->xml, "<nd ref='%d'/>", *ids);
    }
    put_tags(sketch, tags);
    fputs("</way>\n", sketch->xml);
}

// Begins with nodes a, b, c… every `step_m` along the equator, centred on the origin.
static void sketch_row(Sketch *sketch, int32_t count, double step_m) {
    sketch_begin(sketch);
    for (int32_t i = 0; i < count; i++) {
        node(sketch, (char)('a' + i), (i - (count - 1) / 2.0) * step_m, 0, "");
    }
}

static World *sketch_load(Sketch *sketch, MapArea area) {
    fputs("</osm>", sketch->xml);
    fclose(sketch->xml);
    World *world = map_from_text(sketch->text, &(LoadOptions){.area = area}, &sketch->warnings);
    free(sketch->text);
    return world;
}

static void sketch_end(Sketch *sketch, World *world) {
    warnings_free(&sketch->warnings);
    world_free(world);
}

static const MapArea whole = {0, 0, 0, 0};

// The place nearest to a point, facing east.
static Cursor eastward_at(const World *world, double x_m, double y_m) {
    const TrackHit hit = track_nearest(world->track, (Vec2){x_m, y_m}, 2);
    assert_false(ID_IS_NULL(hit.run));
    const Cursor cursor = cursor_at(world->track, hit.run, hit.offset_m, FORWARD);
    return cursor_pose(world->track, NULL, cursor).heading.x > 0
               ? cursor
               : cursor_reverse(world->track, cursor);
}

static double limit_kmh(const World *world, double x_m, bool eastward) {
    const LegId leg = eastward_at(world, x_m, 0).leg;
    return track_leg_limit_mps(world->track, eastward ? leg : leg_reverse(leg)) * KMH_PER_MPS;
}

static const RunTraits *traits_at(const World *world, double x_m) {
    return &track_run(world->track, leg_run(eastward_at(world, x_m, 0).leg))->traits;
}

TEST(the_projection_keeps_lengths) {
    // The WGS 84 meridian is 4,984,944 m from the equator to 45° and 5,540,847 m to 50°.
    const Projection projection = projection_at((Coordinate){70000000, 450000000});
    assert_near(projection_apply(&projection, (Coordinate){70000000, 500000000}).y, 555903, 5);
    assert_near(projection_apply(&projection, (Coordinate){70100000, 450000000}).x, 788.47, 0.01);

    World *world = map_from_text("<osm><way><nd lon='179.99' lat='0'/><nd lon='-179.99' lat='0'/>"
                                 "<tag k='railway' v='rail'/></way></osm>",
                                 NULL, NULL);
    assert_near(world->track->length_m, 0.02 * M_PER_LONGITUDE_DEG, 0.05);
    assert_contains(world->credit, "OpenStreetMap contributors");
    world_free(world);
}

TEST(like_ways_become_one_run_and_unused_track_is_left_out) {
    Sketch sketch;
    sketch_row(&sketch, 8, 100);
    way(&sketch, "ab", "railway=rail,maxspeed:forward=90,maxspeed:backward=60");
    way(&sketch, "dcb", "railway=rail,maxspeed:forward=60,maxspeed:backward=90,name=Other");
    way(&sketch, "de", "railway=abandoned");
    way(&sketch, "ef", "railway=construction,construction=rail");
    way(&sketch, "fg", "railway=rail,disused=yes");
    way(&sketch, "gh", "highway=primary");
    World *world = sketch_load(&sketch, whole);
    assert_int_equal(world->track->runs.count, 1);
    assert_near(world->track->length_m, 300, 0.03);
    assert_near(limit_kmh(world, 100, true), 90, 1e-9);
    assert_near(limit_kmh(world, 100, false), 60, 1e-9);
    sketch_end(&sketch, world);
}

TEST(limits_gauges_and_directions_are_read) {
    Sketch sketch;
    sketch_row(&sketch, 7, 100);
    way(&sketch, "ab", "railway=rail,maxspeed=50 mph,gauge=1435");
    way(&sketch, "bc", "railway=rail,maxspeed=signals,usage=main,gauge=760;1435");
    way(&sketch, "cd", "railway=tram,oneway=-1");
    way(&sketch, "de", "railway=rail,service=yard,railway:preferred_direction=backward");
    way(&sketch, "ef", "railway=narrow_gauge,maxspeed=40;30 km/h,gauge=760");
    way(&sketch, "fg", "railway=subway,maxspeed=NaN");
    World *world = sketch_load(&sketch, whole);
    static const double limits_kmh[] = {80.47, 120, 50, 25, 30, 70};
    for (uint32_t i = 0; i < COUNT_OF(limits_kmh); i++) {
        assert_near(limit_kmh(world, i * 100.0 - 250, true), limits_kmh[i], 1e-9);
    }
    assert_true(traits_at(world, -250)->gauge_mm == 1435 && traits_at(world, -150)->gauge_mm == 0);
    assert_false(track_leg_is_allowed(world->track, eastward_at(world, -50, 0).leg));
    assert_true(traits_at(world, 50)->siding &&
                traits_at(world, 50)->traffic == TRAFFIC_MOSTLY_FORWARD);
    assert_int_equal(leg_direction(eastward_at(world, 50, 0).leg), BACKWARD);
    sketch_end(&sketch, world);
}

static JunctionKind kind_of_crossing(double rise_m, const char *tags) {
    Sketch sketch;
    sketch_row(&sketch, 2, 200);
    node(&sketch, 'x', 0, 0, tags);
    node(&sketch, 'p', -100, -rise_m, "");
    node(&sketch, 'q', 100, rise_m, "");
    way(&sketch, "axb", "railway=rail");
    way(&sketch, "pxq", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    const JunctionId middle = track_leg_end(world->track, eastward_at(world, -80, 0).leg);
    const JunctionKind kind = track_junction(world->track, middle)->kind;
    sketch_end(&sketch, world);
    return kind;
}

TEST(tags_tell_slips_from_diamonds) {
    assert_int_equal(kind_of_crossing(11, "railway=railway_crossing"), JUNCTION_DIAMOND);
    assert_int_equal(kind_of_crossing(11, "railway=switch,railway:switch=single_slip"),
                     JUNCTION_SINGLE_SLIP);
    assert_int_equal(kind_of_crossing(25, "railway=switch,railway:switch=double_slip"),
                     JUNCTION_DOUBLE_SLIP);
    assert_int_equal(kind_of_crossing(60, ""), JUNCTION_DIAMOND);
}

TEST(main_signals_face_along_their_way) {
    Sketch sketch;
    sketch_row(&sketch, 2, 1000);
    node(&sketch, 's', 200, 0,
         "railway=signal,railway:signal:main=x,railway:signal:direction=forward");
    node(&sketch, 't', 100, 0,
         "railway=signal,railway:signal:distant=x,railway:signal:direction=forward");
    node(&sketch, 'u', 0, 0,
         "railway=signal,railway:signal:combined=x,railway:signal:direction=backward");
    node(&sketch, 'v', -100, 0,
         "railway=signal,railway:signal:main=x,railway:signal:direction=forward;backward");
    node(&sketch, 'w', -200, 0, "railway=level_crossing");
    way(&sketch, "bstuvwa", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    static const Vec2 expected[] = {{-100, -1}, {-100, 1}, {0, 1}, {200, -1}}; // x, and heading
    assert_int_equal(world->signals.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        const TrackPose pose = cursor_pose(world->track, NULL, world->signals.items[i].place);
        assert_near(pose.at.x, expected[i].x, 0.05);
        assert_near(pose.heading.x, expected[i].y, 1e-6);
    }
    assert_true(world->auto_signals);
    assert_near(pose_on(world, "t1", world->level_crossings.items[0].offset_m).at.x, -200, 0.05);
    sketch_end(&sketch, world);
}

static uint32_t signals_from(const char *tags) {
    Sketch sketch;
    sketch_row(&sketch, 2, 1000);
    node(&sketch, 's', 0, 0, tags);
    way(&sketch, "asb", "railway=rail,oneway=yes");
    World *world = sketch_load(&sketch, whole);
    const uint32_t count = world->signals.count;
    sketch_end(&sketch, world);
    return count;
}

TEST(a_signal_out_of_use_is_left_out) {
    assert_int_equal(signals_from("railway:signal:main=x,railway:signal:main:deactivated=yes"), 0);
    assert_int_equal(
        signals_from("railway:signal:combined=x,railway:signal:combined:deactivated=yes"), 0);
    assert_int_equal(signals_from("railway:signal:main=x,disused=yes"), 0);
    assert_int_equal(signals_from("railway:signal:main=x,railway:signal:main:deactivated=no"), 1);
    assert_int_equal(signals_from("railway:signal:main=x,railway:signal:combined:deactivated=yes"),
                     1);
}

TEST(stops_and_station_nodes_become_platforms) {
    Sketch sketch;
    sketch_row(&sketch, 2, 6000);
    node(&sketch, 'c', -3000, 5, "");
    node(&sketch, 'd', 3000, 5, "");
    node(&sketch, 's', -2000, 0, "railway=stop,name=Köln Süd Gleis 1");
    node(&sketch, 't', -1950, 5, "public_transport=stop_position");
    node(&sketch, 'p', -2020, 0, "");
    node(&sketch, 'q', -1980, 0, "");
    node(&sketch, 'h', 0, 30, "railway=halt,name=上野");
    node(&sketch, 'i', 2000, -30, "railway=station,name=Köln-Süd");
    node(&sketch, 'j', 1000, 20, "public_transport=stop_position,bus=yes,name=Buses");
    node(&sketch, 'k', 1000, 900, "railway=station,name=Nowhere");
    way(&sketch, "ap", "railway=rail");
    way(&sketch, "psq", "railway=rail,bridge=yes");
    way(&sketch, "qb", "railway=rail");
    way(&sketch, "ctd", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    static const char *const ids[] = {"Koln_Sud", "上野", "Koln_Sud_2"};
    assert_int_equal(world->stations.count, COUNT_OF(ids));
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        const Station *station = &world->stations.items[i];
        assert_string_equal(station->name, ids[i]);
        assert_int_equal(station->platforms.count, 2);
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            assert_near(platform->to_m - platform->from_m, 300, 0);
            const char *run = track_run(world->track, platform->run)->name;
            assert_near(pose_on(world, run, platform->from_m + 150).at.x, i * 2000.0 - 2000, 55);
        }
    }
    assert_string_equal(world->stations.items[0].title, "Köln Süd");
    sketch_end(&sketch, world);
}

// How many stations a main line gets from a node 20 m off, which lies on a way of its own.
static uint32_t stations_from(const char *node_tags, const char *way_tags) {
    Sketch sketch;
    sketch_row(&sketch, 2, 2000);
    node(&sketch, 's', 0, 20, node_tags);
    node(&sketch, 't', 500, 20, "");
    way(&sketch, "ab", "railway=rail");
    way(&sketch, "st", way_tags);
    World *world = sketch_load(&sketch, whole);
    const uint32_t count = world->stations.count;
    assert_near(world->track->length_m, 2000, 0.1);
    sketch_end(&sketch, world);
    return count;
}

TEST(a_monorail_s_station_is_not_the_main_line_s) {
    assert_int_equal(stations_from("railway=station", "highway=footway"), 1);
    assert_int_equal(stations_from("railway=station,monorail=yes", "highway=footway"), 0);
    assert_int_equal(stations_from("railway=stop,funicular=yes", "highway=footway"), 0);
    assert_int_equal(stations_from("railway=halt,station=miniature,train=yes", "highway=path"), 0);
    assert_int_equal(stations_from("railway=station", "railway=monorail"), 0);
    assert_int_equal(stations_from("railway=stop", "railway=funicular"), 0);
    assert_int_equal(stations_from("railway=station,monorail=yes,train=yes", "railway=monorail"),
                     1);
}

// How far the line along the equator passes over one that crosses it on the ground.
static double clearance_m(const char *tags) {
    Sketch sketch;
    sketch_row(&sketch, 2, 3000);
    node(&sketch, 'c', -20, 0, "");
    node(&sketch, 'd', 20, 0, "");
    node(&sketch, 'n', 0, 1000, "");
    node(&sketch, 's', 0, -1000, "");
    way(&sketch, "ac", "railway=rail");
    way(&sketch, "cd", tags);
    way(&sketch, "db", "railway=rail");
    way(&sketch, "ns", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    ARRAY_EACH (const TrackPiece, piece, &world->track->pieces) {
        assert_true(fabs(piece->gradient) < 0.021);
    }
    assert_near(cursor_pose(world->track, NULL, eastward_at(world, 600, 0)).at.z, 0, 0);
    const double gap_m = cursor_pose(world->track, NULL, eastward_at(world, 5, 0)).at.z -
                         cursor_pose(world->track, NULL, eastward_at(world, 0, 5)).at.z;
    sketch_end(&sketch, world);
    return gap_m;
}

TEST(bridges_pass_over_and_tunnels_under) {
    assert_true(clearance_m("railway=rail,bridge=viaduct") > 6);
    assert_true(clearance_m("railway=rail,tunnel=yes,layer=-1") < -6);
    assert_near(clearance_m("railway=rail,bridge=no"), 0, 0);
}

TEST(preserved_track_is_in_use_and_a_gallery_stays_on_the_ground) {
    Sketch sketch;
    sketch_row(&sketch, 7, 1000);
    way(&sketch, "ab", "railway=preserved,gauge=760");
    way(&sketch, "bc", "railway=preserved");
    way(&sketch, "cde", "railway=rail,tunnel=avalanche_protector");
    way(&sketch, "efg", "railway=rail,tunnel=covered,layer=-1");
    World *world = sketch_load(&sketch, whole);
    assert_near(world->track->length_m, 6000, 0.1);
    assert_int_equal(traits_at(world, -2500)->kind, TRACK_NARROW_GAUGE);
    assert_int_equal(traits_at(world, -1500)->kind, TRACK_RAIL);
    ARRAY_EACH (const TrackPiece, piece, &world->track->pieces) {
        assert_near(piece->start.z, 0, 0);
    }
    assert_int_equal(traits_at(world, 0)->structure, STRUCTURE_GROUND);
    sketch_end(&sketch, world);
}

TEST(faults_are_repaired_and_summed_up) {
    Sketch sketch;
    sketch_row(&sketch, 11, 100);
    node(&sketch, 'B', -400, 0, ""); // on top of b, and not joined to it
    node(&sketch, 'z', -302, 0, ""); // behind c, and drawn after it
    way(&sketch, "ab", "railway=rail");
    way(&sketch, "Bczdd", "railway=rail");
    way(&sketch, "de?f", "railway=rail");
    way(&sketch, "ed", "railway=rail");
    way(&sketch, "fg???jk", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    assert_int_equal(world->track->runs.count, 2);
    assert_near(world->track->length_m, 700, 0.05);
    assert_true(warnings_mention(&sketch.warnings, "missing nodes: 4"));
    assert_true(warnings_mention(&sketch.warnings, "repeated segments, merged: 1"));
    assert_true(warnings_mention(&sketch.warnings, "kinks, straightened: 1"));
    sketch_end(&sketch, world);
}

TEST(buffer_stops_and_hairpins_end_the_line) {
    Sketch sketch;
    sketch_row(&sketch, 3, 500);
    node(&sketch, 's', -200, 0, "railway=buffer_stop");
    node(&sketch, 't', -495, 0, "railway=buffer_stop");
    node(&sketch, 'h', 0, 50, "");
    node(&sketch, 'i', -100, 60, "");
    way(&sketch, "atsbchi", "railway=rail");
    World *world = sketch_load(&sketch, whole);
    assert_int_equal(world->track->runs.count, 3);
    assert_near(run_named(world, "t1")->length_m, 295, 0.05);
    for (uint32_t i = 0; i < track_leg_count(world->track); i++) {
        assert_int_equal(track_exits(world->track, ID_AT(LegId, i)).count, 0);
    }
    sketch_end(&sketch, world);
}

TEST(an_area_cuts_track_at_its_edge) {
    Sketch sketch;
    sketch_row(&sketch, 2, 10000);
    way(&sketch, "ab", "railway=rail");
    MapArea area;
    Error error;
    assert_true(map_area_parse("-0.01, -1, 0.02, 1", &area, &error));
    World *world = sketch_load(&sketch, area);
    assert_near(world->track->length_m, 0.03 * M_PER_LONGITUDE_DEG, 0.05);
    sketch_end(&sketch, world);
    assert_false(map_area_parse("1,2,3", &area, &error));
    assert_false(map_area_parse("3,2,1,4", &area, &error));
    assert_false(map_area_parse("nan,2,3,4", &area, &error));
}

// Ways between random nodes, some nearly on top of each other, are the worst that a map can be.
TEST(any_tangle_loads) {
    static const char *const way_tags[] = {"railway=rail", "railway=tram,oneway=yes",
                                           "railway=rail,bridge=yes",
                                           "railway=subway,tunnel=yes,layer=-2"};
    static const char *const node_tags[] = {"",
                                            "",
                                            "railway=stop",
                                            "railway=buffer_stop",
                                            "railway=switch",
                                            "railway=station",
                                            "railway:signal:main=x,railway:signal:direction=both"};
    for (uint32_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        Sketch sketch;
        sketch_row(&sketch, 2, 4000);
        way(&sketch, "ab", "railway=rail");
        const double extent_m = (double[]){0.4, 5, 900}[seed % 3];
        for (int32_t id = 'c'; id <= 'z'; id++) {
            const double x_m = random_between(&random, 0, extent_m);
            const double y_m = seed % 2 == 0 ? random_between(&random, 0, extent_m) : 0;
            node(&sketch, (char)id, x_m, 1000 + y_m,
                 node_tags[random_below(&random, COUNT_OF(node_tags))]);
        }
        for (uint32_t i = 0; i < 6; i++) {
            char ids[6] = {0};
            for (uint32_t j = 0; j + 1 < sizeof ids; j++) {
                ids[j] = (char)('c' + random_below(&random, 24));
            }
            way(&sketch, ids, way_tags[random_below(&random, COUNT_OF(way_tags))]);
        }
        World *world = sketch_load(&sketch, whole);
        assert_true(world->track->length_m > 3999);
        sketch_end(&sketch, world);
    }
}

TEST(wires_and_platform_codes_are_read_and_divide_no_track) {
    Sketch sketch;
    sketch_row(&sketch, 4, 500);
    node(&sketch, 'x', -750, 100, "");
    node(&sketch, 'y', 0, 100, "railway=stop,name=Ashby,ref=8000123,local_ref=7b");
    node(&sketch, 'z', 750, 100, "");
    way(&sketch, "ab", "railway=rail,electrified=contact_line");
    way(&sketch, "bcd", "railway=rail,electrified=no");
    way(&sketch, "xy", "railway=rail,electrified=rail");
    way(&sketch, "yz", "railway=rail");
    World *world = sketch_load(&sketch, (MapArea){0});
    assert_int_equal(world->track->runs.count, 2);
    assert_int_equal(run_named(world, "t1")->traits.wires, WIRES_ABSENT);
    assert_int_equal(run_named(world, "t2")->traits.wires, WIRES_THIRD_RAIL);
    assert_string_equal(world->stations.items[0].platforms.items[0].code, "7b");
    sketch_end(&sketch, world);
}

// Saves and scripts hold the ids that the first release gave.
TEST(station_ids_fold_only_the_latin_letters_of_the_first_release) {
    static const char *const cases[][2] = {
        {"Łódź Fabryczna", "Lodz_Fabryczna"},
        {"Østerport – Straße", "Osterport_Strasse"},
        {"King's Cross (Ĳ×Œ)", "Kings_Cross_I_O"},
        {"Ko\u0308ln", "Koln"},
        {"Iași", "Iași"},
        {"Hà Nội", "Ha_Nội"},
        {"Київ", "Київ"},
        {"…", "Stop"},
    };
    World *world = world_create(NULL);
    NameMap uses = {0};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char *id = station_id_from_title(world, cases[i][0], &uses);
        assert_string_equal(id, cases[i][1]);
        free(id);
    }
    name_map_free(&uses);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projection_keeps_lengths),
        cmocka_unit_test(like_ways_become_one_run_and_unused_track_is_left_out),
        cmocka_unit_test(limits_gauges_and_directions_are_read),
        cmocka_unit_test(tags_tell_slips_from_diamonds),
        cmocka_unit_test(main_signals_face_along_their_way),
        cmocka_unit_test(a_signal_out_of_use_is_left_out),
        cmocka_unit_test(stops_and_station_nodes_become_platforms),
        cmocka_unit_test(a_monorail_s_station_is_not_the_main_line_s),
        cmocka_unit_test(bridges_pass_over_and_tunnels_under),
        cmocka_unit_test(preserved_track_is_in_use_and_a_gallery_stays_on_the_ground),
        cmocka_unit_test(faults_are_repaired_and_summed_up),
        cmocka_unit_test(buffer_stops_and_hairpins_end_the_line),
        cmocka_unit_test(an_area_cuts_track_at_its_edge),
        cmocka_unit_test(any_tangle_loads),
        cmocka_unit_test(wires_and_platform_codes_are_read_and_divide_no_track),
        cmocka_unit_test(station_ids_fold_only_the_latin_letters_of_the_first_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
