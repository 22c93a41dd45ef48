// Shares the trains out among the parts of a network.
#include "load/traffic/traffic.h"

#include "load/traffic/maker.h"

#define AUTO_TRACK_M 10000.0 // to a train
#define AUTO_LIGHT_TRACK_M 7000.0
#define AUTO_TRAINS_LEAST 3
#define AUTO_TRAINS_MAX 40
#define LINES_LEAST 10 // in a part, before any has a second train
#define LINE_TRAINS_MAX 3
#define FAILURES_MAX 8
#define ATTEMPTS_MAX 24
#define EFFORT_MAX 600000 // legs searched, after which no further attempt is begun

static double trains_due(const Part *part) {
    return part->length_m / (part->light ? AUTO_LIGHT_TRACK_M : AUTO_TRACK_M);
}

// Trains go to the parts by the method of highest averages, and less to one that is filling up. A
// part's second train follows its first at once, since one alone would meet nobody.
static Part *neediest(const Parts *parts) {
    Part *best = NULL;
    double best_need = 0;
    ARRAY_EACH (Part, part, parts) {
        const double need =
            trains_due(part) / MAXIMUM(part->trains + 1, 3) / (1 + 2 * part->effort / MAKER_TRIES);
        if (part->failures < FAILURES_MAX && part->trains == 1) {
            return part;
        }
        if (part->failures < FAILURES_MAX && need > best_need) {
            best = part;
            best_need = need;
        }
    }
    return best;
}

static uint32_t lively_count(const Parts *parts, uint32_t least) {
    double count = 0;
    ARRAY_EACH (const Part, part, parts) {
        count += trains_due(part);
    }
    return (uint32_t)CLAMP(count + 0.5, least, AUTO_TRAINS_MAX);
}

typedef ARRAY(TrainPlan) TrainPlans;

// One attempt's trains.
typedef struct {
    TrainPlans trains;
    uint32_t loners;     // how many meet no other
    uint32_t short_ones; // by how many the short services are not a minority
} Lineup;

static void lineup_free(Lineup *lineup) {
    ARRAY_EACH (TrainPlan, plan, &lineup->trains) {
        ARRAY_FREE(&plan->consist);
        ARRAY_FREE(&plan->service.stops);
    }
    ARRAY_FREE(&lineup->trains);
}

// A train that has its part to itself is set aside, and comes back only to make up the number.
static Lineup fill(Maker *maker, uint32_t count, LoadProgress *progress) {
    World *world = maker->world;
    const uint32_t first = world->trains.count;
    Lineup aside = {0};
    for (Part *part;
         world->trains.count - first < count && (part = neediest(&maker->parts)) != NULL;) {
        const bool added = maker_add_service(maker, part);
        part->failures = added ? 0 : part->failures + 1;
        part->trains += added;
        for (uint32_t on_line = 1;
             added && on_line < LINE_TRAINS_MAX && part->trains >= LINES_LEAST &&
             world->trains.count - first < count && maker_repeat_service(maker, part);
             on_line++) {
            part->trains++;
        }
        if (progress != NULL) {
            progress("placing trains", (double)(world->trains.count - first) / count);
        }
        if (part->trains == 1 && part->failures == FAILURES_MAX) {
            ARRAY_PUSH(&aside.trains, world->trains.items[--world->trains.count]);
        }
    }
    Lineup lineup = {0};
    ARRAY_APPEND(&lineup.trains, world->trains.items + first, world->trains.count - first);
    world->trains.count = first;
    while (lineup.trains.count < count && aside.trains.count > 0) {
        ARRAY_PUSH(&lineup.trains, aside.trains.items[0]);
        ARRAY_REMOVE(&aside.trains, 0, 1);
    }
    lineup_free(&aside);
    lineup.short_ones = (uint32_t)MAXIMUM(1 - maker->long_lead, 0);
    if (maker->router->effort < EFFORT_MAX) {
        lineup.loners = maker_count_loners(maker, lineup.trains.items, lineup.trains.count);
    } else {
        lineup.loners = lineup.trains.count; // not worth the time to find out
    }
    return lineup;
}

// A missing train counts for more than any number of dull ones.
static uint64_t faults(const Lineup *lineup, uint32_t count) {
    return (uint64_t)(count - lineup->trains.count) * 4 * count + lineup->loners +
           lineup->short_ones;
}

static void name_trains(World *world) {
    NameMap names = {0};
    uint32_t number = 0;
    // The world's own trains come first, and keep their names.
    ARRAY_EACH (TrainPlan, plan, &world->trains) {
        while (plan->name == NULL) {
            plan->name = text_format("T%u", ++number);
            if (name_map_find(&names, plan->name) != 0) {
                free(plan->name);
                plan->name = NULL;
            }
        }
        name_map_add(&names, plan->name, 1);
    }
    name_map_free(&names);
}

// A line that looks whole may be cut by a change of gauge, so the first of those is named.
static void warn_of_shortfall(const Track *track, uint32_t placed, uint32_t count,
                              Warnings *warnings) {
    for (uint32_t i = 0; i < 2 * track->runs.count; i++) {
        const LegId leg = ID_AT(LegId, i);
        const LegList exits = track_exits(track, leg);
        const Run *from = track_run(track, leg_run(leg));
        const Run *to = exits.count == 1 ? track_run(track, leg_run(exits.items[0])) : from;
        if (!gauges_match(from->traits.gauge_mm, to->traits.gauge_mm)) {
            warnings_add(warnings,
                         "placed %u of %u trains: no more can run safely, and a change of gauge "
                         "cuts the line between %s (%u mm) and %s (%u mm)",
                         placed, count, from->name, from->traits.gauge_mm, to->name,
                         to->traits.gauge_mm);
            return;
        }
    }
    warnings_add(warnings, "placed %u of %u trains: the network has no room for more to run safely",
                 placed, count);
}

// The first few services may use up a small network, so that is tried again from the start.
void traffic_add(World *world, int32_t wanted, uint64_t seed, LoadProgress *progress,
                 Warnings *warnings) {
    Maker *maker = maker_create(world, seed);
    const uint32_t count =
        wanted == TRAFFIC_AUTO
            ? lively_count(&maker->parts, world->timetable != NULL ? 0 : AUTO_TRAINS_LEAST)
            : (uint32_t)wanted;
    Lineup best = fill(maker, count, progress);
    for (uint32_t attempt = 1; attempt < ATTEMPTS_MAX && maker->router->effort < EFFORT_MAX &&
                               faults(&best, count) > count / 10;
         attempt++) {
        maker_start_over(maker);
        Lineup lineup = fill(maker, count, progress);
        if (faults(&lineup, count) < faults(&best, count)) {
            const Lineup worse = best;
            best = lineup;
            lineup = worse;
        }
        lineup_free(&lineup);
    }
    maker_free(maker);
    const uint32_t placed = best.trains.count;
    ARRAY_APPEND(&world->trains, best.trains.items, placed);
    ARRAY_FREE(&best.trains);
    name_trains(world);
    if (placed < count && (wanted != TRAFFIC_AUTO || (placed == 0 && world->timetable == NULL))) {
        warn_of_shortfall(world->track, placed, count, warnings);
    }
}
