#include "railway/carry.h"

#include "railway/duty/state.h"
#include "railway/interlocking/halts.h"
#include "railway/lost_stops.h"
#include "railway/roll.h"
#include "track/match.h"
#include "train/carry.h"

// What is known of a train whose path has to be laid again.
typedef struct {
    bool is_due;
    Trail held; // on the new track, from its authority back to its tail; or empty
} Relaying;

typedef struct {
    Railway *to;
    Railway *from;
    const Succession *succession;
    Upsets *upsets;
    Relaying *relayings; // by slot
    double *held_m;      // by slot
    bool *claimed;       // by run: a train that has no path just now holds some of it
} Carrying;

// The track that a path holds, with its front at the authority. It has no legs if that is none.
static void lay_held(const Railway *railway, const Path *path, Trail *trail) {
    const Duty *duty = duty_of_path(railway, path->id);
    const Train *train = duty != NULL ? duty_train(railway, duty) : NULL;
    const double tail_m = train != NULL ? duty_head_m(duty, train) - train->trail.length_m : 0;
    const double from_m = MAXIMUM(MAXIMUM(tail_m, path->tail_m), path->spans.items[0].from_m);
    const double to_m = MINIMUM(path->authority_m, path_end_m(path));
    trail->legs.count = 0;
    if (to_m < from_m + 2 * PATH_SLOP_M) {
        return;
    }
    const uint32_t rear = path_span_at(path, from_m + PATH_SLOP_M);
    for (uint32_t i = path_span_at(path, to_m); i + 1 > rear; i--) {
        const Span *span = &path->spans.items[i];
        if (trail->legs.count == 0 || path_enters_span(&railway->interlocking.paths, path, i + 1)) {
            ARRAY_PUSH(&trail->legs, span->leg);
        }
    }
    trail->front_m = path_cursor(path, to_m).along_m;
    trail->length_m = to_m - from_m;
}

static bool is_moving(const Railway *railway, const Duty *duty) {
    return duty != NULL && !train_is_stopped(railway->fleet, duty_train(railway, duty));
}

// Whether track that it holds comes to be foul of another, on which a train may be standing.
static bool holds_new_zone(const Path *path, const Succession *succession) {
    ARRAY_EACH (const Span, span, &path->spans) {
        const RunId was = leg_run(span->leg);
        const RunId is = succession->runs[ID_INDEX(was)];
        if (span->from_m < path->authority_m && span->to_m > path->tail_m && !ID_IS_NULL(is) &&
            track_run(succession->to->track, is)->zone_count >
                track_run(succession->from->track, was)->zone_count) {
            return true;
        }
    }
    return false;
}

bool railway_may_carry(const Railway *railway, const Succession *succession, Error *error) {
    bool may = fleet_may_carry(railway->fleet, succession, error);
    Trail held = {0};
    ARRAY_EACH (Path *const, path, &railway->interlocking.paths.all) {
        if (!may || *path == NULL) {
            continue;
        }
        lay_held(railway, *path, &held);
        const bool moving = is_moving(railway, duty_of_path(railway, (*path)->id));
        const bool is_spared =
            held.legs.count == 0 || (trail_is_spared(&held, succession, moving) &&
                                     !(moving && holds_new_zone(*path, succession)));
        may = is_spared || FAIL(error, "track_reserved", "that track is set for %s",
                                path_owner_name(railway, (*path)->id));
    }
    trail_free(&held);
    return may;
}

static void note_upset(const Carrying *carrying, UpsetKind kind, const Train *train) {
    Upset upset = {.kind = kind, .train = train->id, .odometer_m = train->odometer_m};
    text_store(upset.name, sizeof upset.name, train->name);
    ARRAY_PUSH(carrying->upsets, upset);
}

// ---- On the old railway: each path lets go of what has changed.

// Where on its scale a path first meets a change, or infinity.
static double first_change_m(const Paths *paths, const Path *path, const Succession *succession) {
    double at_m = INFINITY;
    for (uint32_t i = 0; i < path->spans.count && !isfinite(at_m); i++) {
        const Span *span = &path->spans.items[i];
        const bool is_kept = path_enters_span(paths, path, i)
                                 ? succession_keeps_step(succession, span[-1].leg, span->leg)
                                 : !ID_IS_NULL(succession_leg(succession, span->leg));
        at_m = is_kept ? at_m : span->from_m;
    }
    ARRAY_EACH (const Halt, halt, &path->halts) {
        if (!ID_IS_NULL(halt->station) && succession->platforms_differ[ID_INDEX(halt->station)]) {
            at_m = MINIMUM(at_m, halt->platform_start_m);
        }
    }
    return at_m;
}

// Whether it follows the switches to a buffer stop that is one no longer.
static bool leads_further(const Duty *duty, const Succession *succession) {
    const LegId last = ARRAY_LAST(&duty->path->spans).leg;
    return !duty_is_routed(duty) && track_exits(succession->from->track, last).count == 0 &&
           track_exits(succession->to->track, succession_leg(succession, last)).count > 0;
}

static StationId next_station(const Succession *succession, StationId station) {
    return ID_IS_NULL(station) ? station : succession->stations[ID_INDEX(station)];
}

// It goes on to the stop that it would have come to next. Says whether it lost any.
static bool carry_journey(Journey *journey, const Succession *succession) {
    Service *service = &journey->service;
    const uint32_t count = service->stops.count;
    const uint32_t laps = count > 0 ? journey->calls_made / count : 0;
    const uint32_t next = count > 0 ? journey->calls_made % count : journey->calls_made;
    uint32_t lost_behind = 0;
    for (uint32_t i = count; i-- > 0;) {
        service->stops.items[i] = next_station(succession, service->stops.items[i]);
        if (ID_IS_NULL(service->stops.items[i])) {
            ARRAY_REMOVE(&service->stops, i, 1);
            if (i < service->departures_s.count) {
                ARRAY_REMOVE(&service->departures_s, i, 1);
            }
            lost_behind += i < next;
        }
    }
    const StationId errand = journey->errand;
    journey->calls_made = laps * service->stops.count + next - lost_behind;
    journey->errand = next_station(succession, errand);
    journey->last_station = next_station(succession, journey->last_station);
    journey->standing_at = next_station(succession, journey->standing_at);
    return service->stops.count < count || ID_IS_NULL(errand) != ID_IS_NULL(journey->errand);
}

// Whatever it holds now it is to hold again, unless that has changed: then it cannot go on.
static void note_held(const Carrying *carrying, const Duty *duty) {
    const Succession *succession = carrying->succession;
    const uint32_t slot = ID_INDEX(duty->train);
    Train *train = duty_train(carrying->from, duty);
    Trail held = {0};
    lay_held(carrying->from, duty->path, &held);
    if (held.legs.count > 0 && is_moving(carrying->from, duty)) {
        if (trail_is_spared(&held, succession, true)) {
            match_trail(&carrying->relayings[slot].held, succession->to->track, &held,
                        succession->from->track, SUCCESSION_REACH_M);
            carrying->held_m[slot] = MAXIMUM(duty->path->authority_m - duty_head_m(duty, train), 0);
        } else {
            train_halt(carrying->from->fleet, train);
            note_upset(carrying, UPSET_HALTED, train);
        }
    }
    trail_free(&held);
}

static void cut_back(Railway *railway, Duty *duty, double change_m) {
    Path *path = duty->path;
    path_cut(railway_paths(railway), path,
             change_m >= path->refuge_m ? path->refuge_m : path->authority_m);
    if (duty_is_routed(duty)) {
        path->partial = true;
        duty_rouse(railway, duty);
    } else {
        roll_note_change(duty);
    }
}

static void let_go(const Carrying *carrying, Duty *duty) {
    const Succession *succession = carrying->succession;
    Railway *railway = carrying->from;
    double change_m = first_change_m(railway_paths(railway), duty->path, succession);
    if (!isfinite(change_m) && leads_further(duty, succession)) {
        change_m = MAXIMUM(path_end_m(duty->path), duty->path->authority_m);
    }
    lost_stops_note(railway, duty, succession);
    const bool lost_stop = carry_journey(&duty->journey, succession);
    const bool regained_stop = lost_stops_return(railway, duty, succession->to);
    if (lost_stop) {
        note_upset(carrying, UPSET_LOST_STOP, duty_train(railway, duty));
    }
    if (regained_stop) {
        note_upset(carrying, UPSET_REGAINED_STOP, duty_train(railway, duty));
    }
    if (lost_stop || regained_stop || change_m < duty->path->authority_m ||
        holds_new_zone(duty->path, succession)) {
        carrying->relayings[ID_INDEX(duty->train)].is_due = true;
        note_held(carrying, duty);
    } else if (isfinite(change_m)) {
        cut_back(railway, duty, change_m);
    }
}

static bool shares_track(const Duty *duty) {
    return duty->path != NULL &&
           (duty->mode == MODE_TRAILING || duty->driver.run_on_m > duty->path->head_m);
}

// The parts of a train that has just divided can only take their shared track again together.
static void let_parts_go(const Carrying *carrying) {
    bool is_due = false;
    ARRAY_EACH (const Duty, duty, &carrying->from->duties) {
        is_due |= shares_track(duty) && carrying->relayings[ID_INDEX(duty->train)].is_due;
    }
    ARRAY_EACH (const Duty, duty, &carrying->from->duties) {
        if (is_due && shares_track(duty) && !carrying->relayings[ID_INDEX(duty->train)].is_due) {
            carrying->relayings[ID_INDEX(duty->train)].is_due = true;
            note_held(carrying, duty);
        }
    }
}

// ---- On the new railway

// A dispatcher's route needs its track, and its signal where it was.
static bool keeps_route(const Carrying *carrying, const Path *route) {
    const Succession *succession = carrying->succession;
    const SignalId signal = succession->signals[ID_INDEX(route->signal)];
    if (ID_IS_NULL(signal) ||
        isfinite(first_change_m(railway_paths(carrying->from), route, succession))) {
        return false;
    }
    const Cursor was = succession->from->signals.items[ID_INDEX(route->signal)].place;
    const Cursor is = succession->to->signals.items[ID_INDEX(signal)].place;
    return ID_EQUAL(succession_leg(succession, was.leg), is.leg) && was.along_m == is.along_m;
}

static Path *open_like(Paths *paths, const Path *old) {
    Path *path = paths->all.items[ID_INDEX(old->id)] = NEW(Path, 1);
    *path = (Path){.id = old->id, .train = old->train};
    return path;
}

// The signals that it has passed the authority of are cleared for it again, new ones too.
static Path *copy_path(const Carrying *carrying, const Path *old, bool shunting) {
    const Succession *succession = carrying->succession;
    Path saved = {0};
    path_save(old, &saved);
    ARRAY_EACH (Span, span, &saved.spans) {
        span->leg = succession_leg(succession, span->leg);
    }
    ARRAY_EACH (Halt, halt, &saved.halts) {
        halt->station = next_station(succession, halt->station);
    }
    saved.signal =
        ID_IS_NULL(old->signal) ? old->signal : succession->signals[ID_INDEX(old->signal)];
    saved.search = 0;
    Path *path = open_like(railway_paths(carrying->to), old);
    ARRAY_RESERVE(&path->spans, saved.spans.count);
    path_restore(railway_paths(carrying->to), path, &saved);
    path_release_memory(&saved);
    interlocking_grant(&carrying->to->interlocking, path, path->authority_m, shunting);
    return path;
}

static void carry_signals(const Carrying *carrying) {
    const Succession *succession = carrying->succession;
    Railway *to = carrying->to;
    for (uint32_t i = 0; i < succession->from->signals.count; i++) {
        if (carrying->from->interlocking.signals[i].manual && !ID_IS_NULL(succession->signals[i])) {
            railway_set_manual(to, succession->signals[i], true);
        }
    }
    ARRAY_EACH (const PathId, id, &carrying->from->hand_routes) {
        const Path *route = paths_get(railway_paths(carrying->from), *id);
        if (keeps_route(carrying, route)) {
            to->interlocking.signals[ID_INDEX(copy_path(carrying, route, false)->signal)].route =
                *id;
            ARRAY_PUSH(&to->hand_routes, *id);
        }
    }
}

static void carry_turnings(const Carrying *carrying) {
    const Track *old = carrying->succession->from->track;
    const Track *track = carrying->succession->to->track;
    for (uint32_t i = 0; i < old->turntables.count; i++) {
        const RunId deck = carrying->succession->runs[ID_INDEX(old->turntables.items[i].deck)];
        if (!ID_IS_NULL(deck)) {
            const Junction *table = track_junction(track, track_run(track, deck)->ends[0]);
            carrying->to->turnings[table->turntable] = carrying->from->turnings[i];
        }
    }
}

static void move_state(Railway *to, Railway *from, const Succession *succession) {
    SWAP(to->duties, from->duties);
    SWAP(to->rests, from->rests);
    SWAP(to->urgent, from->urgent);
    SWAP(to->lost_stops, from->lost_stops);
    to->tick = from->tick;
    to->toll_edition = from->toll_edition;
    to->longest_wait_s = from->longest_wait_s;
    to->router->effort = from->router->effort;
    ARRAY_EACH (const RunId, run, &from->tolled) {
        if (!ID_IS_NULL(succession->runs[ID_INDEX(*run)])) {
            ARRAY_PUSH(&to->tolled, succession->runs[ID_INDEX(*run)]);
        }
    }
    Paths *paths = railway_paths(to);
    Paths *old = railway_paths(from);
    chart_take_room(&paths->planned, paths->zones, &old->planned, old->zones);
    while (paths->all.count < old->all.count) {
        ARRAY_PUSH(&paths->all, NULL);
    }
}

// A path that is left empty is laid by the roll call, which sees the train's new revision.
static void carry_duty(const Carrying *carrying, Duty *duty) {
    Railway *railway = carrying->to;
    const Track *track = railway->world->track;
    const Relaying *relaying = &carrying->relayings[ID_INDEX(duty->train)];
    Train *train = duty_train(railway, duty);
    Wait *wait = &duty->dispatch.wait;
    if (!ID_IS_NULL(wait->junction)) {
        wait->junction = track_find_junction(
            track, track_junction(carrying->succession->from->track, wait->junction)->name);
    }
    if (duty_has_destination(duty)) {
        duty->orders.destination = succession_place(carrying->succession, duty->orders.destination);
    }
    if (duty->mode == MODE_UNROUTED) {
        duty->dispatch.rethink_s = 0; // new track may lead it somewhere
        duty_rouse(railway, duty);
    }
    if (!relaying->is_due && duty->seen.revision == train->revision) {
        duty->path = copy_path(carrying, duty->path, duty->mode == MODE_SHUNTING);
        return;
    }
    if (!relaying->is_due) {
        carrying->held_m[ID_INDEX(duty->train)] =
            MAXIMUM(duty->path->authority_m - duty_head_m(duty, train), 0);
    }
    train->revision++;
    duty->path = open_like(railway_paths(railway), duty->path);
    trail_set_switches(&relaying->held, track, &railway->fleet->settings);
    ARRAY_EACH (const LegId, leg, &relaying->held.legs) {
        carrying->claimed[ID_INDEX(leg_run(*leg))] = true;
    }
}

static bool has_room(void *context, const Trail *trail, TrainId train) {
    const Carrying *carrying = context;
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        if (carrying->claimed[ID_INDEX(leg_run(*leg))]) {
            return false;
        }
    }
    return railway_has_room(carrying->to, trail, train, &(Error){0});
}

static void rescue(Carrying *carrying, Castaway castaway) {
    Fleet *fleet = carrying->to->fleet;
    const bool placed = fleet_set_down(fleet, castaway, has_room, carrying);
    note_upset(carrying, placed ? UPSET_MOVED : UPSET_REMOVED, fleet_train(fleet, castaway.train));
    if (!placed) {
        fleet_remove(fleet, castaway.train);
    }
}

void railway_carry(Railway *to, Railway *from, const Succession *succession, Upsets *upsets) {
    const uint32_t slots = from->duties.count;
    Carrying carrying = {to,
                         from,
                         succession,
                         upsets,
                         .relayings = NEW(Relaying, slots),
                         .held_m = NEW(double, slots),
                         .claimed = NEW(bool, to->world->track->runs.count)};
    ARRAY_EACH (Duty, duty, &from->duties) {
        if (duty->path != NULL) {
            let_go(&carrying, duty);
        }
    }
    let_parts_go(&carrying);
    Castaways castaways = {0};
    fleet_carry(to->fleet, from->fleet, succession, &castaways);
    ARRAY_EACH (const Castaway, castaway, &castaways) {
        carrying.relayings[ID_INDEX(castaway->train)].is_due = true;
    }
    move_state(to, from, succession);
    carry_turnings(&carrying);
    ARRAY_EACH (Duty, duty, &to->duties) {
        if (duty->path != NULL) {
            carry_duty(&carrying, duty);
        }
    }
    carry_signals(&carrying);
    ARRAY_EACH (const Castaway, castaway, &castaways) {
        rescue(&carrying, *castaway);
    }
    roll_call(to, carrying.held_m);

    for (uint32_t i = 0; i < slots; i++) {
        trail_free(&carrying.relayings[i].held);
    }
    ARRAY_FREE(&castaways);
    free(carrying.relayings);
    free(carrying.held_m);
    free(carrying.claimed);
}
