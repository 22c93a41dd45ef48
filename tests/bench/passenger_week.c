// Days of passengers. Every minute all of them are counted afresh, and every day the simulation
// goes through a save. Prints each day's counts and most memory, and exits with 1 if that grows or
// fewer people get where they are going.
//
//     bench.passenger_week WORLD TRAINS [DAYS]
#include "sim/travel/counts.h"
#include "sim/travel/travel.h"
#include "support/bench.h"
#include "support/game.h"
#include "timetable/date.h"

#include <inttypes.h>
#include <malloc.h>

#define GROWTH_MAX 1.1 // over the first day

typedef struct {
    uint64_t delivered;
    uint64_t heap_bytes;
} DayFigures;

static DayFigures run_day(Sim *sim, const World *world) {
    const uint64_t delivered = travel_census(sim).delivered;
    DayFigures day = {0};
    for (uint32_t minute = 1; minute <= DAY_S / 60; minute++) {
        for (uint32_t i = 0; i < 60 * TICK_HZ; i++) {
            sim_step(sim);
        }
        const char *fault = travel_audit(sim);
        REQUIRE(fault == NULL, fault);
        const struct mallinfo2 heap = mallinfo2();
        day.heap_bytes = MAXIMUM(day.heap_bytes, heap.uordblks + heap.hblkhd);
    }
    // The copy is dropped, since a fresh one would hide what the old one had leaked.
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    sim_save(sim, writer);
    archive_close(writer, &(Error){0});
    Archive *reader = archive_reader(&reel, true);
    Sim *copy = sim_load(world, reader);
    Error error;
    REQUIRE(archive_close(reader, &error), error.message);
    REQUIRE(sim_hash(copy) == sim_hash(sim), "a save has changed the state");
    sim_free(copy);
    ARRAY_FREE(&reel);
    day.delivered = travel_census(sim).delivered - delivered;
    return day;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4) {
        fputs("usage: bench.passenger_week WORLD TRAINS [DAYS]\n", stderr);
        return 2;
    }
    const uint32_t days = argc > 3 ? whole_number(argv[3]) : 7;
    Error error;
    World *world =
        load_world(argv[1], &(LoadOptions){.traffic = (int32_t)whole_number(argv[2]), .seed = 1},
                   NULL, &error);
    Sim *sim = world != NULL ? sim_create(world, &error) : NULL;
    REQUIRE(sim != NULL, error.message);
    bool steady = true;
    DayFigures first = {0};
    for (uint64_t number = 1; number <= days; number++) {
        const DayFigures day = run_day(sim, world);
        first = number == 1 ? day : first;
        const bool is_steady = (double)day.delivered * GROWTH_MAX > (double)first.delivered &&
                               (double)day.heap_bytes < (double)first.heap_bytes * GROWTH_MAX;
        const Census census = travel_census(sim);
        printf("%s, day %" PRIu64 ": %" PRIu64 " appeared = %" PRIu64 " waiting + %" PRIu64
               " aboard + %" PRIu64 " delivered + %" PRIu64 " gave up; heap %" PRIu64 " kB%s\n",
               world->name, number, census.appeared, census.waiting, census.aboard,
               census.delivered, census.gave_up, day.heap_bytes / 1000, is_steady ? "" : " FAILED");
        fflush(stdout);
        steady &= is_steady;
    }
    sim_free(sim);
    world_free(world);
    return steady ? EXIT_SUCCESS : EXIT_FAILURE;
}
