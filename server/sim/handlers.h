// What each command of the world does. Private to the module.
#pragma once

#include "sim/state.h"

// queries.c
Handler do_help, do_list, do_show, do_damage, do_why;

// geography.c
Handler do_ground, do_locate;

// driving.c
Handler do_take, do_leave, do_unseat, do_speed, do_lever, do_reverser, do_emergency, do_horn,
    do_shunt, do_goto;

// shunting.c
Handler do_handbrake, do_rerail, do_uncouple, do_couple, do_switch;

// appear.c
Handler do_appear;

// on_foot.c
Handler do_people, do_vanish, do_walk, do_jump, do_board, do_alight, do_climb;

// crew.c
Handler do_crew;

// work.c
Handler do_work;

// dispatching.c
Handler do_route, do_cancel, do_auto, do_hold, do_service, do_spawn, do_remove;

// sky.c
Handler do_sky, do_time, do_weather;

// Each looks up what an argument names, and fails with the request's error if there is none.
Train *request_train(const Request *request, uint32_t argument);
RunId request_track(const Request *request, uint32_t argument);
JunctionId request_junction(const Request *request, uint32_t argument);
StationId request_station(const Request *request, uint32_t argument);
SignalId request_signal(const Request *request, uint32_t argument);

// The same for a train that the actor may work on: their own, one that they crew, or one that
// nobody drives. A dispatcher may also work on the AI's, and an admin on any.
Train *request_free_train(const Request *request, uint32_t argument);
bool request_may_work_on(const Request *request, const Train *train);

// The train that the actor sits in.
Train *request_own_train(const Request *request);

// The actor's figure on foot; and the vehicle that it rides or is nearest to, which lasts until
// anyone next looks round.
Person *request_person(const Request *request);
const Carrier *request_nearest_vehicle(const Request *request, const Person *person);

// Makes a draft the actor's figure, and describes it in the reply.
bool request_place_person(const Request *request, const Person *draft);

// The work of `uncouple`, on a train that the actor may work on, and of `switch`.
bool request_uncouple(const Request *request, const Train *train, uint32_t behind);
bool request_throw(const Request *request, JunctionId id, RunId run);
