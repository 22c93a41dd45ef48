// The light of an hour and its weather: where the sun stands, and the colours of the sky and the
// air. Colours are red, green and blue as x, y and z, with 1 for full.
#pragma once

#include "view/geometry/space.h"

typedef struct {
    double time_of_day_s;
    double cloud, fog, rain; // from 0 to 1
} Weather;

typedef struct {
    Weather weather;
    Vec3 sun;       // the unit direction to it, even at night
    Vec3 source;    // the same for what shines on the land: the sun, or the moon
    Vec3 direct;    // its light on a face that is square to it
    Vec3 ambient;   // the light in the shade
    Vec3 zenith;    // of the sky
    Vec3 haze;      // of the air far away, and of the sky at the horizon
    Vec3 glow;      // added to that toward a low sun
    Vec3 clouds;    // of their lit side
    double shade;   // how dark shadows are, from 0 to 1. It is 0 whenever lamps are lit
    double lamps;   // how far lamps outshine the day, from 0 to 1
    double stars;   // the same
    double clear_m; // how far one can see
} Daylight;

// A day in late spring, at 48 degrees north.
Daylight daylight_make(Weather weather);

// The same seen from inside a tunnel, as `gloom` goes from 0 to 1.
Daylight daylight_dimmed(Daylight daylight, double gloom);

// The share of a thing's colour that the air takes over, as the shaders reckon it.
double daylight_veil(const Daylight *daylight, double distance_m, double sight_m);
