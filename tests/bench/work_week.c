// A bot works for days on end, and walks out on one job in three. The loads and the passengers are
// counted twice a second. Exits with 1 if a wagon is lost or doubled, a job sticks or memory grows.
//
//     bench.work_week WORLD TRAINS [DAYS]
#include "support/bench.h"
#include "support/shift.h"

#include <inttypes.h>
#include <malloc.h>

#define GROWTH_MAX 1.1 // over the first day
#define SPELL_S 1800
#define STUCK_MOST 0.05

typedef struct {
    Shifts shifts;
    uint32_t miscounts; // of the vehicles, between jobs
    size_t heap_bytes;  // the most, since the vehicles' rows are packed only now and then
} Day;

static Day work_until(Game *game, Random *random, double end_s, uint32_t vehicles) {
    Day day = {0};
    while (sim_time_s(game->sim) < end_s) {
        const Shifts shifts = game_work_carelessly(game, random, SPELL_S);
        // The referee remembers every vehicle that there has ever been.
        referee_free(game->referee);
        game->referee = referee_create();
        const struct mallinfo2 heap = mallinfo2();
        day.shifts.done += shifts.done;
        day.shifts.left += shifts.left;
        day.shifts.stuck += shifts.stuck;
        day.miscounts += sim_fleet(game->sim)->vehicles.count != vehicles;
        day.heap_bytes = MAXIMUM(day.heap_bytes, heap.uordblks + heap.hblkhd);
    }
    return day;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc > 4) {
        fputs("usage: bench.work_week WORLD TRAINS [DAYS]\n", stderr);
        return 2;
    }
    const uint32_t days = argc > 3 ? whole_number(argv[3]) : 7;
    Error error;
    World *world =
        load_world(argv[1], &(LoadOptions){.traffic = (int32_t)whole_number(argv[2]), .seed = 1},
                   NULL, &error);
    REQUIRE(world != NULL, error.message);
    Game game = game_of(world);
    const uint32_t vehicles = sim_fleet(game.sim)->vehicles.count;
    Random random = {1};
    size_t first_bytes = 0;
    bool is_steady = true;
    for (uint64_t day = 1; day <= days; day++) {
        const Day today = work_until(&game, &random, (double)day * DAY_S, vehicles);
        first_bytes = day == 1 ? today.heap_bytes : first_bytes;
        is_steady &= today.miscounts == 0 && today.shifts.stuck <= STUCK_MOST * today.shifts.done &&
                     (double)today.heap_bytes < GROWTH_MAX * (double)first_bytes;
        printf("%s, day %" PRIu64
               ": %u jobs done, %u left, %u stuck; %u miscounts; heap %zu kB%s\n",
               world->name, day, today.shifts.done, today.shifts.left, today.shifts.stuck,
               today.miscounts, today.heap_bytes / 1000, is_steady ? "" : " FAILED");
        fflush(stdout);
    }
    game_close(&game);
    return is_steady ? EXIT_SUCCESS : EXIT_FAILURE;
}
