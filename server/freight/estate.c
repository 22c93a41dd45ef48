#include "freight/estate.h"

#include "timetable/timetable.h"

#define DISTRICT_M 300.0 // each square of this side has at most one industry that is found

#define ALL_FREIGHT (goods_bit(GOODS_KIND_COUNT) - goods_bit(GOODS_FIRST_FREIGHT))

static const char *const found_titles[GOODS_KIND_COUNT] = {
    [GOODS_CRATES] = "the goods shed",    [GOODS_COAL] = "the coal wharf",
    [GOODS_STONE] = "the stone terminal", [GOODS_GRAIN] = "the grain silo",
    [GOODS_TIMBER] = "the timber yard",   [GOODS_STEEL] = "the steel works",
    [GOODS_OIL] = "the oil depot",
};

// By run: whether it has a platform, or a trip of the timetable takes it. The caller frees it.
static bool *find_busy_runs(const World *world) {
    bool *busy = NEW(bool, world->track->runs.count);
    ARRAY_EACH (const Station, station, &world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            busy[ID_INDEX(platform->run)] = true;
        }
    }
    for (uint32_t i = 0; world->timetable != NULL && i < world->timetable->legs.count; i++) {
        busy[ID_INDEX(leg_run(world->timetable->legs.items[i]))] = true;
    }
    return busy;
}

static void find_sidings(Estate *estate, const World *world) {
    bool *busy = find_busy_runs(world);
    for (uint32_t i = 0; i < world->track->runs.count; i++) {
        const Run *run = &world->track->runs.items[i];
        const bool takes_wagons =
            run->traits.kind == TRACK_RAIL || run->traits.kind == TRACK_NARROW_GAUGE;
        if (run->traits.siding && takes_wagons && !busy[i] && run->length_m >= SIDING_LEAST_M &&
            run->traits.structure == STRUCTURE_GROUND) {
            ARRAY_PUSH(&estate->sidings, ID_AT(RunId, i));
        }
    }
    free(busy);
}

static Vec3 middle_of(const Track *track, RunId run) {
    const Cursor middle = {leg_of(run, FORWARD), track_run(track, run)->length_m / 2};
    return cursor_pose(track, NULL, middle).at;
}

// One whose track has been demolished is closed.
static void take_listed(Estate *estate, const World *world) {
    ARRAY_EACH (const Industry, industry, &world->industries) {
        const RunId run = track_find_run(world->track, industry->track);
        if (!ID_IS_NULL(run)) {
            ARRAY_PUSH(&estate->industries, (Premises){industry->name, industry->title, run,
                                                       middle_of(world->track, run),
                                                       industry->makes, industry->wants, false});
        }
    }
}

typedef struct {
    int64_t district[2];
    bool is_through;
    double length_m;
    RunId run;
} Candidate;

// Within a district, dead ends come first, and then the longest.
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    const int orders[] = {COMPARE(a->district[0], b->district[0]),
                          COMPARE(a->district[1], b->district[1]),
                          COMPARE(a->is_through, b->is_through), COMPARE(b->length_m, a->length_m)};
    for (uint32_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return COMPARE(a->run.n, b->run.n);
}

// What it makes goes by its track's name, so that it stays the same from edition to edition.
static Premises found_on(const Track *track, RunId run) {
    const char *name = track_run(track, run)->name;
    const Goods goods = GOODS_FIRST_FREIGHT +
                        (Goods)(hash_text(0, name) % (GOODS_KIND_COUNT - GOODS_FIRST_FREIGHT));
    return (Premises){name,
                      found_titles[goods],
                      run,
                      middle_of(track, run),
                      goods_bit(goods),
                      ALL_FREIGHT - goods_bit(goods),
                      true};
}

static void find_industries(Estate *estate, const Track *track) {
    ARRAY(Candidate) candidates = {0};
    ARRAY_EACH (const RunId, run, &estate->sidings) {
        const Vec3 at = middle_of(track, *run);
        const bool is_through = track_exits(track, leg_of(*run, FORWARD)).count > 0 &&
                                track_exits(track, leg_of(*run, BACKWARD)).count > 0;
        ARRAY_PUSH(&candidates, (Candidate){{(int64_t)floor(at.x / DISTRICT_M),
                                             (int64_t)floor(at.y / DISTRICT_M)},
                                            is_through,
                                            track_run(track, *run)->length_m,
                                            *run});
    }
    ARRAY_SORT(&candidates, compare_candidates);
    ARRAY_EACH (const Candidate, candidate, &candidates) {
        if (candidate == candidates.items ||
            memcmp(candidate->district, candidate[-1].district, sizeof candidate->district) != 0) {
            ARRAY_PUSH(&estate->industries, found_on(track, candidate->run));
        }
    }
    ARRAY_FREE(&candidates);
}

Estate estate_create(const World *world) {
    Estate estate = {0};
    if (!world->life.jobs) {
        return estate;
    }
    find_sidings(&estate, world);
    if (world->industries.count > 0) {
        take_listed(&estate, world);
    } else {
        find_industries(&estate, world->track);
    }
    estate.industry_on =
        estate.industries.count > 0 ? NEW(uint32_t, world->track->runs.count) : NULL;
    for (uint32_t i = 0; i < estate.industries.count; i++) {
        estate.industry_on[ID_INDEX(estate.industries.items[i].run)] = i + 1;
    }
    return estate;
}

void estate_free(Estate *estate) {
    ARRAY_FREE(&estate->sidings);
    ARRAY_FREE(&estate->industries);
    free(estate->industry_on);
}

bool estate_has_siding(const Estate *estate, RunId run) {
    const uint32_t place =
        estate->sidings.count > 0
            ? array_place_of(&estate->sidings.items->n, estate->sidings.count, sizeof run, run.n)
            : 0;
    return place < estate->sidings.count && ID_EQUAL(estate->sidings.items[place], run);
}
