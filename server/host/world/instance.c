#include "host/world/instance.h"

#include "proto/forms.h"
#include "timetable/timetable.h"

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

static bool load(Instance *instance, const Config *config, Error *error) {
    Warnings warnings = {0};
    instance->world = load_world(config->world, &config->load, &warnings, error);
    ARRAY_EACH (char *const, warning, &warnings) {
        log_warning("%s", *warning);
    }
    warnings_free(&warnings);
    return instance->world != NULL;
}

Sim *instance_place_trains(const World *world, const Config *config, Error *error) {
    Sim *sim = sim_create(world, error);
    if (sim == NULL) {
        error_prefix(error, "%s: ", config->world != NULL ? config->world : world->name);
    } else {
        sim_set_clock(sim, (uint32_t)config->start_s);
    }
    return sim;
}

bool instance_prepare(Instance *instance, const Config *config, Error *error) {
    instance->trace_hz = config->trace_hz;
    instance->portable = config->portable;
    instance->workers = workers_create(config->threads);
    return open_record(config->trace, config, &instance->trace, error) &&
           (!is_same_file(config->trace, config->events) ||
            FAIL(error, "usage", "--trace and --events need a file each, and both name %s",
                 config->events)) &&
           open_record(config->events, config, &instance->events, error);
}

static uint64_t frames_so_far(const Instance *instance) {
    return (uint64_t)floor(((double)sim_tick(instance->sim) * instance->trace_hz + 1e-6) / TICK_HZ);
}

static void log_timetable(const Sim *sim) {
    const Timetable *timetable = sim_world(sim)->timetable;
    if (timetable == NULL) {
        return;
    }
    const Date today = sim_date(sim);
    uint32_t trips = 0;
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        trips += trip_runs_on(timetable, trip, today);
    }
    char date[DATE_TEXT_SIZE];
    log_info("the %s %" PRIu32 " trips %s%s",
             timetable->is_made_up ? "map's own lines have" : "timetable has", trips,
             timetable->is_made_up ? "a day" : "on ",
             timetable->is_made_up ? "" : date_format(today, date));
}

void instance_show(Instance *instance, Sim *sim) {
    instance->sim = sim;
    sim_use_workers(sim, instance->workers);
    if (instance->portable) {
        sim_use_portable_code(sim);
    }
    instance->frames = frames_so_far(instance);
    log_timetable(sim);
    instance_record(instance, &(Events){0});
}

SimInput instance_far_trains(const Config *config) {
    return (SimInput){.kind = SIM_INPUT_SIMPLIFY,
                      .on = config->far_trains == FAR_TRAINS_SIMPLIFIED};
}

bool instance_open(Instance *instance, const Config *config, Error *error) {
    *instance = (Instance){0};
    instance->sim = load(instance, config, error)
                        ? instance_place_trains(instance->world, config, error)
                        : NULL;
    if (instance->sim == NULL || !instance_prepare(instance, config, error)) {
        instance_close(instance);
        *instance = (Instance){0};
        return false;
    }
    const SimInput far_trains = instance_far_trains(config);
    sim_feed(instance->sim, &far_trains);
    instance_show(instance, instance->sim);
    return true;
}

void instance_record(Instance *instance, const Events *events) {
    for (uint32_t i = 0; instance->events != NULL && i < events->count; i++) {
        form_print_new(instance->events, sim_event_json(instance->sim, &events->items[i]));
    }
    instance->frames = MINIMUM(instance->frames, frames_so_far(instance) + 1); // after a rollback
    // Each frame is due by its number, so a rate that does not divide the tick's does not drift.
    if (instance->trace != NULL && (double)sim_tick(instance->sim) * instance->trace_hz >=
                                       (double)instance->frames * TICK_HZ - 1e-6) {
        form_print_new(instance->trace, sim_frame_json(instance->sim));
        instance->frames++;
    }
}

// A full disk ends the recording, and not the game.
static void finish(Instance *instance, FILE **file, const char *what, bool closing) {
    if (*file == NULL) {
        return;
    }
    if (fflush(*file) != 0 || ferror(*file)) {
        log_error("the %s could not be written, and ends here: %s", what, strerror(errno));
        instance->failed = closing = true;
    }
    if (closing && *file != stdout) {
        fclose(*file);
    }
    *file = closing ? NULL : *file;
}

void instance_flush(Instance *instance) {
    finish(instance, &instance->trace, "trace", false);
    finish(instance, &instance->events, "list of events", false);
}

bool instance_close(Instance *instance) {
    finish(instance, &instance->trace, "trace", true);
    finish(instance, &instance->events, "list of events", true);
    sim_free(instance->sim);
    workers_free(instance->workers);
    world_free(instance->world);
    return !instance->failed;
}
