#include "store/history/recovery.h"

#include "store/history/playback.h"

// The last resort is to read a checkpoint as another version would, without plans or forces.
static void load_facts(Playback *playback, Checkpoint checkpoint, Error *error) {
    checkpoint.sim_version = 0;
    if (playback_load(playback, &checkpoint, error)) {
        log_warning("%s: its trains are kept, their routes are planned afresh, and its journal is "
                    "applied unverified",
                    playback->save->path);
        playback->is_foreign = false;
    }
}

static bool load_newest(Playback *playback, Recovery *recovery, Error *error) {
    Database *save = playback->save;
    Checkpoints checkpoints = save_checkpoints(save);
    for (uint32_t i = checkpoints.count; playback->sim == NULL && i-- > 0;) {
        if (!playback_load(playback, &checkpoints.items[i], error)) {
            log_warning("%s: %s", save->path, error->message);
            recovery->needs_checkpoint = true;
        }
    }
    for (uint32_t i = checkpoints.count; playback->sim == NULL && i-- > 0;) {
        load_facts(playback, checkpoints.items[i], error);
    }
    ARRAY_FREE(&checkpoints);
    if (playback->sim == NULL) {
        database_fail(save, "none of its checkpoints can be read");
    }
    return database_check(save, error);
}

static void play_journal(Playback *playback) {
    const char *path = playback->save->path;
    const uint64_t last_tick = save_last_tick(playback->save);
    if (last_tick > sim_tick(playback->sim)) {
        log_info("replaying %.1f s of the journal",
                 (double)(last_tick - sim_tick(playback->sim)) * TICK_S);
    }
    for (Played played = PLAYED_STEP; played != PLAYED_END && played != PLAYED_DAMAGE;) {
        played = playback_next(playback, UINT64_MAX);
        if (played == PLAYED_MISMATCH) {
            log_warning("%s: by t=%.2f the journal has led to another state than it first did; "
                        "the rest is applied unverified",
                        path, sim_time_s(playback->sim));
        }
    }
    if (playback->is_foreign) {
        log_warning("%s was written by an older version of the simulation, so its journal is "
                    "applied unverified",
                    path);
    }
}

static bool catch_up(Playback *playback, Recovery *recovery, Error *error) {
    Database *save = playback->save;
    recovery->checkpoint_tick = sim_tick(playback->sim);
    recovery->state_size = playback->state_size;
    play_journal(playback);
    const uint64_t last_batch = save_last_batch(save);
    const bool is_whole = playback->batch == last_batch;
    if (!is_whole) {
        log_warning("%s is damaged: the world goes on from t=%.2f, its last good state", save->path,
                    sim_time_s(playback->sim));
    }
    recovery->needs_checkpoint |= !is_whole || !playback->is_exact;
    recovery->next_batch = last_batch + 1;
    return database_check(save, error) &&
           (is_whole || database_copy_beside(save, "damaged", error));
}

bool recover(Database *save, Recovery *recovery, Error *error) {
    *recovery = (Recovery){.world = save_read_world(save, error)};
    Playback playback = {.save = save, .world = recovery->world};
    const bool recovered = recovery->world != NULL && load_newest(&playback, recovery, error) &&
                           catch_up(&playback, recovery, error);
    if (recovered) {
        world_free(recovery->world);
        recovery->world = (World *)world_share(sim_world(playback.sim));
        recovery->sim = playback.sim;
        playback.sim = NULL;
    }
    playback_close(&playback);
    if (!recovered) {
        world_free(recovery->world);
        recovery->world = NULL;
    }
    return recovered;
}
