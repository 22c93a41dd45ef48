// The railway works the barriers, and every client has the same cars waiting at them.
#include "support/check.h"

#include "lib/client.h"
#include "lib/crossings.h"
#include "support/party.h"
#include "view/roads/traffic.h"

#define CROSSING_M 2000.0

// An express passes at 120 km/h. Later a local starts from a platform just short of the road.
static const char country[] =
    "railhead: 1\nroad_traffic: true\nground: flat\n"
    "tracks:\n"
    "  - {id: up, points: [[0, 0], [6000, 0]], speed_limit_kmh: 120}\n"
    "  - {id: down, points: [[0, 4.5], [6000, 4.5]]}\n"
    "level_crossings: [{track: up, at_m: 2000}, {track: down, at_m: 2000}]\n"
    "stations:\n"
    "  - {id: Halt, platforms: [{track: down, from_m: 2030, to_m: 2130}]}\n"
    "  - {id: West, platforms: [{track: down, from_m: 100, to_m: 200}]}\n"
    "  - {id: East, platforms: [{track: up, from_m: 5800, to_m: 5900}]}\n"
    "trains:\n"
    "  - {id: express, consist: [electric, coach, coach], track: up, at_m: 400, speed_kmh: 120,\n"
    "     service: {stops: [East]}}\n"
    "  - {id: local, consist: [diesel], track: down, at_m: 2400, facing: backward,\n"
    "     service: {stops: [Halt, West], dwell_s: 90, repeat: false}}\n";

typedef struct {
    Member *member;
    Traffic traffic;
} Onlooker;

static Onlooker come(Party *party, const char *name, FakeLine line) {
    Member *member = party_watch(party, name, line, NULL);
    rh_client_look_at(member->client, CROSSING_M, 0);
    client_crossings(member->client);
    const World *world = client_world(member->client);
    return (Onlooker){member, {.surface = {world, .terrain = terrain_create(world, NULL)}}};
}

static void leave(Onlooker *onlooker) {
    terrain_free(onlooker->traffic.surface.terrain);
    traffic_free(&onlooker->traffic);
}

// It is told of no train, so no car is left out for being under one.
static void look(Onlooker *onlooker, double time_s) {
    traffic_place(&onlooker->traffic, (Vec2){CROSSING_M, 0}, 400, &(rh_frame){.time_s = time_s},
                  client_crossings(onlooker->member->client));
}

static double lowered(const Onlooker *onlooker, double time_s) {
    Closures closures = {0};
    closures_add(&closures, client_crossings(onlooker->member->client),
                 &(Indices){(uint32_t[]){0, 1}, 2, 2});
    const double share = closures_lowered(&closures, time_s);
    ARRAY_FREE(&closures);
    return share;
}

static bool is_on_crossing(const rh_train *train) {
    for (uint32_t i = 0; train != NULL && i < train->vehicle_count; i++) {
        if (fabs(train->vehicles[i].body.x - CROSSING_M) < train->vehicles[i].length_m / 2 + 4) {
            return true;
        }
    }
    return false;
}

static uint32_t count_cars(const Onlooker *onlooker, double within_m) {
    uint32_t count = 0;
    ARRAY_EACH (const PlacedCar, car, &onlooker->traffic.cars) {
        count += fabs(car->axes.origin.y - 2.25) - car_lengths_m[car->car.kind] / 2 < within_m;
    }
    return count;
}

TEST(barriers_are_down_and_the_road_clear_whenever_a_train_passes) {
    Party *party = party_create(country, NULL, 1);
    Onlooker ada = come(party, "ada", POOR_LINE);
    uint32_t passing[2] = {0};
    uint32_t open_between = 0;
    uint32_t waiting = 0;
    while (sim_time_s(party->sim) < 240) {
        party_run(party, 0.25);
        const double time_s = ada.member->frame != NULL ? ada.member->frame->time_s : 0;
        look(&ada, time_s);
        for (uint32_t i = 0; i < 2; i++) {
            if (is_on_crossing(member_train(ada.member, i == 0 ? "express" : "local"))) {
                assert_near(lowered(&ada, time_s), 1, 0);
                assert_int_equal(count_cars(&ada, 6), 0);
                waiting += count_cars(&ada, 10);
                passing[i]++;
            }
        }
        open_between += passing[0] > 0 && passing[1] == 0 && lowered(&ada, time_s) == 0;
    }
    assert_true(passing[0] > 0 && passing[1] > 0 && waiting > 0);
    assert_true(open_between * 0.25 > 45); // for most of the local's dwell
    assert_near(lowered(&ada, 240), 0, 0);
    leave(&ada);
    party_free(party);
}

TEST(one_who_joins_while_a_queue_moves_off_sees_the_same_cars) {
    Party *party = party_create(country, NULL, 1);
    Onlooker ada = come(party, "ada", GOOD_LINE);
    for (uint32_t second = 0; second < 62; second++) {
        party_run(party, 1);
        look(&ada, sim_time_s(party->sim));
    }
    Onlooker bob = come(party, "bob", POOR_LINE);
    const Member *bot = party_watch(party, "bot", GOOD_LINE, "local");
    party_run(party, 2);
    look(&ada, sim_time_s(party->sim));
    look(&bob, sim_time_s(party->sim));
    assert_true(ada.traffic.cars.count > 2);
    assert_int_equal(bob.traffic.cars.count, ada.traffic.cars.count);
    for (uint32_t i = 0; i < ada.traffic.cars.count; i++) {
        assert_near(vec3_apart(ada.traffic.cars.items[i].axes.origin,
                               bob.traffic.cars.items[i].axes.origin),
                    0, 1e-6);
    }
    assert_true(client_crossings(bob.member->client).count > 0);
    assert_int_equal(client_crossings(bot->client).count, 0); // it had not asked
    leave(&ada);
    leave(&bob);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(barriers_are_down_and_the_road_clear_whenever_a_train_passes),
        cmocka_unit_test(one_who_joins_while_a_queue_moves_off_sees_the_same_cars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
