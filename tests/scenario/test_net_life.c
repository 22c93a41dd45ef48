// Doors reach a client's frames, and only if it asks.
#include "support/check.h"
#include "support/party.h"

// Both face east, on tracks with no room between them, so the platforms are on the outside.
static const char world[] =
    "railhead: 1\n"
    "tracks: [{id: north, points: [[0, 4], [900, 4]]}, {id: south, points: [[0, 0], [900, 0]]}]\n"
    "stations: [{id: A, platforms: [{track: north, from_m: 400, to_m: 600},\n"
    "                               {track: south, from_m: 400, to_m: 600}]}]\n"
    "trains: [{id: N, consist: [multiple_unit], track: north, at_m: 500},\n"
    "         {id: S, consist: [multiple_unit], track: south, at_m: 500}]\n";

static void check_doors(const char *train, bool left) {
    Party *party = party_create(world, NULL, 1);
    Member *ada = party_watch(party, "ada", GOOD_LINE, train);
    char *take = text_format("take %s", train);
    party_do(party, ada, take);
    party_do(party, ada, "doors open");
    party_run(party, 2);
    const rh_vehicle *vehicle = member_train(ada, train)->vehicles;
    assert_false(vehicle->doors_open[0] || vehicle->doors_open[1]);

    rh_client_want_life(ada->client, true);
    party_run(party, 2);
    vehicle = member_train(ada, train)->vehicles;
    assert_int_equal(vehicle->doors_open[0], left);
    assert_int_equal(vehicle->doors_open[1], !left);

    party_do(party, ada, "doors close");
    party_run(party, 10);
    vehicle = member_train(ada, train)->vehicles;
    assert_false(vehicle->doors_open[0] || vehicle->doors_open[1]);
    free(take);
    party_free(party);
}

TEST(doors_open_toward_the_platform) {
    check_doors("S", false);
    check_doors("N", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(doors_open_toward_the_platform)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
