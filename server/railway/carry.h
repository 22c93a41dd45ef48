// Takes a railway over to the next edition of its world. A path that the change does not touch
// stays exactly as it is. One whose plan it touches is cut back and planned on as the router has
// time, and one whose held track it touches is laid and locked again.
#pragma once

#include "railway/railway.h"
#include "world/succession.h"

// Whether every train keeps the track that it covers and holds, and every route its own.
bool railway_may_carry(const Railway *railway, const Succession *succession, Error *error);

typedef enum {
    UPSET_HALTED,        // the track ahead of it had changed
    UPSET_MOVED,         // its own had gone
    UPSET_REMOVED,       // and there was no room for it elsewhere
    UPSET_LOST_STOP,     // a station of its service has gone
    UPSET_CANCELLED,     // its trip has
    UPSET_REGAINED_STOP, // a station that it had lost is back
    UPSET_ADDED,         // the edition brought it
    UPSET_LEFT_OUT,      // but there was no room for it
} UpsetKind;

// What an edition has done to one train.
typedef struct {
    UpsetKind kind;
    TrainId train;
    char name[NAME_SIZE];
    double odometer_m;
} Upset;

typedef ARRAY(Upset) Upsets;

// Moves all the state of a railway and its fleet into new ones, whatever that takes.
void railway_carry(Railway *to, Railway *from, const Succession *succession, Upsets *upsets);
