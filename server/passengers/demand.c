// When people appear, and when they give up.
#include "passengers/journeys.h"

#define ROUND_TICKS (10 * TICK_HZ) // in which each station is attended to once
#define PER_M_AND_HOUR 0.4         // of platform, on average, where one train leaves soon
#define BACKLOG_S 300              // of people who come at once when a train is first on offer
#define PARTIES_MOST 8             // that appear in one place at once; more people make them larger
#define BROUGHT_SHARE 0.15         // of a train's places, on average, as it comes onto the map

// At each hour of the day, against the average.
static const double demand_by_hour[] = {
    0.2, 0.1, 0.05, 0.05, 0.1, 0.35, 1,   2.1, 2.5, 1.5, 1.1,  1.1,
    1.2, 1.2, 1.2,  1.3,  1.7, 2.2,  1.9, 1.2, 0.7, 0.5, 0.45, 0.3,
};

static double demand_at(uint32_t time_of_day_s) {
    const uint32_t hour = time_of_day_s / HOUR_S;
    const double before = demand_by_hour[hour % COUNT_OF(demand_by_hour)];
    const double after = demand_by_hour[(hour + 1) % COUNT_OF(demand_by_hour)];
    return before + (after - before) * (time_of_day_s % HOUR_S) / HOUR_S;
}

// Rounds up or down at random, so that the mean is kept.
static uint32_t draw_count(Passengers *passengers, double expected) {
    return (uint32_t)(expected + random_between(&passengers->random, 0, 1));
}

// Takes the next party's share out of those who are left.
static uint32_t take_party(uint32_t *left, uint32_t all) {
    const uint32_t count = MINIMUM(*left, (all + PARTIES_MOST - 1) / PARTIES_MOST);
    *left -= count;
    return count;
}

// A place is as large as its platforms and its service say. Twice the trains draw less than twice
// the people.
static void appear(Passengers *passengers, StationId station, uint32_t time_of_day_s) {
    Concourse *concourse = concourse_of(passengers, station);
    const uint32_t departures = journeys_departures(passengers, station);
    if (departures == 0) {
        return;
    }
    const uint32_t span_s = concourse->drawn_to_s == 0
                                ? BACKLOG_S
                                : MINIMUM(passengers->now_s - concourse->drawn_to_s, BACKLOG_S);
    concourse->drawn_to_s = passengers->now_s;
    const double per_hour =
        PER_M_AND_HOUR * concourse->platforms_m * sqrt(departures) * demand_at(time_of_day_s);
    const uint32_t all = draw_count(passengers, per_hour * span_s / HOUR_S);
    for (uint32_t left = all; left > 0;) {
        Party party = {.count = take_party(&left, all), .until_s = passengers->now_s + PATIENCE_S};
        journeys_draw(passengers, station, &party);
        ARRAY_PUSH(&concourse->waiting, party);
        concourse_stir(passengers, concourse);
    }
    passengers->census.appeared += all;
    passengers->census.waiting += all;
}

// Returns how many they were.
static uint32_t give_up(Passengers *passengers, Parties *parties) {
    uint32_t count = 0;
    ARRAY_EACH (Party, party, parties) {
        if (party->until_s <= passengers->now_s) {
            count += party->count;
            party->count = 0;
        }
    }
    passengers->census.gave_up += count;
    return count;
}

// Its seconds count from 1, which leaves 0 for never. The first step attends to every station, so
// that no world is seen empty.
void passengers_step(Passengers *passengers, uint64_t tick, uint32_t time_of_day_s) {
    const uint32_t stride = passengers->now_s == 0 ? 1 : ROUND_TICKS;
    passengers->now_s = (uint32_t)(tick / TICK_HZ) + 1;
    for (uint32_t i = (uint32_t)(tick % stride); i < passengers->world->stations.count;
         i += stride) {
        const StationId station = ID_AT(StationId, i);
        appear(passengers, station, time_of_day_s);
        if (passengers->concourses[i].waiting.count > 0) {
            passengers->census.waiting -= give_up(passengers, &passengers->concourses[i].waiting);
            concourse_recount(passengers, station);
        }
    }
}

void passengers_bring(Passengers *passengers, const Ride *ride, uint32_t time_of_day_s) {
    ARRAY_EACH (const Coach, coach, &ride->coaches) {
        const double share = BROUGHT_SHARE * demand_at(time_of_day_s) *
                             random_between(&passengers->random, 0.5, 1.5);
        const uint32_t all =
            ride->callings.count > 0 ? draw_count(passengers, share * coach->places) : 0;
        for (uint32_t left = all; left > 0;) {
            Party party = {.count = take_party(&left, all)};
            party.until_s = rider_until_s(
                passengers, journeys_draw_aboard(passengers, &ride->callings, &party));
            riders_add(passengers, coach->vehicle, party);
        }
        passengers->census.appeared += all;
        passengers->census.aboard += all;
    }
}

bool passengers_review_riders(Passengers *passengers) {
    const uint64_t before = passengers->census.aboard;
    for (uint32_t i = passengers->riders.count; i-- > 0;) {
        Riders *riders = &passengers->riders.items[i];
        passengers->census.aboard -= give_up(passengers, &riders->parties);
        riders_tidy(passengers, riders);
    }
    return passengers->census.aboard < before;
}
