#include "host/replay.h"

#include "host/saves.h"
#include "host/stage.h"
#include "proto/forms.h"
#include "store/history.h"

static void on_loaded(void *stage, Sim *sim) {
    stage_show(stage, sim);
}

static void on_played(void *stage, const Playback *playback, Played what) {
    if (what == PLAYED_STEP) {
        stage_record(stage, playback->events);
    } else if (what == PLAYED_COMMAND) {
        const json_t *reply = playback->reply;
        form_print_new(stdout, json_pack("{s:o, s:s, s:s, s:O, s:O*}", "t",
                                         form_time(sim_time_s(playback->sim)), "player",
                                         playback->entry.name, "command", playback->entry.line,
                                         "ok", json_object_get(reply, "ok"), "error",
                                         json_object_get(reply, "error")));
    }
}

// Says whether the history is sound.
static bool print_summary(const Sim *sim, const HistoryReport *report) {
    const bool sound = report->mismatches == 0 && report->damaged == 0;
    if (report->foreign) {
        log_warning("an older version of the simulation wrote some of this history, which was "
                    "applied unverified and may have gone otherwise");
    }
    json_t *summary = sim_summary_json(sim);
    json_object_set_new(summary, "replay",
                        json_pack("{s:o, s:I, s:I, s:I, s:i, s:i, s:b}", "from_t",
                                  form_time((double)report->first_tick * TICK_S), "commands",
                                  (json_int_t)report->commands, "hashes_matched",
                                  (json_int_t)report->matches, "hashes_differed",
                                  (json_int_t)report->mismatches, "damaged", (int)report->damaged,
                                  "gaps", (int)report->gaps, "verified",
                                  sound && !report->foreign));
    form_print_new(stdout, summary);
    return sound;
}

int replay_run(const Config *config) {
    Error error;
    Stage stage = {0};
    HistoryReport report = {0};
    Database *save = saves_read(config, &error);
    stage.world = save != NULL ? save_read_world(save, &error) : NULL;
    if (stage.world != NULL && stage_prepare(&stage, config, &error)) {
        const HistoryWatcher watcher = {&stage, on_loaded, on_played};
        stage.sim = history_replay(save, stage.world, &watcher, &report, &error);
    }
    database_close(save);
    if (stage.sim == NULL) {
        stage_close(&stage);
        return exit_with(exit_status_of(&error), &error);
    }
    const bool sound = print_summary(stage.sim, &report);
    const bool written = stage_close(&stage) && fflush(stdout) == 0;
    return written && (sound || !config->verify) ? EXIT_SUCCESS : EXIT_FAILURE;
}
