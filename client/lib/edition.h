// Follows the server from one edition of its world to the next.
#pragma once

#include "lib/state.h"
#include "proto/note.h"

// Between leaving and entering the client has no world.
void edition_leave(rh_client *client);

void edition_drop_former(rh_client *client);

// Takes over a share of the world.
void edition_enter(rh_client *client, const World *world);

void edition_receive(rh_client *client, const Note *note);
