#include "railway/dispatch/inquiry.h"

// The budget is in legs looked at, of which a millisecond has about 6,000.
#define TICK_LEGS 3000
#define TRAINS_PER_LEG 4 // a very large fleet gets more
#define SEARCH_LEGS 6000 // a search that needs more becomes the long one
#define SPARE_DEBT 4000
#define BEGIN_DEBT 12000

// When every train is planned at once, that is part of loading.
#define START_SPARE_DEBT 6000000
#define START_BEGIN_DEBT 15000000

#define ANSWER_KEPT_TICKS (UINT64_C(2) * TICK_HZ)
#define HOPELESS_MAX 64 // more than the calls of a lap, so that a train gets past them all

bool inquiry_can_spare(const Railway *railway) {
    return railway->router->effort <= (railway->inquiry.starting ? START_SPARE_DEBT : SPARE_DEBT);
}

bool inquiry_can_begin(const Railway *railway) {
    return railway->router->effort <= (railway->inquiry.starting ? START_BEGIN_DEBT : BEGIN_DEBT);
}

static bool cursors_equal(Cursor a, Cursor b) {
    return ID_EQUAL(a.leg, b.leg) && a.along_m == b.along_m;
}

static bool queries_equal(const RouteQuery *a, const RouteQuery *b) {
    return cursors_equal(a->from, b->from) && cursors_equal(a->turned, b->turned) &&
           ID_EQUAL(a->to, b->to) && ID_EQUAL(a->then, b->then) && a->may_stay == b->may_stay &&
           a->who.length_m == b->who.length_m && a->who.gauge_mm == b->who.gauge_mm &&
           a->who.kind == b->who.kind && a->who.beyond_tram_m2 == b->who.beyond_tram_m2;
}

static SearchAnswer search_briefly(Railway *railway, const RouteQuery *query) {
    router_ask(railway->router, query);
    return router_advance(railway->router, railway->inquiry.starting ? UINT32_MAX : SEARCH_LEGS,
                          &railway->route);
}

static Router *long_router(Railway *railway) {
    if (railway->inquiry.router == NULL) {
        railway->inquiry.router = router_create_beside(railway->router);
    }
    return railway->inquiry.router;
}

static void open_long_search(Railway *railway, const Duty *duty, const RouteQuery *query) {
    const Track *track = railway->world->track;
    Inquiry *inquiry = &railway->inquiry;
    Router *router = long_router(railway);
    memcpy(router->use, railway->router->use, track_leg_count(track) * sizeof *router->use);
    memcpy(router->toll, railway->router->toll, track->runs.count * sizeof *router->toll);
    router_ask(router, query);
    inquiry->train = duty->train;
    inquiry->legs = 0;
}

SearchAnswer inquiry_ask(Railway *railway, const Duty *duty, const RouteQuery *query) {
    Inquiry *inquiry = &railway->inquiry;
    ARRAY_EACH (const RouteQuery, hopeless, &inquiry->hopeless) {
        if (queries_equal(hopeless, query)) {
            return ANSWER_NONE;
        }
    }
    if (ID_IS_NULL(inquiry->train) || !queries_equal(&inquiry->router->query, query)) {
        const SearchAnswer answer = search_briefly(railway, query);
        if (answer == ANSWER_PENDING && ID_IS_NULL(inquiry->train)) {
            open_long_search(railway, duty, query);
        }
        return answer;
    }
    if (inquiry->router->answer == ANSWER_FOUND) {
        const Route spare = railway->route;
        railway->route = inquiry->route;
        inquiry->route = spare;
        inquiry->train = (TrainId){0};
    }
    return inquiry->router->answer;
}

bool inquiry_try(Railway *railway, const RouteQuery *query) {
    return search_briefly(railway, query) == ANSWER_FOUND;
}

bool inquiry_try_places(Railway *railway, const RouteQuery *query, const Cursor *places,
                        uint32_t count) {
    router_ask_place(railway->router, query, places, count);
    return router_advance(railway->router, SEARCH_LEGS, &railway->route) == ANSWER_FOUND;
}

bool inquiry_try_place(Railway *railway, const RouteQuery *query, Cursor place) {
    return inquiry_try_places(railway, query, &place, 1);
}

static void search_on(Railway *railway, uint32_t legs) {
    Inquiry *inquiry = &railway->inquiry;
    inquiry->legs += MINIMUM(legs, UINT32_MAX - inquiry->legs);
    inquiry->kept_until_tick = railway->tick + ANSWER_KEPT_TICKS;
    const SearchAnswer answer = router_advance(inquiry->router, inquiry->legs, &inquiry->route);
    Duty *duty = duty_find(railway, inquiry->train);
    if (answer != ANSWER_PENDING && duty != NULL) {
        duty_rouse(railway, duty);
    }
    if (answer == ANSWER_NONE) {
        if (inquiry->hopeless.count == HOPELESS_MAX) {
            ARRAY_REMOVE(&inquiry->hopeless, 0, 1);
        }
        ARRAY_PUSH(&inquiry->hopeless, inquiry->router->query);
        inquiry->train = (TrainId){0};
    }
}

// The long search has half, so that it and the short ones cannot starve one another.
void inquiry_step(Railway *railway) {
    Inquiry *inquiry = &railway->inquiry;
    Router *router = railway->router;
    uint32_t allowance = MAXIMUM(TICK_LEGS, railway->duties.count / TRAINS_PER_LEG);
    if (!ID_IS_NULL(inquiry->train) && inquiry->router->answer == ANSWER_PENDING) {
        allowance /= 2;
        search_on(railway, allowance);
    } else if (railway->tick > inquiry->kept_until_tick) {
        inquiry->train = (TrainId){0};
    }
    router->effort -= inquiry->starting ? router->effort : MINIMUM(router->effort, allowance);
    inquiry->starting = false;
}

static void cursor_archive(Archive *archive, const Track *track, Cursor *cursor) {
    ARCHIVE_ID(archive, &cursor->leg, track_leg_count(track));
    archive_f64(archive, &cursor->along_m);
    archive_check(archive, fabs(cursor->along_m) < TRACK_EXTENT_M, "a search starts nowhere");
}

static void query_archive(Archive *archive, const World *world, RouteQuery *query) {
    archive_f64(archive, &query->who.length_m);
    archive_f64(archive, &query->who.beyond_tram_m2);
    ARCHIVE_ENUM(archive, &query->who.gauge_mm, UINT16_MAX + 1);
    ARCHIVE_ENUM(archive, &query->who.kind, TRACK_KIND_COUNT);
    cursor_archive(archive, world->track, &query->from);
    cursor_archive(archive, world->track, &query->turned);
    ARCHIVE_ID(archive, &query->to, world->stations.count);
    ARCHIVE_ID(archive, &query->then, world->stations.count);
    archive_bool(archive, &query->may_stay);
    archive_check(archive,
                  !ID_IS_NULL(query->from.leg) && !ID_IS_NULL(query->to) &&
                      query->who.length_m > 0 && query->who.length_m < TRACK_EXTENT_M,
                  "a search is for no train or no place");
}

// Its question and its costs decide a search, so one that is loaded is run again as far as it got.
static void long_search_archive(Archive *archive, Railway *railway) {
    const Track *track = railway->world->track;
    Inquiry *inquiry = &railway->inquiry;
    Router *router = long_router(railway);
    RouteQuery query = router->query;
    query_archive(archive, railway->world, &query);
    archive_u32(archive, &inquiry->legs);
    archive_u64(archive, &inquiry->kept_until_tick);
    ARCHIVE_COLUMN(archive, router->use, track_leg_count(track));
    ARCHIVE_COLUMN(archive, router->toll, track->runs.count);
    for (uint32_t i = 0; archive_is_reading(archive) && i < track->runs.count; i++) {
        archive_check(archive, router->toll[i] >= 0, "a toll is no cost");
    }
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        router_ask(router, &query);
        if (inquiry->legs > 0) {
            router_advance(router, inquiry->legs, &inquiry->route);
        }
    }
}

void inquiry_archive(Archive *archive, Railway *railway) {
    Inquiry *inquiry = &railway->inquiry;
    archive_u64(archive, &railway->router->effort);
    archive_bool(archive, &inquiry->starting);
    ARCHIVE_ARRAY(archive, &inquiry->hopeless);
    archive_check(archive, inquiry->hopeless.count <= HOPELESS_MAX, "too many searches are kept");
    ARRAY_EACH (RouteQuery, query, &inquiry->hopeless) {
        query_archive(archive, railway->world, query);
    }
    train_id_archive(archive, &inquiry->train);
    if (!ID_IS_NULL(inquiry->train)) {
        long_search_archive(archive, railway);
    }
}

void inquiry_free(Inquiry *inquiry) {
    if (inquiry->router != NULL) {
        router_free(inquiry->router);
    }
    ARRAY_FREE(&inquiry->route.steps);
    ARRAY_FREE(&inquiry->hopeless);
}
