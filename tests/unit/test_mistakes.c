#include "load/report/report.h"
#include "support/check.h"
#include "support/worlds.h"

#define LINE "railhead: 1\ntracks:\n  - {id: a, points: [[0, 0], [1000, 0]]}\n"
#define FORK                                             \
    LINE "  - {id: b, points: [[1000, 0], [2000, 0]]}\n" \
         "  - {id: c, points: [[1000, 0], [2000, 100]]}\n"
#define STATIONS                                                             \
    "stations: [{id: B, platforms: [{track: b, from_m: 500, to_m: 600}]},\n" \
    "           {id: C, platforms: [{track: c, from_m: 500, to_m: 900}]},\n" \
    "           {id: A, platforms: [{track: a, from_m: 100, to_m: 400}]}]\n"

// Requires a warning that holds `part`, or none at all where that is NULL.
static void expect(const char *text, const char *part) {
    Warnings warnings = {0};
    World *world = world_from_text(text, &warnings);
    report_find_mistakes(world, &warnings);
    if (part == NULL ? warnings.count > 0 : !warnings_mention(&warnings, part)) {
        fail_msg("wanted \"%s\", and the first warning is \"%s\"", part != NULL ? part : "",
                 warnings.count > 0 ? warnings.items[0] : "");
    }
    warnings_free(&warnings);
    world_free(world);
}

TEST(ends_that_nearly_meet) {
    expect(LINE "  - {id: b, points: [[1000.3, 0], [2000, 0]]}\n",
           "a and b nearly meet at [1000.00, 0.00]: they are 0.30 m");
    expect(LINE "  - {id: b, points: [[1008, 0], [2000, 0]]}\n", "8.00 m apart");
    expect(LINE "  - {id: b, points: [[1000, 0, 9], [2000, 0, 9]]}\n", "9.00 m apart in height");
    expect(LINE "  - {id: b, points: [[500, 0], [900, 40]]}\n", "b ends on the side of a");
    expect(LINE "  - {id: b, points: [[1000, 0], [0, 40]]}\n", "too sharply");
    expect(LINE "  - {id: b, points: [[1000.04, 0], [2000, 0]]}\n", NULL);
    expect(LINE "  - {id: b, points: [[0, 4], [1000, 4]]}\n", NULL);
    expect(LINE "  - {id: b, points: [[500, 0, 7], [900, 40, 7]]}\n", NULL);
}

TEST(slopes_and_junction_kinds) {
    expect(LINE "  - {id: b, points: [[1000, 0], [1100, 0, 30]]}\n", "gradient of 30%");
    expect(FORK "junctions: [{at: [1000, 0], kind: diamond}]", "cannot form a diamond");
}

#define ONE_WAY_FORK                                                    \
    LINE "  - {id: b, points: [[1000, 0], [2000, 0]], one_way: true}\n" \
         "  - {id: c, points: [[1000, 0], [2000, 100]]}\n"

TEST(stops_that_cannot_be_reached) {
    expect(ONE_WAY_FORK STATIONS "trains: [{id: T, consist: [diesel], track: a, at_m: 50, service: "
                                 "{stops: [A, B], repeat: true}}]",
           "train T cannot reach its stop A from B");
    expect(ONE_WAY_FORK STATIONS
           "trains: [{id: T, consist: [diesel], track: b, at_m: 90, service: {stops: [C]}}]",
           "cannot reach its stop C from where it starts");
    expect(FORK STATIONS "trains: [{id: T, consist: [diesel], track: a, at_m: 50,\n"
                         "          service: {stops: [B, C, A], repeat: true}}]",
           NULL); // from B to C it reverses beyond the turnout
    expect(LINE "  - {id: b, points: [[1000, 0], [2000, 0]]}\n"
                "  - {id: c, points: [[1000, 50], [2000, 50]]}\n" STATIONS,
           "station C cannot be reached");
}

TEST(trains_that_do_not_suit_their_service) {
    expect(FORK STATIONS "trains: [{id: T, consist: [diesel, {stock: coach, count: 6}], track: a,\n"
                         "          at_m: 400, service: {stops: [A, B]}}]",
           "longer than any platform at B (100.0 m)");
    expect(FORK STATIONS
           "trains: [{id: T, consist: [van], track: a, at_m: 50, service: {stops: [A]}}]",
           "no vehicle with tractive effort");
}

#define TWO_WAGONS(first, second)                                \
    FORK "stock: [{id: w, length_m: 20, mass_t: 20}]\ntrains:\n" \
         "  - {id: T, consist: [w], " first "}\n  - {id: U, consist: [w], " second "}\n"

TEST(trains_that_overlap) {
    expect(TWO_WAGONS("track: a, at_m: 100", "track: a, at_m: 119"), "T and U overlap on a");
    expect(TWO_WAGONS("track: a, at_m: 995", "track: b, at_m: 10"), "T and U overlap");
    expect(TWO_WAGONS("track: b, at_m: 40", "track: c, at_m: 40"), "T and U overlap where");
    expect(TWO_WAGONS("track: a, at_m: 100", "track: a, at_m: 120"), NULL);
    expect(TWO_WAGONS("track: a, at_m: 1000", "track: b, at_m: 20"), NULL);
    expect(TWO_WAGONS("track: b, at_m: 70", "track: c, at_m: 70"), NULL);
    expect("railhead: 1\npieces: [{id: o, kind: arc, turn: left, radius_m: 30, angle_deg: 360}]\n"
           "trains: [{id: T, consist: [{stock: coach, count: 9}], track: o, at_m: 5}]",
           "its own tail");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_that_nearly_meet),
        cmocka_unit_test(slopes_and_junction_kinds),
        cmocka_unit_test(stops_that_cannot_be_reached),
        cmocka_unit_test(trains_that_do_not_suit_their_service),
        cmocka_unit_test(trains_that_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
