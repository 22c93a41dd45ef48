// People, dents, the sky and routes as clients see them over a poor line.
#include "lib/locked_track.h"
#include "support/check.h"
#include "support/party.h"
#include "support/people.h"
#include "world/dents.h"

static void order(Party *party, const char *name, const char *line) {
    Command command;
    Error error;
    assert_true(command_parse(line, &command, &error));
    json_t *reply = sim_apply(party->sim, &(Actor){{9000}, name, ROLE_ADMIN}, &command);
    assert_true(json_is_true(json_object_get(reply, "ok")));
    json_decref(reply);
}

static const rh_person *seen(const Member *member, const char *name) {
    for (uint32_t i = 0; i < member->frame->person_count; i++) {
        if (strcmp(member->frame->people[i].name, name) == 0) {
            return &member->frame->people[i];
        }
    }
    error_abort(__FILE__, __LINE__, name, "the frame must have this person");
}

static Vec3 feet_of(const rh_person *person) {
    return (Vec3){person->x, person->y, person->z};
}

static Vec3 seen_against(const Member *member, const char *name, uint32_t number) {
    const rh_pose *body = &member_train(member, "T1")->vehicles[number - 1].body;
    return place_against(feet_of(seen(member, name)), (Vec3){body->x, body->y, body->z},
                         body->heading_deg);
}

static double distance_m(Vec3 a, Vec3 b) {
    return hypot(vec2_distance(vec3_plan(a), vec3_plan(b)), a.z - b.z);
}

// Reverse curves of 600 m radius, with a train at 120 km/h.
static Party *winding_line(void) {
    Party *party = party_create(
        "railhead: 1\nprotection: false\nsignals: []\npieces:\n"
        "  - {id: a, kind: straight, length_m: 500, speed_limit_kmh: 160}\n"
        "  - {id: b, kind: arc, turn: left, radius_m: 600, angle_deg: 60, speed_limit_kmh: 160}\n"
        "  - {id: c, kind: arc, turn: right, radius_m: 600, angle_deg: 90, speed_limit_kmh: 160}\n"
        "  - {id: d, kind: straight, length_m: 5000, speed_limit_kmh: 160}\n"
        "trains: [{id: T1, consist: [electric, {stock: van, count: 9}], track: a, at_m: 300, "
        "speed_kmh: 120}]\n",
        NULL, 1);
    order(party, "driver", "take T1");
    order(party, "driver", "speed 120");
    return party;
}

TEST(a_rider_at_120_kmh_moves_less_than_a_centimetre_against_the_wagon) {
    Party *party = winding_line();
    Member *ada = party_watch(party, "ada", POOR_LINE, "T1");
    Member *bob = party_watch(party, "bob", POOR_LINE, "T1");
    order(party, "ada", "board T1 8");
    party_do(party, ada, "walk 5 1");
    party_run(party, 0.8);
    party_do(party, ada, "walk 0 0");
    party_run(party, 1.5);
    const Vec3 truth = person_against(party->sim, "ada", 8);
    double worst_m = 0;
    double turned_deg = 0;
    for (uint32_t tick = 0; tick < 50 * TICK_HZ; tick++) {
        const double heading_deg = seen(bob, "ada")->heading_deg;
        party_tick(party);
        turned_deg += fabs(remainder(seen(bob, "ada")->heading_deg - heading_deg, 360));
        worst_m = fmax(worst_m, fmax(distance_m(seen_against(bob, "ada", 8), truth),
                                     distance_m(seen_against(ada, "ada", 8), truth)));
    }
    print_message("the rider was at most %.2f mm from her place\n", 1000 * worst_m);
    assert_true(truth.x > 3 && turned_deg > 120 && worst_m < 0.01);
    assert_near(member_train(bob, "T1")->speed_mps * KMH_PER_MPS, 120, 1);
    assert_true(seen(ada, "ada")->is_self && !seen(bob, "ada")->is_self);
    party_free(party);
}

TEST(a_player_sees_their_own_steps_at_once_and_everyone_sees_them_smoothly) {
    Party *party = winding_line();
    Member *ada = party_watch(party, "ada", POOR_LINE, "T1");
    Member *bob = party_watch(party, "bob", POOR_LINE, "T1");
    order(party, "ada", "board T1 9");
    party_run(party, 1);
    const double walk_mps = 3;
    uint32_t own_jerks = 0; // frames that are out by over a third of that
    uint32_t other_jerks = 0;
    for (uint32_t tick = 0; tick < 22 * TICK_HZ; tick++) {
        // Along the train over three couplings, with a rest every few seconds.
        const double speed_mps = tick % 240 < 180 && tick < 20 * TICK_HZ ? walk_mps : 0;
        const uint32_t own_on = seen(ada, "ada")->on;
        const uint32_t other_on = seen(bob, "ada")->on;
        const Vec3 own = seen_against(ada, "ada", own_on);
        const Vec3 other = seen_against(bob, "ada", other_on);
        const double heading_deg = member_train(ada, "T1")->vehicles[own_on - 1].body.heading_deg;
        rh_client_walk(ada->client, speed_mps * sin(heading_deg * RAD_PER_DEG),
                       speed_mps * cos(heading_deg * RAD_PER_DEG), heading_deg);
        party_tick(party);
        if (tick == 5) {
            assert_near(person_against(party->sim, "ada", 9).x, 0, 0.11);
            assert_near(seen_against(ada, "ada", 9).x, 6 * TICK_S * walk_mps, 0.06);
        }
        const double own_mps = (seen_against(ada, "ada", own_on).x - own.x) * TICK_HZ;
        const double other_mps = (seen_against(bob, "ada", other_on).x - other.x) * TICK_HZ;
        // A start or a stop falls somewhere within its frame, and reaches the onlooker late.
        own_jerks += tick % 60 != 0 && fabs(own_mps - speed_mps) > walk_mps / 3;
        other_jerks += tick % 60 > 45 && fabs(other_mps - speed_mps) > walk_mps / 3;
    }
    print_message("%u frames jerked for the walker, and %u for the onlooker\n", own_jerks,
                  other_jerks);
    assert_true(own_jerks < 22 * TICK_HZ / 50 && other_jerks < 22 * 15 / 50);
    assert_int_equal(person_of(party->sim, "ada")->walker.on, 6);
    assert_true(distance_m(seen_against(ada, "ada", 6), person_against(party->sim, "ada", 6)) <
                0.005);
    assert_int_equal(json_array_size(ada->replies), 0);

    party_do(party, ada, "walk 0 5");
    party_do(party, ada, "jump");
    party_run(party, 3);
    assert_int_equal(member_count_news(ada, "missed the jump"), 1);
    assert_true(distance_m(feet_of(seen(bob, "ada")), person_of(party->sim, "ada")->feet) < 0.002);
    party_leave(ada);
    party_run(party, 1.5);
    assert_int_equal(bob->frame->person_count, 0);
    party_free(party);
}

static double bytes_per_s(Party *party, const Member *member) {
    const uint64_t before = client_figures(member->client).bytes_received;
    party_run(party, 5);
    return (double)(client_figures(member->client).bytes_received - before) / 5;
}

static uint32_t count_true_dents(const Party *party, const Member *member) {
    const Fleet *fleet = sim_fleet(party->sim);
    uint32_t count = 0;
    FLEET_EACH (const Train, train, fleet) {
        for (uint32_t i = 0; i < train->count; i++) {
            const Dents *truth = fleet_dents(fleet, train->first + i);
            const rh_dents *shown = member_train(member, train->name)->vehicles[i].dents;
            assert_true(truth == NULL ? shown == NULL
                                      : shown != NULL && memcmp(truth, shown, sizeof *truth) == 0);
            count += truth != NULL;
        }
    }
    return count;
}

TEST(everyone_sees_the_same_dents_however_late_they_join) {
    Party *party = party_create(
        "railhead: 1\nprotection: false\nsignals: []\n"
        "tracks: [{id: a, points: [[0, 0], [2000, 0]]}]\n"
        "trains: [{id: T1, consist: [diesel, {stock: van, count: 20}], track: a, at_m: 400, "
        "speed_kmh: 90},\n"
        "         {id: T2, consist: [{stock: hopper, count: 20}], track: a, at_m: 800}]\n",
        NULL, 1);
    Member *early = party_watch(party, "early", POOR_LINE, "T1");
    assert_int_equal(count_true_dents(party, early), 0);
    party_run(party, 15);
    Member *late = party_watch(party, "late", POOR_LINE, "T1");
    assert_true(count_true_dents(party, early) >= 2);
    assert_true(count_true_dents(party, late) >= 2);
    party_run(party, 3);
    const double wrecked_bytes = bytes_per_s(party, late);
    order(party, "ada", "rerail T1");
    order(party, "ada", "rerail T2");
    party_run(party, 5);
    assert_int_equal(count_true_dents(party, early) + count_true_dents(party, late), 0);
    assert_near(wrecked_bytes / bytes_per_s(party, late), 1, 0.15);
    party_free(party);
}

TEST(onlookers_get_the_sky_the_horn_and_the_routes) {
    Party *party = party_create(NULL, NULL, 1);
    Member *bob = party_watch(party, "bob", POOR_LINE, "spare");
    rh_client_open_map(bob->client, -1e4, -1e4, 1e4, 1e4);
    order(party, "ada", "time 21:30");
    order(party, "ada", "weather fog 0.6");
    party_run(party, 40);
    assert_near(bob->frame->sky.time_of_day_s, 21.5 * 3600 + 40, 1.5);
    assert_near(bob->frame->sky.fog, 0.6, 1e-9);
    assert_false(member_train(bob, "spare")->horn);
    order(party, "ada", "take spare");
    order(party, "ada", "horn");
    party_run(party, 0.6);
    assert_true(member_train(bob, "spare")->horn);

    uint32_t count = 0;
    const LockedTrack *locked = client_locked_track(bob->client, &count);
    assert_true(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(locked[i].from_m <= locked[i].to_m && !locked[i].by_hand);
    }
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_at_120_kmh_moves_less_than_a_centimetre_against_the_wagon),
        cmocka_unit_test(a_player_sees_their_own_steps_at_once_and_everyone_sees_them_smoothly),
        cmocka_unit_test(everyone_sees_the_same_dents_however_late_they_join),
        cmocka_unit_test(onlookers_get_the_sky_the_horn_and_the_routes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
