// Small networks drawn in metres at the equator, where a degree's length is known in closed form.
#include "load/match/match.h"
#include "support/check.h"
#include "support/scratch.h"
#include "support/worlds.h"

#include <stdio.h>

#define M_PER_LONGITUDE_DEG 111319.49
#define M_PER_LATITUDE_DEG 110574.27
#define HOP_MINUTES 3

#define TRAM "0"
#define TRAIN "2"

// Trains keep right, so the south track is for those that go east.
#define DOUBLE_TRACK(use)                                        \
    "- {id: south, use: " use ", points: [[0, 0], [3000, 0]]}\n" \
    "- {id: north, use: " use ", points: [[0, 4], [3000, 4]]}\n"

typedef struct {
    const char *world; // its tracks, and then any other keys
    const char *type;
    Vec2 stops[8];        // known by their letters, from A
    const char *trips[4]; // each is named for its stops, and starts at 08:00
    const char *codes[8]; // of the stops' platforms
    const char *files;    // more of the feed, or NULL
    Vec2 shape[4];        // of every trip, unless its second point is at the origin
} Sketch;

typedef struct {
    World *world;
    Timetable *timetable;
    DayTally tally;
    Warnings warnings;
} Outcome;

static void write_feed(const Sketch *sketch, FILE *out) {
    fprintf(out, "#routes.txt\nroute_id,route_short_name,route_type,route_color\nr,7,%s,FF8000\n",
            sketch->type);
    fputs("#calendar_dates.txt\nservice_id,date,exception_type\ns,20240102,1\n", out);
    fputs("#stops.txt\nstop_id,stop_name,stop_lat,stop_lon,platform_code\n", out);
    for (uint32_t i = 0; i < COUNT_OF(sketch->stops); i++) {
        const Vec2 *stop = &sketch->stops[i];
        fprintf(out, "%c,%c Street,%.7f,%.7f,%s\n", 'A' + i, 'A' + i, stop->y / M_PER_LATITUDE_DEG,
                stop->x / M_PER_LONGITUDE_DEG, sketch->codes[i] != NULL ? sketch->codes[i] : "");
    }
    const bool has_shape = sketch->shape[1].x != 0;
    fputs("#shapes.txt\nshape_id,shape_pt_sequence,shape_pt_lat,shape_pt_lon\n", out);
    for (uint32_t i = 0; has_shape && i < COUNT_OF(sketch->shape); i++) {
        fprintf(out, "way,%u,%.7f,%.7f\n", i, sketch->shape[i].y / M_PER_LATITUDE_DEG,
                sketch->shape[i].x / M_PER_LONGITUDE_DEG);
    }
    fputs("#trips.txt\nroute_id,service_id,trip_id,block_id,shape_id\n", out);
    for (const char *const *trip = sketch->trips; *trip != NULL; trip++) {
        fprintf(out, "r,s,%s,b,%s\n", *trip, has_shape ? "way" : "");
    }
    fputs("#stop_times.txt\ntrip_id,stop_id,stop_sequence,arrival_time,departure_time\n", out);
    for (const char *const *trip = sketch->trips; *trip != NULL; trip++) {
        for (uint32_t i = 0; (*trip)[i] != '\0'; i++) {
            fprintf(out, "%s,%c,%u,8:%02u:00,8:%02u:20\n", *trip, (*trip)[i], i, i * HOP_MINUTES,
                    i * HOP_MINUTES);
        }
    }
    fputs(sketch->files != NULL ? sketch->files : "", out);
}

static Outcome match(const Sketch *sketch) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    write_feed(sketch, stream);
    fclose(stream);
    char *folder = scratch_unfold((const uint8_t *)text, (uint32_t)size);
    char *world =
        text_format("railhead: 1\norigin: {lat: 0, lon: 0}\nfill_signals: false\ntracks:\n%s%s",
                    sketch->world, strstr(sketch->world, "signals") != NULL ? "" : "signals: []\n");
    Outcome outcome = {.world = world_from_text(world, NULL)};
    LoadOptions options = {.feeds = {{folder}, 1}};
    date_parse("20240102", &options.date);
    Error error;
    outcome.timetable =
        match_feeds(outcome.world, &options, &outcome.tally, &outcome.warnings, &error);
    REQUIRE(outcome.timetable != NULL, error.message);
    scratch_remove(folder);
    free(world);
    free(text);
    return outcome;
}

static void outcome_free(Outcome *outcome) {
    timetable_free(outcome->timetable);
    world_free(outcome->world);
    tally_free(&outcome->tally);
    warnings_free(&outcome->warnings);
}

// The first that has the id.
static const Trip *trip_named(const Outcome *outcome, const char *id) {
    ARRAY_EACH (const Trip, trip, &outcome->timetable->trips) {
        if (strcmp(timetable_text(outcome->timetable, trip->id), id) == 0) {
            return trip;
        }
    }
    fail_msg("there is no trip %s", id);
    abort();
}

static const Pattern *pattern_of(const Outcome *outcome, const char *trip) {
    return timetable_pattern(outcome->timetable, trip_named(outcome, trip)->pattern);
}

static const Call *call_of(const Outcome *outcome, const char *trip, uint32_t index) {
    return &pattern_calls(outcome->timetable, pattern_of(outcome, trip))[index];
}

static Vec3 point_of(const Outcome *outcome, Cursor place) {
    return cursor_pose(outcome->world->track, NULL, place).at;
}

// As "west+ loop-", for forward and backward.
static void assert_legs(const Outcome *outcome, const char *trip, const char *expected) {
    char text[200] = "";
    const Pattern *pattern = pattern_of(outcome, trip);
    for (uint32_t i = 0; i < pattern->leg_count; i++) {
        const LegId leg = pattern_legs(outcome->timetable, pattern)[i];
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s%c", i > 0 ? " " : "",
                 track_run(outcome->world->track, leg_run(leg))->name, "+-"[leg_direction(leg)]);
    }
    assert_string_equal(text, expected);
}

TEST(trams_keep_their_side_and_stops_become_stations) {
    // Every stop lies nearer to the north track.
    Outcome outcome = match(&(Sketch){
        DOUBLE_TRACK("tram"), TRAM, {{500, 9}, {1500, 9}, {2500, 9}}, .trips = {"ABC", "CBA"}});
    assert_legs(&outcome, "ABC", "south+");
    assert_legs(&outcome, "CBA", "north-");
    assert_int_equal(outcome.world->stations.count, 3);
    const Call *call = call_of(&outcome, "ABC", 1);
    const Station *station = world_station(outcome.world, call->station);
    assert_string_equal(station->name, "B_Street");
    assert_int_equal(station->platforms.count, 2);
    assert_string_equal(timetable_text(outcome.timetable, call->stop_id), "B");
    assert_near(point_of(&outcome, call->place).x, 1500 + 25, 1);
    assert_near(call->along_m, 1000, 1);

    const Pattern *pattern = pattern_of(&outcome, "ABC");
    assert_int_equal(pattern->entry, END_TERMINUS);
    assert_int_equal(pattern->exit, END_TERMINUS);
    assert_near(pattern->length_m, 2000, 1);
    assert_near(pattern->longest_train_m, 50, 0);
    assert_true(pattern->is_electrified);
    assert_int_equal(timetable_line(outcome.timetable, pattern->line)->colour, 0xFF8000);

    const Trip *trip = trip_named(&outcome, "ABC");
    assert_int_equal(trip->start_s, 8 * 3600 + 20);
    assert_int_equal(trip_time(outcome.timetable, trip, 2).arrival_s, 8 * 3600 + 360);
    assert_string_equal(timetable_text(outcome.timetable, trip->headsign), "C Street");
    assert_int_equal(trip->block.n, 1);
    assert_int_equal(outcome.timetable->times.count, 3);
    assert_int_equal(outcome.tally.calls_routed, 6);
    assert_int_equal(outcome.warnings.count, 0);
    outcome_free(&outcome);
}

TEST(the_stops_that_follow_decide_the_track_and_its_kind) {
    // A lies on a railway and by a stub, and only the far tramway leads to B.
    Outcome outcome = match(&(Sketch){"- {id: rail, points: [[0, 0], [3000, 0]]}\n"
                                      "- {id: stub, use: tram, points: [[0, 10], [700, 10]]}\n"
                                      "- {id: far, use: tram, points: [[0, 90], [3000, 90]]}\n",
                                      TRAM,
                                      {{500, 0}, {2000, 0}},
                                      .trips = {"AB"}});
    assert_legs(&outcome, "AB", "far+");
    outcome_free(&outcome);
}

#define TWO_WAYS_ROUND                                               \
    "- {id: west, points: [[0, 0], [1000, 0]], electrified: true}\n" \
    "- {id: direct, points: [[1000, 0], [3000, 0]]}\n"               \
    "- {id: round, electrified: false,\n"                            \
    "   points: [[1000, 0], [1500, 150], [2500, 150], [3000, 0]]}\n" \
    "- {id: east, points: [[3000, 0], [5000, 0]], electrified: true}\n"

TEST(a_shape_chooses_the_longer_way_which_has_no_wires) {
    Sketch sketch = {TWO_WAYS_ROUND, TRAIN, {{500, 0}, {3500, 0}}, .trips = {"AB"}};
    Outcome outcome = match(&sketch);
    assert_legs(&outcome, "AB", "west+ direct+ east+");
    assert_true(pattern_of(&outcome, "AB")->is_electrified);
    outcome_free(&outcome);

    memcpy(sketch.shape, (Vec2[]){{1000, 0}, {1500, 150}, {2500, 150}, {3000, 0}},
           sizeof sketch.shape);
    outcome = match(&sketch);
    assert_legs(&outcome, "AB", "west+ round+ east+");
    assert_false(pattern_of(&outcome, "AB")->is_electrified);
    outcome_free(&outcome);
}

TEST(a_platform_code_chooses_among_the_maps_platforms) {
    Sketch sketch = {"- {id: west, points: [[0, 0], [1000, 0]]}\n"
                     "- {id: main, points: [[1000, 0], [1600, 0]]}\n"
                     "- {id: bay, points: [[1000, 0], [1100, 6], [1600, 6]]}\n"
                     "stations:\n"
                     "- {id: End, platforms: [{track: main, from_m: 250, to_m: 550, code: 1},\n"
                     "                        {track: bay, from_m: 260, to_m: 540, code: 2a}]}\n",
                     TRAIN,
                     {{300, 0}, {1400, 0}, {1400, 0}},
                     {"AB", "AC"},
                     .codes = {[2] = "2A"}};
    Outcome outcome = match(&sketch);
    assert_int_equal(call_of(&outcome, "AB", 1)->platform, 0);
    assert_int_equal(call_of(&outcome, "AC", 1)->platform, 1);
    assert_int_equal(call_of(&outcome, "AC", 1)->station.n,
                     world_find_station(outcome.world, "End").n);
    assert_near(pattern_of(&outcome, "AC")->longest_train_m, 280, 0);
    outcome_free(&outcome);
}

TEST(a_train_reverses_at_a_terminus_on_its_way) {
    Outcome outcome = match(&(Sketch){"- {id: south, points: [[0, 0], [2000, 0]]}\n"
                                      "- {id: north, points: [[0, 400], [1500, 100], [2000, 0]]}\n"
                                      "- {id: end, points: [[2000, 0], [2600, 0]]}\n",
                                      TRAIN,
                                      {{500, 0}, {2400, 0}, {500, 300}},
                                      .trips = {"ABC"}});
    assert_legs(&outcome, "ABC", "south+ end+ end- north-");
    assert_true(call_of(&outcome, "ABC", 1)->reverses);
    outcome_free(&outcome);
}

TEST(a_trip_enters_and_leaves_by_the_ends_toward_its_stops) {
    Outcome outcome =
        match(&(Sketch){"- {id: west, points: [[0, 0], [2000, 0]]}\n"
                        "- {id: east, points: [[2000, 0], [4000, 0]]}\n"
                        "- {id: north, points: [[2000, 0], [2500, 100], [3500, 1500]]}\n",
                        TRAIN,
                        {{-4000, 0}, {1000, 0}, {6000, 5000}, {8000, 0}},
                        .trips = {"ABC", "DB", "AD"}});
    assert_legs(&outcome, "ABC", "west+ north+");
    assert_legs(&outcome, "DB", "east- west-");
    const Pattern *pattern = pattern_of(&outcome, "DB");
    assert_int_equal(pattern->entry, END_EDGE);
    assert_int_equal(pattern->exit, END_TERMINUS);
    assert_near(pattern->length_m, 3000 + 150, 1);
    assert_int_equal(pattern_of(&outcome, "ABC")->exit, END_EDGE);
    assert_int_equal(trip_named(&outcome, "DB")->start_s, 8 * 3600 + 20);
    assert_int_equal(outcome.timetable->trips.count, 2);
    assert_int_equal(outcome.tally.trips, 3);
    assert_int_equal(outcome.tally.trips_on_map, 0);
    assert_int_equal(outcome.tally.other_trips, 2);
    outcome_free(&outcome);
}

TEST(a_trip_that_leaves_the_map_and_comes_back_is_two) {
    Outcome outcome = match(&(Sketch){"- {id: west, use: tram, points: [[0, 0], [1000, 0]]}\n"
                                      "- {id: east, use: tram, points: [[2000, 0], [3000, 0]]}\n",
                                      TRAM,
                                      {{100, 0}, {700, 0}, {1500, 0}, {2300, 0}, {2900, 0}},
                                      .trips = {"ABCDE"}});
    const Trip *trips = outcome.timetable->trips.items;
    assert_int_equal(outcome.timetable->trips.count, 2);
    assert_int_equal(timetable_pattern(outcome.timetable, trips[0].pattern)->exit, END_EDGE);
    assert_int_equal(timetable_pattern(outcome.timetable, trips[1].pattern)->entry, END_EDGE);
    assert_int_equal(trip_time(outcome.timetable, &trips[1], 0).arrival_s, 8 * 3600 + 540);
    assert_int_equal(outcome.tally.trips_routed, 1);
    outcome_free(&outcome);
}

TEST(one_way_track_is_kept_to_unless_there_is_no_other) {
    Outcome outcome =
        match(&(Sketch){"- {id: south, use: tram, one_way: true, points: [[3000, 0], [0, 0]]}\n"
                        "- {id: north, use: tram, one_way: true, points: [[0, 4], [3000, 4]]}\n",
                        TRAM,
                        {{500, 0}, {1500, 0}},
                        .trips = {"AB"}});
    assert_legs(&outcome, "AB", "north+");
    outcome_free(&outcome);

    outcome =
        match(&(Sketch){"- {id: west, use: tram, points: [[0, 0], [1000, 0]]}\n"
                        "- {id: slip, use: tram, one_way: true, points: [[1100, 0], [1000, 0]]}\n"
                        "- {id: east, use: tram, points: [[1100, 0], [2000, 0]]}\n",
                        TRAM,
                        {{500, 0}, {1500, 0}},
                        .trips = {"AB"}});
    assert_legs(&outcome, "AB", "west+ slip- east+");
    assert_int_equal(run_named(outcome.world, "slip")->traits.traffic, TRAFFIC_MOSTLY_FORWARD);
    assert_true(warnings_mention(&outcome.warnings, "one-way track slip"));
    outcome_free(&outcome);
}

TEST(a_gap_is_bridged_but_no_gauge_is_changed) {
    Sketch sketch = {"- {id: west, use: tram, gauge_mm: 1000, points: [[0, 0], [1000, 0]]}\n"
                     "- {id: east, use: tram, points: [[1020, 1], [2000, 1]]}\n",
                     TRAM,
                     {{100, 0}, {500, 0}, {1500, 0}, {1900, 0}},
                     .trips = {"ABCD", "DCBA"}};
    Outcome outcome = match(&sketch);
    assert_legs(&outcome, "ABCD", "west+ link_1+ east+");
    assert_legs(&outcome, "DCBA", "east- link_1- west-");
    assert_near(pattern_of(&outcome, "ABCD")->length_m, 1800, 2);
    assert_int_equal(pattern_of(&outcome, "DCBA")->gauge_mm, 1000);
    assert_true(warnings_mention(&outcome.warnings, "from west to east at [1000, 0]"));
    outcome_free(&outcome);

    sketch.world = "- {id: west, use: tram, gauge_mm: 1000, points: [[0, 0], [1000, 0]]}\n"
                   "- {id: east, use: tram, gauge_mm: 1435, points: [[1000, 0], [2000, 0]]}\n";
    outcome = match(&sketch);
    assert_int_equal(outcome.tally.trips_routed, 0);
    assert_contains(outcome.tally.unrouted.items[0].reason, "no track leads from");
    outcome_free(&outcome);
}

TEST(a_missing_curve_is_laid_and_signals_and_platforms_stay_in_place) {
    Outcome outcome = match(
        &(Sketch){"- {id: along, use: tram, points: [[0, 0], [2000, 0]]}\n"
                  "- {id: across, use: tram, points: [[1000, -1000], [1000, 1000]]}\n"
                  "signals: [{id: S, track: along, at_m: 1500, facing: backward}]\n"
                  "stations: [{id: Up, platforms: [{track: across, from_m: 1480, to_m: 1520}]}]\n",
                  TRAM,
                  {{500, 0}, {1000, 500}},
                  .trips = {"AB"}});
    assert_legs(&outcome, "AB", "along+ link_1+ across_2+");
    assert_near(point_of(&outcome, call_of(&outcome, "AB", 1)->place).y, 520, 0.1);
    const Cursor signal = outcome.world->signals.items[0].place;
    assert_near(point_of(&outcome, signal).x, 1500, 0.1);
    assert_int_equal(leg_direction(signal.leg), BACKWARD);
    outcome_free(&outcome);
}

#define EVERY(seconds)                                                                    \
    "#frequencies.txt\ntrip_id,start_time,end_time,headway_secs\nABC,4:00,24:00," seconds \
    "\nCBA,4:00,24:00," seconds "\n"

// Its trips take 6 minutes, so with a call at their start it can pass one train every 390 s.
TEST(a_line_is_doubled_only_if_one_track_could_not_carry_it) {
    Sketch sketch = {"- {id: line, use: subway, speed_limit_kmh: 54,\n"
                     "   points: [[0, 0], [1000, 0], [3000, 100]]}\n",
                     "1",
                     {{100, 0}, {1400, 20}, {2900, 95}},
                     {"ABC", "CBA"},
                     .files = EVERY("800")};
    Outcome outcome = match(&sketch);
    assert_int_equal(outcome.world->track->runs.count, 1);
    assert_int_equal(outcome.timetable->trips.count, 2 * 90);
    assert_int_equal(trip_named(&outcome, "ABC")->start_s, 4 * 3600);
    assert_true(ID_IS_NULL(trip_named(&outcome, "ABC")->block));
    outcome_free(&outcome);

    sketch.files = EVERY("400");
    outcome = match(&sketch);
    assert_legs(&outcome, "ABC", "line+");
    assert_legs(&outcome, "CBA", "line_2+");
    assert_near(point_of(&outcome, call_of(&outcome, "ABC", 0)->place).y, -2.3, 0.01);
    assert_near(point_of(&outcome, call_of(&outcome, "CBA", 2)->place).y, 2.3, 0.01);
    assert_true(warnings_mention(&outcome.warnings, "3.0 km of line are drawn as one track"));
    outcome_free(&outcome);

    char *keeping_left = text_format("%skeep: left\n", sketch.world);
    sketch.world = keeping_left;
    outcome = match(&sketch);
    assert_near(point_of(&outcome, call_of(&outcome, "ABC", 0)->place).y, 2.3, 0.01);
    outcome_free(&outcome);
    free(keeping_left);
}

TEST(a_second_track_that_is_only_broken_is_mended_and_not_laid_again) {
    Outcome outcome =
        match(&(Sketch){"- {id: south, use: subway, points: [[0, 0], [3000, 0]]}\n"
                        "- {id: north_west, use: subway, points: [[0, 4], [2000, 4]]}\n"
                        "- {id: north_east, use: subway, points: [[2030, 4], [3000, 4]]}\n",
                        "1",
                        {{100, 0}, {1400, 0}, {2900, 0}},
                        {"ABC", "CBA"},
                        .files = EVERY("200")});
    assert_legs(&outcome, "ABC", "south+");
    assert_legs(&outcome, "CBA", "north_east- link_1+ north_west-");
    assert_int_equal(outcome.world->track->runs.count, 4);
    outcome_free(&outcome);
}

TEST(a_nameless_station_makes_way_for_the_feeds) {
    Outcome outcome = match(&(Sketch){
        DOUBLE_TRACK("tram") "stations:\n"
                             "- {id: Stop, name: Stop, platforms: [{track: south, from_m: 480, "
                             "to_m: 520}]}\n"
                             "- {id: Own, platforms: [{track: south, from_m: 1480, to_m: 1520}]}\n",
        TRAM,
        {{500, 0}, {1500, 0}},
        .trips = {"AB", "BA"}});
    assert_int_equal(outcome.world->stations.count, 2);
    assert_string_equal(world_station(outcome.world, call_of(&outcome, "AB", 0)->station)->title,
                        "A Street");
    assert_near(pattern_of(&outcome, "AB")->longest_train_m, 40, 0);
    assert_int_equal(call_of(&outcome, "BA", 0)->station.n,
                     world_find_station(outcome.world, "Own").n);
    outcome_free(&outcome);
}

static Reel reel_of(Timetable *timetable, const World *world) {
    Reel reel = {0};
    Archive *archive = archive_writer(&reel);
    timetable_archive(archive, world, timetable);
    assert_true(archive_close(archive, &(Error){0}));
    return reel;
}

// NULL if it is refused.
static Timetable *read_reel(const Reel *reel, const World *world) {
    Timetable *timetable = NEW(Timetable, 1);
    Archive *archive = archive_reader(reel, true);
    timetable_archive(archive, world, timetable);
    if (!archive_close(archive, &(Error){0})) {
        timetable_free(timetable);
        return NULL;
    }
    return timetable;
}

TEST(a_timetable_is_saved_whole_and_refused_if_damaged) {
    Outcome outcome = match(&(Sketch){
        TWO_WAYS_ROUND, TRAIN, {{500, 0}, {3500, 0}, {9000, 0}}, .trips = {"ABC", "CBA"}});
    Reel reel = reel_of(outcome.timetable, outcome.world);
    Timetable *original = outcome.timetable;
    outcome.timetable = read_reel(&reel, outcome.world);
    assert_legs(&outcome, "ABC", "west+ direct+ east+");
    assert_memory_equal(outcome.timetable->trips.items, original->trips.items, 2 * sizeof(Trip));
    assert_true(trip_runs_on(outcome.timetable, trip_named(&outcome, "CBA"),
                             (Date){original->first_date.n + 70}));

    // Each byte that is changed is refused, or leaves a timetable that can be followed.
    uint32_t refused = 0;
    ARRAY_EACH (uint8_t, byte, &reel) {
        *byte ^= 5;
        Timetable *damaged = read_reel(&reel, outcome.world);
        *byte ^= 5;
        refused += damaged == NULL;
        assert_true(damaged == NULL || timetable_is_sound(damaged, outcome.world, &(Error){0}));
        timetable_free(damaged);
    }
    assert_true(refused > 0);
    World *other = world_from_text("railhead: 1\ntracks:\n" TWO_WAYS_ROUND, NULL);
    assert_null(read_reel(&reel, other));
    world_free(other);
    timetable_free(original);
    ARRAY_FREE(&reel);
    outcome_free(&outcome);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trams_keep_their_side_and_stops_become_stations),
        cmocka_unit_test(the_stops_that_follow_decide_the_track_and_its_kind),
        cmocka_unit_test(a_shape_chooses_the_longer_way_which_has_no_wires),
        cmocka_unit_test(a_platform_code_chooses_among_the_maps_platforms),
        cmocka_unit_test(a_train_reverses_at_a_terminus_on_its_way),
        cmocka_unit_test(a_trip_enters_and_leaves_by_the_ends_toward_its_stops),
        cmocka_unit_test(a_trip_that_leaves_the_map_and_comes_back_is_two),
        cmocka_unit_test(one_way_track_is_kept_to_unless_there_is_no_other),
        cmocka_unit_test(a_gap_is_bridged_but_no_gauge_is_changed),
        cmocka_unit_test(a_missing_curve_is_laid_and_signals_and_platforms_stay_in_place),
        cmocka_unit_test(a_line_is_doubled_only_if_one_track_could_not_carry_it),
        cmocka_unit_test(a_second_track_that_is_only_broken_is_mended_and_not_laid_again),
        cmocka_unit_test(a_nameless_station_makes_way_for_the_feeds),
        cmocka_unit_test(a_timetable_is_saved_whole_and_refused_if_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
