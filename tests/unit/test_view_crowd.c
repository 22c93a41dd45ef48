// Figures from counts. The platform is 160 m long and lies to the south of a track along x.
#include "support/check.h"
#include "support/worlds.h"
#include "view/crowd/crowd.h"

#define STEP_S 0.04
#define TOUCHING_M (2 * PEDESTRIAN_RADIUS_M)
#define BENCH ((Obstacle){{180, -3.8}, {1, 0}, {1.45, 0.45}})

// ---- Steering

static void step_all(Steerage *steerage, Pedestrian *all, uint32_t count) {
    steerage->pedestrians.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&steerage->pedestrians, &all[i]);
    }
    steerage_step(steerage, STEP_S);
}

TEST(two_who_meet_head_on_pass_without_touching_or_losing_time) {
    Pedestrian two[] = {{{0, 0}, .goal = {14, 0}, .pace_mps = 1.4},
                        {{14, 0}, .goal = {0, 0}, .pace_mps = 1.4}};
    Steerage steerage = {0};
    for (uint32_t i = 0; i * STEP_S < 14 / 1.4 + 1; i++) {
        step_all(&steerage, two, 2);
        assert_true(vec2_distance(two[0].at, two[1].at) > TOUCHING_M - 0.02);
        assert_true(two[0].at.y <= 0.05 && two[1].at.y >= -0.05);
    }
    assert_true(vec2_distance(two[0].at, two[0].goal) < 0.2);
    steerage_free(&steerage);
}

TEST(two_streams_pass_through_each_other_and_round_a_player) {
    Pedestrian all[61] = {[60] = {{0, 1}, .goal = {0, 1}, .is_rooted = true}};
    for (uint32_t i = 0; i < 60; i++) {
        const uint32_t rank = i / 10;
        const Vec2 at = {(i % 2 ? 1 : -1) * (6.0 + rank), i % 5 * 0.7};
        all[i] = (Pedestrian){at, .goal = {at.x + (i % 2 ? -17 : 17), at.y}, .pace_mps = 1.3};
    }
    Steerage steerage = {0};
    for (uint32_t step = 0; step * STEP_S < 25; step++) {
        step_all(&steerage, all, COUNT_OF(all));
        for (uint32_t i = 0; i < COUNT_OF(all) * COUNT_OF(all); i++) {
            const Pedestrian *one = &all[i / COUNT_OF(all)];
            const Pedestrian *other = &all[i % COUNT_OF(all)];
            assert_true(one == other || vec2_distance(one->at, other->at) > 0.75 * TOUCHING_M);
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(all); i++) {
        assert_true(vec2_distance(all[i].at, all[i].goal) < (all[i].is_rooted ? 1e-9 : 0.6));
    }
    steerage_free(&steerage);
}

// Round a vehicle 20 by 3 m, from 2 m off one side to the other: two diagonals and its width.
TEST(the_way_round_a_vehicle_is_by_its_nearer_end) {
    Obstacle box = {{0, 0}, {0, 1}, {10, 1.5}};
    const Obstacles obstacles = {&box, 1, 1};
    const Vec2 goal = {3.5, 6};
    Vec2 at = {-3.5, 6};
    double way_m = 0;
    while (vec2_distance(at, goal) > 0.05) {
        way_m += 0.02;
        const Vec2 toward = vec2_subtract(obstacles_waypoint(&obstacles, at, goal), at);
        at = vec2_add(at, vec2_scale(vec2_unit(toward), 0.02));
        assert_true(way_m < 30 && (fabs(at.x) > 1.7 || fabs(at.y) > 10.2));
    }
    assert_near(way_m, 2 * hypot(3.5 - 1.75, 10.25 - 6) + 3.5, 0.4);
}

// ---- A station

typedef struct {
    World *world;
    Crowd crowd;
    Sight sight;
} Scene;

static Obstacles one_bench(void *context, const Station *station) {
    (void)context;
    (void)station;
    Obstacles obstacles = {0};
    ARRAY_PUSH(&obstacles, BENCH);
    return obstacles;
}

static Scene scene_open(uint32_t waiting) {
    World *world =
        world_from_text("railhead: 1\ntracks: [{id: a, points: [[0, 0], [1000, 0]]}]\n"
                        "stations: [{id: A, platforms: [{track: a, from_m: 100, to_m: 260}]}]\n",
                        NULL);
    Scene scene = {world,
                   {world, ground_create(world, world->atlas), .furnish = one_bench},
                   {{180, -10, 2}, .reach_m = 200}};
    ARRAY_PUSH(&scene.sight.counts, (PlatformCount){{1}, .waiting = waiting});
    crowd_step(&scene.crowd, &scene.sight, STEP_S);
    return scene;
}

static void scene_close(Scene *scene) {
    crowd_free(&scene->crowd);
    sight_free(&scene->sight);
    ground_free(scene->crowd.ground);
    world_free(scene->world);
}

static const Commuters *platform_of(const Scene *scene) {
    return scene->crowd.gatherings.items[0]->platforms;
}

// Nobody is off the platform or in the bench, unless on their way through a door or a gate.
static void scene_run(Scene *scene, double seconds) {
    for (uint32_t i = 0; i * STEP_S < seconds; i++) {
        crowd_step(&scene->crowd, &scene->sight, STEP_S);
        ARRAY_EACH (const Commuter, commuter, &platform_of(scene)->all) {
            const Vec3 feet = commuter->gait.feet;
            if (commuter->passage.left_m == 0) {
                assert_true(feet.y < -PLATFORM_EDGE_M && feet.y > -PLATFORM_EDGE_M - 4.2);
                assert_true(feet.x > 100 && feet.x < 260 && fabs(feet.z - 0.76) < 0.01);
                assert_true(commuter->squeeze_s > 0 || fabs(feet.x - 180) > 1.45 ||
                            fabs(feet.y + 3.8) > 0.45);
            }
        }
    }
}

// Four units, with the front so far short of the platform's end.
static void place_train(Scene *scene, double short_m, double speed_mps, bool is_open,
                        uint32_t each) {
    const Stock *stock = world_stock(scene->world, world_find_stock(scene->world, "multiple_unit"));
    scene->sight.cars.count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const VehiclePose pose = {.centre = {260 - short_m - 11.5 - 23 * i, 0, 0},
                                  .heading = {1, 0}};
        Car car = {carrier_make(i + 1, stock, false, &pose, speed_mps), .passengers = each};
        car.carrier.open_doors = is_open ? 2 : 0;
        ARRAY_PUSH(&scene->sight.cars, car);
    }
}

TEST(figures_follow_the_count_up_and_down) {
    Scene scene = scene_open(40);
    assert_int_equal(platform_of(&scene)->all.count, 40);
    scene.sight.counts.items[0].waiting = 150;
    scene_run(&scene, 40);
    assert_int_equal(platform_of(&scene)->all.count, 150);
    scene.sight.counts.items[0].waiting = 10;
    scene_run(&scene, 70);
    assert_int_equal(platform_of(&scene)->all.count, 10);
    scene_close(&scene);
}

TEST(far_away_there_are_none_and_they_come_back_as_they_were) {
    Scene scene = scene_open(60);
    const Gait first = platform_of(&scene)->all.items[17].gait;
    scene.sight.eye.x = 700;
    crowd_step(&scene.crowd, &scene.sight, STEP_S);
    assert_int_equal(scene.crowd.gatherings.count, 0);
    scene.sight.eye.x = 180;
    scene.sight.counts.items[0].waiting = 75;
    crowd_step(&scene.crowd, &scene.sight, STEP_S);
    const Gait again = platform_of(&scene)->all.items[17].gait;
    assert_int_equal(platform_of(&scene)->all.count, 75);
    assert_int_equal(again.look, first.look);
    assert_true(vec2_distance(vec3_plan(again.feet), vec3_plan(first.feet)) < 0.1);
    scene_close(&scene);
}

// As the server has it: two a second through each vehicle's doors, off before on.
TEST(those_who_want_a_train_meet_it_and_board_only_through_open_doors) {
    Scene scene = scene_open(100);
    PlatformCount *count = scene.sight.counts.items;
    count->boarding = 80;
    for (uint32_t step = 0; step * STEP_S < 24; step++) {
        const double left_s = 24 - step * STEP_S;
        place_train(&scene, 0.35 * left_s * left_s, 0.7 * left_s, false, 30);
        scene_run(&scene, STEP_S);
        assert_int_equal(platform_of(&scene)->all.count, 100);
    }
    uint32_t boarded = 0;
    uint32_t most = 0;
    for (uint32_t step = 0; step * STEP_S < 19; step++) {
        const uint32_t second = (uint32_t)(step * STEP_S);
        const uint32_t off = 2 * MINIMUM(second, 5);
        const uint32_t on = 2 * (CLAMP(second, 5, 15) - 5);
        place_train(&scene, 0, 0, second < 17, 30 - off + on);
        *count = (PlatformCount){{1}, 0, 100 - 4 * on, 80 - 4 * on};
        scene_run(&scene, STEP_S);
        most = MAXIMUM(most, platform_of(&scene)->all.count);
        ARRAY_EACH (const Car, car, &scene.crowd.cars) {
            boarded += car->boarded[0] + car->boarded[1];
        }
    }
    assert_true(boarded >= 76 && boarded <= 80);
    assert_true(most > 120);
    scene.sight.cars.count = 0;
    scene_run(&scene, 60);
    assert_int_equal(platform_of(&scene)->all.count, 20);
    scene_close(&scene);
}

TEST(riders_take_the_seats_first_keep_within_the_saloon_and_follow_its_count) {
    Scene scene = scene_open(0);
    scene.sight.inside = 1;
    const Riders *riders = &scene.crowd.riders;
    const uint32_t counts[] = {50, 140, 20, 0};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        place_train(&scene, 0, 0, true, counts[i]);
        const Saloon saloon = scene.sight.cars.items[0].carrier.saloon;
        for (uint32_t second = 0; second < 60; second++) {
            scene_run(&scene, 1);
            ARRAY_EACH (const Rider, rider, &riders->all) {
                assert_true(fabs(rider->gait.feet.x) < saloon.half_length_m &&
                            fabs(rider->gait.feet.y) < saloon.half_width_m);
            }
        }
        uint32_t seated = 0;
        ARRAY_EACH (const Rider, rider, &riders->all) {
            seated += rider->gait.is_seated;
        }
        assert_int_equal(riders->all.count, counts[i]);
        assert_true(i > 1 || seated == MINIMUM(counts[i], saloon.seats));
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_meet_head_on_pass_without_touching_or_losing_time),
        cmocka_unit_test(two_streams_pass_through_each_other_and_round_a_player),
        cmocka_unit_test(the_way_round_a_vehicle_is_by_its_nearer_end),
        cmocka_unit_test(figures_follow_the_count_up_and_down),
        cmocka_unit_test(far_away_there_are_none_and_they_come_back_as_they_were),
        cmocka_unit_test(those_who_want_a_train_meet_it_and_board_only_through_open_doors),
        cmocka_unit_test(riders_take_the_seats_first_keep_within_the_saloon_and_follow_its_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
