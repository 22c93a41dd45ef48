// Gathers stops, platforms and station nodes into stations, by name and nearness.
#include "load/map/sites.h"

#define SAME_NAME_M 500.0 // sites of one name this near are one station
#define BORROW_NAME_M 250.0

typedef struct {
    const Site *site;
    const char *title; // or NULL
    uint32_t track_kinds;
    uint32_t station; // index + 1
} Member;

typedef struct {
    ARRAY(Member) members;
    ARRAY(Station) stations;
    Grid grid;
    Indices near;
} Gathering;

static void list_members(Gathering *gathering, const Sites *sites) {
    ARRAY_EACH (const Site, site, sites) {
        const bool is_stop = site->facility->kind == FACILITY_STOP && site->on_track;
        const uint32_t kinds = is_stop ? 1U << site->traits.kind : site->facility->track_kinds;
        if (site->facility->kind >= FACILITY_STOP && kinds != 0) {
            grid_add(&gathering->grid, site->at, gathering->members.count);
            ARRAY_PUSH(&gathering->members, (Member){site, site->facility->name, kinds, 0});
        }
    }
    grid_sort(&gathering->grid);
}

// The name of the nearest stop or station for the same trains, or NULL.
static const char *nearest_name(Gathering *gathering, const Member *member) {
    const char *name = NULL;
    double nearest_m = INFINITY;
    grid_find(&gathering->grid, member->site->at, BORROW_NAME_M, &gathering->near);
    ARRAY_EACH (const uint32_t, index, &gathering->near) {
        const Member *other = &gathering->members.items[*index];
        const Facility *facility = other->site->facility;
        const double distance_m = vec2_distance(other->site->at, member->site->at);
        if (facility->name != NULL && facility->kind != FACILITY_PLATFORM &&
            (other->track_kinds & member->track_kinds) != 0 && distance_m < nearest_m) {
            name = facility->name;
            nearest_m = distance_m;
        }
    }
    return name;
}

// A platform is often named for its number or its direction, so its neighbours' name is better.
static const char *choose_title(Gathering *gathering, const Member *member) {
    const Facility *facility = member->site->facility;
    if (facility->name != NULL && facility->kind != FACILITY_PLATFORM) {
        return facility->name;
    }
    const char *borrowed = nearest_name(gathering, member);
    if (borrowed != NULL || facility->kind == FACILITY_PLATFORM) {
        return borrowed != NULL ? borrowed : facility->name;
    }
    return STATION_UNNAMED;
}

static void join_station(Gathering *gathering, Member *member) {
    const bool is_unnamed = strcmp(member->title, STATION_UNNAMED) == 0;
    grid_find(&gathering->grid, member->site->at, is_unnamed ? BORROW_NAME_M : SAME_NAME_M,
              &gathering->near);
    ARRAY_EACH (const uint32_t, index, &gathering->near) {
        const Member *other = &gathering->members.items[*index];
        if (other->station > 0 && strcmp(other->title, member->title) == 0) {
            member->station = other->station;
            return;
        }
    }
    ARRAY_PUSH(&gathering->stations, (Station){.title = text_copy(member->title)});
    member->station = gathering->stations.count;
}

// Whether stops or platforms nearby have already given a station node's trains somewhere to stop.
static bool is_served(Gathering *gathering, const Member *member) {
    grid_find(&gathering->grid, member->site->at, SAME_NAME_M, &gathering->near);
    ARRAY_EACH (const uint32_t, index, &gathering->near) {
        const Member *other = &gathering->members.items[*index];
        const bool is_close = vec2_distance(other->site->at, member->site->at) < BORROW_NAME_M / 2;
        if (other->site->facility->kind != FACILITY_STATION && other->station > 0 &&
            gathering->stations.items[other->station - 1].platforms.count > 0 &&
            (other->track_kinds & member->track_kinds & ~(1U << TRACK_TRAM)) != 0 &&
            (is_close || other->station == member->station)) {
            return true;
        }
    }
    return false;
}

static void add_platforms(Gathering *gathering, PlatformFitter *fitter, FacilityKind kind) {
    ARRAY_EACH (const Member, member, &gathering->members) {
        if (member->site->facility->kind == kind && member->station > 0 &&
            (kind != FACILITY_STATION || !is_served(gathering, member))) {
            platform_fitter_add(fitter, member->site,
                                &gathering->stations.items[member->station - 1]);
        }
    }
}

void sites_add_stations(World *world, const Sites *sites) {
    Gathering gathering = {.grid = {.cell_m = SAME_NAME_M}};
    list_members(&gathering, sites);
    ARRAY_EACH (Member, member, &gathering.members) {
        member->title = choose_title(&gathering, member);
        if (member->title != NULL) {
            join_station(&gathering, member);
        }
    }
    // From the most exact evidence to the least.
    PlatformFitter fitter = platform_fitter_create(world->track);
    add_platforms(&gathering, &fitter, FACILITY_STOP);
    add_platforms(&gathering, &fitter, FACILITY_PLATFORM);
    add_platforms(&gathering, &fitter, FACILITY_STATION);
    platform_fitter_free(&fitter);

    NameMap uses = {0};
    ARRAY_EACH (Station, station, &gathering.stations) {
        if (station->platforms.count > 0) {
            station->name = station_id_from_title(world, station->title, &uses);
            world_add_station(world, *station);
        } else {
            free(station->title);
        }
    }
    name_map_free(&uses);
    grid_free(&gathering.grid);
    ARRAY_FREE(&gathering.near);
    ARRAY_FREE(&gathering.members);
    ARRAY_FREE(&gathering.stations);
}
