#include "world/posts.h"

#define ROAD_MAX_M 1200.0 // between two junctions
#define ROAD_BLOCK_M 280.0
#define SHORTEST_LINE_M 25.0 // no train could wait on less

static int compare_posts(const void *left, const void *right) {
    const Post *a = left;
    const Post *b = right;
    if (!ID_EQUAL(a->leg, b->leg)) {
        return COMPARE(a->leg.n, b->leg.n);
    }
    return a->along_m != b->along_m ? COMPARE(a->along_m, b->along_m)
                                    : COMPARE(a->signal.n, b->signal.n);
}

static void index_posts(Posts *posts, const Track *track) {
    ARRAY_SORT(&posts->all, compare_posts);
    uint32_t post = 0;
    for (uint32_t leg = 0; leg <= track_leg_count(track); leg++) {
        while (post < posts->all.count && ID_INDEX(posts->all.items[post].leg) < leg) {
            post++;
        }
        posts->first[leg] = post;
    }
}

// A walk along a plain line, which adds posts to it.
typedef struct {
    Posts *posts;
    const Track *track;
    PlainLine rest; // from the last post that it added
    double rest_from_m;
} Filling;

static void add_post(Filling *filling, double at_m) {
    const Cursor place =
        plain_line_cursor(filling->track, &filling->rest, at_m - filling->rest_from_m);
    ARRAY_PUSH(&filling->posts->all, (Post){.along_m = place.along_m, .leg = place.leg});
    filling->rest.start = place;
    filling->rest_from_m = at_m;
}

// Spreads posts evenly between two places, leaving out both.
static void fill_between(Filling *filling, double from_m, double to_m, double block_m) {
    const uint32_t blocks = (uint32_t)ceil(MAXIMUM(to_m - from_m, 0) / block_m);
    for (uint32_t i = 1; i < blocks; i++) {
        add_post(filling, from_m + (to_m - from_m) * i / blocks);
    }
}

// New posts go after the indexed ones, so the index stays good meanwhile.
static void fill_line(Posts *posts, const Track *track, const PlainLine *line,
                      PostSpacing spacing) {
    const bool tram = track_run(track, leg_run(line->start.leg))->traits.kind == TRACK_TRAM;
    // Short blocks let several short trains wait in one loop.
    const bool road = line->length_m < ROAD_MAX_M && !line->dead_end && isfinite(spacing.block_m);
    const double usual_m = tram ? spacing.tram_block_m : spacing.block_m;
    const double block_m = road ? MINIMUM(usual_m, ROAD_BLOCK_M) : usual_m;
    Filling filling = {posts, track, *line, 0};
    double last_m = 0;
    bool signalled = false;
    double leg_start_m = -line->start.along_m;
    for (LegId leg = line->start.leg; !ID_IS_NULL(leg) && leg_start_m < line->length_m;
         leg = track_past_joint(track, leg)) {
        for (uint32_t i = posts->first[ID_INDEX(leg)]; i < posts->first[ID_INDEX(leg) + 1]; i++) {
            const double at_m = leg_start_m + posts->all.items[i].along_m;
            if (at_m >= 0 && at_m <= line->length_m) {
                fill_between(&filling, last_m, at_m, block_m);
                last_m = at_m;
                signalled = true;
            }
        }
        leg_start_m += track_leg_length_m(track, leg);
    }
    const double end_m = line->length_m - POST_SETBACK_M;
    if (signalled && end_m - last_m <= spacing.cover_m) {
        return;
    }
    fill_between(&filling, last_m, end_m, block_m);
    if (!line->dead_end) {
        add_post(&filling, end_m);
    }
}

Posts posts_create(const World *world, PostSpacing spacing) {
    const Track *track = world->track;
    Posts posts = {.first = NEW(uint32_t, (size_t)track_leg_count(track) + 1)};
    ARRAY_RESERVE(&posts.all, world->signals.count);
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const Cursor place = world->signals.items[i].place;
        ARRAY_PUSH(&posts.all, (Post){place.along_m, place.leg, ID_AT(SignalId, i)});
    }
    index_posts(&posts, track);
    ARRAY_EACH (const PlainLine, line, &track->plain_lines) {
        if (line->length_m >= SHORTEST_LINE_M) {
            fill_line(&posts, track, line, spacing);
        }
    }
    index_posts(&posts, track);
    return posts;
}

void posts_free(Posts *posts) {
    ARRAY_FREE(&posts->all);
    free(posts->first);
    posts->first = NULL;
}

const Post *posts_next(const Posts *posts, Cursor place) {
    const uint32_t end = posts->first[ID_INDEX(place.leg) + 1];
    uint32_t low = posts->first[ID_INDEX(place.leg)];
    for (uint32_t high = end; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (posts->all.items[middle].along_m > place.along_m) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low < end ? &posts->all.items[low] : NULL;
}
