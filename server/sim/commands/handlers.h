// What each command of the world does.
#pragma once

#include "sim/commands/request.h"

typedef bool Handler(const Request *request);

// queries.c
Handler do_help, do_list, do_signals, do_show, do_damage, do_why;

// boards.c
Handler do_lines, do_departures, do_timetable;

// graph.c
Handler do_graph;

// geography.c
Handler do_ground, do_locate;

// driving.c
Handler do_take, do_leave, do_unseat, do_speed, do_lever, do_reverser, do_emergency, do_horn,
    do_shunt, do_goto, do_doors;

// hiring.c
Handler do_jobs, do_accept, do_abandon;

// logbooks.c
Handler do_logbook, do_ranking;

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
Handler do_exits, do_route, do_cancel, do_auto, do_hold, do_service, do_spawn, do_remove;

// sky.c
Handler do_sky, do_time, do_weather;
