// Shares the trains out among the parts of a network.
#include "load/traffic.h"

#include "load/traffic/maker.h"

#define AUTO_TRACK_M 10000.0 // to a train
#define AUTO_LIGHT_TRACK_M 7000.0
#define AUTO_TRAINS_MAX 40
#define FAILURES_MAX 8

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
            trains_due(part) / MAXIMUM(part->trains + 1, 3) / (1 + part->effort / MAKER_TRIES);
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

static uint32_t lively_count(const Parts *parts) {
    double count = 0;
    ARRAY_EACH (const Part, part, parts) {
        count += trains_due(part);
    }
    return (uint32_t)CLAMP(count + 0.5, 3, AUTO_TRAINS_MAX);
}

// A train that has its part to itself is set aside, and comes back only to make up the number.
static uint32_t fill(Maker *maker, uint32_t count) {
    World *world = maker->world;
    const uint32_t first = world->trains.count;
    ARRAY(TrainPlan) loners = {0};
    for (Part *part;
         world->trains.count - first < count && (part = neediest(&maker->parts)) != NULL;) {
        const bool added = maker_add_service(maker, part);
        part->failures = added ? 0 : part->failures + 1;
        part->trains += added;
        if (part->trains == 1 && part->failures == FAILURES_MAX) {
            ARRAY_PUSH(&loners, world->trains.items[--world->trains.count]);
        }
    }
    ARRAY_EACH (TrainPlan, loner, &loners) {
        if (world->trains.count - first < count) {
            ARRAY_PUSH(&world->trains, *loner);
        } else {
            ARRAY_FREE(&loner->consist);
            ARRAY_FREE(&loner->service.stops);
        }
    }
    ARRAY_FREE(&loners);
    return world->trains.count - first;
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

void traffic_add(World *world, int32_t wanted, uint64_t seed, Warnings *warnings) {
    Maker *maker = maker_create(world, seed);
    const uint32_t count = wanted == TRAFFIC_AUTO ? lively_count(&maker->parts) : (uint32_t)wanted;
    const uint32_t placed = fill(maker, count);
    maker_free(maker);
    name_trains(world);
    if (placed < count && (wanted != TRAFFIC_AUTO || placed == 0)) {
        warnings_add(warnings,
                     "placed %u of %u trains: the network has no room for more to run safely",
                     placed, count);
    }
}
