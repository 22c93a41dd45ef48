// The side of running, on a map of one double line that runs east.
#include "load/output/output.h"
#include "load/signalling/countries.h"
#include "load/signalling/keep.h"
#include "support/check.h"
#include "support/worlds.h"
#include "world/sides.h"

#define NODES 9

typedef struct {
    double latitude, longitude;
} Town;

static const Town leeds = {53.8, -1.55}, kassel = {51.3, 9.5}, dijon = {47.32, 5.04};

// What marks the northern track as the one that is run eastward, which is keeping left.
typedef enum {
    UNMARKED,
    LEFT_BY_TAG,
    LEFT_BY_SIGNALS
} Marking;

static void write_pair(FILE *out, Town at, const char *kind, uint32_t first, Marking marking) {
    for (uint32_t i = 0; i < 2 * NODES; i++) {
        fprintf(out, "<node id='%u' lat='%.7f' lon='%.7f'>", first + i,
                at.latitude + (i < NODES ? 0.00004 : 0), at.longitude + 0.01 * (i % NODES));
        if (marking == LEFT_BY_SIGNALS && i % NODES % 3 == 1) {
            fprintf(out,
                    "<tag k='railway' v='signal'/><tag k='railway:signal:main' v='yes'/>"
                    "<tag k='railway:signal:direction' v='%s'/>",
                    i < NODES ? "forward" : "backward");
        }
        fputs("</node>", out);
    }
    for (uint32_t track = 0; track < 2; track++) {
        fprintf(out, "<way id='%u'><tag k='railway' v='%s'/>", first + track, kind);
        for (uint32_t i = 0; i < NODES; i++) {
            fprintf(out, "<nd ref='%u'/>", first + track * NODES + i);
        }
        if (marking == LEFT_BY_TAG) {
            fprintf(out, "<tag k='railway:preferred_direction' v='%s'/>",
                    track == 0 ? "forward" : "backward");
        }
        fputs("</way>", out);
    }
}

// A railway as marked; and to the north of it another railway and a tramway, both unmarked.
static World *map_at(Town at, Marking marking, KeepSide flag) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs("<osm version='0.6'>", out);
    write_pair(out, at, "rail", 100, marking);
    write_pair(out, (Town){at.latitude + 0.01, at.longitude}, "rail", 200, UNMARKED);
    write_pair(out, (Town){at.latitude + 0.02, at.longitude}, "tram", 300, UNMARKED);
    fputs("</osm>", out);
    fclose(out);
    World *world = map_from_text(text, &(LoadOptions){.keep = flag}, NULL);
    free(text);
    return world;
}

// Whether a train that goes east is sent along the most northerly track of a kind.
static bool keeps_left(const World *world, TrackKind kind) {
    const Track *track = world->track;
    LegId eastward = {0};
    double north_m = -INFINITY;
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        const TrackPose pose = cursor_pose(track, NULL, (Cursor){leg, 0});
        if (track_run(track, leg_run(leg))->traits.kind == kind && pose.heading.x > 0 &&
            pose.at.y > north_m) {
            eastward = leg;
            north_m = pose.at.y;
        }
    }
    bool *wrong = sides_find_wrong(world);
    const bool left = !wrong[ID_INDEX(eastward)];
    assert_true(wrong[ID_INDEX(leg_reverse(eastward))] == left);
    free(wrong);
    return left;
}

static void check_sides(World *world, bool rail_left, bool tram_left, const char *reason) {
    assert_int_equal(keeps_left(world, TRACK_RAIL), rail_left);
    assert_int_equal(keeps_left(world, TRACK_TRAM), tram_left);
    char *sentence = keep_explain(world);
    assert_contains(sentence, reason);
    free(sentence);
    world_free(world);
}

TEST(each_kind_goes_by_the_flag_then_tags_then_signals_then_the_country) {
    check_sides(map_at(leeds, UNMARKED, KEEP_AUTO), true, true, "rail keeps left, as is usual");
    check_sides(map_at(kassel, UNMARKED, KEEP_AUTO), false, false, "rail keeps right");
    check_sides(map_at(dijon, UNMARKED, KEEP_AUTO), true, false, "tram keeps right");
    check_sides(map_at(kassel, LEFT_BY_TAG, KEEP_AUTO), true, false, "left, as the map's tags");
    check_sides(map_at(kassel, LEFT_BY_SIGNALS, KEEP_AUTO), true, false, "the map's signals");
    check_sides(map_at(leeds, LEFT_BY_SIGNALS, KEEP_RIGHT), false, false, "told");
}

TEST(an_imported_map_keeps_its_sides) {
    World *map = map_at(dijon, UNMARKED, KEEP_AUTO);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    output_world_file(map, out);
    fclose(out);
    check_sides(world_from_text(text, NULL), true, false, "rail keeps left");
    free(text);
    world_free(map);
}

TEST(a_world_file_names_one_side_or_one_for_each_kind) {
#define TRACKS \
    "tracks: [{id: a, points: [[0, 0], [900, 0]]}, {id: b, points: [[0, 4], [900, 4]]}]\n"
    World *world = world_from_text("railhead: 1\nkeep: Left\n" TRACKS, NULL);
    assert_true(keeps_left(world, TRACK_RAIL));
    world_free(world);
    world = world_from_text("railhead: 1\nkeep: {tram: left}\n" TRACKS, NULL);
    assert_false(keeps_left(world, TRACK_RAIL));
    world_free(world);
    assert_refused("railhead: 1\nkeep: up\n" TRACKS, "left");
    assert_refused("railhead: 1\nkeep: {bus: left}\n" TRACKS, "bus");
}

TEST(towns_near_borders_are_in_their_own_countries) {
    static const Town left[] = {
        {51.13, 1.31},   {50.63, 5.57},   {48.69, 6.18},   {47.55, 7.59},   {45.65, 13.77},
        {38.72, -9.14},  {59.33, 18.07},  {28.64, 77.22},  {35.68, 139.77}, {39.9, 116.4},
        {37.55, 126.97}, {-33.88, 151.2}, {-34.6, -58.38}, {-26.2, 28.04},  {1.3, 103.85},
    }; // Dover, Liège, Nancy, Basel, Trieste, Lisbon, Stockholm, Delhi, Tokyo, Beijing, Seoul,
       // Sydney, Buenos Aires, Johannesburg, Singapore
    static const Town right[] = {
        {50.77, 6.09}, {50.85, 5.69},   {49.11, 6.18},   {48.58, 7.73},
        {47.26, 11.4}, {45.8, 15.98},   {55.68, 12.57},  {59.91, 10.75},
        {41.38, 2.14}, {-6.18, 106.83}, {43.11, 131.88}, {40.75, -73.99},
    }; // Aachen, Maastricht, Metz, Strasbourg, Innsbruck, Zagreb, Copenhagen, Oslo, Barcelona,
       // Jakarta, Vladivostok, New York
    for (uint32_t i = 0; i < COUNT_OF(left) + COUNT_OF(right); i++) {
        const Town town = i < COUNT_OF(left) ? left[i] : right[i - COUNT_OF(left)];
        const MapOrigin place = {true, (int32_t)(town.longitude * 1e7),
                                 (int32_t)(town.latitude * 1e7)};
        assert_int_equal(country_side(place, TRACK_RAIL),
                         i < COUNT_OF(left) ? KEEP_LEFT : KEEP_RIGHT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_goes_by_the_flag_then_tags_then_signals_then_the_country),
        cmocka_unit_test(an_imported_map_keeps_its_sides),
        cmocka_unit_test(a_world_file_names_one_side_or_one_for_each_kind),
        cmocka_unit_test(towns_near_borders_are_in_their_own_countries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
