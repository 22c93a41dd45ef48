// Each pattern is laid again from call to call. Where its track has changed, a search prefers
// whatever now lies in the same place, so a turnout that is built into a line moves no train off
// it.
#include "timetable/follow.h"

#include "track/search.h"

#define SAMPLE_M 10.0
#define ASTRAY_WEIGHT 5.0

typedef ARRAY(uint32_t) CallIndices;

typedef struct {
    const Succession *succession;
    const Timetable *from;
    Timetable *to;
    TrackSearch *search;
    Finding finding;
    uint32_t *taken_by; // by new leg: the number of the last pattern that ran there

    // Of the pattern in hand
    const Pattern *old;
    uint32_t number;
    Pattern laid;
    Cursor at;        // how far it has been laid; a null leg before it has begun
    uint32_t old_leg; // the same among the old pattern's legs
} Follower;

static double weigh(const void *context, LegId leg) {
    const Follower *follower = context;
    const Track *track = follower->succession->to->track;
    if (!track_leg_is_allowed(track, leg) ||
        !gauges_match(track_run(track, leg_run(leg))->traits.gauge_mm, follower->old->gauge_mm)) {
        return INFINITY;
    }
    return follower->taken_by[ID_INDEX(leg)] == follower->number ? 1 : ASTRAY_WEIGHT;
}

static void mark_old_legs(Follower *follower, uint32_t last) {
    const Succession *succession = follower->succession;
    for (uint32_t i = follower->old_leg; i <= last; i++) {
        const LegId leg = pattern_legs(follower->from, follower->old)[i];
        const double length_m = track_leg_length_m(succession->from->track, leg);
        const uint32_t samples =
            1 + (ID_IS_NULL(succession_leg(succession, leg)) ? (uint32_t)(length_m / SAMPLE_M) : 0);
        for (uint32_t j = 0; j < samples; j++) {
            const Cursor place =
                succession_place(succession, (Cursor){leg, length_m * (j + 0.5) / samples});
            if (!ID_IS_NULL(place.leg)) {
                follower->taken_by[ID_INDEX(place.leg)] = follower->number;
            }
        }
    }
}

// Whether the old legs up to the `last` still lead from where it is to the goal.
static bool copy_legs(Follower *follower, uint32_t last, Cursor goal) {
    const LegId *legs = pattern_legs(follower->from, follower->old);
    Legs *found = &follower->finding.legs;
    found->count = 0;
    for (uint32_t i = follower->old_leg; i <= last; i++) {
        if (i > follower->old_leg &&
            !succession_keeps_step(follower->succession, legs[i - 1], legs[i])) {
            return false;
        }
        ARRAY_PUSH(found, succession_leg(follower->succession, legs[i]));
    }
    return ID_EQUAL(found->items[0], follower->at.leg) && ID_EQUAL(ARRAY_LAST(found), goal.leg) &&
           (found->count > 1 || follower->at.along_m <= goal.along_m);
}

static void begin_at(Follower *follower, Cursor place, uint32_t old_leg) {
    ARRAY_PUSH(&follower->to->legs, place.leg);
    follower->at = place;
    follower->old_leg = old_leg;
}

// To a place that stands in for one on the old pattern's `last` leg.
static bool lay_to(Follower *follower, uint32_t last, Cursor goal) {
    if (!copy_legs(follower, last, goal)) {
        mark_old_legs(follower, last);
        const TrackQuery query = {follower->at, .goals = &goal, .goal_count = 1, .weight = weigh,
                                  .context = follower};
        if (!track_search_run(follower->search, &query, &follower->finding)) {
            return false;
        }
    }
    const Legs *found = &follower->finding.legs;
    ARRAY_APPEND(&follower->to->legs, found->items + 1, found->count - 1);
    follower->at = goal;
    follower->old_leg = last;
    return true;
}

// False if its station has no platform there any more.
static bool find_platform(const Succession *succession, Call *call) {
    const Track *track = succession->to->track;
    const Platform *was = call_platform(succession->from, call);
    const Cursor middle = succession_place(succession, cursor_at(succession->from->track, was->run,
                                                                 platform_middle_m(was),
                                                                 leg_direction(call->place.leg)));
    call->station = succession->stations[ID_INDEX(call->station)];
    if (ID_IS_NULL(call->station) || ID_IS_NULL(middle.leg)) {
        return false;
    }
    const Platforms *platforms = &world_station(succession->to, call->station)->platforms;
    double nearest_m = was->to_m - was->from_m;
    bool found = false;
    for (uint32_t i = 0; i < platforms->count; i++) {
        const Platform *platform = &platforms->items[i];
        const double apart_m = fabs(platform_middle_m(platform) - cursor_offset_m(track, middle));
        if (ID_EQUAL(platform->run, leg_run(middle.leg)) && apart_m < nearest_m) {
            nearest_m = apart_m;
            call->platform = i;
            call->place = platform_stop(track, platform, leg_direction(middle.leg));
            found = true;
        }
    }
    return found;
}

// The start of the pattern's first leg or the end of its last, as it now is. Its leg may be null.
static Cursor find_edge(const Follower *follower, bool at_end) {
    const Succession *succession = follower->succession;
    const LegId leg =
        pattern_legs(follower->from, follower->old)[at_end ? follower->old->leg_count - 1 : 0];
    const double length_m = track_leg_length_m(succession->from->track, leg);
    const double inset_m = MINIMUM(SAMPLE_M, length_m) / 2;
    Cursor edge =
        succession_place(succession, (Cursor){leg, at_end ? length_m - inset_m : inset_m});
    edge.along_m =
        at_end && !ID_IS_NULL(edge.leg) ? track_leg_length_m(succession->to->track, edge.leg) : 0;
    return edge;
}

// With no way in from the edge, it begins at the platform.
static void enter(Follower *follower, const Call *call) {
    const Cursor edge = follower->old->entry == END_EDGE ? find_edge(follower, false) : (Cursor){0};
    if (!ID_IS_NULL(edge.leg)) {
        begin_at(follower, edge, 0);
        if (lay_to(follower, call->leg, call->place)) {
            return;
        }
        follower->to->legs.count--;
    }
    follower->laid.entry = follower->old->entry == END_EDGE ? END_CUT : follower->old->entry;
    begin_at(follower, call->place, call->leg);
}

static bool lay_call(Follower *follower, Call call) {
    if (follower->laid.call_count == 0) {
        enter(follower, &call);
    } else if (!lay_to(follower, call.leg, call.place)) {
        return false;
    }
    call.leg = follower->to->legs.count - 1 - follower->laid.first_leg;
    if (call.reverses) {
        begin_at(follower, cursor_reverse(follower->succession->to->track, call.place),
                 follower->old_leg + 1);
    }
    ARRAY_PUSH(&follower->to->calls, call);
    follower->laid.call_count++;
    return true;
}

static void leave(Follower *follower) {
    const Cursor edge = follower->old->exit == END_EDGE ? find_edge(follower, true) : (Cursor){0};
    if (follower->old->exit == END_EDGE &&
        (ID_IS_NULL(edge.leg) || !lay_to(follower, follower->old->leg_count - 1, edge))) {
        follower->laid.exit = END_CUT;
    }
}

// Null if it cannot run. `kept` gets those of its calls that it still makes.
static PatternId lay_pattern(Follower *follower, const Pattern *old, CallIndices *kept) {
    Timetable *to = follower->to;
    Pattern *laid = &follower->laid;
    follower->old = old;
    follower->number++;
    *laid = (Pattern){old->line,           old->destination,
                      to->calls.count,     .first_leg = to->legs.count,
                      .entry = old->entry, .exit = old->exit};
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < old->call_count; i++) {
        Call call = pattern_calls(follower->from, old)[i];
        if (find_platform(follower->succession, &call)) {
            is_whole = lay_call(follower, call);
            ARRAY_PUSH(kept, i);
        }
    }
    if (!is_whole || laid->call_count < MINIMUM(old->call_count, 2)) {
        to->calls.count = laid->first_call;
        to->legs.count = laid->first_leg;
        return (PatternId){0};
    }
    leave(follower);
    laid->leg_count = to->legs.count - laid->first_leg;
    pattern_measure(to, follower->succession->to, laid);
    ARRAY_PUSH(&to->patterns, *laid);
    return (PatternId){to->patterns.count};
}

static void copy_trip(const Follower *follower, Trip trip, PatternId pattern,
                      const CallIndices *kept) {
    Timetable *to = follower->to;
    if (kept->count < timetable_pattern(follower->from, trip.pattern)->call_count) {
        const CallTime *times = &follower->from->times.items[trip.first_time];
        trip.first_time = to->times.count;
        ARRAY_EACH (const uint32_t, call, kept) {
            ARRAY_PUSH(&to->times, times[*call]);
        }
    }
    trip.pattern = pattern;
    ARRAY_PUSH(&to->trips, trip);
}

// All that does not depend on the track.
static Timetable *copy_rest(const Timetable *from) {
    Timetable *to = NEW(Timetable, 1);
    *to = (Timetable){from->first_date, from->time_zone, .is_made_up = from->is_made_up,
                      .block_count = from->block_count};
    ARRAY_APPEND(&to->texts, from->texts.items, from->texts.count);
    ARRAY_APPEND(&to->lines, from->lines.items, from->lines.count);
    ARRAY_APPEND(&to->times, from->times.items, from->times.count);
    ARRAY_EACH (const Calendar, calendar, &from->calendars) {
        ARRAY_PUSH(&to->calendars, calendar_copy(calendar));
    }
    return to;
}

Timetable *timetable_follow(const Succession *succession) {
    const Timetable *from = succession->from->timetable;
    const Track *track = succession->to->track;
    Follower follower = {succession, from, copy_rest(from), track_search_create(track),
                         .taken_by = NEW(uint32_t, track_leg_count(track))};
    PatternId *patterns = NEW(PatternId, from->patterns.count);
    CallIndices *kept = NEW(CallIndices, from->patterns.count);
    for (uint32_t i = 0; i < from->patterns.count; i++) {
        patterns[i] = lay_pattern(&follower, &from->patterns.items[i], &kept[i]);
    }
    ARRAY_EACH (const Trip, trip, &from->trips) {
        const uint32_t index = ID_INDEX(trip->pattern);
        if (!ID_IS_NULL(patterns[index])) {
            copy_trip(&follower, *trip, patterns[index], &kept[index]);
        }
    }
    timetable_sort_trips(follower.to);
    for (uint32_t i = 0; i < from->patterns.count; i++) {
        ARRAY_FREE(&kept[i]);
    }
    free(kept);
    free(patterns);
    free(follower.taken_by);
    ARRAY_FREE(&follower.finding.legs);
    track_search_free(follower.search);
    Error fault;
    REQUIRE(timetable_is_sound(follower.to, succession->to, &fault), fault.message);
    return follower.to;
}
