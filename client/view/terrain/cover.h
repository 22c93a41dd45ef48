// What covers the land: woods, fields, and a town round each station of a world that lists no
// buildings of its own. All of it follows from the place, so every client draws the same. It
// borrows the world.
#pragma once

#include "view/geometry/shape.h"
#include "world/world.h"

// Fields and blocks of houses are made of squares this large.
#define COVER_PLOT_M 64.0
#define COVER_STREET_M 16.0 // along two sides of a plot in a town

#define COVER_VILLAGE 0.25 // how built up a place must be to have houses
#define COVER_CITY 1.3     // and to have terraces

typedef struct Cover Cover;

Cover *cover_create(const World *world);
void cover_free(Cover *cover);

// From 0 in the country. It is the same all over a plot.
double cover_built_up(const Cover *cover, Vec2 point);

// The same number for all of one field.
uint64_t cover_field(Vec2 point);

// Of plain grass, as beside the line.
Paint cover_grass(Vec2 point);

// Of the field or the town that a point lies in.
Paint cover_paint(const Cover *cover, Vec2 point);

// Whether listed scenery is close by; and whether that is, or track within this distance.
bool cover_has_scenery(const Cover *cover, Vec2 point);
bool cover_is_taken(const Cover *cover, Vec2 point, double clearance_m);
