// Posts are the places where a train's authority may end: signals, and unmarked places that stand
// in for signals where a world has none. Posts owns its memory.
#pragma once

#include "world/zones.h"

#define POST_SETBACK_M 2.0 // before a fouling point

typedef struct {
    double along_m;
    LegId leg;
    SignalId signal; // null for an unmarked one
} Post;

// In order along their leg.
typedef struct {
    const Post *items;
    uint32_t count;
} PostList;

typedef struct {
    ARRAY(Post) all; // by leg, and then along it
    uint32_t *first; // by leg, with one more at the end
} Posts;

typedef struct {
    double block_m;      // the longest way between two posts
    double tram_block_m; // the same on tram lines
    double cover_m;      // a signal this near before a junction already protects it
} PostSpacing;

// The world's signals, with unmarked posts before each junction and pinch, and between them as
// the spacing asks.
Posts posts_create(const World *world, const Zones *zones, PostSpacing spacing);
void posts_free(Posts *posts);

static inline PostList posts_on(const Posts *posts, LegId leg) {
    const uint32_t *first = &posts->first[ID_INDEX(leg)];
    return (PostList){posts->all.items + first[0], first[1] - first[0]};
}

// The first post on a leg that lies beyond a place, or NULL.
const Post *posts_next(const Posts *posts, Cursor place);
