// Turns the scenes into a frame: every vehicle laid along the track, with the switches and signals
// of the same moment. A Stage owns its frame, and borrows its World.
#pragma once

#include "lib/playback.h"
#include "lib/railhead.h"
#include "people/people.h"

// A train as it was last drawn.
typedef struct {
    Item *item; // held, for the frame's names
    double travel_m;
} Drawn;

typedef ARRAY(Drawn) DrawnTrains;

typedef struct {
    LegId leg;
    uint8_t choice;
} SavedChoice;

typedef struct {
    const World *world;
    TrackSettings settings;
    uint8_t *aspects;
    Scene districts; // those that the two above now show

    bool has_frame;
    rh_frame frame;
    ARRAY(rh_train) trains;
    ARRAY(rh_vehicle) vehicles;
    ARRAY(rh_dents) dents;
    DrawnTrains drawn;
    ARRAY(rh_person) people;
    Items named;    // held, for the people's names
    Ground *ground; // NULL until it is needed

    DrawnTrains drawn_before; // scratch
    Trail trail;
    ARRAY(SavedChoice) saved;
} Stage;

Stage *stage_create(const World *world);
void stage_free(Stage *stage);

Ground *stage_ground(Stage *stage, Atlas *atlas);
void stage_clear_people(Stage *stage);

// The playback's clock must be running.
void stage_draw(Stage *stage, const Playback *playback);
void stage_set_marks(Stage *stage, const Playback *playback);
