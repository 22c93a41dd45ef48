// Commands for dispatchers.
#include "sim/commands/handlers.h"
#include "sim/trains/trains.h"

#define DEFAULT_DWELL_S 30

bool do_exits(const Request *request) {
    const SignalId from = request_signal(request, 0);
    if (ID_IS_NULL(from)) {
        return false;
    }
    SignalIds exits = {0};
    railway_exits(request->sim->railway, from, &exits);
    json_t *list = request_list(request, "exits");
    ARRAY_EACH (const SignalId, signal, &exits) {
        json_array_append_new(
            list, json_string(request->sim->world->signals.items[ID_INDEX(*signal)].name));
    }
    ARRAY_FREE(&exits);
    return true;
}

bool do_route(const Request *request) {
    const SignalId from = request_signal(request, 0);
    const SignalId to = ID_IS_NULL(from) ? from : request_signal(request, 1);
    return !ID_IS_NULL(to) && railway_set_route(request->sim->railway, from, to, request->error);
}

bool do_cancel(const Request *request) {
    const SignalId signal = request_signal(request, 0);
    return !ID_IS_NULL(signal) && railway_cancel(request->sim->railway, signal, request->error);
}

bool do_auto(const Request *request) {
    const SignalId signal = request_signal(request, 0);
    if (!ID_IS_NULL(signal)) {
        railway_set_manual(request->sim->railway, signal, !command_is_on(request->command, 1));
    }
    return !ID_IS_NULL(signal);
}

bool do_hold(const Request *request) {
    const Train *train = request_train(request, 0);
    if (train != NULL) {
        railway_set_held(request->sim->railway, train->id, command_is_on(request->command, 1));
    }
    return train != NULL;
}

bool do_service(const Request *request) {
    const Train *train = request_train(request, 0);
    if (train == NULL) {
        return false;
    }
    if (!train->ability.powered) {
        return FAIL(request->error, "no_locomotive", "%s has no locomotive", train->name);
    }
    StationId stops[COMMAND_ARGUMENTS_MAX];
    const uint32_t count = request->command->count - 1;
    for (uint32_t i = 0; i < count; i++) {
        stops[i] = request_station(request, i + 1);
        if (ID_IS_NULL(stops[i])) {
            return false;
        }
    }
    const Service service = {
        .stops = {stops, count, count}, .repeat = count > 1, .dwell_s = DEFAULT_DWELL_S};
    railway_set_service(request->sim->railway, train->id, &service);
    railway_notice_fleet(request->sim->railway);
    return true;
}

// STOCK, or STOCK*N.
static bool add_vehicles(const Request *request, const char *word, Consist *consist) {
    const World *world = request->sim->world;
    char name[COMMAND_LINE_MAX + 1];
    text_store(name, sizeof name, word);
    char *star = ID_IS_NULL(world_find_stock(world, name)) ? strrchr(name, '*') : NULL;
    uint64_t count = 1;
    if (star != NULL) {
        *star = '\0';
        if (!text_to_integer(star + 1, &count) || count == 0) {
            return FAIL(request->error, "bad_argument",
                        "\"%s\" needs a count of 1 or more after its *", word);
        }
    }
    const StockId stock = world_find_stock(world, name);
    if (ID_IS_NULL(stock)) {
        return FAIL(request->error, "no_such_stock", "there is no stock %s; see help spawn", name);
    }
    if (count > CONSIST_MAX - consist->count) {
        return FAIL(request->error, "too_long", "a train may have %d vehicles at most",
                    CONSIST_MAX);
    }
    while (count-- > 0) {
        ARRAY_PUSH(consist, stock);
    }
    return true;
}

static bool place(const Request *request, const TrainPlan *plan) {
    Sim *sim = request->sim;
    Trail trail = {0};
    trail_lay(&trail, sim->world->track, &sim->fleet->settings, plan->front,
              world_consist_length_m(sim->world, &plan->consist));
    const bool has_room =
        railway_takes_stock(sim->railway, &trail, &plan->consist, request->error) &&
        railway_has_room(sim->railway, &trail, (TrainId){0}, request->error);
    trail_free(&trail);
    if (!has_room) {
        return false;
    }
    const TrainId train = fleet_spawn(sim->fleet, plan, request->error);
    if (ID_IS_NULL(train)) {
        return false;
    }
    railway_notice_fleet(sim->railway);
    json_object_set_new(request->reply, "new_train",
                        json_string(fleet_train(sim->fleet, train)->name));
    return true;
}

bool do_spawn(const Request *request) {
    const Track *track = request->sim->world->track;
    const RunId id = request_track(request, 0);
    if (ID_IS_NULL(id)) {
        return false;
    }
    const Run *run = track_run(track, id);
    const double at_m = request->command->arguments[1].number;
    if (at_m > run->length_m) {
        return FAIL(request->error, "bad_argument", "%s is only %.1f m long", run->name,
                    run->length_m);
    }
    TrainPlan plan = {.front = cursor_at(track, id, at_m, FORWARD), .brakes_applied = true};
    bool ok = true;
    for (uint32_t i = 2; ok && i < request->command->count; i++) {
        ok = add_vehicles(request, command_text(request->command, i), &plan.consist);
    }
    ok = ok && place(request, &plan);
    ARRAY_FREE(&plan.consist);
    return ok;
}

bool do_remove(const Request *request) {
    const Train *train = request_free_train(request, 0);
    if (train != NULL) {
        sim_remove_train(request->sim, train->id);
    }
    return train != NULL;
}
