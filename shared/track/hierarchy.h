// A customizable contraction hierarchy over legs (Dibbelt, Strasser and Wagner, 2016). Legs are
// taken out one by one, and the neighbours of each are linked to one another in its stead. Any
// cheapest path then has an equal that only climbs in rank and then only falls, and a railway has
// so few ways across it that a leg can climb to only some hundreds of others.
#pragma once

#include "track/graph.h"

// A way from the start of one leg to the start of another.
typedef struct {
    LegId from;
    LegId to;
    float cost; // may be infinite
} Arc;

typedef ARRAY(Arc) Arcs;

// A leg's turn in the taking out, from 0. A network too tangled to finish in proportionate time
// has all its last legs share the highest, as if it cost nothing to go between them.
typedef uint32_t Rank;

// The shape, which does not depend on costs. It owns its arrays.
typedef struct {
    Rank *rank_of_leg;
    uint32_t rank_count;
    uint32_t *first_link; // by rank, with one more at the end
    Rank *links;          // to higher ranks, lowest first. The first leads on to all the others
} Hierarchy;

typedef struct {
    Rank higher;
    float cost;
} Shortcut;

// The links that some cheapest path takes in one direction. They are far fewer than all.
typedef struct {
    uint32_t *first;     // by rank, with one more at the end
    ARRAY(Shortcut) all; // those of one rank in order of cost
} Shortcuts;

// A hierarchy's links under one set of costs. It owns its arrays.
typedef struct {
    Shortcuts up;
    Shortcuts down;
} Tariff;

Hierarchy hierarchy_create(uint32_t leg_count, const Arcs *arcs);
void hierarchy_free(Hierarchy *hierarchy);

// The arcs must be among those that the hierarchy was made from.
Tariff tariff_create(const Hierarchy *hierarchy, const Arcs *arcs);
void tariff_free(Tariff *tariff);
