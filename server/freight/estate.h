// The sidings and the industries of a world. All of it follows from the world, which it borrows.
#pragma once

#include "world/world.h"

#define SIDING_LEAST_M 120.0

// An industry on its track. It owns nothing.
typedef struct {
    const char *name;
    const char *title;
    RunId run;
    Vec3 at;
    GoodsSet makes;
    GoodsSet wants;
    bool is_found; // and not listed by the world, so that its title does not say where it is
} Premises;

typedef struct {
    ARRAY(RunId) sidings; // in order; those where wagons are in nobody's way
    ARRAY(Premises) industries;
    uint32_t *industry_on; // by run, counting from 1; NULL if there are none
} Estate;

// A world that has jobs and lists no industries gets some at its sidings.
Estate estate_create(const World *world);
void estate_free(Estate *estate);

bool estate_has_siding(const Estate *estate, RunId run);

// NULL if that track has none.
static inline const Premises *estate_industry_on(const Estate *estate, RunId run) {
    const uint32_t number = estate->industry_on != NULL ? estate->industry_on[ID_INDEX(run)] : 0;
    return number > 0 ? &estate->industries.items[number - 1] : NULL;
}
