#include "cli/link.h"
#include "lib/client.h"
#include "proto/forms.h"
#include "proto/print.h"

#include <sys/resource.h>
#include <uv.h>

#define JOINING_MAX 100 // at once
#define ROUND_MS 5

typedef struct {
    rh_client *client;
    bool joined;
    bool dropped; // at any time after joining, even if it came back
    ClientFigures at_start;
} Member;

typedef struct {
    ARRAY(Member) members;
    uint32_t joining;
    uint32_t joined;
    uint32_t dropped;
    uint32_t failed;
    bool trains_asked;
    json_t *trains_reply;
} Swarm;

// Each client has a socket, and the usual soft limit is 1,024 descriptors.
static void allow_many_sockets(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void add_member(Swarm *swarm, rh_options options) {
    const char *stem = options.name != NULL ? options.name : "swarm";
    char *name = text_format("%s-%u", stem, swarm->members.count + 1);
    options.name = name;
    ARRAY_PUSH(&swarm->members, (Member){.client = rh_client_open(&options)});
    swarm->joining++;
    free(name);
}

static void serve_member(Swarm *swarm, Member *member) {
    const rh_state state = rh_client_update(member->client, 0);
    for (rh_message message; rh_client_take_message(member->client, &message);) {
        if (message.kind == RH_REPLY && swarm->trains_reply == NULL) {
            swarm->trains_reply = json_loads(message.json, 0, NULL);
        }
    }
    if (member->joined) {
        swarm->dropped += !member->dropped && state != RH_PLAYING;
        member->dropped |= state != RH_PLAYING;
    } else if (state == RH_PLAYING) {
        member->joined = true;
        swarm->joining--;
        swarm->joined++;
        swarm->trains_asked = swarm->trains_asked || rh_client_command(member->client, "trains");
    } else if (state == RH_CLOSED) {
        if (swarm->failed++ == 0) {
            cli_complain("%s", rh_client_failure(member->client));
        }
        swarm->joining--;
        rh_client_close(member->client);
        member->client = NULL;
    }
}

static void serve_all(Swarm *swarm) {
    ARRAY_EACH (Member, member, &swarm->members) {
        if (member->client != NULL) {
            serve_member(swarm, member);
        }
    }
    uv_sleep(ROUND_MS);
}

// Stops at the first refusal: a server that is full or absent would refuse the rest too.
static void gather(Swarm *swarm, const CliOptions *options) {
    do {
        // The first joins alone, and fetches the world that the rest will share.
        const uint32_t most = swarm->joined > 0 ? JOINING_MAX : 1;
        while (swarm->failed == 0 && swarm->joining < most &&
               swarm->members.count < options->clients) {
            add_member(swarm, options->client);
        }
        serve_all(swarm);
    } while (!cli_should_stop() &&
             (swarm->joining > 0 || (swarm->failed == 0 && swarm->joined < options->clients) ||
              (swarm->trains_asked && swarm->trains_reply == NULL && swarm->dropped == 0)));
}

static void spread_over_trains(Swarm *swarm) {
    const json_t *trains = json_object_get(swarm->trains_reply, "trains");
    for (uint32_t i = 0; i < swarm->members.count; i++) {
        Member *member = &swarm->members.items[i];
        const json_t *train =
            json_array_get(trains, i * json_array_size(trains) / swarm->members.count);
        const char *name = json_string_value(json_object_get(train, "id"));
        if (member->joined && name != NULL) {
            rh_client_follow(member->client, name);
        }
        if (member->joined) {
            member->at_start = client_figures(member->client);
        }
    }
}

static void print_summary(const Swarm *swarm, double elapsed_s, bool as_json) {
    uint64_t snapshots = 0;
    uint64_t bytes = 0;
    ARRAY_EACH (const Member, member, &swarm->members) {
        if (member->joined) {
            const ClientFigures figures = client_figures(member->client);
            snapshots += figures.snapshots - member->at_start.snapshots;
            bytes += figures.bytes_received - member->at_start.bytes_received;
        }
    }
    const double client_s = swarm->joined * elapsed_s;
    const double share = client_s > 0 ? 1 / client_s : 0;
    json_t *summary =
        json_pack("{sisisoso}", "connected", (int)swarm->joined, "dropped", (int)swarm->dropped,
                  "snapshots_per_client_s", form_measure((double)snapshots * share),
                  "bytes_per_client_s", form_measure((double)bytes * share));
    if (as_json) {
        form_print(stdout, summary);
    } else {
        print_fields(summary);
    }
    json_decref(summary);
}

CliExit cli_swarm(const CliOptions *options) {
    allow_many_sockets();
    Swarm swarm = {0};
    gather(&swarm, options);
    spread_over_trains(&swarm);
    const double start_s = cli_now_s();
    while (swarm.joined > 0 && cli_now_s() - start_s < options->duration_s && !cli_should_stop()) {
        serve_all(&swarm);
    }
    print_summary(&swarm, cli_now_s() - start_s, options->json);

    ARRAY_EACH (Member, member, &swarm.members) {
        if (member->client != NULL) {
            rh_client_close(member->client);
        }
    }
    ARRAY_FREE(&swarm.members);
    json_decref(swarm.trains_reply);
    return swarm.joined == options->clients && swarm.dropped == 0 ? CLI_SUCCESS : CLI_FAILURE;
}
