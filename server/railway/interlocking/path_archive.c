#include "railway/interlocking/path_archive.h"

#define SCALE_MAX_M 1e12 // doubles still tell millimetres apart here

static void place_archive(Archive *archive, double *at_m) {
    archive_f64(archive, at_m);
    archive_check(archive, fabs(*at_m) < SCALE_MAX_M, "a place on a path is out of range");
}

// Each span starts where the one before it ends.
static void spans_archive(Archive *archive, const Track *track, Spans *spans) {
    double from_m = spans->count > 0 ? spans->items[0].from_m : 0;
    place_archive(archive, &from_m);
    ARCHIVE_ARRAY(archive, spans);
    archive_check(archive, spans->count > 0, "a path covers no track");
    ARRAY_EACH (Span, span, spans) {
        ARCHIVE_ID(archive, &span->leg, track_leg_count(track));
        archive_bool(archive, &span->turned);
        archive_f64(archive, &span->along_m);
        archive_f64(archive, &span->to_m);
        span->from_m = from_m;
        from_m = span->to_m;
        if (archive_is_reading(archive)) {
            archive_check(archive,
                          !ID_IS_NULL(span->leg) && span->along_m > -1 &&
                              span->to_m > span->from_m &&
                              span->along_m + span->to_m - span->from_m <
                                  track_leg_length_m(track, span->leg) + 1,
                          "a path leaves its track");
        }
    }
}

static void halt_archive(Archive *archive, const World *world, Halt *halt) {
    place_archive(archive, &halt->at_m);
    place_archive(archive, &halt->platform_start_m);
    place_archive(archive, &halt->platform_end_m);
    ARCHIVE_ID(archive, &halt->station, world->stations.count);
    archive_u32(archive, &halt->call);
    archive_f32(archive, &halt->stand_off_m);
    archive_bool(archive, &halt->stop);
    archive_bool(archive, &halt->turn);
    archive_bool(archive, &halt->last);
}

static void path_archive(Archive *archive, const Fleet *fleet, Path *path) {
    archive_begin(archive);
    train_id_archive(archive, &path->train);
    ARCHIVE_ID(archive, &path->signal, fleet->world->signals.count);
    archive_check(archive,
                  ID_IS_NULL(path->train) ? !ID_IS_NULL(path->signal)
                                          : fleet_train(fleet, path->train) != NULL,
                  "a path has no owner");
    double *const places_m[] = {&path->length_m, &path->tail_m,   &path->head_m, &path->authority_m,
                                &path->refuge_m, &path->wanted_m, &path->kept_m, &path->passed_m};
    for (uint32_t i = 0; i < COUNT_OF(places_m); i++) {
        place_archive(archive, places_m[i]);
    }
    archive_bool(archive, &path->partial);
    spans_archive(archive, fleet->world->track, &path->spans);
    ARCHIVE_ARRAY(archive, &path->halts);
    ARRAY_EACH (Halt, halt, &path->halts) {
        halt_archive(archive, fleet->world, halt);
    }
    archive_end(archive);
}

static void paths_archive(Archive *archive, Paths *paths, const Fleet *fleet) {
    Path read = {0};
    ARCHIVE_ARRAY(archive, &paths->all);
    for (uint32_t i = 0; i < paths->all.count; i++) {
        Path *path = archive_is_reading(archive) ? &read : paths->all.items[i];
        bool present = paths->all.items[i] != NULL;
        archive_bool(archive, &present);
        if (present && path != NULL) {
            path_archive(archive, fleet, path);
        }
        if (present && archive_is_reading(archive) && archive_is_sound(archive)) {
            read.id = ID_AT(PathId, i);
            paths->all.items[i] = NEW(Path, 1);
            paths->all.items[i]->id = read.id;
            path_restore(paths, paths->all.items[i], &read);
            archive_check(archive, paths->all.items[i]->near.count > 0, "a path holds no track");
        }
    }
    path_release_memory(&read);
}

// Most signals are at stop and belong to no path, and are left out.
static void signals_archive(Archive *archive, Interlocking *interlocking, uint32_t signal_count) {
    ARRAY(SignalId) owned = {0};
    for (uint32_t i = 0; i < signal_count; i++) {
        const SignalState *state = &interlocking->signals[i];
        if (!ID_IS_NULL(state->cleared_for) || !ID_IS_NULL(state->route)) {
            ARRAY_PUSH(&owned, ID_AT(SignalId, i));
        }
    }
    ARCHIVE_ARRAY(archive, &owned);
    ARRAY_EACH (SignalId, signal, &owned) {
        ARCHIVE_ID(archive, signal, signal_count);
        if (archive_check(archive, !ID_IS_NULL(*signal), "an aspect has no signal")) {
            SignalState *state = &interlocking->signals[ID_INDEX(*signal)];
            ARCHIVE_ID(archive, &state->cleared_for, interlocking->paths.all.count);
            ARCHIVE_ID(archive, &state->route, interlocking->paths.all.count);
            ARCHIVE_ENUM(archive, &interlocking->aspects[ID_INDEX(*signal)], ASPECT_COUNT);
        }
    }
    ARRAY_FREE(&owned);
}

void interlocking_archive(Archive *archive, Interlocking *interlocking, const Fleet *fleet) {
    paths_archive(archive, &interlocking->paths, fleet);
    signals_archive(archive, interlocking, fleet->world->signals.count);
}
