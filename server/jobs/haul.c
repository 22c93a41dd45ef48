#include "jobs/haul.h"

#include "train/stretch.h"
#include "train/touch.h"

#define COUPLING_M 1.2   // between buffers; a little less than `couple` reaches
#define SIGHT_M 80.0     // from within which wagons are run up to
#define STAND_OFF_M 25.0 // from them, where a route ends
#define SAME_PLACE_M 5.0
#define DRIVEN_ENOUGH 0.9 // of the way, for full pay

// A job and its engine.
typedef struct {
    const Job *job;
    const Haul *haul;
    const Scope *scope;
    const Track *track;
    Whereabouts engine;
} Yard;

static Yard yard_of(const Job *job, const Scope *scope) {
    return (Yard){job, &job->haul, scope, scope->fleet->world->track,
                  job_find_vehicle(job, scope->fleet, 0)};
}

static Whereabouts wagon(const Yard *yard, uint32_t number) {
    return job_find_vehicle(yard->job, yard->scope->fleet, number);
}

static uint32_t wagon_bits(const Haul *haul) {
    return (UINT32_C(1) << haul_vehicle_count(haul)) - 2;
}

static bool is_on(const Yard *yard, Whereabouts at, Cursor place) {
    return ID_EQUAL(wagon_track(yard->scope->fleet, at.train, at.place), leg_run(place.leg));
}

static bool is_foul(const Fleet *fleet, Whereabouts at) {
    const double near_m = train_ahead_of_m(fleet, at.train, at.place);
    const double far_m = near_m + fleet_stock(fleet, whereabouts_row(at))->shape.length_m;
    FoulingWalk walk = fouling_walk(&fleet->zones, &at.train->trail, 0);
    for (Fouling fouling; fouling_next(&walk, &fouling);) {
        if (fouling.near_m < far_m && fouling.far_m > near_m) {
            return true;
        }
    }
    return false;
}

// Whether a cut stands on its track, clear of the next.
static bool is_placed(const Yard *yard, uint32_t cut) {
    const Fleet *fleet = yard->scope->fleet;
    bool placed = true;
    for (uint32_t i = haul_cut_begins(yard->haul, cut);
         placed && i < haul_cut_begins(yard->haul, cut + 1); i++) {
        const Whereabouts at = wagon(yard, i);
        placed = is_on(yard, at, yard->haul->cuts[cut].spot) &&
                 train_is_standing(fleet, at.train) && !at.train->wrecked && !is_foul(fleet, at);
    }
    return placed;
}

// The first of a cut's wagons that is, or is not, in the engine's train. Its train may be NULL.
static Whereabouts find_wagon(const Yard *yard, uint32_t cut, bool is_coupled) {
    for (uint32_t i = haul_cut_begins(yard->haul, cut); i < haul_cut_begins(yard->haul, cut + 1);
         i++) {
        const Whereabouts at = wagon(yard, i);
        if ((at.train == yard->engine.train) == is_coupled) {
            return at;
        }
    }
    return (Whereabouts){0};
}

static bool is_set_down(const Yard *yard, uint32_t cut) {
    return is_placed(yard, cut) && find_wagon(yard, cut, true).train == NULL;
}

// Says whether every wagon has brought its load and been emptied. One that was emptied anywhere
// else has to be filled again.
static bool follow_loads(Haul *haul, const Yard *yard) {
    const Fleet *fleet = yard->scope->fleet;
    bool is_done = true;
    for (uint32_t i = 1; i < haul_vehicle_count(haul); i++) {
        const Whereabouts at = wagon(yard, i);
        const uint32_t bit = UINT32_C(1) << i;
        const bool has_goods = fleet->vehicles.goods[whereabouts_row(at)] == haul->goods;
        if (has_goods && wagon_is_full(fleet, whereabouts_row(at))) {
            haul->filled |= bit;
        } else if (!has_goods && is_on(yard, at, haul->cuts[0].spot)) {
            haul->delivered |= haul->filled & bit;
        } else if (!has_goods && (haul->delivered & bit) == 0) {
            haul->filled &= ~bit;
        }
        is_done &= (haul->delivered & bit) != 0;
    }
    return is_done;
}

static bool is_sorted(const Yard *yard) {
    bool sorted = true;
    for (uint32_t cut = 0; sorted && cut < yard->haul->cut_count; cut++) {
        sorted = is_set_down(yard, cut);
    }
    return sorted;
}

static bool has_its_industries(const Yard *yard) {
    const Haul *haul = yard->haul;
    const Premises *from = estate_industry_on(yard->scope->estate, leg_run(haul->start.leg));
    const Premises *to = estate_industry_on(yard->scope->estate, leg_run(haul->cuts[0].spot.leg));
    return to != NULL && (to->wants & goods_bit(haul->goods)) != 0 &&
           (haul->filled == wagon_bits(haul) ||
            (from != NULL && (from->makes & goods_bit(haul->goods)) != 0));
}

Outcome haul_follow(Job *job, const Scope *scope, bool is_manned) {
    Haul *haul = &job->haul;
    for (uint32_t i = 0; i < haul_vehicle_count(haul); i++) {
        job->hints[i] = job_find_vehicle(job, scope->fleet, i).train->id;
    }
    const Yard yard = yard_of(job, scope);
    const double moved_m = fabs(train_speed_mps(scope->fleet, wagon(&yard, 1).train));
    haul->moved_m += moved_m;
    haul->driven_m +=
        is_manned || !railway_has_service(scope->railway, wagon(&yard, 1).train->id) ? moved_m : 0;
    if (job->kind == JOB_FREIGHT && !has_its_industries(&yard)) {
        return outcome_failed("one of its industries has closed");
    }
    const bool is_done = job->kind == JOB_FREIGHT ? follow_loads(haul, &yard) : is_sorted(&yard);
    const double share = haul->moved_m > 0 ? haul->driven_m / haul->moved_m / DRIVEN_ENOUGH : 0;
    return (Outcome){is_done, MINIMUM(share, 1), "its wagons were not moved by the crew"};
}

// Adds to a sentence, as "the oil depot".
static void place_describe(const Scope *scope, RunId run, char text[JOB_TEXT_SIZE]) {
    const Premises *works = estate_industry_on(scope->estate, run);
    sentence_add(text, "%s",
                 works != NULL ? works->title : track_run(scope->fleet->world->track, run)->name);
}

void cut_describe(const Cut *cut, const World *world, char text[JOB_TEXT_SIZE]) {
    static const char *const wagons[BODY_KIND_COUNT] = {[BODY_VAN] = "van",
                                                        [BODY_OPEN_WAGON] = "open wagon",
                                                        [BODY_HOPPER] = "hopper",
                                                        [BODY_TANK] = "tank wagon",
                                                        [BODY_FLAT] = "flat wagon"};
    const char *wagon = wagons[world_stock(world, cut->stock)->body];
    sentence_add(text, "%u %s%s on %s", cut->count, wagon != NULL ? wagon : "wagon",
                 cut->count > 1 ? "s" : "", track_run(world->track, leg_run(cut->spot.leg))->name);
}

static bool is_sent_to(const Yard *yard, Cursor place) {
    const Cursor sent = railway_destination(yard->scope->railway, yard->engine.train->id);
    return !ID_IS_NULL(sent.leg) && ID_EQUAL(leg_run(sent.leg), leg_run(place.leg)) &&
           fabs(cursor_offset_m(yard->track, sent) - cursor_offset_m(yard->track, place)) <
               SAME_PLACE_M;
}

// `errand` is such as "take the wagons to the quarry".
static void advise_move(const Yard *yard, Cursor place, const char *errand, Advice *advice) {
    const Train *train = yard->engine.train;
    advice->marker = place;
    if (is_sent_to(yard, place)) {
        advice_say(advice, ACTION_DRIVE, "Drive %s as the signals allow, and %s.",
                   advice->direction > 0 ? "forward" : "in reverse", errand);
        return;
    }
    const char *track = track_run(yard->track, leg_run(place.leg))->name;
    advice_say(advice, ACTION_GOTO,
               "Have a route set for %s, or throw the switches by hand, and %s.", train->name,
               errand);
    advice_offer(advice, "goto %s %.0f", spell(track).text,
                 floor(cursor_offset_m(yard->track, place)));
}

// From one end of a train to the nearer of another's, along the switches as they lie.
static double gap_m(const Fleet *fleet, const Train *train, TrainEnd end, const Train *other) {
    const Track *track = fleet->world->track;
    const double inside_m = 1; // since buffers may be pressed in
    Cursor from = train_end_cursor(track, train, end, inside_m);
    double start_m = -inside_m - from.along_m;
    for (LegId leg = from.leg; !ID_IS_NULL(leg) && start_m < SIGHT_M;
         leg = track_next(track, &fleet->settings, leg)) {
        for (TrainEnd far = END_FRONT; far <= END_REAR; far++) {
            const Cursor there = cursor_reverse(track, train_end_cursor(track, other, far, 0));
            if (ID_EQUAL(there.leg, leg) && start_m + there.along_m > -inside_m) {
                return start_m + there.along_m;
            }
        }
        start_m += track_leg_length_m(track, leg);
    }
    return INFINITY;
}

// A little way off the end of some wagons that the engine can get at: the nearer, unless it faces
// a buffer stop.
static Cursor approach_to(const Yard *yard, const Train *wagons) {
    const Vec2 engine =
        vec3_plan(cursor_pose(yard->track, NULL, trail_front(&yard->engine.train->trail)).at);
    Cursor best = {0};
    double least_m = INFINITY;
    for (TrainEnd end = END_FRONT; end <= END_REAR; end++) {
        Cursor place = train_end_cursor(yard->track, wagons, end, 0);
        const bool is_dead_end = track_exits(yard->track, place.leg).count == 0;
        cursor_move(yard->track, &yard->scope->fleet->settings, &place, STAND_OFF_M);
        const double cost_m =
            vec2_distance(engine, vec3_plan(cursor_pose(yard->track, NULL, place).at)) +
            (is_dead_end ? TRACK_EXTENT_M : 0);
        if (cost_m < least_m) {
            best = place;
            least_m = cost_m;
        }
    }
    return best;
}

static void advise_fetching(const Yard *yard, const Train *wagons, Advice *advice) {
    const Fleet *fleet = yard->scope->fleet;
    const Train *train = yard->engine.train;
    const double front_m = gap_m(fleet, train, END_FRONT, wagons);
    const double rear_m = gap_m(fleet, train, END_REAR, wagons);
    const double nearest_m = MINIMUM(front_m, rear_m);
    if (nearest_m > SIGHT_M) {
        advise_move(yard, approach_to(yard, wagons), "go to the wagons", advice);
        return;
    }
    advice->direction = front_m < rear_m ? 1 : -1;
    advice->marker =
        train_end_cursor(yard->track, train, front_m < rear_m ? END_FRONT : END_REAR, 0);
    cursor_move(yard->track, &fleet->settings, &advice->marker, nearest_m);
    if (nearest_m < COUPLING_M) {
        advice_say(advice, ACTION_COUPLE, "Couple the wagons to %s.", train->name);
        advice_offer(advice, "couple %s %s", spell(train->name).text, spell(wagons->name).text);
    } else if (!railway_is_shunting(yard->scope->railway, train->id)) {
        advice_say(advice, ACTION_SHUNT,
                   "Switch shunting on, so that you may run up to the wagons.");
        advice_offer(advice, "shunt on");
    } else {
        advice_say(advice, ACTION_DRIVE, "%s gently up to the wagons, %.0f m away.",
                   advice->direction > 0 ? "Draw" : "Set back", nearest_m);
    }
}

static bool has_handbrake_on(const Fleet *fleet, const Train *train) {
    bool is_any = false;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        is_any |= fleet->vehicles.handbrake[i];
    }
    return is_any;
}

static void advise_taking(const Yard *yard, Cursor place, const char *where, Advice *advice) {
    const Train *train = yard->engine.train;
    if (has_handbrake_on(yard->scope->fleet, train)) {
        advice_say(advice, ACTION_HANDBRAKE, "Release the handbrakes.");
        advice_offer(advice, "handbrake %s off", spell(train->name).text);
        return;
    }
    char errand[JOB_TEXT_SIZE] = "";
    sentence_add(errand, "take the wagons to %s", where);
    advise_move(yard, place, errand, advice);
}

// Whether all the wagons but some, given by their bits, are on a track.
static bool rest_are_on(const Yard *yard, uint32_t but, Cursor place) {
    bool are_on = true;
    for (uint32_t i = 1; are_on && i < haul_vehicle_count(yard->haul); i++) {
        are_on = (but >> i & 1) != 0 || is_on(yard, wagon(yard, i), place);
    }
    return are_on;
}

// Where the far end of its wagons stood at the start.
static Cursor loading_spot(const Yard *yard) {
    Cursor spot = cursor_reverse(yard->track, yard->haul->start);
    spot.along_m += haul_length_m(yard->haul, yard->scope->fleet->world);
    spot.along_m = MINIMUM(spot.along_m, track_leg_length_m(yard->track, spot.leg));
    return spot;
}

static void advise_freight(const Yard *yard, Advice *advice) {
    const Haul *haul = yard->haul;
    const Cursor spot = haul->cuts[0].spot;
    const char *goods = goods_names[haul->goods];
    char from[JOB_TEXT_SIZE] = "";
    char to[JOB_TEXT_SIZE] = "";
    place_describe(yard->scope, leg_run(haul->start.leg), from);
    place_describe(yard->scope, leg_run(spot.leg), to);
    const Whereabouts loose = find_wagon(yard, 0, false);
    const bool is_filled = haul->filled == wagon_bits(haul);
    const bool is_there = is_filled && rest_are_on(yard, haul->delivered, spot) &&
                          train_is_standing(yard->scope->fleet, wagon(yard, 1).train);
    advice_outline(advice, loose.train == NULL || is_there, "Couple up to the wagons");
    advice_outline(advice, is_filled, "Load %s at %s", goods, from);
    advice_outline(advice, is_there, "Take them to %s", to);
    advice_outline(advice, false, "Wait while they are emptied");
    while (advice->outline[advice->line].done) {
        advice->line++;
    }
    if (is_there) {
        advice_say(advice, ACTION_WAIT, "Wait while the wagons are emptied.");
    } else if (loose.train != NULL) {
        advise_fetching(yard, loose.train, advice);
    } else if (is_filled) {
        advise_taking(yard, spot, to, advice);
    } else if (rest_are_on(yard, haul->filled, haul->start)) {
        advice_say(advice, ACTION_WAIT, "Stand still while the wagons are loaded with %s.", goods);
    } else {
        advise_taking(yard, loading_spot(yard), from, advice);
    }
}

// At the end of the cut that is nearer to the engine.
static void advise_uncoupling(const Yard *yard, uint32_t cut, Advice *advice) {
    const Train *train = yard->engine.train;
    const uint32_t engine = yard->engine.place;
    uint32_t nearest = find_wagon(yard, cut, true).place;
    for (uint32_t i = haul_cut_begins(yard->haul, cut); i < haul_cut_begins(yard->haul, cut + 1);
         i++) {
        const Whereabouts at = wagon(yard, i);
        if (at.train == train && (nearest > engine ? at.place > engine && at.place < nearest
                                                   : at.place < engine && at.place > nearest)) {
            nearest = at.place;
        }
    }
    const uint32_t behind = nearest > engine ? nearest : nearest + 1;
    advice_say(advice, ACTION_UNCOUPLE, "Uncouple behind vehicle %u, to leave the wagons here.",
               behind);
    advice_offer(advice, "uncouple %s %u", spell(train->name).text, behind);
    advice->marker = trail_cursor(&train->trail, yard->track,
                                  train_ahead_of_m(yard->scope->fleet, train, behind));
}

static void advise_shunting(const Yard *yard, Advice *advice) {
    const Haul *haul = yard->haul;
    uint32_t next = haul->cut_count;
    while (next > 0 && is_set_down(yard, next - 1)) {
        next--;
    }
    const uint32_t cut = MAXIMUM(next, 1) - 1;
    const bool is_there = is_placed(yard, cut);
    const Whereabouts loose = is_there ? (Whereabouts){0} : find_wagon(yard, cut, false);
    advice_outline(advice, loose.train == NULL, "Couple up to the wagons");
    for (uint32_t i = haul->cut_count; i-- > 0;) {
        const Cut *each = &haul->cuts[i];
        advice_outline(advice, is_set_down(yard, i), "Leave ");
        cut_describe(each, yard->scope->fleet->world, advice->outline[advice->line_count - 1].text);
    }
    advice->line = loose.train != NULL ? 0 : haul->cut_count - cut;
    if (next == 0) {
        advice_say(advice, ACTION_WAIT, "The wagons are sorted.");
    } else if (is_there) {
        advise_uncoupling(yard, cut, advice);
    } else if (loose.train != NULL) {
        advise_fetching(yard, loose.train, advice);
    } else {
        const Cursor spot = haul->cuts[cut].spot;
        advise_taking(yard, spot, track_run(yard->track, leg_run(spot.leg))->name, advice);
    }
}

void haul_advise(const Job *job, const Scope *scope, Advice *advice) {
    const Yard yard = yard_of(job, scope);
    (job->kind == JOB_FREIGHT ? advise_freight : advise_shunting)(&yard, advice);
}
