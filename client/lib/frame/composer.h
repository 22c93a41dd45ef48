// Turns the scenes into a frame: every vehicle laid along the track, with the switches and signals
// of the same moment. A Composer owns its frame, and borrows its World.
#pragma once

#include "lib/api/railhead.h"
#include "lib/frame/districts.h"
#include "lib/frame/life.h"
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
    ShownDistricts districts;

    bool has_frame;
    rh_frame frame;
    ARRAY(rh_train) trains;
    ARRAY(rh_vehicle) vehicles;
    ARRAY(rh_dents) dents;
    FramePlatforms platforms;
    DrawnTrains drawn;
    ARRAY(rh_person) people;
    Items named;    // held, for the people's names
    Ground *ground; // NULL until it is needed

    DrawnTrains drawn_before; // scratch
    Trail trail;
    ARRAY(SavedChoice) saved;
} Composer;

Composer *composer_create(const World *world);
void composer_free(Composer *composer);

Ground *composer_ground(Composer *composer, Atlas *atlas);
void composer_clear_people(Composer *composer);

// The playback's clock must be running.
void composer_draw(Composer *composer, const Playback *playback);
