// The figure of a command's player, who is on foot.
#pragma once

#include "sim/commands/request.h"

// NULL if they have none.
Person *request_find_person(const Request *request);
// The same, with the request's error.
Person *request_person(const Request *request);

// That they ride or are nearest to. It lasts until anyone next looks round.
const Carrier *request_nearest_vehicle(const Request *request, const Person *person);
// Makes a draft the actor's figure, and describes it in the reply.
bool request_place_person(const Request *request, const Person *draft);
