// What a moving train adds to a snapshot, with real clients on a fake network. It needs no waiting,
// so it suits work on the codec; network.py has the real wire.
#include "support/party.h"

#define TRAINS 20

static void order_all(Party *party, const char *line) {
    Command command;
    Error error;
    REQUIRE(command_parse(line, &command, &error), "mend the command");
    for (uint32_t i = 0; i < TRAINS; i++) {
        json_decref(sim_apply(party->sim, &(Actor){{9000 + i}, "bench", ROLE_ADMIN}, &command));
        party_run(party, 0.1); // so that they are out of step
    }
}

static Party *seated_yard(const char *physics) {
    char *world = party_yard(physics, TRAINS, 20, "");
    Party *party = party_create(world, NULL, 1);
    free(world);
    for (uint32_t i = 0; i < TRAINS; i++) {
        char *line = text_format("take T%u", i);
        Command command;
        Error error;
        REQUIRE(command_parse(line, &command, &error), "mend the command");
        json_decref(sim_apply(party->sim, &(Actor){{9000 + i}, "bench", ROLE_ADMIN}, &command));
        free(line);
    }
    return party;
}

// Less what a client that sees nothing is sent.
static void measure_bytes(const char *physics, const char *line_name, FakeLine line) {
    Party *party = seated_yard(physics);
    Member *seer = party_watch(party, "seer", line, "T0");
    Member *blind = party_join(party, "blind", line);
    rh_client_look_at(blind->client, 0, 0);
    party_run(party, 2);
    printf("%-10s %-10s", physics, line_name);
    const char *const orders[] = {"speed 54 30", "speed 54", "speed 0 20"};
    const double durations_s[] = {38, 28, 23};
    for (uint32_t i = 0; i < COUNT_OF(orders); i++) {
        double bytes = (double)client_figures(blind->client).bytes_received -
                       (double)client_figures(seer->client).bytes_received;
        order_all(party, orders[i]);
        party_run(party, durations_s[i]);
        bytes += (double)client_figures(seer->client).bytes_received -
                 (double)client_figures(blind->client).bytes_received;
        printf(" %9.1f", bytes / TRAINS / (durations_s[i] + 0.1 * TRAINS));
    }
    printf(" %9.1f\n", 100 * seer->accuracy.worst_m);
    party_free(party);
}

int main(void) {
    printf("B/s for each train of 21    start    cruise     brake  worst cm\n");
    measure_bytes("arcade", "good line", GOOD_LINE);
    measure_bytes("arcade", "poor line", POOR_LINE);
    measure_bytes("realistic", "good line", GOOD_LINE);
    measure_bytes("realistic", "poor line", POOR_LINE);
    return 0;
}
