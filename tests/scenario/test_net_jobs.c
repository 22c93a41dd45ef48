// Jobs and logbooks through the real server, with real clients.
#include "load/load.h"
#include "support/check.h"
#include "support/party.h"
#include "support/worker.h"

#define AUTOSAVE_S 60

typedef struct {
    Party *party;
    Member *member;
} Link;

static const json_t *ask(void *context, const char *line) {
    const Link *link = context;
    return party_ask(link->party, link->member, line);
}

static double logged(Party *party, Member *member, const char *line, const char *key) {
    return json_number_value(
        json_object_get(json_object_get(party_do(party, member, line), "logbook"), key));
}

static Member *join_as(Party *party, const char *name, const Identity *identity) {
    assert_knock(party, HOME, "", .name = name, .identity = *identity);
    return party_newest(party);
}

// One drives, and the other sets the routes and works the couplings.
static double sort_together(Party *party, Member *ada, Member *bob) {
    Worker driver = {ask, &(Link){party, ada}, .roles = "driver"};
    Worker mate = {ask, &(Link){party, bob}, .roles = "shunter dispatcher"};
    const int64_t job = worker_find_offer(&driver, "shunting", 0);
    assert_true(worker_accept(&driver, job));
    assert_true(worker_accept(&mate, job));
    const json_t *reply = json_array_get(bob->replies, json_array_size(bob->replies) - 1);
    const double points =
        json_number_value(json_object_get(json_object_get(reply, "job"), "points"));
    while (worker_act(&driver) && worker_act(&mate)) {
        assert_true(sim_time_s(party->sim) < 600);
        party_run(party, WORKER_TURN_S);
    }
    party_run(party, 2);
    return points;
}

TEST(two_finish_a_job_together_and_their_points_stay_with_their_keys) {
    Error error;
    FakeDisk *disk = fake_disk_create(1);
    party_begin_save(disk, load_world("default", NULL, NULL, &error));
    Party *party = party_resume(disk, AUTOSAVE_S, NULL, 1, &error);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    Member *bob = party_join(party, "bob", GOOD_LINE);
    const double points = sort_together(party, ada, bob);
    assert_true(points > 0);
    assert_int_equal(member_count_news(bob, "\"player\":\"bob\""), 1);
    assert_near(logged(party, ada, "logbook", "points"), points, 0);
    assert_near(logged(party, ada, "logbook bob", "points"), points, 0);
    assert_near(logged(party, bob, "logbook", "jobs"), 1, 0);
    const Identity ada_key = ada->identity;
    party_free(party);

    party = party_resume(disk, AUTOSAVE_S, NULL, 2, &error);
    Member *renamed = join_as(party, "adelaide", &ada_key);
    assert_near(logged(party, renamed, "logbook", "points"), points, 0);
    assert_near(logged(party, renamed, "logbook bob", "points"), points, 0);
    assert_near(logged(party, party_join(party, "cy", GOOD_LINE), "logbook", "points"), 0, 0);
    assert_string_equal(party_refusal(party, renamed, "logbook nobody"), "no_such_player");
    party_free(party);
    fake_disk_free(disk);
}

// The platform is on the left of its track, which has a neighbour on its right.
TEST(a_client_that_asks_sees_loads_and_the_side_of_open_doors) {
    Party *party = party_create(
        "railhead: 1\njobs: true\n"
        "tracks: [{id: up, points: [[0, 0], [900, 0]]}, {id: down, points: [[0, -4], [900, -4]]}]\n"
        "stations: [{id: S, platforms: [{track: up, from_m: 100, to_m: 300}]}]\n"
        "industries: [{id: pit, track: down, makes: [coal]}]\n"
        "trains:\n"
        "- {id: unit, consist: [multiple_unit], track: up, at_m: 200, facing: backward}\n"
        "- {id: coal, consist: [hopper_wagon], track: down, at_m: 200}\n",
        NULL, 1);
    Member *ada = party_watch(party, "ada", GOOD_LINE, "unit");
    party_do(party, ada, "take unit");
    party_do(party, ada, "doors open");
    party_run(party, 25);
    assert_near(member_train(ada, "coal")->vehicles[0].load_kg, 0, 0);
    rh_client_want_life(ada->client, true);
    party_run(party, 1);
    assert_near(member_train(ada, "coal")->vehicles[0].load_kg, 65000, 0);
    assert_string_equal(member_train(ada, "coal")->vehicles[0].goods, "coal");
    assert_false(member_train(ada, "unit")->vehicles[0].doors_open[0]);
    assert_true(member_train(ada, "unit")->vehicles[0].doors_open[1]);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_finish_a_job_together_and_their_points_stay_with_their_keys),
        cmocka_unit_test(a_client_that_asks_sees_loads_and_the_side_of_open_doors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
