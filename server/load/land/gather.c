// The first pass keeps the nodes in the corridor and every relation of the land; the second, the
// ways that touch those nodes or belong to those relations; the third, their nodes that lie
// outside.
#include "load/land/gather.h"

#include "load/land/rings.h"
#include "load/osm/land_tags.h"
#include "load/osm/wanted.h"

#define SMALL_M2 40.0 // buildings that do not give their height are judged by their size
#define LARGE_M2 250.0

// A way or a relation.
typedef struct {
    int64_t id;
    uint32_t version;
    uint32_t first_node;
    uint32_t node_count;
    bool is_land; // and not only a member of something that is
    LandTraits traits;
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    ARRAY(WayNode) nodes;
} Register;

typedef struct {
    const Projection *projection;
    const Corridor *corridor;
    Wanted near;
    Wanted members;
    bool has_far_nodes;
    Register relations;
    Register ways;
} Gatherer;

static bool is_near(const Gatherer *gatherer, Coordinate at) {
    return corridor_has(gatherer->corridor,
                        parcel_key_at(LEVEL_FINE, projection_apply(gatherer->projection, at)));
}

static bool is_full(const Gatherer *gatherer) {
    return gatherer->near.nodes.count + gatherer->ways.nodes.count +
               gatherer->relations.nodes.count >
           LIMIT_LAND_POINTS;
}

// The versions of an element come together. False if this one is outdated.
static bool replace_older(Register *list, const Element *element) {
    const Entry *last = list->entries.count > 0 ? &ARRAY_LAST(&list->entries) : NULL;
    if (last == NULL || element->id == 0 || last->id != element->id) {
        return true;
    }
    if (version_is_older(element->version, last->version)) {
        return false;
    }
    list->nodes.count = last->first_node;
    list->entries.count--;
    return true;
}

static void enter(Register *list, const Element *element, bool is_land, LandTraits traits) {
    ARRAY_PUSH(&list->entries, (Entry){element->id, element->version, list->nodes.count,
                                       element->nodes.count, is_land, traits});
    ARRAY_APPEND(&list->nodes, element->nodes.items, element->nodes.count);
}

static void take_node(Gatherer *gatherer, const Element *node) {
    Wanted *near = &gatherer->near;
    if (near->nodes.count > 0 && ARRAY_LAST(&near->nodes).id == node->id) {
        if (version_is_older(node->version, ARRAY_LAST(&near->nodes).version)) {
            return;
        }
        near->nodes.count--;
    }
    if (coordinate_is_known(node->at) && is_near(gatherer, node->at)) {
        ARRAY_PUSH(&near->nodes, (WantedNode){node->id, node->at, node->version});
    } else {
        gatherer->has_far_nodes = true;
    }
}

static bool take_node_or_relation(void *context, const Element *element, Error *error) {
    (void)error;
    Gatherer *gatherer = context;
    LandTraits traits;
    if (element->is_way || is_full(gatherer)) {
        return true;
    }
    if (!element->is_relation) {
        take_node(gatherer, element);
    } else if (replace_older(&gatherer->relations, element) &&
               strcmp(element_tag(element, TAG_TYPE), "multipolygon") == 0 &&
               land_traits_read(element, &traits)) {
        enter(&gatherer->relations, element, true, traits);
    }
    return true;
}

static bool take_way(void *context, const Element *way, Error *error) {
    (void)error;
    Gatherer *gatherer = context;
    Register *ways = &gatherer->ways;
    if (!way->is_way || is_full(gatherer) || !replace_older(ways, way)) {
        return true;
    }
    LandTraits traits = {0};
    const bool is_land = land_traits_read(way, &traits);
    bool is_kept = way->id != 0 && wanted_has(&gatherer->members, way->id);
    for (uint32_t i = 0; is_land && !is_kept && i < way->nodes.count; i++) {
        const WayNode *node = &way->nodes.items[i];
        is_kept = coordinate_is_known(node->at) ? is_near(gatherer, node->at)
                                                : wanted_has(&gatherer->near, node->id);
    }
    if (is_kept) {
        enter(ways, way, is_land, traits);
    }
    return true;
}

static bool read_file(Gatherer *gatherer, Input *input, Format format, Error *error) {
    ElementSink sink = {
        .take = take_node_or_relation, .context = gatherer, .wants_relations = true};
    if (!osm_read(input, format, "reading the land's nodes", &sink, error)) {
        return false;
    }
    wanted_sort(&gatherer->near);
    gatherer->members =
        wanted_list(gatherer->relations.nodes.items, gatherer->relations.nodes.count);
    sink = (ElementSink){
        .take = take_way, .context = gatherer, .wants_ways = true, .wants_relations = true};
    if (!osm_read(input, format, "reading the land", &sink, error)) {
        return false;
    }
    WayNode *nodes = gatherer->ways.nodes.items;
    wanted_locate(&gatherer->near, nodes, gatherer->ways.nodes.count);
    return !gatherer->has_far_nodes || is_full(gatherer) ||
           wanted_read(nodes, gatherer->ways.nodes.count, input, format, error);
}

static int compare_ids(const void *left, const void *right) {
    return COMPARE(((const Entry *)left)->id, ((const Entry *)right)->id);
}

// A way that leaves the extract and comes back makes two lines.
static void add_lines(const Gatherer *gatherer, const WayNode *nodes, uint32_t count,
                      Outline *lines) {
    for (const WayNode *node = nodes; node < nodes + count; node++) {
        if (coordinate_is_known(node->at)) {
            ARRAY_PUSH(&lines->points, projection_apply(gatherer->projection, node->at));
        } else {
            outline_end_part(lines, 2);
        }
    }
    outline_end_part(lines, 2);
}

static Outline lines_of_relation(const Gatherer *gatherer, const Entry *relation) {
    const Register *ways = &gatherer->ways;
    const WayNode *members = gatherer->relations.nodes.items + relation->first_node;
    Outline lines = {0};
    add_lines(gatherer, members, relation->node_count, &lines);
    const bool came_with_places = lines.ends.count > 0;
    for (uint32_t i = 0; i < relation->node_count && !came_with_places && ways->entries.count > 0;
         i++) {
        const Entry *way = bsearch(&(Entry){.id = members[i].id}, ways->entries.items,
                                   ways->entries.count, sizeof *way, compare_ids);
        if (way != NULL) {
            add_lines(gatherer, ways->nodes.items + way->first_node, way->node_count, &lines);
        }
    }
    return lines;
}

// By its size, and a little by its place, so that a street is not all of one height.
static double usual_height_m(const Outline *outline) {
    const double area_m2 = outline_area_m2(outline);
    Random random = {hash_integer(0, (uint64_t)llround(fabs(area_m2)))};
    if (area_m2 < SMALL_M2) {
        return 4;
    }
    return (area_m2 < LARGE_M2 ? 9 : 12) + random_below(&random, 5);
}

// It takes the lines over.
static void add_feature(Features *features, LandTraits traits, Outline lines) {
    Feature feature = {traits.kind, traits.roof,  traits.size_m,
                       lines,       BOUNDS_EMPTY, traits.traffic};
    for (uint32_t i = 0; traits.is_reversed && i < lines.ends.count; i++) {
        outline_part_reverse(outline_part(&lines, i));
    }
    if (!feature_is_line(traits.kind) && traits.kind != FEATURE_SEA) {
        feature.outline = rings_join(&lines);
        outline_free(&lines);
        outline_orient(&feature.outline);
    }
    if (feature.kind == FEATURE_BUILDING && feature.size_m == 0) {
        feature.size_m = usual_height_m(&feature.outline);
    }
    if (feature.kind == FEATURE_FIELD) {
        feature.size_m = fmod(round(fabs(outline_area_m2(&feature.outline))), 100);
    }
    feature_measure(&feature);
    if (feature.outline.ends.count > 0) {
        ARRAY_PUSH(features, feature);
    } else {
        outline_free(&feature.outline);
    }
}

// Small areas lie on large ones, as a park does in a town and a clearing in a wood.
static int compare_features(const void *left, const void *right) {
    const Feature *pair[] = {left, right};
    double keys[2][8];
    for (uint32_t i = 0; i < 2; i++) {
        const Bounds bounds = pair[i]->bounds;
        const double key[] = {MAXIMUM(pair[i]->kind, FEATURE_PAVING),
                              (bounds.low.x - bounds.high.x) * (bounds.high.y - bounds.low.y),
                              bounds.low.x,
                              bounds.low.y,
                              pair[i]->kind,
                              pair[i]->size_m,
                              pair[i]->roof,
                              pair[i]->outline.points.count};
        memcpy(keys[i], key, sizeof key);
    }
    uint32_t i = 0;
    while (i + 1 < COUNT_OF(keys[0]) && keys[0][i] == keys[1][i]) {
        i++;
    }
    return COMPARE(keys[0][i], keys[1][i]);
}

// Overpass gives an element once for each part of the query that found it.
static void tidy(Features *features) {
    ARRAY_SORT(features, compare_features);
    uint32_t kept = 0;
    ARRAY_EACH (Feature, feature, features) {
        if (kept == 0 || compare_features(feature, &features->items[kept - 1]) != 0) {
            features->items[kept++] = *feature;
        } else {
            outline_free(&feature->outline);
        }
    }
    features->count = kept;
}

static void make_features(Gatherer *gatherer, Features *features) {
    ARRAY_EACH (const Entry, way, &gatherer->ways.entries) {
        if (way->is_land) {
            Outline lines = {0};
            add_lines(gatherer, gatherer->ways.nodes.items + way->first_node, way->node_count,
                      &lines);
            add_feature(features, way->traits, lines);
        }
    }
    ARRAY_SORT(&gatherer->ways.entries, compare_ids);
    ARRAY_EACH (const Entry, relation, &gatherer->relations.entries) {
        add_feature(features, relation->traits, lines_of_relation(gatherer, relation));
    }
    tidy(features);
}

bool land_gather(Features *features, Input *input, Format format, const Projection *projection,
                 const Corridor *corridor, Warnings *warnings, Error *error) {
    Gatherer gatherer = {.projection = projection, .corridor = corridor};
    const bool ok = read_file(&gatherer, input, format, error);
    if (ok && is_full(&gatherer)) {
        warnings_add(warnings,
                     "buildings, roads and water are left out, since they have more than the limit "
                     "of %d points; --bbox takes a part of the map",
                     LIMIT_LAND_POINTS);
    } else if (ok) {
        make_features(&gatherer, features);
    }
    ARRAY_FREE(&gatherer.near.nodes);
    ARRAY_FREE(&gatherer.members.nodes);
    ARRAY_FREE(&gatherer.relations.entries);
    ARRAY_FREE(&gatherer.relations.nodes);
    ARRAY_FREE(&gatherer.ways.entries);
    ARRAY_FREE(&gatherer.ways.nodes);
    return ok;
}
