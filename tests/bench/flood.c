// Sessions that each take a train, and then send `goto`, `signals` and `trains` as fast as they
// may. It prints a line once all have joined, and at the end how many of each were answered.
//
//     bench.flood SERVER SESSIONS SECONDS STATION...
#include "base/base.h"
#include "lib/api/railhead.h"
#include "support/bench.h"

#include <stdio.h>
#include <unistd.h>

#define SESSIONS_MAX 64
#define UNANSWERED_MAX 64 // the protocol's limit
#define ROUND_US 4000

// Of every four sessions, one sends all three by turns, and the others one each.
static const char *const words[] = {"goto", "signals", "trains"};

typedef struct {
    rh_client *client;
    uint32_t sent;
    uint32_t unanswered;
} Flooder;

static rh_client *join(const char *server, uint32_t number) {
    char *name = text_format("eve%u", number);
    rh_client *client = rh_client_open(&(rh_options){.server = server, .name = name});
    for (rh_state state; (state = rh_client_update(client, 10)) != RH_PLAYING;) {
        REQUIRE(state != RH_CLOSED, rh_client_failure(client));
    }
    char *line = text_format("take T%u", 1 + 7 * number);
    rh_client_command(client, line);
    free(line);
    free(name);
    return client;
}

static void send_all(Flooder *flooder, uint32_t number, char **stations, uint32_t station_count) {
    for (; flooder->unanswered < UNANSWERED_MAX; flooder->sent++, flooder->unanswered++) {
        const uint32_t kind = number % 4 < COUNT_OF(words) ? number % 4 : flooder->sent % 3;
        const char *station = kind == 0 ? stations[(flooder->sent + number) % station_count] : "";
        char *line = text_format("%s %s", words[kind], station);
        rh_client_command(flooder->client, line);
        free(line);
    }
}

static void count_replies(Flooder *flooder, uint32_t *answered) {
    rh_client *client = flooder->client;
    rh_client_update(client, 0);
    for (rh_message message; rh_client_take_message(client, &message);) {
        flooder->unanswered -= message.kind == RH_REPLY;
        for (uint32_t i = 0; message.kind == RH_REPLY && i < COUNT_OF(words); i++) {
            char *member = text_format("\"command\":\"%s\"", words[i]);
            answered[i] += strstr(message.json, member) != NULL;
            free(member);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 5 || whole_number(argv[2]) > SESSIONS_MAX) {
        fputs("usage: bench.flood SERVER SESSIONS SECONDS STATION...\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    const uint32_t count = whole_number(argv[2]);
    Flooder flooders[SESSIONS_MAX] = {0};
    uint32_t answered[COUNT_OF(words)] = {0};
    for (uint32_t i = 0; i < count; i++) {
        flooders[i] = (Flooder){.client = join(argv[1], i), .unanswered = 1};
    }
    puts("joined");
    for (const double end_s = wall_now_s() + whole_number(argv[3]); wall_now_s() < end_s;) {
        for (uint32_t i = 0; i < count; i++) {
            send_all(&flooders[i], i, argv + 4, (uint32_t)argc - 4);
            count_replies(&flooders[i], answered);
        }
        usleep(ROUND_US);
    }
    printf("%u to goto, %u to signals, %u to trains\n", answered[0], answered[1], answered[2]);
    for (uint32_t i = 0; i < count; i++) {
        rh_client_close(flooders[i].client);
    }
    return 0;
}
