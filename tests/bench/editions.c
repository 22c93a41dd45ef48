// What an edit costs: its making, the tick that adopts it and the next, and the patch for clients.
#include "edit/edit.h"
#include "proto/world_pack.h"
#include "replicate/replicate.h"
#include "store/save/world_copy.h"
#include "support/bench.h"
#include "support/check.h"

#define TRAINS 200
#define EDITS 12
#define SPELL_TICKS (10 * TICK_HZ)
#define DATAGRAM_BYTES 1200

// In turn: a spur from some buffer stop, the end of some track, an undo, and a building.
static char *choose_edit(const Track *track, uint32_t turn, Random *random) {
    LegId leg;
    do {
        leg = ID_AT(LegId, 2 * random_below(random, track->runs.count));
    } while (turn % 4 == 0 && track_exits(track, leg).count > 0);
    const char *name = track_run(track, leg_run(leg))->name;
    switch (turn % 4) {
    case 0:
        return text_format("build pieces {kind: turnout, turn: left, from: %s.end}", name);
    case 1:
        return text_format("demolish tracks %s", name);
    case 2:
        return text_copy("undo");
    default:
        return text_format("build scenery {kind: building, track: %s, at_m: 0, left_m: 9}", name);
    }
}

static double slowest_step_s(Sim *sim) {
    double slowest_s = 0;
    for (uint32_t i = 0; i < SPELL_TICKS; i++) {
        const double start_s = thread_now_s();
        sim_step(sim);
        slowest_s = fmax(slowest_s, thread_now_s() - start_s);
    }
    return slowest_s;
}

static void time_edit(Sim *sim, const char *line) {
    Command command;
    Revision revision;
    Error error;
    const double start_s = thread_now_s();
    const World *before = sim_world(sim);
    if (!command_parse(line, &command, &error) ||
        !revision_make(&revision, before, "bench", &command, NULL, &error)) {
        printf("%-22.22s %s\n", line, error.message);
        return;
    }
    Bytes journal = world_copy_follow(revision.world, before);
    Bytes packed = world_pack(revision.world);
    Bytes patch = world_patch(before, revision.world);
    const double made_s = thread_now_s();
    world_free(world_unpatch(before, span_of_bytes(&patch), &error));
    const double followed_s = thread_now_s();
    const bool adopted = revision_adopt(&revision, sim, &error);
    const double adopted_s = thread_now_s();
    revision_free(&revision);
    replicator_free(replicator_create(sim, DATAGRAM_BYTES));
    const double freed_s = thread_now_s();
    printf("%-22.22s %7.0f %7.1f %7.1f %7.1f %7.0f %8u %8u %s\n", line, 1e3 * (made_s - start_s),
           1e3 * (adopted_s - followed_s), 1e3 * (freed_s - adopted_s), 1e3 * slowest_step_s(sim),
           1e3 * (followed_s - made_s), patch.count, journal.count, adopted ? "" : error.name);
    ARRAY_FREE(&journal);
    ARRAY_FREE(&packed);
    ARRAY_FREE(&patch);
}

static void measure(const char *source, int32_t traffic) {
    Error error;
    World *world = load_world(source, &(LoadOptions){.traffic = traffic, .seed = 1}, NULL, &error);
    Sim *sim = world != NULL ? sim_create(world, &error) : NULL;
    REQUIRE(sim != NULL, error.message);
    Reel stored = {0};
    world_copy_write(world, &stored);
    world->edition.stored = stored;
    slowest_step_s(sim);
    printf("%s, %u trains; with no edit the slowest step takes %.1f ms\n", world->name,
           sim_fleet(sim)->train_count, 1e3 * slowest_step_s(sim));
    puts("edit                   make ms adopt ms next ms step ms client ms   patch B journal B");
    Random random = {1};
    for (uint32_t turn = 0; turn < EDITS; turn++) {
        char *line = choose_edit(sim_world(sim)->track, turn, &random);
        time_edit(sim, line);
        free(line);
    }
    sim_free(sim);
    world_free(world);
}

int main(void) {
    measure("default", TRAFFIC_DEFAULT);
    char *cologne = reference_data_path("osm/cologne.osm.pbf");
    if (cologne != NULL) {
        measure(cologne, TRAINS);
    }
    free(cologne);
    return EXIT_SUCCESS;
}
