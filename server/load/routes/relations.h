// A map's route relations for trains and trams, with what the file has of their members.
#pragma once

#include "load/input/format.h"
#include "load/osm/element.h"
#include "timetable/line.h"

typedef struct {
    int64_t id;
    Coordinate at; // NOWHERE if the file lacks it
    TextId name;
} RouteNode;

// It has no nodes if the file lacks it, or if it is neither track nor a platform.
typedef struct {
    int64_t id;
    bool is_track;
    TextId name;
    uint32_t first_node;
    uint32_t node_count;
} RouteWay;

typedef ARRAY(int64_t) ElementIds;

typedef struct {
    int64_t id;
    Line line;
    TextId destination;
    ElementIds nodes; // in order
    ElementIds ways;
} RouteRelation;

// Owns its arrays. A zeroed one is empty.
typedef struct {
    Texts texts;
    NameMap known_texts;
    ARRAY(RouteRelation) all; // by id
    ARRAY(RouteNode) nodes;   // the same
    ARRAY(RouteWay) ways;     // the same
    ARRAY(WayNode) way_nodes;
} Relations;

// Free them even if this fails.
bool relations_read(Relations *relations, Input *input, Format format, Error *error);
void relations_free(Relations *relations);

// NULL unless it is a member of one.
RouteNode *relations_node(const Relations *relations, int64_t id);
RouteWay *relations_way(const Relations *relations, int64_t id);
