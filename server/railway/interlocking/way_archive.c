#include "railway/interlocking/way_archive.h"

#define SCALE_MAX_M 1e12 // doubles still tell millimetres apart here

static void place_archive(Archive *archive, double *at_m) {
    archive_f64(archive, at_m);
    archive_check(archive, fabs(*at_m) < SCALE_MAX_M, "a place on a way is out of range");
}

// Each span starts where the one before it ends.
static void spans_archive(Archive *archive, const Track *track, Spans *spans) {
    double from_m = spans->count > 0 ? spans->items[0].from_m : 0;
    place_archive(archive, &from_m);
    ARCHIVE_ARRAY(archive, spans);
    archive_check(archive, spans->count > 0, "a way covers no track");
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
                          "a way leaves its track");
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

static void way_archive(Archive *archive, const Fleet *fleet, Way *way) {
    archive_begin(archive);
    archive_u32(archive, &way->train.n);
    archive_u32(archive, &way->train.generation);
    ARCHIVE_ID(archive, &way->signal, fleet->world->signals.count);
    archive_check(archive,
                  ID_IS_NULL(way->train) ? !ID_IS_NULL(way->signal)
                                         : fleet_train(fleet, way->train) != NULL,
                  "a way has no owner");
    double *const places_m[] = {&way->length_m, &way->tail_m,   &way->head_m, &way->authority_m,
                                &way->refuge_m, &way->wanted_m, &way->kept_m, &way->passed_m};
    for (uint32_t i = 0; i < COUNT_OF(places_m); i++) {
        place_archive(archive, places_m[i]);
    }
    spans_archive(archive, fleet->world->track, &way->spans);
    ARCHIVE_ARRAY(archive, &way->halts);
    ARRAY_EACH (Halt, halt, &way->halts) {
        halt_archive(archive, fleet->world, halt);
    }
    archive_end(archive);
}

static void ways_archive(Archive *archive, Ways *ways, const Fleet *fleet) {
    Way read = {0};
    ARCHIVE_ARRAY(archive, &ways->all);
    for (uint32_t i = 0; i < ways->all.count; i++) {
        Way *way = archive_is_reading(archive) ? &read : ways->all.items[i];
        bool present = ways->all.items[i] != NULL;
        archive_bool(archive, &present);
        if (present && way != NULL) {
            way_archive(archive, fleet, way);
        }
        if (present && archive_is_reading(archive) && archive_is_sound(archive)) {
            read.id = ID_AT(WayId, i);
            ways->all.items[i] = NEW(Way, 1);
            ways->all.items[i]->id = read.id;
            way_restore(ways, ways->all.items[i], &read);
            archive_check(archive, ways->all.items[i]->near.count > 0, "a way holds no track");
        }
    }
    way_release_memory(&read);
}

// Most signals are at stop and belong to no way, and are left out.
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
            ARCHIVE_ID(archive, &state->cleared_for, interlocking->ways.all.count);
            ARCHIVE_ID(archive, &state->route, interlocking->ways.all.count);
            ARCHIVE_ENUM(archive, &interlocking->aspects[ID_INDEX(*signal)], ASPECT_COUNT);
        }
    }
    ARRAY_FREE(&owned);
}

void interlocking_archive(Archive *archive, Interlocking *interlocking, const Fleet *fleet) {
    ways_archive(archive, &interlocking->ways, fleet);
    signals_archive(archive, interlocking, fleet->world->signals.count);
}
