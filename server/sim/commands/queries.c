// Commands that only look.
#include "proto/forms.h"
#include "sim/commands/boards.h"
#include "sim/commands/handlers.h"
#include "sim/report.h"
#include "sim/state/seats.h"
#include "sim/travel/counts.h"

static void add_place(json_t *form, Vec3 at) {
    json_object_set_new(form, "x", form_measure(at.x));
    json_object_set_new(form, "y", form_measure(at.y));
}

bool do_help(const Request *request) {
    CommandKind only = COMMAND_NONE;
    if (request->command->count > 0 &&
        !command_find(command_text(request->command, 0), &only, request->error)) {
        return false;
    }
    json_t *list = request_list(request, "help");
    for (CommandKind kind = COMMAND_HELP; kind < COMMAND_KIND_COUNT; kind++) {
        const CommandInfo *info = &command_table[kind];
        if (only == COMMAND_NONE || only == kind) {
            char *usage = command_usage(kind);
            json_array_append_new(list, json_pack("{s:s, s:s, s:s}", "usage", usage, "role",
                                                  role_names[info->role], "help", info->help));
            free(usage);
        }
    }
    if (only == COMMAND_SPAWN) {
        list = request_list(request, "stock");
        ARRAY_EACH (const Stock, stock, &request->sim->world->stock) {
            json_array_append_new(list, json_string(stock->name));
        }
    }
    return true;
}

static json_t *describe_train(const Sim *sim, const Train *train, bool with_vehicles) {
    const Track *track = sim->world->track;
    const Cursor front = trail_front(&train->trail);
    const StationId stop = sim_next_stop(sim, train->id);
    json_t *form = report_train(sim, train, with_vehicles);
    json_object_update_new(
        form, json_pack("{s:s, s:o, s:i, s:b, s:b, s:s?}", "track",
                        track_run(track, leg_run(front.leg))->name, "at_m",
                        form_measure(cursor_offset_m(track, front)), "vehicle_count", train->count,
                        "powered", train->ability.powered, "wrecked", train->wrecked, "next_stop",
                        ID_IS_NULL(stop) ? NULL : world_station(sim->world, stop)->name));
    json_object_set_new(form, "passengers", json_integer(travel_in_train(sim, train)));
    json_object_set_new(form, "delay_s", form_time(railway_delay_s(sim->railway, train->id)));
    json_object_set_new(form, "departs_in_s",
                        form_time(railway_departs_in_s(sim->railway, train->id)));
    add_place(form, cursor_pose(track, &sim->fleet->settings, front).at);
    boards_describe_train(sim, train->id, form);
    return form;
}

static void list_train(const Sim *sim, uint32_t slot, json_t *list) {
    const Train *train = &sim->fleet->trains.items[slot];
    if (!ID_IS_NULL(train->id)) {
        json_array_append_new(list, describe_train(sim, train, false));
    }
}

bool do_show(const Request *request) {
    const Sim *sim = request->sim;
    const Train *train = request_train(request, 0);
    if (train == NULL) {
        return false;
    }
    json_t *ahead = sim_ahead_json(sim, train->id);
    json_t *form = describe_train(sim, train, true);
    json_object_update_new(form, json_pack("{s:b, s:b, s:o, s:O}", "stopped",
                                           train_is_stopped(sim->fleet, train), "starting",
                                           sim_is_starting(sim, train), "cab",
                                           report_cab(sim, train), "ahead", ahead));
    json_object_update_new(form, json_pack("{s:s, s:b, s:o}", "doors",
                                           train->cab.doors == DOORS_SHUT ? "closed" : "open",
                                           "shunting", railway_is_shunting(sim->railway, train->id),
                                           "mass_t", form_measure(train->ability.mass_kg / 1000)));
    json_object_set_new(request->reply, "train", form);
    json_object_set_new(request->reply, "ahead", ahead);
    return true;
}

static void list_damage(const Sim *sim, uint32_t slot, json_t *list) {
    const Train *train = &sim->fleet->trains.items[slot];
    json_t *vehicles = NULL;
    for (uint32_t i = 0; !ID_IS_NULL(train->id) && i < train->count; i++) {
        if (sim->fleet->vehicles.damage[train->first + i] > 0) {
            vehicles = vehicles != NULL ? vehicles : report_vehicles(sim, train);
            json_t *form = json_array_get(vehicles, i);
            json_object_update_new(form,
                                   json_pack("{s:s, s:i}", "train", train->name, "number", i + 1));
            json_array_append(list, form);
        }
    }
    json_decref(vehicles);
}

bool do_damage(const Request *request) {
    if (request->command->count == 0) {
        return do_list(request);
    }
    const Train *train = request_train(request, 0);
    if (train != NULL) {
        list_damage(request->sim, ID_INDEX(train->id), request_list(request, "damage"));
    }
    return train != NULL;
}

static void list_signal(const Sim *sim, uint32_t index, json_t *list) {
    const Track *track = sim->world->track;
    const Signal *signal = &sim->world->signals.items[index];
    json_t *form = json_pack("{s:s, s:s, s:b, s:s, s:o, s:s}", "id", signal->name, "aspect",
                             aspect_names[sim_aspects(sim)[index]], "auto",
                             !railway_is_manual(sim->railway, ID_AT(SignalId, index)), "track",
                             track_run(track, leg_run(signal->place.leg))->name, "at_m",
                             form_measure(cursor_offset_m(track, signal->place)), "facing",
                             leg_direction(signal->place.leg) == FORWARD ? "forward" : "backward");
    add_place(form, cursor_pose(track, NULL, signal->place).at);
    json_array_append_new(list, form);
}

bool do_signals(const Request *request) {
    if (request->command->count == 0) {
        return do_list(request);
    }
    json_t *list = request_list(request, "signals");
    for (uint32_t i = 0; i < request->sim->world->signals.count; i++) {
        if (railway_is_manual(request->sim->railway, ID_AT(SignalId, i))) {
            list_signal(request->sim, i, list);
        }
    }
    return true;
}

static json_t *describe_junction(const Sim *sim, JunctionId id) {
    const Track *track = sim->world->track;
    const Junction *junction = track_junction(track, id);
    json_t *tracks = json_array();
    json_t *paths = json_array();
    for (uint32_t i = 0; i < junction->arrivals.count; i++) {
        const LegId from = junction->arrivals.items[i];
        const LegId to = track_next(track, &sim->fleet->settings, from);
        const char *name = track_run(track, leg_run(from))->name;
        json_array_append_new(tracks, json_string(name));
        if (!ID_IS_NULL(to) && from.n < leg_reverse(to).n &&
            track_path_is_set(track, &sim->fleet->settings, from, to)) {
            json_array_append_new(paths,
                                  json_pack("[s, s]", name, track_run(track, leg_run(to))->name));
        }
    }
    json_t *form = json_pack("{s:s, s:s, s:o, s:o, s:s?}", "id", junction->name, "kind",
                             junction_kind_names[junction->kind], "tracks", tracks, "set", paths,
                             "locked_by", railway_lock_owner(sim->railway, id));
    add_place(form, junction->at);
    return form;
}

// Joints and buffer stops are left out: there is nothing to do with them.
static void list_junction(const Sim *sim, uint32_t index, json_t *list) {
    const Junction *junction = &sim->world->track->junctions.items[index];
    if (junction_is_switch(junction) || junction->kind == JUNCTION_DIAMOND) {
        json_array_append_new(list, describe_junction(sim, ID_AT(JunctionId, index)));
    }
}

static void list_station(const Sim *sim, uint32_t index, json_t *list) {
    const World *world = sim->world;
    const Station *station = &world->stations.items[index];
    json_t *platforms = json_array();
    json_t *form = json_pack("{s:s, s:s, s:o}", "id", station->name, "name", station->title,
                             "platforms", platforms);
    json_object_set_new(form, "waiting",
                        json_integer(travel_at_station(sim, ID_AT(StationId, index))));
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        json_array_append_new(platforms, json_pack("{s:s, s:o, s:o}", "track",
                                                   track_run(world->track, platform->run)->name,
                                                   "from_m", form_measure(platform->from_m), "to_m",
                                                   form_measure(platform->to_m)));
        if (platform == station->platforms.items) {
            const Cursor middle =
                cursor_at(world->track, platform->run, platform_middle_m(platform), FORWARD);
            const Vec3 at = cursor_pose(world->track, NULL, middle).at;
            add_place(form, at);
            json_object_set_new(form, "z", form_measure(at.z));
            form_add_degrees(form, world->origin, vec3_plan(at));
        }
    }
    json_array_append_new(list, form);
}

static json_t *goods_json(GoodsSet set) {
    json_t *list = json_array();
    for (Goods goods = GOODS_FIRST_FREIGHT; goods < GOODS_KIND_COUNT; goods++) {
        if ((set & goods_bit(goods)) != 0) {
            json_array_append_new(list, json_string(goods_names[goods]));
        }
    }
    return list;
}

static void list_industry(const Sim *sim, uint32_t index, json_t *list) {
    const Premises *works = &freight_estate(sim->employ.freight)->industries.items[index];
    json_t *form = json_pack("{s:s, s:s, s:s, s:o, s:o}", "id", works->name, "name", works->title,
                             "track", track_run(sim->world->track, works->run)->name, "makes",
                             goods_json(works->makes), "wants", goods_json(works->wants));
    form_add_point(form, works->at);
    json_array_append_new(list, form);
}

// Appends the rows, if any, for one thing.
typedef void Lister(const Sim *sim, uint32_t index, json_t *list);

static Lister *const listers[COMMAND_KIND_COUNT] = {
    [COMMAND_TRAINS] = list_train,     [COMMAND_DAMAGE] = list_damage,
    [COMMAND_SIGNALS] = list_signal,   [COMMAND_JUNCTIONS] = list_junction,
    [COMMAND_STATIONS] = list_station, [COMMAND_INDUSTRIES] = list_industry,
};

uint32_t sim_list_length(const Sim *sim, const Command *command) {
    switch (command->count == 0 ? command->kind : COMMAND_NONE) {
    case COMMAND_TRAINS:
    case COMMAND_DAMAGE:
        return sim->fleet->trains.count;
    case COMMAND_SIGNALS:
        return sim->world->signals.count;
    case COMMAND_JUNCTIONS:
        return sim->world->track->junctions.count;
    case COMMAND_INDUSTRIES:
        return freight_estate(sim->employ.freight)->industries.count;
    case COMMAND_STATIONS:
        return sim->world->stations.count;
    default:
        return 0;
    }
}

json_t *sim_list_part(const Sim *sim, CommandKind kind, uint32_t first, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = first; i < first + count; i++) {
        listers[kind](sim, i, list);
    }
    return list;
}

bool do_list(const Request *request) {
    const Command *command = request->command;
    json_object_set_new(
        request->reply, command_table[command->kind].name,
        sim_list_part(request->sim, command->kind, 0, sim_list_length(request->sim, command)));
    return true;
}

bool do_why(const Request *request) {
    const Railway *railway = request->sim->railway;
    const Train *train = request_train(request, 0);
    const SignalId signal = train == NULL ? request_signal(request, 0) : (SignalId){0};
    if (train == NULL && ID_IS_NULL(signal)) {
        return FAIL(request->error, "no_such_train", "there is no train or signal %s",
                    command_text(request->command, 0));
    }
    char *sentence = train != NULL ? railway_explain_train(railway, train->id)
                                   : railway_explain_signal(railway, signal);
    json_object_set_new(request->reply, "why", json_string(sentence));
    free(sentence);
    return true;
}
