// Which key each session has. A session that only looks on has no badge.
#pragma once

#include "sim/state/state.h"

// Each is NULL if there is none.
const Badge *badge_of_actor(const Sim *sim, ActorId actor);
const Badge *badge_named(const Sim *sim, const char *name);
void badge_issue(Sim *sim, ActorId actor, const char *name, PlayerKey key);
void badge_return(Sim *sim, ActorId actor);
void badges_archive(Archive *archive, Sim *sim);
// A session whose key was never told, such as a script, goes by its name.
PlayerKey player_key(const Sim *sim, ActorId actor, const char *name);
