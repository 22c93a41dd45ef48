// Takes a train, drives it some metres at 30 km/h, stops it and leaves.
//   cc bot.c $(pkg-config --cflags --libs railhead) -o bot && ./bot localhost spare 100
#include <railhead.h>

#include <stdio.h>
#include <stdlib.h>

// Returns why it failed, or NULL.
static const char *drive(rh_client *client, double distance_m) {
    double start_m = -1;
    bool braking = false;
    rh_client_command(client, "speed 30"); // commands wait for the connection, and keep their order
    while (rh_client_update(client, 20) != RH_CLOSED) {
        for (rh_message message; rh_client_take_message(client, &message);) {
            if (message.kind == RH_REPLY && !message.ok) {
                return message.json;
            }
        }
        const char *seat = rh_client_seat(client);
        const rh_train *train = rh_frame_find_train(rh_client_frame(client), seat);
        if (start_m >= 0 && seat == NULL) {
            return "the train was taken away";
        }
        if (train == NULL) {
            continue; // the first frames have yet to come
        }
        start_m = start_m < 0 ? train->odometer_m : start_m;
        if (!braking && train->odometer_m - start_m >= distance_m) {
            braking = rh_client_command(client, "speed 0");
        } else if (braking && train->speed_mps < 0.01) {
            printf("%s ran %.1f m\n", train->id, train->odometer_m - start_m);
            return NULL;
        }
    }
    return rh_client_failure(client);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: bot HOST[:PORT] TRAIN METRES\n", stderr);
        return 2;
    }
    char take[100];
    snprintf(take, sizeof take, "take \"%s\"", argv[2]);
    rh_client *client = rh_client_open(&(rh_options){.server = argv[1]});
    rh_client_command(client, take);
    const char *failure = drive(client, strtod(argv[3], NULL));
    if (failure != NULL) {
        fprintf(stderr, "bot: %s\n", failure);
    }
    rh_client_close(client);
    return failure != NULL;
}
