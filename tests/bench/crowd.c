// The real server and a crowd of real clients over UDP on loopback, taking turns in one thread. So
// the server's processor time is known for each tick, and no snapshot is late however busy the
// machine is. crowd.py runs it.
#include "core/core.h"
#include "lib/client.h"
#include "lib/native/files.h"
#include "load/load.h"
#include "proto/snapshot.h"
#include "sockets/enet_adapter.h"
#include "support/bench.h"
#include "support/floors.h"

#include <sys/resource.h>

#define AUTOSAVE_S 10 // six times as often as a server's default
#define SETTLING_S 3
#define JOINS_PER_TICK 4

typedef struct {
    const char *folder;
    double now_s;
    Sim *sim;
    Core *core;
    NetAddress address;
    ARRAY(rh_client *) clients;
    uint32_t playing;
    Times ticks_s;
} Crowd;

static double read_clock(const void *crowd) {
    return ((const Crowd *)crowd)->now_s;
}

static void run_tick(Crowd *crowd) {
    crowd->now_s += TICK_S;
    const double before_s = thread_now_s();
    core_tick(crowd->core, crowd->now_s);
    ARRAY_PUSH(&crowd->ticks_s, thread_now_s() - before_s);
    if (sim_tick(crowd->sim) % SNAPSHOT_INTERVAL_TICKS != 0) {
        return;
    }
    crowd->playing = 0;
    ARRAY_EACH (rh_client *, client, &crowd->clients) {
        crowd->playing += rh_client_update(*client, 0) == RH_PLAYING;
    }
}

// Returns the server's time.
static double run(Crowd *crowd, uint32_t seconds) {
    crowd->ticks_s.count = 0;
    double total_s = 0;
    for (uint32_t tick = 0; tick < seconds * TICK_HZ; tick++) {
        run_tick(crowd);
        total_s += ARRAY_LAST(&crowd->ticks_s);
    }
    return total_s;
}

// The clients follow trains from all over the fleet.
static void invite(Crowd *crowd, uint32_t of_count) {
    const Fleet *fleet = sim_fleet(crowd->sim);
    char *name = text_format("crowd%u", crowd->clients.count);
    rh_client *client =
        client_create(&(ClientSetup){.transport = enet_adapter_dialler(crowd->address),
                                     .clock = {read_clock, crowd},
                                     .server = "crowd",
                                     .identity = identity_generate(),
                                     .name = name,
                                     .storage = &client_files,
                                     .cache_folder = crowd->folder});
    rh_client_follow(
        client,
        fleet->trains.items[crowd->clients.count * 7919 % of_count * fleet->trains.count / of_count]
            .name);
    ARRAY_PUSH(&crowd->clients, client);
    free(name);
}

// The first joins alone, and fetches the world that the rest will share.
static void gather(Crowd *crowd, uint32_t count) {
    for (uint32_t tick = 0; crowd->playing < count; tick++) {
        REQUIRE(tick < 120 * TICK_HZ, "every client must get in");
        for (uint32_t i = 0;
             i < JOINS_PER_TICK && crowd->clients.count < (crowd->playing > 0 ? count : 1); i++) {
            invite(crowd, count);
        }
        run_tick(crowd);
    }
}

static ClientFigures total_figures(const Crowd *crowd) {
    ClientFigures total = {0};
    ARRAY_EACH (rh_client *, client, &crowd->clients) {
        const ClientFigures figures = client_figures(*client);
        total.snapshots += figures.snapshots;
        total.bytes_received += figures.bytes_received;
    }
    return total;
}

static void measure(Crowd *crowd, uint32_t count, uint32_t seconds) {
    double floor_s = floor_sendto_s();
    const double alone_s = run(crowd, SETTLING_S) / SETTLING_S * seconds;
    gather(crowd, count);
    run(crowd, SETTLING_S);
    const ClientFigures before = total_figures(crowd);
    const double start_s = thread_now_s();
    const double spent_s = run(crowd, seconds);
    const double clients_s = thread_now_s() - start_s - spent_s;
    const ClientFigures after = total_figures(crowd);
    floor_s = fmin(floor_s, floor_sendto_s());

    double trains = 0;
    ARRAY_EACH (rh_client *, client, &crowd->clients) {
        trains += rh_client_frame(*client)->train_count;
    }
    const double snapshots = (double)(after.snapshots - before.snapshots);
    printf("  %u clients, each with %.0f trains, %.1f snapshots a second and %.0f B in each\n",
           crowd->playing, trains / count, snapshots / count / seconds,
           (double)(after.bytes_received - before.bytes_received) / snapshots);
    printf("  a bare sendto %.2f us; a snapshot %.1f us (%.1f times), or with the simulation %.1f "
           "us (%.1f times)\n",
           1e6 * floor_s, 1e6 * (spent_s - alone_s) / snapshots,
           (spent_s - alone_s) / snapshots / floor_s, 1e6 * spent_s / snapshots,
           spent_s / snapshots / floor_s);
    printf("  a client takes %.1f us for each\n", 1e6 * clients_s / snapshots);
    times_sort(&crowd->ticks_s);
    const double *ticks_s = crowd->ticks_s.items;
    printf("  ticks: median %.2f ms, 99%% under %.2f ms, worst %.2f ms\n",
           1e3 * ticks_s[crowd->ticks_s.count / 2], 1e3 * ticks_s[crowd->ticks_s.count * 99 / 100],
           1e3 * ARRAY_LAST(&crowd->ticks_s));
}

static void host(World *world, const char *folder, uint32_t count, uint32_t seconds) {
    char *save_path = text_format("%s/crowd.save", folder);
    char *players_path = text_format("%s/crowd.players", folder);
    Error error = {0};
    Crowd crowd = {.folder = folder, .sim = sim_create(world, &error)};
    REQUIRE(crowd.sim != NULL &&
                save_create(&real_disk, save_path, &(Origin){0}, crowd.sim, &error),
            error.message);
    sim_free(crowd.sim);
    world_free(world);
    Store *store = store_open(
        &(StoreConfig){&real_disk, save_path, players_path, AUTOSAVE_S, .threaded = true}, &world,
        &crowd.sim, &error);
    Gate *gate = gate_create();
    crowd.address.host = net_host_from_ipv4(0x7F000001);
    Transport *transport =
        store != NULL ? enet_adapter_listen(&crowd.address, count, gate, &error) : NULL;
    const CoreConfig config = {.server_name = "Crowd", .max_players = count, .store = store};
    crowd.core = transport != NULL ? core_create(&config, crowd.sim, transport, &error) : NULL;
    REQUIRE(crowd.core != NULL, error.message);

    measure(&crowd, count, seconds);

    ARRAY_EACH (rh_client *, client, &crowd.clients) {
        rh_client_close(*client);
    }
    ARRAY_FREE(&crowd.clients);
    ARRAY_FREE(&crowd.ticks_s);
    core_free(crowd.core);
    transport_free(transport);
    gate_free(gate);
    store_free(store);
    sim_free(crowd.sim);
    world_free(world);
    free(save_path);
    free(players_path);
}

int main(int count, char **words) {
    uint64_t numbers[3];
    bool usable = count == 6;
    for (uint32_t i = 0; usable && i < COUNT_OF(numbers); i++) {
        usable = text_to_integer(words[3 + i], &numbers[i]) && numbers[i] <= NET_PLAYERS_MAX &&
                 (i == 0 || numbers[i] > 0);
    }
    if (!usable) {
        fprintf(stderr, "usage: bench.crowd EMPTY_FOLDER WORLD TRAFFIC CLIENTS SECONDS\n");
        return 2;
    }
    struct rlimit sockets;
    getrlimit(RLIMIT_NOFILE, &sockets);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){sockets.rlim_max, sockets.rlim_max});
    Error error = {0};
    World *world = load_world(words[2], &(LoadOptions){.traffic = (int32_t)numbers[0], .seed = 1},
                              NULL, &error);
    REQUIRE(world != NULL, error.message);
    host(world, words[1], (uint32_t)numbers[1], (uint32_t)numbers[2]);
    return EXIT_SUCCESS;
}
