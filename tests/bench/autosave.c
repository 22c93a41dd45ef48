// Ticks at a checkpoint against the others, in real time and with the writer on its own thread.
#include "load/load.h"
#include "store/store.h"
#include "support/bench.h"
#include "support/check.h"
#include "support/country.h"
#include "support/worlds.h"

#include <unistd.h>

#define AUTOSAVE_S 10      // six times as often as a server's default
#define AFTERMATH_TICKS 15 // in which pages may still be copied

static void time_ticks(Store *store, Sim *sim, uint32_t seconds) {
    Times ticks = {0};
    double worst_s[2] = {0}; // away from a checkpoint, and at one
    double longest_lag_s = 0;
    for (uint32_t tick = 0; tick < TICK_HZ; tick++) {
        sim_step(sim);
    }
    const double start_s = wall_now_s();
    for (uint32_t tick = 0; tick < seconds * TICK_HZ; tick++) {
        usleep((useconds_t)(1e6 * fmax(0, start_s + tick * TICK_S - wall_now_s())));
        const uint32_t phase = tick % (AUTOSAVE_S * TICK_HZ);
        if (phase == 0) {
            store_ask_checkpoint(store);
        }
        const double before_s = thread_now_s();
        store_tick(store, sim_time_s(sim));
        sim_step(sim);
        ARRAY_PUSH(&ticks, thread_now_s() - before_s);
        worst_s[phase < AFTERMATH_TICKS] =
            fmax(worst_s[phase < AFTERMATH_TICKS], ARRAY_LAST(&ticks));
        longest_lag_s = fmax(longest_lag_s, store_figures(store).journal_lag_s);
    }
    times_sort(&ticks);
    printf("  ticks: median %.2f ms, 99%% under %.2f ms; worst %.2f ms at a checkpoint, %.2f ms "
           "otherwise\n",
           1e3 * ticks.items[ticks.count / 2], 1e3 * ticks.items[ticks.count * 99 / 100],
           1e3 * worst_s[1], 1e3 * worst_s[0]);
    printf("  the journal lagged by up to %.2f s of world time; the save is %.1f MB\n",
           longest_lag_s, (double)store_figures(store).size_bytes / 1e6);
    ARRAY_FREE(&ticks);
}

static void measure(const char *label, World *world, uint32_t seconds) {
    char *save_path = temporary_file("");
    char *players_path = text_format("%s.players", save_path);
    Error error = {0};
    Sim *sim = sim_create(world, &error);
    REQUIRE(sim != NULL && save_create(&real_disk, save_path, &(Origin){0}, sim, &error),
            error.message);
    sim_free(sim);
    world_free(world);
    const double start_s = thread_now_s();
    Store *store =
        store_open(&(StoreConfig){&real_disk, save_path, players_path, 3600, .threaded = true},
                   &world, &sim, &error);
    REQUIRE(store != NULL, error.message);
    printf("%s, %u trains, %u vehicles: opened in %.2f s\n", label, sim_fleet(sim)->train_count,
           sim_fleet(sim)->vehicles.count, thread_now_s() - start_s);
    time_ticks(store, sim, seconds);
    store_free(store);
    sim_free(sim);
    world_free(world);
    database_remove(&real_disk, save_path);
    database_remove(&real_disk, players_path);
    free(save_path);
    free(players_path);
}

static World *country(uint32_t trains) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    country_write(stream, COUNTRY_RINGS, trains, 1);
    fclose(stream);
    World *world = world_from_text(text, NULL);
    free(text);
    return world;
}

int main(void) {
    char *map = reference_data_path("osm/cologne.osm.pbf");
    if (map != NULL) {
        Error error = {0};
        World *world = load_world(map, &(LoadOptions){.traffic = 200, .seed = 1}, NULL, &error);
        REQUIRE(world != NULL, error.message);
        measure("Cologne", world, 30);
    }
    free(map);
    measure("A country", country(1000000 / COUNTRY_TRAIN_VEHICLES + 1), 30);
    return EXIT_SUCCESS;
}
