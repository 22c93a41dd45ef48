#include "store/history/history.h"

typedef struct {
    Playback playback;
    const HistoryWatcher *watcher;
    HistoryReport *report;
} History;

static void count_mismatch(History *history) {
    log_error("at t=%.2f the hash differs from the one that was saved",
              sim_time_s(history->playback.sim));
    history->report->mismatches++;
}

static void play_to(History *history, uint64_t last_batch) {
    Playback *playback = &history->playback;
    HistoryReport *report = history->report;
    Played played;
    while ((played = playback_next(playback, last_batch)) != PLAYED_END &&
           played != PLAYED_DAMAGE) {
        report->commands += played == PLAYED_COMMAND;
        report->matches += played == PLAYED_MATCH;
        if (played == PLAYED_MISMATCH) {
            count_mismatch(history);
        }
        if (history->watcher->played != NULL) {
            history->watcher->played(history->watcher->context, playback, played);
        }
    }
    if (played == PLAYED_DAMAGE) {
        log_error("the journal is damaged after t=%.2f", sim_time_s(playback->sim));
        report->damaged++;
    } else if (playback->batch < last_batch) {
        log_warning("the journal breaks off at t=%.2f", sim_time_s(playback->sim));
        report->gaps++;
    }
    report->foreign |= playback->is_foreign;
}

// Whether the replay has come to exactly the state that the checkpoint was made of.
static bool agrees_with(History *history, const Checkpoint *checkpoint) {
    Playback *playback = &history->playback;
    if (playback->batch != checkpoint->batch || !playback->is_exact) {
        return false;
    }
    playback->is_exact = sim_hash(playback->sim) == checkpoint->hash;
    history->report->matches += playback->is_exact;
    if (!playback->is_exact) {
        count_mismatch(history);
    }
    return playback->is_exact;
}

// A checkpoint that the replay does not need is still read, since a restart might need it.
static void pass_checkpoint(History *history, const Checkpoint *checkpoint) {
    Playback *playback = &history->playback;
    const bool is_first = playback->sim == NULL;
    if (!is_first) {
        play_to(history, checkpoint->batch);
    }
    Playback spare = {.save = playback->save,
                      .world = is_first ? playback->world : sim_world(playback->sim)};
    const bool goes_on = !is_first && agrees_with(history, checkpoint);
    Error error;
    if (!playback_load(goes_on ? &spare : playback, checkpoint, &error)) {
        log_error("%s", error.message);
        history->report->damaged++;
    } else if (!goes_on) {
        history->report->first_tick = is_first ? checkpoint->tick : history->report->first_tick;
        if (history->watcher->loaded != NULL) {
            history->watcher->loaded(history->watcher->context, playback->sim);
        }
    }
    playback_close(&spare);
}

Sim *history_replay(Database *save, const World *world, const HistoryWatcher *watcher,
                    HistoryReport *report, Error *error) {
    *report = (HistoryReport){0};
    History history = {{.save = save, .world = world}, watcher, report};
    database_run(save, "BEGIN", NULL);
    const uint64_t last_batch = save_last_batch(save);
    Checkpoints checkpoints = save_checkpoints(save);
    ARRAY_EACH (const Checkpoint, checkpoint, &checkpoints) {
        pass_checkpoint(&history, checkpoint);
    }
    ARRAY_FREE(&checkpoints);
    if (history.playback.sim != NULL) {
        play_to(&history, last_batch);
    } else {
        database_fail(save, "none of its checkpoints can be read");
    }
    Sim *sim = NULL;
    if (database_commit(save, error)) {
        sim = history.playback.sim;
        history.playback.sim = NULL;
    }
    playback_close(&history.playback);
    return sim;
}
