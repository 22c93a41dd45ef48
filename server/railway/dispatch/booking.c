#include "railway/dispatch/booking.h"

#include "railway/dispatch/order.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/precedence.h"
#include "railway/dispatch/rings.h"
#include "railway/dispatch/waits.h"

#define STATION_M 1500.0 // from the junction where its tracks divide, to the furthest platform
#define FORESIGHT_HOPS 2
#define FORESIGHT_PATIENCE_S 420.0 // after this, only a ring that it closes itself refuses it

// A train whose service ends here stays for good, so those with a journey to finish go by first.
static PathId passer_of_last_stop(Railway *railway, const Duty *duty, double from_m, double to_m) {
    PathId passer = {0};
    if (duty->orders.manned || duty_is_on_trip(duty) || to_m < path_end_m(duty->path) ||
        wait_so_far_s(railway, duty) > FORESIGHT_PATIENCE_S) {
        return passer;
    }
    clashes_find(railway_paths(railway), duty->path, from_m, to_m, EXTENT_AHEAD, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        if (other != NULL && duty_is_routed(other) && !other->journey.service.repeat &&
            !chain_follow(railway, other, duty).reaches &&
            !ID_EQUAL(leg_run(ARRAY_LAST(&other->path->spans).leg),
                      leg_run(ARRAY_LAST(&duty->path->spans).leg))) {
            passer = clash->path;
        }
    }
    railway->clashes.count = 0;
    return passer;
}

// A train that is to stay long on the track that this booking would choose. Once in behind that,
// there would be no getting round it. If there is none anyway, the wait for one ends in time.
static Clash long_stayer(Railway *railway, const Duty *duty, double from_m) {
    const Path *path = duty->path;
    const Track *track = railway->world->track;
    uint32_t choices = 0;
    double to_m = from_m;
    for (uint32_t i = path_span_at(path, from_m);
         i < path->spans.count && to_m < from_m + STATION_M; i++) {
        to_m = path->spans.items[i].to_m;
        if (track_exits(track, path->spans.items[i].leg).count > 1) {
            if (to_m >= path->refuge_m) {
                break;
            }
            choices++;
        }
    }
    const bool chooses =
        choices > 0 && duty_is_routed(duty) && wait_so_far_s(railway, duty) < FORESIGHT_PATIENCE_S;
    const Clash clash = clash_first(railway_paths(railway), path, path->refuge_m,
                                    chooses ? MINIMUM(to_m, from_m + STATION_M) : 0, EXTENT_REFUGE,
                                    &railway->clashes);
    const Duty *other = duty_of_path(railway, clash.path);
    return other != NULL && duty_long_stay_s(railway, other) > 0 ? clash : (Clash){0};
}

// Where it will stand, of the track from a place to its refuge.
static double stands_from_m(const Path *path, double from_m) {
    return MAXIMUM(from_m, path->refuge_m - path->length_m);
}

// A train that stands where this one will, or that would have to go both before and after it.
static PathId disorder(Railway *railway, Duty *duty, double from_m) {
    const Path *path = duty->path;
    const PathId other = clash_first(railway_paths(railway), path, stands_from_m(path, from_m),
                                     path->refuge_m, EXTENT_REFUGE, &railway->clashes)
                             .path;
    return ID_IS_NULL(other) ? order_conflict(railway, duty) : other;
}

// To book track where another will stand is to go before it.
static PathId discourtesy(Railway *railway, const Duty *duty, double from_m) {
    const double to_m = duty->path->refuge_m;
    const double stands_m = stands_from_m(duty->path, from_m);
    PathId other = wait_senior_on(railway, duty, from_m, to_m, EXTENT_REFUGE);
    if (ID_IS_NULL(other)) {
        other = wait_senior_on(railway, duty, stands_m, to_m, EXTENT_WANTED);
    }
    if (ID_IS_NULL(other)) {
        other = precedence_of_other(railway, duty, from_m);
    }
    return ID_IS_NULL(other) ? passer_of_last_stop(railway, duty, stands_m, to_m) : other;
}

static bool is_sound(Railway *railway, Duty *duty, double from_m, Wait *refusal) {
    const Path *path = duty->path;
    PathId other = disorder(railway, duty, from_m);
    if (!ID_IS_NULL(other)) {
        const Clash clash = clash_first(railway_paths(railway), path, from_m, path->refuge_m,
                                        EXTENT_REFUGE, &railway->clashes);
        return ID_IS_NULL(clash.path) ? wait_refuse(refusal, WAIT_TURN, other, from_m)
                                      : wait_refuse(refusal, WAIT_REFUGE, clash.path, clash.at_m);
    }
    const Clash stayer = long_stayer(railway, duty, from_m);
    if (!ID_IS_NULL(stayer.path)) {
        return wait_refuse(refusal, WAIT_REFUGE, stayer.path, stayer.at_m);
    }
    other = discourtesy(railway, duty, from_m);
    if (!ID_IS_NULL(other)) {
        return wait_refuse(refusal, WAIT_COURTESY, other, stands_from_m(path, from_m));
    }
    other = foresight_conflict(
        railway, duty, wait_so_far_s(railway, duty) < FORESIGHT_PATIENCE_S ? FORESIGHT_HOPS : 0);
    return ID_IS_NULL(other) || wait_refuse(refusal, WAIT_GRIDLOCK, other, path->refuge_m - 1);
}

// Returns where it was.
static double move_refuge(Railway *railway, Path *path, double to_m) {
    REQUIRE(to_m > MINIMUM(path->authority_m, path_end_m(path)) - PATH_SLOP_M,
            "a refuge lies beyond what is held");
    const double from_m = path->refuge_m;
    path_bring_near(railway_paths(railway), path, to_m);
    path->refuge_m = MAXIMUM(to_m, path->authority_m);
    return from_m;
}

bool booking_try(Railway *railway, Duty *duty, double refuge_m, Wait *refusal) {
    const double from_m = move_refuge(railway, duty->path, refuge_m);
    const bool sound = is_sound(railway, duty, from_m, refusal);
    if (!sound) {
        move_refuge(railway, duty->path, from_m);
    }
    duty->path->wanted_m = sound ? 0 : refuge_m;
    return sound;
}

bool booking_force(Railway *railway, Duty *duty) {
    const double to_m = path_end_halt(railway_paths(railway), duty->path)->at_m;
    duty->dispatch.yields_to = (PathId){0};
    return ID_IS_NULL(disorder(railway, duty, move_refuge(railway, duty->path, to_m)));
}

void booking_cancel(Duty *duty) {
    duty->path->refuge_m = duty->path->authority_m;
}

void booking_begin(const Railway *railway) {
    REQUIRE(railway->formers.count == 0, "commit or roll back before beginning again");
}

const Path *booking_former(const Railway *railway, const Duty *duty) {
    const bool amended = railway->formers.count > 0 && ARRAY_LAST(&railway->formers).duty == duty;
    return amended ? &ARRAY_LAST(&railway->formers).path : duty->path;
}

void booking_amend(Railway *railway, Duty *duty) {
    if (booking_former(railway, duty) == duty->path) {
        ARRAY_PUSH(&railway->formers, (Former){.duty = duty, .mode = duty->mode});
        path_save(duty->path, &ARRAY_LAST(&railway->formers).path);
    }
    path_cut(railway_paths(railway), duty->path, duty->path->refuge_m);
}

void booking_commit(Railway *railway) {
    while (railway->formers.count > 0) {
        path_release_memory(&railway->formers.items[--railway->formers.count].path);
    }
}

void booking_roll_back(Railway *railway) {
    for (uint32_t i = railway->formers.count; i-- > 0;) {
        const Former *former = &railway->formers.items[i];
        REQUIRE(former->path.authority_m == former->duty->path->authority_m,
                "nothing is granted while a booking is open");
        path_restore(railway_paths(railway), former->duty->path, &former->path);
        former->duty->mode = former->mode;
    }
    booking_commit(railway);
}
