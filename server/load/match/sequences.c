#include "load/match/sequences.h"

// It has no calls if the trip comes near no track.
static Member member_of(const Berths *berths, const FeedTrip *trip) {
    const FeedCall *calls = &berths->feed->calls.items[trip->first_call];
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (uint32_t i = 0; i < trip->call_count; i++) {
        if (site_of(berths, calls[i].stop)->kinds_near != 0) {
            first = MINIMUM(first, i - (i > 0));
            end = MINIMUM(i + 2, trip->call_count);
        }
    }
    const LineKind line = berths->feed->lines.items[ID_INDEX(trip->line)].kind;
    return end > 0 ? (Member){trip, line, calls + first, end - first} : (Member){0};
}

static int compare_looks(const Member *a, const Member *b) {
    const int orders[] = {COMPARE(a->line, b->line), COMPARE(a->trip->shape.n, b->trip->shape.n),
                          COMPARE(a->call_count, b->call_count)};
    int order = 0;
    for (uint32_t i = 0; order == 0 && i < COUNT_OF(orders); i++) {
        order = orders[i];
    }
    for (uint32_t i = 0; order == 0 && i < a->call_count; i++) {
        order = COMPARE(a->calls[i].stop.n, b->calls[i].stop.n);
    }
    return order;
}

static int compare_members(const void *left, const void *right) {
    const Member *a = left;
    const Member *b = right;
    const int order = compare_looks(a, b);
    if (order != 0) {
        return order;
    }
    return ID_EQUAL(a->trip->line, b->trip->line) ? COMPARE(a->trip, b->trip)
                                                  : COMPARE(a->trip->line.n, b->trip->line.n);
}

static int compare_loads(const void *left, const void *right) {
    const Sequence *a = left;
    const Sequence *b = right;
    return a->load != b->load ? COMPARE(b->load, a->load) : COMPARE(a->members, b->members);
}

Sequences sequences_create(const Berths *berths) {
    const Feed *feed = berths->feed;
    Sequences sequences = {0};
    ARRAY_EACH (const FeedTrip, trip, &feed->trips) {
        const Member member = member_of(berths, trip);
        if (member.call_count > 0 && trip->start_count > 0) {
            ARRAY_PUSH(&sequences.members, member);
        }
    }
    ARRAY_SORT(&sequences.members, compare_members);
    const Date busiest = feed_busiest_date(feed);
    ARRAY_EACH (const Member, member, &sequences.members) {
        if (member == sequences.members.items || compare_looks(member - 1, member) != 0) {
            ARRAY_PUSH(&sequences.all, (Sequence){.members = member});
        }
        Sequence *sequence = &ARRAY_LAST(&sequences.all);
        sequence->member_count++;
        sequence->load += (int64_t)member->trip->start_count *
                          (feed_lists(feed, member->trip, busiest) ? TRIP_LOAD : 1);
    }
    ARRAY_SORT(&sequences.all, compare_loads);
    return sequences;
}

void sequences_free(Sequences *sequences) {
    ARRAY_EACH (Sequence, sequence, &sequences->all) {
        chart_free_parts(&sequence->chart);
    }
    ARRAY_FREE(&sequences->all);
    ARRAY_FREE(&sequences->members);
}
