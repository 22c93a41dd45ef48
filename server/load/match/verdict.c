#include "load/match/verdict.h"

#include <inttypes.h>
#include <stdio.h>

// One fault of the map or the feed, with all the trips that meet it.
typedef struct {
    char *cause;
    bool stops_trips;
    uint64_t trips;
    const FeedTrip *example;
    const Sequence *last; // that was counted
} Fault;

typedef struct {
    const Berths *berths;
    DayTally *tally;
    ARRAY(Fault) faults;
    NameMap causes; // an index + 1

    // The sequence in hand.
    const Sequence *sequence;
    uint64_t trips;
    const FeedTrip *example;
    const char *reason; // why it cannot run, or NULL
} Judge;

typedef struct {
    char text[LIMIT_TITLE_BYTES + 100];
} Phrase;

static Phrase stop_phrase(const Judge *judge, uint32_t index) {
    const Feed *feed = judge->berths->feed;
    const FeedStop *stop =
        &feed->stops.items[ID_INDEX(judge->sequence->members->calls[index].stop)];
    char name[NAME_SIZE];
    text_store(name, sizeof name,
               texts_get(&feed->texts, ID_IS_NULL(stop->name) ? stop->id : stop->name));
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text,
             coordinate_is_known(stop->at) ? "%s (%.5f, %.5f)" : "%s", name,
             stop->at.latitude / UNITS_PER_DEGREE, stop->at.longitude / UNITS_PER_DEGREE);
    return phrase;
}

// Where a leg ends, as `check --svg` shows it.
static Phrase end_phrase(const Track *track, LegId leg) {
    const Vec3 at = track_junction(track, track_leg_end(track, leg))->at;
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s ends at [%.0f, %.0f]",
             track_run(track, leg_run(leg))->name, at.x, at.y);
    return phrase;
}

// Takes the cause over.
static void add_fault(Judge *judge, bool stops_trips, char *cause) {
    if (name_map_add(&judge->causes, cause, judge->faults.count + 1)) {
        ARRAY_PUSH(&judge->faults,
                   (Fault){text_copy(cause), stops_trips, .example = judge->example});
    }
    Fault *fault = &judge->faults.items[name_map_find(&judge->causes, cause) - 1];
    fault->trips += fault->last != judge->sequence ? judge->trips : 0;
    fault->last = judge->sequence;
    judge->reason = stops_trips && judge->reason == NULL ? fault->cause : judge->reason;
    free(cause);
}

static bool is_on_map(const Judge *judge, uint32_t stop) {
    return member_is_on_map_at(judge->berths, judge->sequence->members, stop);
}

// Whether the stop is on the map, and one beside it too.
static bool is_in_hop(const Judge *judge, uint32_t stop) {
    return is_on_map(judge, stop) &&
           (is_on_map(judge, stop + 1) || (stop > 0 && is_on_map(judge, stop - 1)));
}

// The stops from `first` until `end` have no call. A trip can do without one, but not two in a row.
static void find_misses(Judge *judge, uint32_t first, uint32_t end) {
    const Chart *chart = &judge->sequence->chart;
    const bool is_left_with_a_hop =
        chart->count > 1 || (chart->count == 1 && chart->items->calls.count > 1);
    uint32_t missed = 0;
    for (uint32_t stop = first; stop < end; stop++) {
        missed += is_in_hop(judge, stop);
    }
    for (uint32_t stop = first; stop < end; stop++) {
        if (is_in_hop(judge, stop)) {
            add_fault(judge, missed > 1 || !is_left_with_a_hop,
                      text_format("no track that the trip can take passes %s",
                                  stop_phrase(judge, stop).text));
        }
    }
}

static void find_break(Judge *judge, const ChartPart *before, const ChartPart *after) {
    const Track *track = judge->berths->track;
    const uint32_t from = ARRAY_LAST(&before->calls).stop;
    const uint32_t to = after->calls.items[0].stop;
    for (uint32_t stop = from; stop <= to; stop++) {
        if (!is_on_map(judge, stop)) {
            return;
        }
    }
    const bool has_ends = before->exit == END_EDGE && after->entry == END_EDGE;
    add_fault(
        judge, true,
        text_format("no track leads from %s to %s%s%s%s%s", stop_phrase(judge, from).text,
                    stop_phrase(judge, to).text, has_ends ? ": " : "",
                    has_ends ? end_phrase(track, ARRAY_LAST(&before->legs)).text : "",
                    has_ends ? " and " : "",
                    has_ends ? end_phrase(track, leg_reverse(after->legs.items[0])).text : ""));
}

static void find_wrong_ways(Judge *judge, const ChartPart *part) {
    const Track *track = judge->berths->track;
    const ChartCall *call = part->calls.items;
    for (uint32_t i = 0; i < part->legs.count; i++) {
        while (call->leg < i && call < &ARRAY_LAST(&part->calls)) {
            call++;
        }
        if (!track_leg_is_allowed(track, part->legs.items[i])) {
            add_fault(judge, false,
                      text_format("one-way track %s, near %s, has to be run both ways",
                                  track_run(track, leg_run(part->legs.items[i]))->name,
                                  stop_phrase(judge, call->stop).text));
        }
    }
}

// Returns how many of its calls are on the map.
static uint32_t judge_chart(Judge *judge) {
    const Chart *chart = &judge->sequence->chart;
    uint32_t next = 0;
    uint32_t made = 0;
    ARRAY_EACH (const ChartPart, part, chart) {
        if (part != chart->items) {
            find_break(judge, part - 1, part);
        }
        ARRAY_EACH (const ChartCall, call, &part->calls) {
            find_misses(judge, next, call->stop);
            next = call->stop + 1;
            made += is_on_map(judge, call->stop);
        }
        find_wrong_ways(judge, part);
    }
    find_misses(judge, next, judge->sequence->members->call_count);
    return made;
}

static void list_unrouted(Judge *judge) {
    const Feed *feed = judge->berths->feed;
    for (uint32_t i = 0; i < judge->sequence->member_count; i++) {
        const FeedTrip *trip = judge->sequence->members[i].trip;
        if (feed_lists(feed, trip, judge->tally->date)) {
            const TextId line = feed->lines.items[ID_INDEX(trip->line)].name;
            ARRAY_PUSH(&judge->tally->unrouted,
                       (Unrouted){text_copy(texts_get(&feed->texts, trip->id)),
                                  text_copy(texts_get(&feed->texts, line)),
                                  text_copy(judge->reason)});
        }
    }
}

static void judge_sequence(Judge *judge, const Sequence *sequence) {
    DayTally *tally = judge->tally;
    judge->sequence = sequence;
    judge->reason = NULL;
    judge->trips = 0;
    for (uint32_t i = sequence->member_count; i-- > 0;) {
        const FeedTrip *trip = sequence->members[i].trip;
        if (feed_lists(judge->berths->feed, trip, tally->date)) {
            judge->trips += trip->start_count;
            judge->example = trip;
        }
    }
    if (judge->trips == 0) {
        return;
    }
    uint32_t calls = 0;
    bool has_hop = false;
    for (uint32_t stop = 0; stop < sequence->members->call_count; stop++) {
        calls += is_on_map(judge, stop);
        has_hop |= is_in_hop(judge, stop);
    }
    const uint32_t made = judge_chart(judge);
    if (!has_hop) {
        tally->other_trips += sequence->chart.count > 0 ? judge->trips : 0;
        return;
    }
    tally->calls_on_map += judge->trips * calls;
    tally->calls_routed += judge->trips * made;
    tally->trips_on_map += judge->trips;
    if (judge->reason == NULL) {
        tally->trips_routed += judge->trips;
    } else {
        list_unrouted(judge);
    }
}

static int compare_faults(const void *left, const void *right) {
    const Fault *a = left;
    const Fault *b = right;
    if (a->stops_trips != b->stops_trips) {
        return COMPARE(b->stops_trips, a->stops_trips);
    }
    return a->trips != b->trips ? COMPARE(b->trips, a->trips) : strcmp(a->cause, b->cause);
}

void verdict_give(const Berths *berths, const Sequences *sequences, DayTally *tally,
                  Warnings *warnings) {
    const Feed *feed = berths->feed;
    Judge judge = {.berths = berths, .tally = tally};
    tally->has_map = true;
    ARRAY_EACH (const Sequence, sequence, &sequences->all) {
        judge_sequence(&judge, sequence);
    }
    if (tally->trips > 0 && tally->trips_on_map + tally->other_trips == 0) {
        warnings_add(warnings, "none of the day's trips calls on the map: the timetable is of "
                               "another place, or lacks its stops or their times");
    }
    ARRAY_SORT(&judge.faults, compare_faults);
    Mistakes mistakes = {warnings, "places where the timetable does not fit the map", 0};
    ARRAY_EACH (Fault, fault, &judge.faults) {
        const TextId line = feed->lines.items[ID_INDEX(fault->example->line)].name;
        MISTAKE(&mistakes, "%s; trips that %s: %" PRIu64 ", such as %s of line %s", fault->cause,
                fault->stops_trips ? "cannot run whole" : "run all the same", fault->trips,
                texts_get(&feed->texts, fault->example->id), texts_get(&feed->texts, line));
        free(fault->cause);
    }
    mistakes_close(&mistakes);
    ARRAY_FREE(&judge.faults);
    name_map_free(&judge.causes);
}
