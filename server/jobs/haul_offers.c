// Finds freight to carry and wagons to sort, and proves with the router that each move can be made.
#include "jobs/haul.h"
#include "jobs/offers.h"
#include "train/stretch.h"
#include "train/vicinity.h"

#define OWN_ENGINE "job_engine" // a world's stock of this name is lent in place of the usual

#define MARGIN_M 6.0      // kept from fouling points, buffer stops and other trains
#define STOPPING_M 12.0   // by which a train may stop short, and still be in clear
#define RULING_GRADE 0.04 // up which the engine must be able to start its train
#define SEARCH_LEGS 4000  // fewer than the railway allows itself

#define FREIGHT_LEAST_M 300.0 // as the crow flies
#define FREIGHT_MOST_M 8000.0
#define FREIGHT_ROUTE_MOST_M 16000.0
#define FREIGHT_TURNS_MOST 2
#define FREIGHT_WAGONS_LEAST 3
#define FREIGHT_POINTS 100
#define FREIGHT_POINTS_PER_KM 60
#define FREIGHT_POINTS_PER_WAGON 10

#define YARD_REACH_M 60.0 // from the mouth of one siding to the others of its yard
#define SHUNT_MOST_M 1000.0
#define SHUNT_TRIES 6
#define POINTS_PER_CUT 90

// Plain track that can be entered from the start of a leg, as far as it is free.
typedef struct {
    LegId leg;
    double from_m;
    double to_m;
} Berth;

// The nearest that any train comes to the start of a leg, or infinity.
static double first_train_m(Fleet *fleet, LegId leg, const Railway *only_parked_on) {
    const Track *track = fleet->world->track;
    const double length_m = track_leg_length_m(track, leg);
    double first_m = INFINITY;
    ARRAY_EACH (Train *const, train, vicinity_trains_on(fleet, leg_run(leg), 0, length_m)) {
        if (only_parked_on != NULL && railway_has_service(only_parked_on, (*train)->id)) {
            continue;
        }
        StretchWalk walk = stretch_walk(track, &(*train)->trail, 0, 0);
        for (Stretch stretch; stretch_next(&walk, &stretch);) {
            if (ID_EQUAL(leg_run(stretch.leg), leg_run(leg))) {
                first_m = MINIMUM(first_m, leg_direction(leg) == FORWARD ? stretch.from_m
                                                                         : length_m - stretch.to_m);
            }
        }
    }
    return first_m;
}

// The longest stretch between the leg's fouling zones, short of the first train.
static Berth berth_on(Fleet *fleet, LegId leg) {
    const Track *track = fleet->world->track;
    const double end_m = MINIMUM(track_leg_length_m(track, leg), first_train_m(fleet, leg, NULL));
    const uint32_t count = zones_count(&fleet->zones, leg);
    Berth best = {leg, 0, 0};
    for (uint32_t i = 0; i <= count && track_exits(track, leg_reverse(leg)).count > 0; i++) {
        Berth berth = {leg, i < count ? zones_get(&fleet->zones, leg, i).to_m : 0, end_m};
        for (uint32_t j = 0; j < count; j++) {
            const Zone zone = zones_get(&fleet->zones, leg, j);
            berth.to_m = zone.to_m > berth.from_m ? MINIMUM(berth.to_m, zone.from_m) : berth.to_m;
        }
        berth.from_m += MARGIN_M;
        berth.to_m -= MARGIN_M;
        best = berth.to_m - berth.from_m > best.to_m - best.from_m ? berth : best;
    }
    return best;
}

static double room_m(Berth berth) {
    return berth.to_m - berth.from_m;
}

// From either end of a run that is a dead end, the one that is open.
static Berth berth_by_chance(const Search *search, RunId run) {
    Fleet *fleet = search->scope->fleet;
    const LegId leg = leg_of(run, (Direction)random_below(search->random, 2));
    const Berth berth = berth_on(fleet, leg);
    return room_m(berth) > 0 ? berth : berth_on(fleet, leg_reverse(leg));
}

static bool leaves_wagons_on(const Haul *haul, RunId run) {
    bool leaves = false;
    for (const Cut *cut = haul->cuts; cut < haul->cuts + haul->cut_count; cut++) {
        leaves |= !ID_IS_NULL(cut->spot.leg) && ID_EQUAL(leg_run(cut->spot.leg), run);
    }
    return leaves;
}

static bool uses_run(const Job *job, RunId run) {
    const LegId start = job->haul.start.leg;
    return (!ID_IS_NULL(start) && ID_EQUAL(leg_run(start), run)) ||
           leaves_wagons_on(&job->haul, run);
}

// Offers may share track, until one of them is taken.
static bool is_free_to(const Scope *scope, const JobList *board, LegId leg, double along_m) {
    ARRAY_EACH (const Job, job, board) {
        if (job_has_stock(job) && uses_run(job, leg_run(leg))) {
            return false;
        }
    }
    return first_train_m(scope->fleet, leg, NULL) > along_m;
}

bool haul_is_feasible(const Scope *scope, const JobList *board, const Job *job) {
    const World *world = scope->fleet->world;
    const Haul *haul = &job->haul;
    const Cursor mouth = cursor_reverse(world->track, haul->start);
    bool is_free = is_free_to(scope, board, mouth.leg, mouth.along_m + haul_length_m(haul, world));
    for (const Cut *cut = haul->cuts; is_free && cut < haul->cuts + haul->cut_count; cut++) {
        is_free = is_free_to(scope, board, cut->spot.leg, cut->spot.along_m);
    }
    return is_free;
}

static bool is_on_offer(const JobList *board, const Job *job) {
    ARRAY_EACH (const Job, other, board) {
        if (other->state == JOB_OFFERED && other->kind == job->kind &&
            ID_EQUAL(other->haul.start.leg, job->haul.start.leg) &&
            ID_EQUAL(other->haul.cuts[0].spot.leg, job->haul.cuts[0].spot.leg)) {
            return true;
        }
    }
    return false;
}

// Null if it cannot pull.
static StockId choose_engine(const World *world, const char *usual) {
    const StockId own = world_find_stock(world, OWN_ENGINE);
    const StockId engine = ID_IS_NULL(own) ? world_find_stock(world, usual) : own;
    return !ID_IS_NULL(engine) && stock_is_powered(world_stock(world, engine)) ? engine
                                                                               : (StockId){0};
}

// A world's own stock is listed last, and so is preferred. Null if none takes those goods.
static StockId choose_wagon(const World *world, Goods goods) {
    for (uint32_t i = world->stock.count; i-- > 0;) {
        if (stock_carries(&world->stock.items[i], goods) &&
            !stock_is_powered(&world->stock.items[i])) {
            return ID_AT(StockId, i);
        }
    }
    return (StockId){0};
}

static uint32_t wagons_it_can_start(const World *world, StockId engine_id, StockId wagon_id) {
    const Stock *engine = world_stock(world, engine_id);
    const Stock *wagon = world_stock(world, wagon_id);
    const double grip_n =
        adhesion_limit(world->adhesion, 0) * engine->driven_share * engine->mass_kg * GRAVITY_MPS2;
    const double effort_n = MINIMUM(effort_at(&engine->tractive_effort, 0), grip_n);
    const double spare_kg = effort_n / (RULING_GRADE * GRAVITY_MPS2) - engine->mass_kg;
    const double full_kg = stock_laden(world, wagon, load_steps(wagon->capacity_kg)).mass_kg;
    return (uint32_t)CLAMP(spare_kg / full_kg, 0, JOB_WAGONS_MAX);
}

// The engine and its first so many cuts.
static Traveller traveller_with(const World *world, const Haul *haul, uint32_t cuts) {
    StockId stock[JOB_VEHICLES_MAX] = {haul->engine};
    for (uint32_t cut = 0; cut < cuts; cut++) {
        for (uint32_t i = haul_cut_begins(haul, cut); i < haul_cut_begins(haul, cut + 1); i++) {
            stock[i] = haul->cuts[cut].stock;
        }
    }
    return traveller_of(world, stock, haul_cut_begins(haul, cuts), leg_run(haul->start.leg));
}

// What a route is like.
typedef struct {
    bool exists; // and no parked train is in its way
    bool keeps_to_sidings;
    uint32_t turns;
    double length_m;
} Move;

// As `goto` will find it: to whichever side of the place is nearer, which must be the one meant.
static Move find_move(const Search *search, const Job *job, Traveller who, Cursor from, Cursor to) {
    Fleet *fleet = search->scope->fleet;
    const Track *track = fleet->world->track;
    const Cursor places[] = {to, cursor_reverse(track, to)};
    router_ask_place(search->router, &(RouteQuery){.who = who, .from = from}, places,
                     COUNT_OF(places));
    if (router_advance(search->router, SEARCH_LEGS, search->route) != ANSWER_FOUND) {
        return (Move){0};
    }
    const RouteSteps *steps = &search->route->steps;
    Move move = {.exists = ID_EQUAL(ARRAY_LAST(steps).leg, to.leg), .keeps_to_sidings = true};
    ARRAY_EACH (const RouteStep, step, steps) {
        const RunId run = leg_run(step->leg);
        const bool is_end = ID_EQUAL(run, leg_run(from.leg)) || ID_EQUAL(run, leg_run(to.leg));
        const bool is_parked_on =
            first_train_m(fleet, step->leg, search->scope->railway) < step->to_m + MARGIN_M;
        move.exists &= is_end || !(is_parked_on || leaves_wagons_on(&job->haul, run));
        move.keeps_to_sidings &= track_run(track, run)->traits.siding;
        move.turns += step->turn;
        move.length_m += step->to_m - step->from_m;
    }
    return move;
}

static Cursor mouth_of(const Track *track, Berth berth) {
    return cursor_reverse(track, (Cursor){berth.leg, berth.from_m});
}

static void add_nearest_station(const World *world, Vec3 at, char text[JOB_TEXT_SIZE]) {
    const Station *nearest = NULL;
    double least_m = FREIGHT_MOST_M;
    ARRAY_EACH (const Station, station, &world->stations) {
        if (station->platforms.count == 0) {
            continue;
        }
        const Cursor stop = platform_stop(world->track, station->platforms.items, FORWARD);
        const double distance_m =
            vec2_distance(vec3_plan(at), vec3_plan(cursor_pose(world->track, NULL, stop).at));
        if (distance_m < least_m) {
            nearest = station;
            least_m = distance_m;
        }
    }
    if (nearest != NULL) {
        sentence_add(text, " near %s", nearest->title);
    }
}

static void add_premises(const World *world, const char *lead, const Premises *works,
                         char text[JOB_TEXT_SIZE]) {
    sentence_add(text, "%s %s", lead, works->title);
    if (works->is_found) {
        add_nearest_station(world, works->at, text);
    }
}

// NULL if nobody in reach wants what it makes. Those that a world lists may be any distance apart.
static const Premises *choose_customer(const Search *search, const Premises *maker) {
    const Premises *chosen = NULL;
    uint32_t count = 0;
    ARRAY_EACH (const Premises, works, &search->scope->estate->industries) {
        const double distance_m = vec2_distance(vec3_plan(works->at), vec3_plan(maker->at));
        const bool in_reach =
            !works->is_found || (distance_m >= FREIGHT_LEAST_M && distance_m <= FREIGHT_MOST_M);
        if ((works->wants & maker->makes) != 0 && in_reach &&
            random_below(search->random, ++count) == 0) {
            chosen = works;
        }
    }
    return chosen;
}

static Goods choose_goods(Random *random, GoodsSet set) {
    for (uint32_t skipped = random_below(random, (uint32_t)__builtin_popcount(set)); skipped > 0;
         skipped--) {
        set &= set - 1;
    }
    return (Goods)__builtin_ctz(set);
}

bool offer_freight(const Search *search, Job *job) {
    const World *world = search->scope->fleet->world;
    const Estate *estate = search->scope->estate;
    const Premises *maker =
        &estate->industries.items[random_below(search->random, estate->industries.count)];
    const Premises *customer = choose_customer(search, maker);
    if (customer == NULL) {
        return false;
    }
    Haul *haul = &job->haul;
    Cut *cut = haul->cuts;
    *haul = (Haul){.engine = choose_engine(world, "diesel"),
                   .cut_count = 1,
                   .goods = choose_goods(search->random, maker->makes & customer->wants)};
    cut->stock = choose_wagon(world, haul->goods);
    if (ID_IS_NULL(haul->engine) || ID_IS_NULL(cut->stock)) {
        return false;
    }
    const Berth from = berth_by_chance(search, maker->run);
    const Berth to = berth_by_chance(search, customer->run);
    const uint32_t wanted = FREIGHT_WAGONS_LEAST +
                            random_below(search->random, JOB_WAGONS_MAX - FREIGHT_WAGONS_LEAST + 1);
    cut->count = MINIMUM(wanted, wagons_it_can_start(world, haul->engine, cut->stock));
    while (cut->count > 0 && haul_length_m(haul, world) > MINIMUM(room_m(from), room_m(to))) {
        cut->count--;
    }
    haul->start = mouth_of(world->track, from);
    cut->spot = (Cursor){to.leg, to.from_m + haul_length_m(haul, world)};
    if (cut->count == 0 || is_on_offer(search->board, job)) {
        return false;
    }
    const Move move =
        find_move(search, job, traveller_with(world, haul, 1), haul->start, cut->spot);
    if (!move.exists || move.turns > FREIGHT_TURNS_MOST ||
        (maker->is_found && move.length_m > FREIGHT_ROUTE_MOST_M)) {
        return false;
    }
    job->points = FREIGHT_POINTS + FREIGHT_POINTS_PER_WAGON * cut->count +
                  (uint32_t)(FREIGHT_POINTS_PER_KM * move.length_m / 1000);
    sentence_add(job->summary, "Take %.0f t of %s %.1f km",
                 cut->count * world_stock(world, cut->stock)->capacity_kg / 1000,
                 goods_names[haul->goods], move.length_m / 1000);
    add_premises(world, " from", maker, job->summary);
    add_premises(world, " to", customer, job->summary);
    sentence_add(job->summary, ".");
    return true;
}

// Finds a siding for the last of the cuts that the engine still has, when it stands at `from`. It
// must be reached by drawing out and setting back, so that the engine is not shut in.
static bool place_cut(const Search *search, const TrackHits *yard, Job *job, uint32_t index,
                      Cursor from) {
    const World *world = search->scope->fleet->world;
    Cut *cut = &job->haul.cuts[index];
    const uint32_t first = random_below(search->random, yard->count);
    for (uint32_t i = 0, tries = 0; i < 2 * yard->count && tries < SHUNT_TRIES; i++) {
        const RunId run = yard->items[(first + i / 2) % yard->count].run;
        if (!estate_has_siding(search->scope->estate, run) || uses_run(job, run)) {
            continue;
        }
        const Berth berth = berth_on(search->scope->fleet, leg_of(run, (Direction)(i % 2)));
        const Cursor spot = {berth.leg, berth.from_m + cut_length_m(cut, world) + STOPPING_M};
        if (spot.along_m > berth.to_m) {
            continue;
        }
        tries++;
        const Move move =
            find_move(search, job, traveller_with(world, &job->haul, index + 1), from, spot);
        if (move.exists && move.keeps_to_sidings && move.turns == 1 &&
            move.length_m <= SHUNT_MOST_M) {
            cut->spot = spot;
            return true;
        }
    }
    return false;
}

static bool place_cuts(const Search *search, Job *job) {
    const Track *track = search->scope->fleet->world->track;
    Haul *haul = &job->haul;
    TrackHits yard = {0};
    track_within(track, vec3_plan(cursor_pose(track, NULL, haul->start).at), YARD_REACH_M, &yard);
    bool is_placed = true;
    Cursor from = haul->start;
    for (uint32_t i = haul->cut_count; is_placed && i-- > 0;) {
        is_placed = place_cut(search, &yard, job, i, from);
        from = is_placed ? cursor_reverse(track, haul->cuts[i].spot) : from;
    }
    ARRAY_FREE(&yard);
    return is_placed;
}

bool offer_shunting(const Search *search, Job *job) {
    static const Goods sorts[] = {GOODS_CRATES, GOODS_OIL, GOODS_COAL, GOODS_STEEL};
    const World *world = search->scope->fleet->world;
    const Estate *estate = search->scope->estate;
    Haul *haul = &job->haul;
    haul->engine = choose_engine(world, "shunter");
    haul->cut_count = 2 + random_below(search->random, JOB_CUTS_MAX - 1);
    const uint32_t first_sort = random_below(search->random, COUNT_OF(sorts));
    bool has_stock = !ID_IS_NULL(haul->engine);
    for (uint32_t i = 0; i < haul->cut_count; i++) {
        haul->cuts[i].stock = choose_wagon(world, sorts[(first_sort + i) % COUNT_OF(sorts)]);
        haul->cuts[i].count = 1 + random_below(search->random, JOB_WAGONS_MAX / JOB_CUTS_MAX);
        has_stock &= !ID_IS_NULL(haul->cuts[i].stock);
    }
    const Berth from = berth_by_chance(
        search, estate->sidings.items[random_below(search->random, estate->sidings.count)]);
    haul->start = mouth_of(world->track, from);
    if (!has_stock || haul_length_m(haul, world) > room_m(from) || !place_cuts(search, job) ||
        is_on_offer(search->board, job)) {
        return false;
    }
    job->points = POINTS_PER_CUT * haul->cut_count;
    sentence_add(job->summary, "Sort the wagons on %s",
                 track_run(world->track, leg_run(from.leg))->name);
    add_nearest_station(world, cursor_pose(world->track, NULL, haul->start).at, job->summary);
    sentence_add(job->summary, ": leave");
    for (uint32_t i = 0; i < haul->cut_count; i++) {
        sentence_add(job->summary, "%s ", sentence_joint(i, haul->cut_count));
        cut_describe(&haul->cuts[haul->cut_count - 1 - i], world, job->summary);
    }
    sentence_add(job->summary, ".");
    return true;
}
