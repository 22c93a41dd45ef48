#include "track/graph.h"

void track_free(Track *track) {
    if (track == NULL) {
        return;
    }
    ARRAY_EACH (Junction, junction, &track->junctions) {
        free(junction->name);
    }
    track_plan_free(&track->plan);
    ARRAY_FREE(&track->runs);
    ARRAY_FREE(&track->junctions);
    ARRAY_FREE(&track->pieces);
    ARRAY_FREE(&track->zones);
    ARRAY_FREE(&track->turntables);
    ARRAY_FREE(&track->plain_lines);
    name_map_free(&track->run_names);
    name_map_free(&track->junction_names);
    free(track->exits);
    free(track->plain_line_on);
    free(track->past_joint);
    free(track->exit_pool);
    free(track->arrival_pool);
    free(track->nearby);
    free(track);
}

RunId track_find_run(const Track *track, const char *name) {
    return (RunId){name_map_find(&track->run_names, name)};
}

JunctionId track_find_junction(const Track *track, const char *name) {
    return (JunctionId){name_map_find(&track->junction_names, name)};
}

bool junction_is_switch(const Junction *junction) {
    return junction->kind != JUNCTION_BUFFER_STOP && junction->kind != JUNCTION_JOINT &&
           junction->kind != JUNCTION_DIAMOND;
}

uint32_t track_exit_index(const Track *track, LegId from, LegId to) {
    const LegList exits = track_exits(track, from);
    uint32_t index = 0;
    while (index < exits.count && !ID_EQUAL(exits.items[index], to)) {
        index++;
    }
    return index;
}
