#include "sim/report.h"

#include "proto/forms.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/travel/counts.h"

#include <inttypes.h>

#define PIPE_RELEASED_BAR 5.0
#define PIPE_SERVICE_DROP_BAR 1.5
#define CYLINDER_FULL_BAR 3.8

json_t *report_vehicles(const Sim *sim, const Train *train) {
    const Fleet *fleet = sim->fleet;
    const Vehicles *vehicles = &fleet->vehicles;
    json_t *list = json_array();
    Layout layout = layout_begin(sim->world->track, &fleet->settings, &train->trail);
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const Stock *stock = fleet_stock(fleet, i);
        const VehiclePose pose = layout_next(&layout, stock->shape, vehicles->gap_m[i]);
        json_t *form = form_vehicle(&(VehicleForm){.id = vehicles->id[i].n,
                                                   .stock = stock->name,
                                                   .centre = pose.centre,
                                                   .heading_deg = heading_degrees(pose.heading),
                                                   .length_m = stock->shape.length_m,
                                                   .speed_mps = vehicles->speed_mps[i],
                                                   .damage = vehicles->damage[i],
                                                   .dents = fleet_dents(fleet, i)});
        json_object_set_new(form, "coupler_kn", form_measure(vehicles->coupler_n[i] / 1000.0));
        json_object_set_new(form, "handbrake", json_boolean(vehicles->handbrake[i]));
        json_object_set_new(form, "load_t", form_measure(vehicles->load[i] * LOAD_STEP_KG / 1000));
        if (vehicles->load[i] > 0) {
            json_object_set_new(form, "goods", json_string(goods_names[vehicles->goods[i]]));
        }
        json_array_append_new(list, form);
    }
    return list;
}

json_t *report_train(const Sim *sim, const Train *train, bool with_vehicles) {
    const TrainForm form = {train->name, sim_driver_name(sim, train->id),
                            train_speed_mps(sim->fleet, train), train->odometer_m};
    return form_train(&form, with_vehicles ? report_vehicles(sim, train) : NULL);
}

// As on a UIC air brake: full service takes 1.5 bar from the pipe, and fills the cylinder.
static void add_pressures(const Sim *sim, const Train *train, json_t *form) {
    const double asked = sim->world->physics == PHYSICS_ARCADE
                             ? train->cab.brake
                             : sim->fleet->vehicles.pipe[train->first + train->makeup.loco];
    const bool vented = train->cab.emergency || train->wrecked || asked > 1;
    json_object_set_new(
        form, "pipe_bar",
        form_measure(vented ? 0 : PIPE_RELEASED_BAR - PIPE_SERVICE_DROP_BAR * asked));
    json_object_set_new(form, "cylinder_bar",
                        form_measure(CYLINDER_FULL_BAR * sim_braking(sim, train)));
}

json_t *report_cab(const Sim *sim, const Train *train) {
    const Cab *cab = &train->cab;
    const char *const *reversers = command_table[COMMAND_REVERSER].parameters[0].keywords;
    json_t *form = json_pack(
        "{s:o, s:o, s:o, s:o, s:s, s:b, s:o, s:b}", "throttle", form_measure(cab->throttle),
        "brake", form_measure(cab->brake), "loco_brake", form_measure(cab->loco_brake), "dynamic",
        form_measure(cab->dynamic_brake), "reverser", reversers[REVERSER_FORWARD - cab->reverser],
        "emergency", cab->emergency, "desired_kmh",
        cab->request.active ? form_measure(cab->request.speed_mps * KMH_PER_MPS) : json_null(),
        "protection_braking", train_is_braked_by_protection(sim->fleet, train));
    add_pressures(sim, train, form);
    return form;
}

static json_t *at_distance(Landmark landmark, json_t *form) {
    json_object_set_new(form, "distance_m", form_measure(landmark.distance_m));
    return form;
}

json_t *sim_ahead_json(const Sim *sim, TrainId train) {
    const World *world = sim->world;
    const Ahead ahead = railway_ahead(sim->railway, train);
    json_t *limit = NULL;
    json_t *signal = NULL;
    json_t *stop = NULL;
    if (isfinite(ahead.limit.distance_m)) {
        limit =
            at_distance(ahead.limit, json_pack("{s:o}", "limit_kmh",
                                               form_measure(ahead.limit.limit_mps * KMH_PER_MPS)));
    }
    if (isfinite(ahead.signal.distance_m)) {
        const uint32_t index = ID_INDEX(ahead.signal.signal);
        signal = at_distance(ahead.signal,
                             json_pack("{s:s, s:s}", "id", world->signals.items[index].name,
                                       "aspect", aspect_names[sim_aspects(sim)[index]]));
    }
    if (isfinite(ahead.stop.distance_m)) {
        stop = at_distance(ahead.stop, json_pack("{s:s}", "station",
                                                 world_station(world, ahead.stop.station)->name));
        const TrackPose marker = cursor_pose(world->track, NULL, ahead.stop.place);
        form_add_point(stop, marker.at);
        json_object_set_new(stop, "heading_deg", form_measure(heading_degrees(marker.heading)));
    }
    return json_pack("{s:o, s:o?, s:o?, s:o?, s:o, s:o, s:i, s:b}", "limit_kmh",
                     form_measure(ahead.limit_mps * KMH_PER_MPS), "next_limit", limit,
                     "next_signal", signal, "next_stop", stop, "authority_m",
                     form_measure(ahead.authority_m), "gradient", form_measure(ahead.gradient),
                     "direction", ahead.direction, "warning", ahead.warning);
}

json_t *sim_frame_json(const Sim *sim) {
    json_t *trains = json_array();
    FLEET_EACH (const Train, train, sim->fleet) {
        json_array_append_new(trains, report_train(sim, train, true));
    }
    json_t *frame = form_frame(sim_time_s(sim), trains);
    json_object_set_new(frame, "people", people_json(sim));
    return frame;
}

static const char *train_name(const Sim *sim, TrainId id) {
    const Train *train = fleet_train(sim->fleet, id);
    return train != NULL ? train->name : NULL;
}

// A player who has lost the connection is not to blame.
static json_t *driver_to_blame(const Sim *sim, TrainId train) {
    const Seat *seat = seat_in_train(sim, train);
    if (seat != NULL && !seat->away) {
        return json_string(seat->name);
    }
    return train_name(sim, train) != NULL && railway_has_service(sim->railway, train)
               ? json_string(AI_NAME)
               : json_null();
}

static void add_particulars(const Sim *sim, const Event *event, json_t *form) {
    if (event->notice > 0) {
        json_object_update(form, json_array_get(sim->employ.notices, event->notice - 1));
    } else if (event->kind == EVENT_ARRIVE) {
        const Arrival arrival = railway_arrival(sim->railway, event->train);
        json_object_set_new(form, "overshoot_m", form_measure(arrival.error_m));
        json_object_set_new(form, "delay_s", form_time(arrival.late_s));
        json_object_set_new(form, "roughness_mps2", form_measure(arrival.roughness_mps2));
    } else if (event->kind == EVENT_COUPLER_BREAK) {
        json_object_set_new(form, "behind_vehicle", json_integer(event->vehicle));
    } else if (event->kind == EVENT_DEADLOCK) {
        char *why = railway_explain_train(sim->railway, event->train);
        json_object_set_new(form, "waits_for", json_string(train_name(sim, event->other)));
        json_object_set_new(form, "message", json_string(why));
        free(why);
    } else if (event->kind == EVENT_CLEARED || event->kind == EVENT_REJOINED) {
        json_object_set_new(form, event->kind == EVENT_CLEARED ? "train" : "other",
                            json_string(event->gone));
        json_object_set_new(form, "vehicles", json_integer(event->vehicle_count));
    } else if (event->cause != NULL && event->trip == 0) {
        json_object_set_new(form, "speed_mps", form_measure(event->speed_mps));
    }
}

static void add_trip(const Sim *sim, const Event *event, json_t *form) {
    const Timetable *timetable = sim->world->timetable;
    const Trip *trip = timetable_trip(timetable, (TripId){event->trip});
    const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
    char start[CLOCK_TEXT_SIZE];
    if (event->gone[0] != '\0') {
        json_object_set_new(form, "train", json_string(event->gone));
    }
    json_object_update_new(
        form, json_pack("{s:s, s:s, s:s}", "trip", timetable_text(timetable, trip->id),
                        "trip_start", clock_format(trip->start_s, start), "line",
                        timetable_text(timetable, timetable_line(timetable, pattern->line)->name)));
    if (event->kind == EVENT_ARRIVE || event->kind == EVENT_DEPART) {
        const Call *call = &pattern_calls(timetable, pattern)[event->call];
        json_object_set_new(form, "stop", json_string(timetable_text(timetable, call->stop_id)));
        form_add_degrees(form, sim->world->origin, event->at);
    } else if (event->kind == EVENT_TRIP_CANCELLED) {
        json_object_del(form, "cause");
        json_object_set_new(form, "message", json_string(event->cause));
    }
}

json_t *sim_event_json(const Sim *sim, const Event *event) {
    static const char *const names[EVENT_KIND_COUNT] = {
        [EVENT_ARRIVE] = "arrive",
        [EVENT_DEPART] = "depart",
        [EVENT_COLLISION] = "collision",
        [EVENT_DERAILMENT] = "derailment",
        [EVENT_COUPLER_BREAK] = "coupler_break",
        [EVENT_SIGNAL_PASSED_AT_DANGER] = "signal_passed_at_danger",
        [EVENT_DEADLOCK] = "deadlock",
        [EVENT_STOP_SKIPPED] = "stop_skipped",
        [EVENT_CLEARED] = "cleared",
        [EVENT_REJOINED] = "rejoined",
        [EVENT_ENTER] = "enter",
        [EVENT_EXIT] = "exit",
        [EVENT_TRIP_CANCELLED] = "trip_cancelled",
        [EVENT_STOP_SCORED] = "stop_scored",
        [EVENT_JOB_DONE] = "job_done",
        [EVENT_JOB_ENDED] = "job_ended",
    };
    const World *world = sim->world;
    json_t *form = json_pack(
        "{s:o, s:s, s:s?, s:s*, s:s*, s:s*, s:s*, s:s*}", "t", form_time(sim_time_s(sim)), "event",
        names[event->kind], "train", train_name(sim, event->train), "other",
        train_name(sim, event->other), "station",
        ID_IS_NULL(event->station) ? NULL : world_station(world, event->station)->name, "junction",
        ID_IS_NULL(event->junction) ? NULL : track_junction(world->track, event->junction)->name,
        "signal",
        ID_IS_NULL(event->signal) ? NULL : world->signals.items[ID_INDEX(event->signal)].name,
        "cause", event->cause);
    add_particulars(sim, event, form);
    if (event->trip != 0) {
        add_trip(sim, event, form);
    }
    if (event_is_mishap(event)) {
        json_object_set_new(form, "driver", driver_to_blame(sim, event->train));
    }
    if (event->kind == EVENT_COLLISION && !ID_IS_NULL(event->other)) {
        json_object_set_new(form, "other_driver", driver_to_blame(sim, event->other));
    }
    return form;
}

json_t *sim_summary_json(const Sim *sim) {
    double distance_m = sim->departed_m;
    FLEET_EACH (const Train, train, sim->fleet) {
        distance_m += train->odometer_m;
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    const uint64_t *counts = sim->event_counts;
    return json_pack("{s:o, s:I, s:I, s:o, s:I, s:I, s:I, s:I, s:I, s:I, s:o, s:o, s:s}", "sim_s",
                     form_time(sim_time_s(sim)), "trains", (json_int_t)sim->fleet->train_count,
                     "vehicles", (json_int_t)sim->fleet->vehicles.count, "distance_km",
                     form_measure(distance_m / 1000), "arrivals", (json_int_t)counts[EVENT_ARRIVE],
                     "collisions", (json_int_t)counts[EVENT_COLLISION], "derailments",
                     (json_int_t)counts[EVENT_DERAILMENT], "coupler_breaks",
                     (json_int_t)counts[EVENT_COUPLER_BREAK], "signals_passed_at_danger",
                     (json_int_t)counts[EVENT_SIGNAL_PASSED_AT_DANGER], "deadlocks",
                     (json_int_t)counts[EVENT_DEADLOCK], "longest_wait_s",
                     form_time(railway_longest_wait_s(sim->railway)), "passengers",
                     travel_summary_json(sim), "hash", hash);
}
