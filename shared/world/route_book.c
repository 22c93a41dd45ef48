#include "world/route_book.h"

#include "world/sides.h"

#define SIDING_WEIGHT 2.5
#define WRONG_SIDE_WEIGHT 3.0
#define BRISK_MPS 16.0

static float fixed_weight(const Track *track, LegId leg, bool wrong_side) {
    if (!track_leg_is_allowed(track, leg)) {
        return INFINITY;
    }
    const double slowness = sqrt(BRISK_MPS / track_leg_limit_mps(track, leg));
    const bool siding = track_run(track, leg_run(leg))->traits.siding;
    return (float)((siding ? SIDING_WEIGHT : CLAMP(slowness, 1, 1.5)) *
                   (wrong_side ? WRONG_SIDE_WEIGHT : 1));
}

double leg_clearing_m(const Track *track, LegId leg) {
    double clear_m = 0;
    for (uint32_t i = 0; i < track_run(track, leg_run(leg))->zone_count; i++) {
        const FoulingZone zone = track_leg_zone(track, leg, i);
        clear_m = zone.from_m <= 0 ? MAXIMUM(clear_m, zone.to_m) : clear_m;
    }
    return MINIMUM(clear_m + 3, track_leg_length_m(track, leg) * 0.999);
}

// From the start of one leg to the exits of another.
static void add_arcs(const Track *track, LegId from, LegId leg, double cost, Arcs *arcs) {
    if (!isfinite(cost) ||
        track_junction(track, track_leg_end(track, leg))->kind == JUNCTION_TURNTABLE) {
        return;
    }
    const LegList exits = track_exits(track, leg);
    for (uint32_t i = 0; i < exits.count; i++) {
        if (track_leg_is_allowed(track, exits.items[i])) {
            ARRAY_PUSH(arcs, (Arc){from, exits.items[i], (float)cost});
        }
    }
}

// A turn is priced for a train of no length.
static void list_arcs(const RouteBook *book, Family family, Turns turns, Arcs *arcs) {
    const Track *track = book->track;
    arcs->count = 0;
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        const double weight = route_book_weight(book, family, leg);
        add_arcs(track, leg, leg, weight * track_leg_length_m(track, leg), arcs);
        if (turns == TURNS_ALLOWED && leg_is_worth_a_turn(track, leg)) {
            const double both_ways = weight + route_book_weight(book, family, leg_reverse(leg));
            add_arcs(track, leg, leg_reverse(leg),
                     TURN_ON_LINE_COST + both_ways * leg_clearing_m(track, leg), arcs);
        }
    }
}

static void build_hierarchy(RouteBook *book) {
    Arcs arcs = {0};
    list_arcs(book, FAMILY_RAIL, TURNS_ALLOWED, &arcs);
    book->hierarchy = hierarchy_create(track_leg_count(book->track), &arcs);
    ARRAY_EACH (const Run, run, &book->track->runs) {
        book->has_track[family_of(run->traits.kind)] = true;
    }
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        for (Turns turns = 0; turns < TURNS_COUNT && book->has_track[family]; turns++) {
            list_arcs(book, family, turns, &arcs);
            book->tariffs[family][turns] = tariff_create(&book->hierarchy, &arcs);
        }
    }
    ARRAY_FREE(&arcs);
}

RouteBook *route_book_create(const World *world) {
    const Track *track = world->track;
    RouteBook *book = NEW(RouteBook, 1);
    *book = (RouteBook){.track = track,
                        .regions = regions_create(track),
                        .wrong_side = sides_find_wrong(world),
                        .weights = NEW(float, track_leg_count(track))};
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        book->weights[i] = fixed_weight(track, ID_AT(LegId, i), book->wrong_side[i]);
    }
    build_hierarchy(book);
    return book;
}

void route_book_free(RouteBook *book) {
    if (book == NULL) {
        return;
    }
    regions_free(&book->regions);
    free(book->wrong_side);
    free(book->weights);
    hierarchy_free(&book->hierarchy);
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        tariff_free(&book->tariffs[family][TURNS_NEVER]);
        tariff_free(&book->tariffs[family][TURNS_ALLOWED]);
    }
    free(book);
}
