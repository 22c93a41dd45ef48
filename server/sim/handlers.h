// What each command of the world does. Private to the module.
#pragma once

#include "sim/state.h"

// queries.c
Handler do_help, do_trains, do_signals, do_junctions, do_stations, do_show, do_why;

// driving.c
Handler do_take, do_leave, do_speed, do_lever, do_reverser, do_emergency, do_horn, do_shunt,
    do_goto;

// shunting.c
Handler do_handbrake, do_rerail, do_uncouple, do_couple, do_switch;

// dispatching.c
Handler do_route, do_cancel, do_auto, do_hold, do_service, do_spawn, do_remove;

// sky.c
Handler do_sky, do_time, do_weather;

// Each looks up what an argument names, and fails with the request's error if there is none.
Train *request_train(const Request *request, uint32_t argument);
RunId request_track(const Request *request, uint32_t argument);
StationId request_station(const Request *request, uint32_t argument);
SignalId request_signal(const Request *request, uint32_t argument);

// The same for a train that the actor may work on: their own, or one that nobody drives. A
// dispatcher may also work on the AI's, and an admin on any.
Train *request_free_train(const Request *request, uint32_t argument);

// The train that the actor sits in.
Train *request_own_train(const Request *request);
