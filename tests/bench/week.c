// Days of traffic through the real core, saving all the while to a disk in memory. Prints the most
// memory and the largest save of each day, and exits with 1 if either grows or the traffic falters.
//
//     bench.week WORLD TRAINS [DAYS]
#include "load/load.h"
#include "support/party.h"

#include <inttypes.h>
#include <malloc.h>

#define AUTOSAVE_S 60
#define GROWTH_MAX 1.1 // over the first day, by the end of which old history is being dropped

typedef struct {
    uint64_t arrivals;
    uint64_t mishaps;
    uint64_t heap_bytes; // with the disk's
    uint64_t save_bytes;
} Day;

static void count_events(const Events *events, Day *day) {
    ARRAY_EACH (const Event, event, events) {
        day->arrivals += event->kind == EVENT_ARRIVE;
        day->mishaps += event->kind != EVENT_ARRIVE && event->kind != EVENT_DEPART;
    }
}

static Day run_day(Party *party) {
    Day day = {0};
    for (uint32_t minute = 0; minute < DAY_S / 60; minute++) {
        for (uint32_t i = 0; i < 60 * TICK_HZ; i++) {
            party_tick(party);
            count_events(party->events, &day);
        }
        const struct mallinfo2 heap = mallinfo2();
        const CoreFigures figures = core_figures(party->core);
        day.heap_bytes = MAXIMUM(day.heap_bytes, heap.uordblks + heap.hblkhd);
        day.save_bytes = MAXIMUM(day.save_bytes, figures.save_bytes);
        day.mishaps += figures.save_failing;
    }
    return day;
}

static bool is_steady(const Day *day, const Day *first) {
    return day->mishaps == 0 && (double)day->arrivals * GROWTH_MAX > (double)first->arrivals &&
           (double)day->heap_bytes < (double)first->heap_bytes * GROWTH_MAX &&
           (double)day->save_bytes < (double)first->save_bytes * GROWTH_MAX;
}

static bool run_days(Party *party, uint64_t days) {
    bool steady = true;
    Day first = {0};
    for (uint64_t number = 1; number <= days; number++) {
        const Day day = run_day(party);
        first = number == 1 ? day : first;
        steady &= is_steady(&day, &first);
        printf("%s, day %" PRIu64 ": %" PRIu64 " arrivals, %" PRIu64 " mishaps, heap %" PRIu64
               " kB, save %" PRIu64 " kB%s\n",
               party->world->name, number, day.arrivals, day.mishaps, day.heap_bytes / 1000,
               day.save_bytes / 1000, is_steady(&day, &first) ? "" : " FAILED");
        fflush(stdout);
    }
    return steady;
}

int main(int argc, char **argv) {
    uint64_t trains = 0;
    uint64_t days = 7;
    if (argc < 3 || argc > 4 || !text_to_integer(argv[2], &trains) || trains > INT32_MAX ||
        (argc > 3 && !text_to_integer(argv[3], &days))) {
        fputs("usage: bench.week WORLD TRAINS [DAYS]\n", stderr);
        return 2;
    }
    Error error;
    World *world =
        load_world(argv[1], &(LoadOptions){.traffic = (int32_t)trains, .seed = 1}, NULL, &error);
    REQUIRE(world != NULL, error.message);
    FakeDisk *disk = fake_disk_create(1);
    party_begin_save(disk, world);
    Party *party = party_resume(disk, AUTOSAVE_S, NULL, 1, &error);
    REQUIRE(party != NULL, error.message);
    const bool steady = run_days(party, days);
    party_free(party);
    fake_disk_free(disk);
    return steady ? EXIT_SUCCESS : EXIT_FAILURE;
}
