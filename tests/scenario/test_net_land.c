// Land comes to a client by area, as it is looked at, and holds back no snapshot.
#include "support/check.h"

#include "land/land.h"
#include "support/party.h"
#include "support/worlds.h"

#define PARCELS_EAST 40
#define PARCELS_NORTH 7
#define HOUSES 1500 // to a parcel: denser than any part of Aachen
#define SIGHT_M 1100.0

static void add_parcel(Atlas *atlas, ParcelKey key, Random *random) {
    Parcel parcel = {.key = key};
    for (uint32_t i = 0; i < PARCEL_POSTS * PARCEL_POSTS; i++) {
        ARRAY_PUSH(&parcel.heights, key.x * 20 + (int32_t)random_below(random, 20));
    }
    for (uint32_t i = 0; i < HOUSES; i++) {
        const Vec2 at = vec2_add(parcel_bounds(key).low, (Vec2){random_between(random, 0, 490),
                                                                random_between(random, 0, 490)});
        const Vec2 far = {at.x + random_between(random, 5, 20),
                          at.y + random_between(random, 5, 20)};
        const Vec2 corners[] = {at, {far.x, at.y}, far, {at.x, far.y}};
        ARRAY_PUSH(&parcel.features, (Feature){FEATURE_BUILDING, .size_m = 9,
                                               .outline = outline_of_ring(corners, 4)});
    }
    Bytes packed = parcel_pack(&parcel);
    assert_true(atlas_add(atlas, key, &packed));
    ARRAY_FREE(&packed);
    parcel_free(&parcel);
}

static Party *city(void) {
    World *world = world_from_text(
        "railhead: 1\ntracks: [{id: line, points: [[0, 1800], [20000, 1800]], speed_limit_kmh: "
        "120}]\n"
        "terrain: [{kind: smooth, x: 3000, y: 500, radius_m: 900}]\n"
        "stations: [{id: End, platforms: [{track: line, from_m: 19000}]}]\n"
        "trains: [{id: T1, consist: [electric], track: line, at_m: 1500, speed_kmh: 120, "
        "service: {stops: [End]}}]\n",
        NULL);
    world->atlas = atlas_create();
    Random random = {1};
    for (int32_t i = 0; i < PARCELS_EAST * PARCELS_NORTH; i++) {
        add_parcel(world->atlas, (ParcelKey){LEVEL_FINE, i % PARCELS_EAST, i / PARCELS_EAST},
                   &random);
    }
    return party_host(world, NULL, 1);
}

// As the window does. Returns how far off the nearest parcel is that has not come.
static double look_round(Land *land, Vec2 eye) {
    double nearest_m = INFINITY;
    for (int32_t i = 0; i < 100; i++) {
        const Vec2 out = vec2_scale(vec2_at_angle(i * 2.4), SIGHT_M * sqrt(i / 99.0));
        const uint64_t guesses = land_guesses(land);
        land_mapped(land, vec2_add(eye, out));
        nearest_m = land_guesses(land) != guesses ? fmin(nearest_m, vec2_length(out)) : nearest_m;
    }
    return nearest_m;
}

TEST(at_120_kmh_on_200_kb_a_second_neither_land_nor_snapshots_fall_behind) {
    Party *party = city();
    Member *ada =
        party_watch(party, "ada", (FakeLine){.delay_s = 0.04, .bytes_per_s = 200e3}, "T1");
    Land *land = land_create(client_world(ada->client), client_atlas(ada->client));
    party_run(party, 1);
    const ClientFigures before = client_figures(ada->client);
    for (uint32_t tick = 0; tick < 120 * TICK_HZ; tick++) {
        party_tick(party);
        const rh_pose *body = &member_train(ada, "T1")->vehicles[0].body;
        const double missing_m = look_round(land, (Vec2){body->x, body->y});
        assert_true(tick < 5 * TICK_HZ || missing_m > 0.8 * SIGHT_M);
        if (tick == 5 * TICK_HZ) {
            assert_true(client_figures(ada->client).bytes_received - before.bytes_received <
                        1000000);
        }
    }
    assert_in_range(client_figures(ada->client).snapshots - before.snapshots, 120 * 20 - 5,
                    120 * 20 + 5);
    assert_null(atlas_find(client_atlas(ada->client), (ParcelKey){LEVEL_FINE, 30, 3})->packed);
    land_free(land);
    party_free(party);
}

TEST(a_guess_is_forgotten_once_the_parcels_have_come_over_a_poor_line) {
    Party *party = city();
    Member *ada = party_join(party, "ada", POOR_LINE);
    Land *own = land_create(client_world(ada->client), client_atlas(ada->client));
    Land *servers = land_create(party->world, party->world->atlas);
    const Vec2 smoothed = {3100, 450};
    const double true_m = land_height_m(servers, LEVEL_FINE, smoothed);
    assert_true(fabs(land_height_m(own, LEVEL_FINE, smoothed) - true_m) > 0.1);
    for (uint32_t i = 0; i < 100; i++) {
        party_run(party, 0.2);
        land_height_m(own, LEVEL_FINE, smoothed);
        if (i == 2) {
            fake_net_sever(party->net);
        }
    }
    assert_near(land_height_m(own, LEVEL_FINE, smoothed), true_m, 0);
    assert_int_equal(land_guesses(servers), 0);
    land_free(own);
    land_free(servers);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_120_kmh_on_200_kb_a_second_neither_land_nor_snapshots_fall_behind),
        cmocka_unit_test(a_guess_is_forgotten_once_the_parcels_have_come_over_a_poor_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
