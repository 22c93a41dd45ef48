// The people of a frame. Each is placed on the vehicle as it is drawn, so a rider cannot slide
// against it. All but the client's own player are shown between two scenes, like the trains.
#pragma once

#include "lib/frame/composer.h"
#include "proto/person.h"

// The composer must have drawn its trains. `self`, which may be NULL, stands for the player `name`.
void people_draw(Composer *composer, const Playback *playback, const char *name,
                 const rh_person *self);

Carrier frame_carrier(const Composer *composer, const rh_vehicle *vehicle);

// False when the frame does not have that vehicle.
bool frame_find_carrier(const Composer *composer, uint32_t id, Carrier *carrier);

rh_person frame_person(const char *name, const Walker *walker, const Carrier *own,
                       double speed_mps);
