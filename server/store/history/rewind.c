// A step cannot be undone, so the journal is run forward from an earlier checkpoint. The later
// history is dropped and the new checkpoint written in one transaction, so a crash leaves the world
// as it was before or after.
#include "store/history/rewind.h"

#include "store/history/playback.h"

static bool load_earlier(Playback *playback, uint64_t tick, Error *error) {
    Checkpoints checkpoints = save_checkpoints(playback->save);
    const uint64_t first_tick = checkpoints.count > 0 ? checkpoints.items[0].tick : 0;
    error_set(error, "no_history", "the save keeps the history only after t=%.2f",
              (double)first_tick * TICK_S);
    for (uint32_t i = checkpoints.count; playback->sim == NULL && i-- > 0;) {
        if (checkpoints.items[i].tick < tick) {
            playback_load(playback, &checkpoints.items[i], error);
        }
    }
    ARRAY_FREE(&checkpoints);
    return database_check(playback->save, error) && playback->sim != NULL;
}

// It stops after a step, and so within a batch.
static bool play_until(Playback *playback, uint64_t tick, Error *error) {
    while (sim_tick(playback->sim) < tick) {
        const Played played = playback_next(playback, UINT64_MAX);
        if (played == PLAYED_END || played == PLAYED_DAMAGE) {
            return FAIL(error, "no_history", "the journal has a gap after t=%.2f",
                        sim_time_s(playback->sim));
        }
    }
    return true;
}

static Reel entries_before(const Playback *playback, uint64_t tick) {
    Reel reel = {0};
    Archive *reader = archive_reader(&playback->reel, !playback->is_foreign);
    Archive *writer = archive_writer(&reel);
    archive_begin(reader);
    archive_begin(writer);
    for (bool is_last = false; !is_last;) {
        Entry entry = {0};
        entry_archive(reader, &entry);
        is_last = entry.kind == ENTRY_NONE || entry.tick >= tick;
        // The batch becomes this version's, to which another's hashes would be wrong.
        if (is_last || entry.kind != ENTRY_HASH) {
            entry_archive(writer, is_last ? &(Entry){.kind = ENTRY_TICK, .tick = tick} : &entry);
        }
        ARRAY_FREE(&entry.patch);
    }
    archive_end(writer);
    archive_close(writer, &(Error){0});
    archive_close(reader, &(Error){0});
    return reel;
}

static bool cut_short(const Playback *playback, const Lock *lock, Rewind *rewind) {
    if (lock != NULL) {
        lock_note_tick(lock, rewind->tick);
    }
    rewind->batch = playback->batch + 1;
    Reel reel = entries_before(playback, rewind->tick);
    database_begin(playback->save);
    save_drop_from(playback->save, rewind->batch);
    save_write_batch(playback->save, rewind->batch, rewind->tick, &reel);
    rewind->state_size = save_write_checkpoint(playback->save, rewind->batch, playback->sim);
    ARRAY_FREE(&reel);
    rewind->is_in_doubt = !database_commit(playback->save, &rewind->error);
    return !rewind->is_in_doubt;
}

void rewind_save(Database *save, const Lock *lock, Rewind *rewind) {
    Playback playback = {.save = save, .world = rewind->world};
    if (load_earlier(&playback, rewind->tick, &rewind->error) &&
        play_until(&playback, rewind->tick, &rewind->error) &&
        database_copy_beside(save, "rollback", &rewind->error) &&
        cut_short(&playback, lock, rewind)) {
        rewind->sim = playback.sim;
        playback.sim = NULL;
        database_fold_log(save);
    }
    playback_close(&playback);
}
