#include "load/signalling/keep.h"

#include "load/file/keywords.h"
#include "load/signalling/countries.h"
#include "world/sides.h"

#define SIGNAL_M 500.0     // of tagged track that one signal counts as
#define EVIDENCE_M 1500.0  // less may be one odd place,
#define EVIDENCE_SHARE 0.2 // unless it is this much of the map
#define MAJORITY 2.0

static KeepSide winner(SideVotes votes, double least_m) {
    if (votes.left_m + votes.right_m < least_m) {
        return KEEP_AUTO;
    }
    return votes.left_m > MAJORITY * votes.right_m   ? KEEP_LEFT
           : votes.right_m > MAJORITY * votes.left_m ? KEEP_RIGHT
                                                     : KEEP_AUTO;
}

// Most lines have signals for the usual way only, or more of them.
static void add_signals(const World *world, SideVotes votes[TRACK_KIND_COUNT]) {
    ARRAY_EACH (const Signal, signal, &world->signals) {
        const RunTraits *traits = &track_run(world->track, leg_run(signal->place.leg))->traits;
        if (!traits->siding && traits->traffic == TRAFFIC_BOTH_WAYS) {
            side_votes_add(&votes[traits->kind],
                           SIGNAL_M * sides_look(world->track, signal->place));
        }
    }
}

void keep_decide(World *world) {
    SideVotes tags[TRACK_KIND_COUNT];
    SideVotes with_signals[TRACK_KIND_COUNT];
    double length_m[TRACK_KIND_COUNT] = {0};
    sides_count_tags(world->track, tags);
    memcpy(with_signals, tags, sizeof tags);
    add_signals(world, with_signals);
    ARRAY_EACH (const Run, run, &world->track->runs) {
        length_m[run->traits.kind] += run->length_m;
    }
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        const double least_m = MINIMUM(EVIDENCE_M, EVIDENCE_SHARE * length_m[kind]);
        Keep keep = {winner(tags[kind], least_m), KEEP_BY_TAGS};
        if (keep.side == KEEP_AUTO) {
            keep = (Keep){winner(with_signals[kind], least_m), KEEP_BY_SIGNALS};
        }
        if (keep.side == KEEP_AUTO) {
            keep = (Keep){country_side(world->origin, kind), KEEP_BY_COUNTRY};
        }
        world->keep[kind] = keep;
    }
}

KeepSide keep_road_side(const World *world) {
    KeepSide sides[TRACK_KIND_COUNT];
    if (world->origin.is_known) {
        return country_side(world->origin, TRACK_TRAM);
    }
    sides_settle(world, sides);
    return sides[TRACK_TRAM];
}

void keep_impose(World *world, KeepSide side) {
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        world->keep[kind] = (Keep){side, KEEP_AS_TOLD};
    }
}

char *keep_explain(const World *world) {
    static const char *const reasons[KEEP_REASON_COUNT] = {
        [KEEP_AS_TOLD] = "as it was told to",
        [KEEP_BY_TAGS] = "as the map's tags show",
        [KEEP_BY_SIGNALS] = "as the map's signals show",
        [KEEP_BY_COUNTRY] = "as is usual in that country",
    };
    bool present[TRACK_KIND_COUNT] = {false};
    ARRAY_EACH (const Run, run, &world->track->runs) {
        present[run->traits.kind] = true;
    }
    char *sentence = NULL;
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        const Keep keep = world->keep[kind];
        if (present[kind] && keep.side != KEEP_AUTO) {
            char *longer = text_format("%s%s%s keeps %s, %s", sentence != NULL ? sentence : "",
                                       sentence != NULL ? "; " : "", track_kind_names[kind],
                                       side_names[keep.side], reasons[keep.reason]);
            free(sentence);
            sentence = longer;
        }
    }
    return sentence;
}
