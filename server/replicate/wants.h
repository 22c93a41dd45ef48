// The items that a client should have, while its snapshot is made.
#pragma once

#include "proto/scene.h"

// In order of need.
typedef enum {
    URGENCY_OWN,   // the sky, the client's cab and train, and the train that it follows
    URGENCY_SHOWN, // a train to be sent whole, whose wagons would otherwise vanish from view
    URGENCY_DISTRICT,
    URGENCY_NEW,
    URGENCY_MOTION,
    URGENCY_LIFE, // loads and waiting people, which take only the room that is left
} Urgency;

// An item that a client should have.
typedef struct {
    Item *item;
    double distance_m;
    bool own;

    // Only when not all fit:
    bool deferred;
    const Item *earlier; // the baseline's, if `item` continues it
    Urgency urgency;
    double weight; // within its urgency
    uint32_t bits;
} Want;

typedef ARRAY(Want) Wants;

// Puts the wants from this one on in the order of a scene.
void wants_sort_from(Wants *wants, uint32_t first);
