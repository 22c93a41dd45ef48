#include "load/traffic/made_stations.h"

#define STOP_TITLE "Stop "

bool station_is_made_up(const Station *station) {
    return station->name[0] == 'P' &&
           strncmp(station->title, STOP_TITLE, strlen(STOP_TITLE)) == 0 &&
           strcmp(station->name + 1, station->title + strlen(STOP_TITLE)) == 0;
}

Station station_make_up(const World *world) {
    Station station = {0};
    for (uint32_t number = world->stations.count + 1;
         station.name == NULL || !ID_IS_NULL(world_find_station(world, station.name)); number++) {
        free(station.name);
        free(station.title);
        station = (Station){.name = text_format("P%u", number),
                            .title = text_format(STOP_TITLE "%u", number)};
    }
    return station;
}
