#include "train/carry.h"

#include "track/match.h"
#include "train/roster.h"
#include "train/sideswipe.h"
#include "train/vicinity.h"

#define CLEARANCE_M 10.0          // at each end of a train that is set down
#define MAIN_LINE_DETOUR_M 2000.0 // a siding this much further off is still the better place

static bool trail_is_intact(const Trail *trail, const Succession *succession) {
    const LegId *legs = trail->legs.items;
    bool intact = !ID_IS_NULL(succession_leg(succession, legs[0]));
    for (uint32_t i = 1; i < trail->legs.count; i++) {
        intact &= succession_keeps_step(succession, legs[i], legs[i - 1]);
    }
    return intact;
}

// Track is matched by where it was built, which says nothing of a deck that has been turned.
static bool loses_deck(const Trail *trail, const Succession *succession) {
    bool loses = false;
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        const Run *run = track_run(succession->from->track, leg_run(*leg));
        loses |= run->traits.structure == STRUCTURE_TURNTABLE &&
                 ID_IS_NULL(succession_leg(succession, *leg));
    }
    return loses;
}

bool trail_is_spared(const Trail *trail, const Succession *succession, bool moving) {
    if (trail_is_intact(trail, succession)) {
        return true;
    }
    if (loses_deck(trail, succession)) {
        return false;
    }
    Trail laid = {0};
    const TrailFit fit =
        match_trail(&laid, succession->to->track, trail, succession->from->track, CARRY_HARMLESS_M);
    trail_free(&laid);
    return isfinite(fit.aside_m) && fit.above_m <= CARRY_HARMLESS_M && (fit.same_traits || !moving);
}

// The first of its vehicles whose stock has other figures now, or NULL.
static const Stock *changed_stock(const Fleet *fleet, const Train *train,
                                  const Succession *succession) {
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        if (succession->figures_differ[ID_INDEX(fleet->vehicles.stock[i])]) {
            return world_stock(succession->from, fleet->vehicles.stock[i]);
        }
    }
    return NULL;
}

bool fleet_may_carry(const Fleet *fleet, const Succession *succession, Error *error) {
    FLEET_EACH (const Train, train, fleet) {
        if (!trail_is_spared(&train->trail, succession, !train_is_stopped(fleet, train))) {
            return FAIL(error, "track_occupied", "%s is on that track", train->name);
        }
        const Stock *stock = changed_stock(fleet, train, succession);
        if (stock != NULL) {
            return FAIL(error, "stock_in_use", "%s has a vehicle of the stock %s", train->name,
                        stock->name);
        }
    }
    return true;
}

// A switch keeps its lie even if its tracks were reshaped, so their names count too.
static LegId successor(const Succession *succession, LegId leg) {
    const LegId same = succession_leg(succession, leg);
    if (!ID_IS_NULL(same)) {
        return same;
    }
    const char *name = track_run(succession->from->track, leg_run(leg))->name;
    const RunId run = track_find_run(succession->to->track, name);
    return ID_IS_NULL(run) ? (LegId){0} : leg_of(run, leg_direction(leg));
}

static void carry_settings(TrackSettings *to, const TrackSettings *from,
                           const Succession *succession) {
    const Track *old = succession->from->track;
    const Track *track = succession->to->track;
    for (uint32_t i = 0; i < old->turntables.count; i++) {
        const RunId deck = succession->runs[ID_INDEX(old->turntables.items[i].deck)];
        if (!ID_IS_NULL(deck)) {
            const Junction *table = track_junction(track, track_run(track, deck)->ends[0]);
            track_turntable_turn(track, to, table->turntable, from->angle_rad[i]);
        }
    }
    // After the decks, so that one stays joined to its old track where a new one meets it too.
    for (uint32_t i = 0; i < track_leg_count(old); i++) {
        const LegId leg = successor(succession, ID_AT(LegId, i));
        const LegId next = track_next(old, from, ID_AT(LegId, i));
        if (ID_IS_NULL(leg) || ID_IS_NULL(next)) {
            continue;
        }
        const uint32_t exit = track_exit_index(track, leg, successor(succession, next));
        if (exit < track_exits(track, leg).count) {
            to->choice[ID_INDEX(leg)] = (uint8_t)exit;
        }
    }
    for (uint32_t i = 0; i < track->turntables.count; i++) {
        track_turntable_part_rivals(track, to, i);
    }
}

static void move_state(Fleet *to, Fleet *from) {
    SWAP(to->trains, from->trains);
    SWAP(to->vehicles, from->vehicles);
    SWAP(to->damages, from->damages);
    SWAP(to->bubbles, from->bubbles);
    SWAP(to->squads, from->squads);
    SWAP(to->names, from->names);
    to->train_count = from->train_count;
    to->tick = from->tick;
    to->last_vehicle = from->last_vehicle;
    to->last_number = from->last_number;
    to->revised = from->revised;
    to->first_free = from->first_free;
}

// Only a journal that is applied unverified can leave a vehicle whose stock has gone.
static void carry_vehicles(Fleet *fleet, Train *train, const Succession *succession) {
    Vehicles *vehicles = &fleet->vehicles;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const StockId stock = succession->stock[ID_INDEX(vehicles->stock[i])];
        vehicles->stock[i] = ID_IS_NULL(stock) ? ID_AT(StockId, 0) : stock;
    }
    train->formation = (FormationId){0};
    roster_assess(fleet, train);
}

typedef enum {
    LANDING_KEPT,    // it stands where it did
    LANDING_SHIFTED, // near by, or with another length, so that it may be in another's way
    LANDING_LOST,
} Landing;

// A train of other stock has another length, which may not fit between buffer stops.
static Landing lay_again(Fleet *fleet, Train *train, const Succession *succession) {
    const Track *track = fleet->world->track;
    const double length_m = train_length_m(fleet, train);
    const double grown_m = fabs(length_m - train->trail.length_m);
    Trail laid = {0};
    const double aside_m =
        match_trail(&laid, track, &train->trail, succession->from->track, SUCCESSION_REACH_M)
            .aside_m;
    bool fits = isfinite(aside_m);
    if (fits) {
        trail_set_switches(&laid, track, &fleet->settings);
        trail_move(&laid, track, &fleet->settings, 0, length_m);
        fits = trail_cursor(&laid, track, laid.length_m).along_m > -TRACK_JOIN_M;
        SWAP(train->trail, laid);
    }
    trail_free(&laid);
    if (!fits) {
        return LANDING_LOST;
    }
    return MAXIMUM(aside_m, grown_m) > CARRY_HARMLESS_M ? LANDING_SHIFTED : LANDING_KEPT;
}

static Landing carry_train(Fleet *fleet, Train *train, const Succession *succession) {
    const bool same_forces = changed_stock(fleet, train, succession) == NULL &&
                             succession->from->physics == succession->to->physics &&
                             succession->from->adhesion == succession->to->adhesion;
    train->front_piece = 0;
    carry_vehicles(fleet, train, succession);
    if (same_forces && trail_is_intact(&train->trail, succession)) {
        ARRAY_EACH (LegId, leg, &train->trail.legs) {
            *leg = succession_leg(succession, *leg);
        }
        roster_notice(fleet, train);
        vicinity_enter(fleet, train);
        return LANDING_KEPT;
    }
    const Landing landing = lay_again(fleet, train, succession);
    if (!same_forces) {
        roster_forget_forces(fleet, train);
    }
    if (landing != LANDING_LOST) {
        roster_revise(fleet, train);
    }
    return landing;
}

static Vec2 front_of(const Track *track, const Train *train) {
    return vec3_plan(cursor_pose(track, NULL, trail_front(&train->trail)).at);
}

void fleet_carry(Fleet *to, Fleet *from, const Succession *succession, Castaways *castaways) {
    FLEET_EACH (Train, train, from) {
        vicinity_leave(from, train);
    }
    carry_settings(&to->settings, &from->settings, succession);
    move_state(to, from);
    Castaways moved = {0};
    FLEET_EACH (Train, train, to) {
        const Castaway was = {train->id, front_of(succession->from->track, train)};
        const Landing landing = carry_train(to, train, succession);
        if (landing == LANDING_LOST) {
            ARRAY_PUSH(castaways, was);
        } else if (landing == LANDING_SHIFTED && !train->wrecked) {
            ARRAY_PUSH(&moved, was);
        }
    }
    // Two tracks may have become one, or a train may have grown.
    ARRAY_EACH (const Castaway, was, &moved) {
        Train *train = fleet_train(to, was->train);
        const Train *other = train_overlapped(to, train);
        if (other != NULL && !other->wrecked) {
            vicinity_leave(to, train);
            ARRAY_PUSH(castaways, *was);
        }
    }
    ARRAY_FREE(&moved);
}

typedef struct {
    const PlainLine *line;
    double cost_m;
} Berth;

typedef ARRAY(Berth) Berths;

static int compare_berths(const void *left, const void *right) {
    const Berth *a = left;
    const Berth *b = right;
    return a->cost_m != b->cost_m ? COMPARE(a->cost_m, b->cost_m) : COMPARE(a->line, b->line);
}

static Berths list_berths(const Fleet *fleet, const Train *train, Vec2 near) {
    const Track *track = fleet->world->track;
    const double needed_m = train_length_m(fleet, train) + 2 * CLEARANCE_M;
    const uint16_t gauge_mm = fleet_stock(fleet, train->first)->gauge_mm;
    Berths berths = {0};
    ARRAY_EACH (const PlainLine, line, &track->plain_lines) {
        const RunTraits *traits = &track_run(track, leg_run(line->start.leg))->traits;
        if (line->length_m >= needed_m && track_leg_is_allowed(track, line->start.leg) &&
            gauges_match(traits->gauge_mm, gauge_mm)) {
            const Vec2 at = vec3_plan(cursor_pose(track, NULL, line->start).at);
            const double detour_m = traits->siding ? 0 : MAIN_LINE_DETOUR_M;
            ARRAY_PUSH(&berths, (Berth){line, vec2_distance(at, near) + detour_m});
        }
    }
    ARRAY_SORT(&berths, compare_berths);
    return berths;
}

static bool try_line(Fleet *fleet, Train *train, const PlainLine *line, RoomCheck *has_room,
                     void *context) {
    const Track *track = fleet->world->track;
    const double length_m = train_length_m(fleet, train);
    const double pitch_m = length_m + CLEARANCE_M;
    for (uint32_t i = 1; i * pitch_m + CLEARANCE_M <= line->length_m; i++) {
        if (!trail_lay(&train->trail, track, &fleet->settings,
                       plain_line_cursor(track, line, i * pitch_m), length_m)) {
            continue;
        }
        vicinity_enter(fleet, train);
        if (train_overlapped(fleet, train) == NULL && has_room(context, &train->trail, train->id)) {
            return true;
        }
        vicinity_leave(fleet, train);
    }
    return false;
}

bool fleet_set_down(Fleet *fleet, Castaway castaway, RoomCheck *has_room, void *context) {
    Train *train = fleet_train(fleet, castaway.train);
    train_halt(fleet, train);
    Berths berths = list_berths(fleet, train, castaway.at);
    bool placed = false;
    ARRAY_EACH (const Berth, berth, &berths) {
        placed = placed || try_line(fleet, train, berth->line, has_room, context);
    }
    ARRAY_FREE(&berths);
    if (placed) {
        roster_set_brakes(fleet, train, 1);
        roster_revise(fleet, train);
    }
    return placed;
}
