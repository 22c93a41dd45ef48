#include "host/tools/replay.h"

#include "host/world/instance.h"
#include "host/world/saves.h"
#include "proto/forms.h"
#include "store/history/history.h"

static void on_loaded(void *instance, Sim *sim) {
    instance_show(instance, sim);
}

static void on_played(void *instance, const Playback *playback, Played what) {
    if (what == PLAYED_STEP) {
        instance_record(instance, playback->events);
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
    Instance instance = {0};
    HistoryReport report = {0};
    Database *save = saves_read(config, &error);
    instance.world = save != NULL ? save_read_world(save, &error) : NULL;
    if (instance.world != NULL && instance_prepare(&instance, config, &error)) {
        const HistoryWatcher watcher = {&instance, on_loaded, on_played};
        instance.sim = history_replay(save, instance.world, &watcher, &report, &error);
    }
    database_close(save);
    if (instance.sim == NULL) {
        instance_close(&instance);
        return exit_with(exit_status_of(&error), &error);
    }
    const bool sound = print_summary(instance.sim, &report);
    const bool written = instance_close(&instance) && fflush(stdout) == 0;
    return written && (sound || !config->verify) ? EXIT_SUCCESS : EXIT_FAILURE;
}
