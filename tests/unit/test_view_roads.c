// Cars keep apart, stay off closed crossings, and are in the same places for everyone.
#include "support/check.h"

#include "support/worlds.h"
#include "view/roads/traffic.h"

#include <stdio.h>

#define CROSSING_M 600.0
#define FRAME_S 0.37 // out of step with the lanes' own

typedef struct {
    int64_t times_s[2 * CROSSING_CLOSURES];
    uint32_t changes;
    Item *row;
} Crossing;

static Items rows_of(Crossing *crossing) {
    return (Items){&crossing->row, crossing->row != NULL, 0};
}

// It closes or opens, as the server would tell it.
static void change(Crossing *crossing, int64_t time_s) {
    const uint32_t slot = crossing->changes++ % COUNT_OF(crossing->times_s);
    crossing->times_s[slot | 1] = 0;
    crossing->times_s[slot] = time_s;
    item_release(crossing->row);
    crossing->row =
        &row_item_create(ITEM_CROSSING, 0, crossing->times_s, COUNT_OF(crossing->times_s))->item;
}

// A main road, with a junction a few car lengths beyond its crossing.
static Lane busy_lane(uint64_t seed) {
    Lane lane = {seed, 1500, 14, .headway_s = 12};
    lane_add_junction(&lane, 1100, 1118);
    lane_add_crossing(&lane, CROSSING_M - 6, CROSSING_M + 6, 0);
    lane_add_junction(&lane, 630, 648);
    lane_add_junction(&lane, 200, 218);
    return lane;
}

static void assert_orderly(const Lane *lane, double time_s, double closed_s) {
    double ahead_m = INFINITY;
    ARRAY_EACH (const Car, car, &lane->cars) {
        const double front_m = lane_front_m(lane, car, time_s);
        const double rear_m = front_m - car_lengths_m[car->kind];
        const bool is_on = front_m > CROSSING_M - 5.99 && rear_m < CROSSING_M + 6;
        assert_true(front_m < ahead_m - CAR_GAP_M + 1e-6);
        assert_true(car->speed_mps >= 0 && car->speed_mps < lane->speed_mps + 1e-6);
        assert_false(is_on && closed_s > BARRIER_IS_DOWN_S);
        assert_false(is_on && car->speed_mps == 0);
        ahead_m = rear_m;
    }
}

static void assert_alike(const Lane *a, const Lane *b) {
    assert_int_equal(a->cars.count, b->cars.count);
    for (uint32_t i = 0; i < a->cars.count; i++) {
        assert_int_equal(a->cars.items[i].looks, b->cars.items[i].looks);
        assert_near(a->cars.items[i].front_m, b->cars.items[i].front_m, 0.01);
    }
}

// Trains come every few minutes, and now and then one stands on the crossing for an hour.
TEST(over_hours_no_car_meets_another_or_a_train_and_a_newcomer_sees_the_same) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Random random = {seed};
        Crossing crossing = {0};
        Lane lane = busy_lane(seed);
        int64_t changed_s = 0;
        int64_t next_s = 100;
        uint32_t longest_queue = 0;
        for (uint32_t frame = 0; frame < 3 * 3600 / FRAME_S; frame++) {
            const double time_s = frame * FRAME_S;
            if (time_s >= (double)next_s - 2) {
                change(&crossing, next_s);
                changed_s = next_s;
                next_s += crossing.changes == 21 ? 3600 : 30 + random_below(&random, 200);
            }
            lane_advance(&lane, rows_of(&crossing), time_s);
            assert_orderly(&lane, time_s, crossing.changes % 2 ? time_s - (double)changed_s : 0);
            uint32_t queue = 0;
            ARRAY_EACH (const Car, car, &lane.cars) {
                queue += car->speed_mps == 0 && car->front_m > 300 && car->front_m < CROSSING_M;
            }
            longest_queue = MAXIMUM(longest_queue, queue);
            if (frame % 1000 == 0) {
                Lane late = busy_lane(seed);
                lane_advance(&late, rows_of(&crossing), time_s);
                assert_alike(&lane, &late);
                lane_free(&late);
            }
        }
        assert_true(longest_queue >= 10); // a car every 12 s, for two minutes or more
        item_release(crossing.row);
        lane_free(&lane);
    }
}

TEST(no_car_jumps_when_a_crossing_is_announced) {
    Crossing crossing = {0};
    Lane before = busy_lane(1);
    Lane after = busy_lane(1);
    for (int64_t time_s = 1000; time_s < 3000; time_s += 100) {
        lane_advance(&before, rows_of(&crossing), (double)time_s);
        change(&crossing, time_s + 2);
        lane_advance(&after, rows_of(&crossing), (double)time_s);
        assert_alike(&before, &after);
    }
    item_release(crossing.row);
    lane_free(&before);
    lane_free(&after);
}

TEST(streets_that_cross_take_turns_and_both_get_through) {
    Lane lanes[TURN_COUNT];
    uint32_t frames_in[TURN_COUNT] = {0};
    for (StreetTurn turn = 0; turn < TURN_COUNT; turn++) {
        lanes[turn] = (Lane){turn, 400, 14, 12, .turn = turn};
        lane_add_junction(&lanes[turn], 191, 209);
    }
    for (uint32_t frame = 0; frame < 3600 / FRAME_S; frame++) {
        bool is_in[TURN_COUNT] = {false};
        for (StreetTurn turn = 0; turn < TURN_COUNT; turn++) {
            lane_advance(&lanes[turn], (Items){0}, frame * FRAME_S);
            ARRAY_EACH (const Car, car, &lanes[turn].cars) {
                is_in[turn] |= car->front_m > 195 && car->front_m - car_lengths_m[car->kind] < 205;
            }
            frames_in[turn] += is_in[turn];
        }
        assert_false(is_in[TURN_FIRST] && is_in[TURN_SECOND]);
    }
    for (StreetTurn turn = 0; turn < TURN_COUNT; turn++) {
        assert_true(frames_in[turn] * FRAME_S > 200); // 300 cars, of over a second each
        lane_free(&lanes[turn]);
    }
}

// A railway runs east along y = 0, and a tramway along y = 200. A primary road of three ways runs
// north across both, with a level crossing only at the first. Another goes over both on bridges.
// The last runs along the tramway.
static World *town(double latitude, double longitude) {
    static const Vec2 nodes[] = {{-900, 0},  {0, 0},    {900, 0},   {-900, 200}, {900, 200},
                                 {0, -200},  {0, 400},  {0, -100},  {300, -200}, {300, -15},
                                 {300, 0.5}, {300, 15}, {300, 170}, {-400, 200}, {-100, 200}};
    static const char *const ways[][2] = {
        {"1,2,3", "\"railway\":\"rail\""},
        {"4,5", "\"railway\":\"tram\""},
        {"6,8", "\"highway\":\"primary\",\"lanes\":\"2\""},
        {"2,8", "\"highway\":\"primary\",\"lanes\":\"2\""},
        {"2,7", "\"highway\":\"secondary\",\"lanes\":\"2\""},
        {"10,9", "\"highway\":\"primary\",\"oneway\":\"-1\""},
        {"10,11", "\"highway\":\"primary\",\"oneway\":\"yes\",\"bridge\":\"yes\""},
        {"11,12", "\"highway\":\"primary\",\"oneway\":\"yes\",\"bridge\":\"yes\""},
        {"12,13", "\"highway\":\"primary\",\"oneway\":\"yes\""},
        {"14,15", "\"highway\":\"primary\",\"lanes\":\"2\""}};
    char *text = NULL;
    FILE *out = open_memstream(&text, &(size_t){0});
    fputs("{\"elements\":[", out);
    for (uint32_t i = 0; i < COUNT_OF(nodes); i++) {
        fprintf(out, "{\"type\":\"node\",\"id\":%u,\"lat\":%.7f,\"lon\":%.7f,\"tags\":{%s}},",
                i + 1, latitude + nodes[i].y / 111250,
                longitude + nodes[i].x / 111550 / cos(latitude * RAD_PER_DEG),
                i == 1 ? "\"railway\":\"level_crossing\"" : "");
    }
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        fprintf(out, "%s{\"type\":\"way\",\"id\":%u,\"nodes\":[%s],\"tags\":{%s}}",
                i > 0 ? "," : "", i + 1, ways[i][0], ways[i][1]);
    }
    fputs("]}", out);
    fclose(out);
    World *world = map_from_text(text, NULL, NULL);
    load_finish(world, &(LoadOptions){.traffic = 0}, NULL);
    free(text);
    return world;
}

// Returns on which side of the middle of their road the cars over the crossing went: 1 for the
// left.
static int32_t watch_town(World *world) {
    Traffic traffic = {.surface = {world, .terrain = terrain_create(world, world->atlas)}};
    const Vec3 origin = crossways_rails(terrain_crossways(traffic.surface.terrain), 0)->at;
    uint32_t on_bridge = 0;
    uint32_t on_side[2] = {0};
    for (uint32_t i = 0; i < 300 / FRAME_S; i++) {
        const rh_frame frame = {.time_s = i * FRAME_S};
        assert_true(traffic_place(&traffic, vec3_plan(origin), 500, &frame, (Items){0}));
        ARRAY_EACH (const PlacedCar, car, &traffic.cars) {
            const Vec3 at = vec3_from_to(origin, car->axes.origin);
            assert_true(fabs(at.y - 200) > 1.3 + car_lengths_m[car->car.kind] / 2);
            if (fabs(at.y) < 2 && at.x > 100) {
                assert_true(at.z > 6 && car->axes.forward.y > 0.9);
                on_bridge++;
            } else if (fabs(at.y) < 1) {
                assert_near(at.z, 0, 0.2); // a bus has its wheels on the ramps
                assert_near(fabs(at.x), 1.6, 0.2);
                assert_near(car->size, 1, 0);
                on_side[at.x * car->axes.forward.y < 0]++;
            }
        }
    }
    assert_true(on_bridge > 5 && on_side[0] + on_side[1] > 5 && on_side[0] * on_side[1] == 0);
    terrain_free(traffic.surface.terrain);
    traffic_free(&traffic);
    world_free(world);
    return on_side[true] > 0 ? 1 : -1;
}

TEST(on_a_map_cars_keep_the_countrys_side_go_over_bridges_and_stay_off_tramways) {
    assert_int_equal(watch_town(town(51.5, -0.1)), 1);
    assert_int_equal(watch_town(town(48.9, 2.3)), -1); // where the trains keep left
}

TEST(no_car_is_shown_under_a_train_that_has_come_with_no_warning) {
    World *world = town(50, 7);
    Traffic traffic = {.surface = {world, .terrain = terrain_create(world, world->atlas)}};
    const Vec3 at = crossways_rails(terrain_crossways(traffic.surface.terrain), 0)->at;
    const rh_vehicle wagon = {.body = {at.x + 4, at.y, at.z, .heading_deg = 90}, .length_m = 20};
    const rh_train train = {.vehicles = &wagon, .vehicle_count = 1};
    double nearest_m = INFINITY;
    for (uint32_t i = 0; i < 200 / FRAME_S; i++) {
        traffic_place(&traffic, vec3_plan(at), 100,
                      &(rh_frame){i * FRAME_S, &train, .train_count = 1}, (Items){0});
        ARRAY_EACH (const PlacedCar, car, &traffic.cars) {
            nearest_m =
                fmin(nearest_m, fabs(car->axes.origin.y - at.y) - car_lengths_m[car->car.kind] / 2);
        }
    }
    assert_true(nearest_m > 1.6 && nearest_m < 5); // a wagon is up to 3.2 m wide
    terrain_free(traffic.surface.terrain);
    traffic_free(&traffic);
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_hours_no_car_meets_another_or_a_train_and_a_newcomer_sees_the_same),
        cmocka_unit_test(no_car_jumps_when_a_crossing_is_announced),
        cmocka_unit_test(streets_that_cross_take_turns_and_both_get_through),
        cmocka_unit_test(
            on_a_map_cars_keep_the_countrys_side_go_over_bridges_and_stay_off_tramways),
        cmocka_unit_test(no_car_is_shown_under_a_train_that_has_come_with_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
