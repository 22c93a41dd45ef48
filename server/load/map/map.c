#include "load/map/map.h"

#include "load/builtin/stock.h"
#include "load/land/bake.h"
#include "load/map/sites.h"
#include "load/signalling/keep.h"
#include "track/junction_kind.h"

#define CREDIT "© OpenStreetMap contributors, ODbL (openstreetmap.org/copyright)"

static bool fail_for_no_track(const Survey *survey, const Network *network, MapArea area,
                              Error *error) {
    if (survey->remark[0] != '\0') {
        return FAIL(error, "no_track", "the map has no railway, and Overpass said: %s",
                    survey->remark);
    }
    if (!survey->has_elements) {
        return FAIL(error, "no_track",
                    "the map has no railway, nor any node or way: the query matched nothing, so "
                    "check how the place's name is spelt, or the order of the box's numbers");
    }
    if (survey->ways.count == 0) {
        return FAIL(error, "no_track",
                    "the map has no railway%s: no way is tagged railway=rail, light_rail, subway, "
                    "tram or narrow_gauge, and has nodes",
                    survey->unused_ways > 0 ? " but abandoned or planned track" : "");
    }
    if (area.west != area.east && network->repairs.missing_nodes < survey->nodes.count) {
        Coordinate at = NOWHERE;
        for (uint32_t i = 0; !coordinate_is_known(at); i++) {
            at = survey->nodes.items[i].at;
        }
        return FAIL(error, "no_track",
                    "the map has no railway within WEST,SOUTH,EAST,NORTH = %g,%g,%g,%g; there is "
                    "some at longitude %.4f, latitude %.4f",
                    area.west, area.south, area.east, area.north, at.longitude / UNITS_PER_DEGREE,
                    at.latitude / UNITS_PER_DEGREE);
    }
    return FAIL(error, "no_track",
                "the map has railway ways, but not their nodes: end an Overpass query with "
                "`(._;>;); out;` or `out geom;`");
}

static void report(const LoadOptions *options, const char *activity) {
    if (options->progress != NULL) {
        options->progress(activity, 0);
    }
}

static Track *build_track(Network *network, Error *error) {
    TrackPlan plan = {0};
    network_plan(network, &plan);
    Track *track = track_build(&plan, NULL, error);
    if (track == NULL) {
        return NULL;
    }
    TrackHits hits = {0};
    ARRAY_EACH (const PlanJunction, wish, &track->plan.junctions) {
        network->repairs.unfit_junctions += junction_kind_at(track, wish->at, &hits) != wish->kind;
    }
    ARRAY_FREE(&hits);
    return track;
}

static void add_count(Warnings *warnings, uint32_t count, const char *what) {
    if (count > 0) {
        warnings_add(warnings, "%s: %u", what, count);
    }
}

static void sum_up(const Survey *survey, const Repairs *repairs, Warnings *warnings) {
    if (survey->remark[0] != '\0') {
        warnings_add(warnings, "the map may be incomplete, since Overpass said: %s",
                     survey->remark);
    }
    if (repairs->missing_nodes > 0) {
        warnings_add(warnings,
                     "missing nodes: %u; track ends there, but for %u short gaps that were bridged",
                     repairs->missing_nodes, repairs->bridged_gaps);
    }
    add_count(warnings, survey->cut_tags,
              "features whose packed tags break off, as in a shapefile, and lack the rest");
    add_count(warnings, repairs->repeated_segments, "repeated segments, merged");
    add_count(warnings, repairs->kinks, "kinks, straightened");
    add_count(warnings, repairs->hairpins, "hairpin bends, made into buffer stops");
    add_count(warnings, repairs->unfit_junctions,
              "junctions whose tags do not fit their angles, built by the angles");
    add_count(warnings, repairs->low_crossings, "flyovers left low, with no room for a ramp");
    add_count(warnings, repairs->aimless_signals, "main signals with no direction, left out");
    if (repairs->off_ground_m >= 100) {
        warnings_add(warnings,
                     "%.1f km of track lies far above or below the ground: the heights are coarse "
                     "there, or it is steeper than its kind and has no `incline` tag",
                     repairs->off_ground_m / 1000);
    }
}

// NULL on error, as for files that have none of the track.
static Elevation *open_elevation(const Network *network, const FileList *paths, Warnings *warnings,
                                 Error *error) {
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        bounds = bounds_with(bounds, network_point(network, i));
    }
    Elevation *elevation = elevation_open(paths, &network->projection, bounds, error);
    if (elevation == NULL) {
        return NULL;
    }
    double lengths_m[2] = {0, 0}; // with a height, and without
    ARRAY_EACH (const Edge, edge, &network->edges) {
        const double height_m =
            elevation_measured_m(elevation, network_edge_point(network, edge, 0.5));
        lengths_m[isnan(height_m) != 0] += network_edge_m(network, edge);
    }
    if (lengths_m[0] == 0) {
        elevation_explain_miss(elevation, error);
        elevation_free(elevation);
        return NULL;
    }
    if (lengths_m[1] > 0) {
        warnings_add(warnings,
                     "--elevation has no heights for %.1f of the %.1f km of track; they are filled "
                     "in from those round about",
                     lengths_m[1] / 1000, (lengths_m[0] + lengths_m[1]) / 1000);
    }
    return elevation;
}

static char *make_credit(const Elevation *elevation) {
    char credit[LIMIT_TITLE_BYTES + 1];
    char *whole = elevation != NULL
                      ? text_format(CREDIT "; heights: %s", elevation_credit(elevation))
                      : text_copy(CREDIT);
    text_store(credit, sizeof credit, whole);
    text_make_printable(credit);
    free(whole);
    return text_copy(credit);
}

static World *make_railway(const Survey *survey, Network *network, Elevation *elevation,
                           const LoadOptions *options, Warnings *warnings, Error *error) {
    report(options, "raising bridges");
    network_roof_openings(network);
    network_raise(network);
    network_even_out_stops(network);
    if (elevation != NULL) {
        report(options, "fitting gradients");
        network_fit(network, elevation);
    }
    report(options, "building track");
    Track *track = build_track(network, error);
    if (track == NULL) {
        return NULL;
    }
    World *world = world_create(NULL);
    world->track = track;
    world->credit = make_credit(elevation);
    world->keep_clear = true;
    world->life = (Life){.passengers = true, .jobs = true, .road_traffic = true};
    world->origin = network->origin;
    builtin_stock_add(world);
    sites_add_signals(world, &network->sites, &network->repairs);
    keep_decide(world);
    sites_add_level_crossings(world, &network->sites);
    sites_add_stations(world, &network->sites);
    sum_up(survey, &network->repairs, warnings);
    return world;
}

// `land` comes with its map.
static World *make_world(const Survey *survey, Network *network, LandSources land,
                         const LoadOptions *options, Warnings *warnings, Error *error) {
    network_repair(network);
    if (network->edges.count == 0) {
        fail_for_no_track(survey, network, options->area, error);
        return NULL;
    }
    if (options->elevation.count > 0) {
        report(options, "reading heights");
        network_divide(network);
        land.elevation = open_elevation(network, &options->elevation, warnings, error);
        if (land.elevation == NULL) {
            return NULL;
        }
    }
    World *world = make_railway(survey, network, land.elevation, options, warnings, error);
    if (world != NULL && !land_bake(world, &land, warnings, error)) {
        world_free(world);
        world = NULL;
    }
    elevation_free(land.elevation);
    return world;
}

World *map_read(Input *input, Format format, const LoadOptions *options, Warnings *warnings,
                Error *error) {
    Survey survey = {0};
    World *world = NULL;
    if (survey_read(&survey, input, format, error)) {
        report(options, "joining track");
        Network network;
        network_create(&network, &survey, options->area, options->origin);
        const LandSources land = {survey.has_land ? input : NULL, format, &network.projection,
                                  NULL};
        world = make_world(&survey, &network, land, options, warnings, error);
        network_free(&network);
    }
    survey_free(&survey);
    return world;
}
