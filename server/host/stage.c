#include "host/stage.h"

#include "load/match/match.h"
#include "proto/forms.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

static bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return one != NULL && other != NULL && stat(one, &a) == 0 && stat(other, &b) == 0 &&
           S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool open_record(const char *path, const Config *config, FILE **file, Error *error) {
    if (path == NULL) {
        return true;
    }
    if (is_same_file(path, config->world) || is_same_file(path, config->script) ||
        is_same_file(path, config->core.allow_file)) {
        return FAIL(error, "usage", "%s is an input, and will not be written over", path);
    }
    *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    return *file != NULL || FAIL(error, "bad_file", "cannot write %s: %s", path, strerror(errno));
}

static bool add_timetable(Stage *stage, const Config *config, Warnings *warnings, Error *error) {
    DayTally tally = {0};
    stage->timetable = match_feeds(stage->world, &config->load, &tally, warnings, error);
    if (stage->timetable != NULL) {
        char date[DATE_TEXT_SIZE];
        log_info("the timetable begins on %s, when %" PRIu64 " of its %" PRIu64
                 " trips on the map can run",
                 date_format(tally.date, date), tally.trips_routed, tally.trips_on_map);
        stage->timetable->start_s = config->start_s;
        stage->world->timetable = stage->timetable;
        stage->world->edition.traffic = 0;
    }
    tally_free(&tally);
    return stage->timetable != NULL;
}

static bool load(Stage *stage, const Config *config, Error *error) {
    Warnings warnings = {0};
    stage->world = load_source(config->world, &config->load, &warnings, error);
    const bool loaded = stage->world != NULL && (config->load.feeds.count == 0 ||
                                                 add_timetable(stage, config, &warnings, error));
    if (loaded) {
        load_finish(stage->world, &config->load, &warnings);
    }
    ARRAY_EACH (char *const, warning, &warnings) {
        log_warning("%s", *warning);
    }
    warnings_free(&warnings);
    return loaded;
}

Sim *stage_place_trains(const World *world, const Config *config, Error *error) {
    Sim *sim = sim_create(world, error);
    if (sim == NULL) {
        error_prefix(error, "%s: ", config->world != NULL ? config->world : world->name);
    }
    return sim;
}

bool stage_prepare(Stage *stage, const Config *config, Error *error) {
    stage->trace_hz = config->trace_hz;
    stage->portable = config->portable;
    stage->workers = workers_create(config->threads);
    return open_record(config->trace, config, &stage->trace, error) &&
           (!is_same_file(config->trace, config->events) ||
            FAIL(error, "usage", "--trace and --events need a file each, and both name %s",
                 config->events)) &&
           open_record(config->events, config, &stage->events, error);
}

static uint64_t frames_so_far(const Stage *stage) {
    return (uint64_t)floor(((double)sim_tick(stage->sim) * stage->trace_hz + 1e-6) / TICK_HZ);
}

void stage_show(Stage *stage, Sim *sim) {
    stage->sim = sim;
    sim_use_workers(sim, stage->workers);
    if (stage->portable) {
        sim_use_portable_code(sim);
    }
    stage->frames = frames_so_far(stage);
    stage_record(stage, &(Events){0});
}

SimInput stage_far_trains(const Config *config) {
    return (SimInput){.kind = SIM_INPUT_SIMPLIFY,
                      .on = config->far_trains == FAR_TRAINS_SIMPLIFIED};
}

bool stage_open(Stage *stage, const Config *config, Error *error) {
    *stage = (Stage){0};
    stage->sim =
        load(stage, config, error) ? stage_place_trains(stage->world, config, error) : NULL;
    if (stage->sim == NULL || !stage_prepare(stage, config, error)) {
        stage_close(stage);
        *stage = (Stage){0};
        return false;
    }
    const SimInput far_trains = stage_far_trains(config);
    sim_feed(stage->sim, &far_trains);
    stage_show(stage, stage->sim);
    return true;
}

void stage_record(Stage *stage, const Events *events) {
    for (uint32_t i = 0; stage->events != NULL && i < events->count; i++) {
        form_print_new(stage->events, sim_event_json(stage->sim, &events->items[i]));
    }
    stage->frames = MINIMUM(stage->frames, frames_so_far(stage) + 1); // after a rollback
    // Each frame is due by its number, so a rate that does not divide the tick's does not drift.
    if (stage->trace != NULL &&
        (double)sim_tick(stage->sim) * stage->trace_hz >= (double)stage->frames * TICK_HZ - 1e-6) {
        form_print_new(stage->trace, sim_frame_json(stage->sim));
        stage->frames++;
    }
}

// A full disk ends the recording, and not the game.
static void finish(Stage *stage, FILE **file, const char *what, bool closing) {
    if (*file == NULL) {
        return;
    }
    if (fflush(*file) != 0 || ferror(*file)) {
        log_error("the %s could not be written, and ends here: %s", what, strerror(errno));
        stage->failed = closing = true;
    }
    if (closing && *file != stdout) {
        fclose(*file);
    }
    *file = closing ? NULL : *file;
}

void stage_flush(Stage *stage) {
    finish(stage, &stage->trace, "trace", false);
    finish(stage, &stage->events, "list of events", false);
}

bool stage_close(Stage *stage) {
    finish(stage, &stage->trace, "trace", true);
    finish(stage, &stage->events, "list of events", true);
    sim_free(stage->sim);
    workers_free(stage->workers);
    world_free(stage->world);
    timetable_free(stage->timetable);
    return !stage->failed;
}
