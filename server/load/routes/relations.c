// The file is read three times: for the relations, for their members, and for the nodes of those.
// A file lists relations after their members, so those could not be picked out any sooner.
#include "load/routes/relations.h"

#include "load/osm/meaning.h"
#include "load/osm/wanted.h"
#include "load/routes/tags.h"

typedef struct {
    Relations *relations;
    uint64_t members;
} FirstPass;

// Each kind of item begins with its id.
static int compare_ids(const void *a, const void *b) {
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

RouteNode *relations_node(const Relations *relations, int64_t id) {
    const uint32_t count = relations->nodes.count;
    return count > 0 ? bsearch(&id, relations->nodes.items, count, sizeof(RouteNode), compare_ids)
                     : NULL;
}

RouteWay *relations_way(const Relations *relations, int64_t id) {
    const uint32_t count = relations->ways.count;
    return count > 0 ? bsearch(&id, relations->ways.items, count, sizeof(RouteWay), compare_ids)
                     : NULL;
}

static TextId keep_tag(Relations *relations, const Element *element, TagKey key) {
    char text[sizeof element->tags[key]];
    text_store(text, sizeof text, element_tag(element, key));
    text_make_printable(text);
    return texts_add(&relations->texts, &relations->known_texts, text);
}

static void relation_free(RouteRelation *relation) {
    ARRAY_FREE(&relation->nodes);
    ARRAY_FREE(&relation->ways);
}

static RouteRelation read_relation(Relations *relations, const Element *element, LineKind kind) {
    RouteRelation relation = {.id = element->id};
    const bool has_ref = element_tag(element, TAG_REF)[0] != '\0';
    relation.line = (Line){.name = keep_tag(relations, element, has_ref ? TAG_REF : TAG_NAME),
                           .kind = kind,
                           .colour = route_colour(element),
                           .text_colour = NO_COLOUR};
    relation.destination = keep_tag(relations, element, TAG_TO);
    ARRAY_APPEND(&relation.nodes, element->member_nodes.items, element->member_nodes.count);
    ARRAY_EACH (const WayNode, way, &element->nodes) {
        if (!coordinate_is_known(way->at)) {
            ARRAY_PUSH(&relation.ways, way->id);
        }
    }
    return relation;
}

// Of the versions in a history, which come together, the last stands.
static bool take_relation(void *context, const Element *element, Error *error) {
    FirstPass *pass = context;
    Relations *relations = pass->relations;
    if (!element->is_relation) {
        return true;
    }
    if (relations->all.count > 0 && ARRAY_LAST(&relations->all).id == element->id) {
        relation_free(&relations->all.items[--relations->all.count]);
    }
    LineKind kind;
    if (route_kind(element, &kind) && element->member_nodes.count <= LIMIT_TRIP_CALLS) {
        ARRAY_PUSH(&relations->all, read_relation(relations, element, kind));
        pass->members += 1 + element->member_nodes.count + element->nodes.count;
    }
    return pass->members <= LIMIT_POINTS ||
           FAIL(error, "too_large", "its routes have more than the limit of %d members",
                LIMIT_POINTS);
}

static void sort_and_drop_repeats(ElementIds *ids) {
    ARRAY_SORT(ids, compare_ids);
    uint32_t kept = 0;
    ARRAY_EACH (const int64_t, id, ids) {
        if (kept == 0 || *id != ids->items[kept - 1]) {
            ids->items[kept++] = *id;
        }
    }
    ids->count = kept;
}

static void list_members(Relations *relations) {
    ElementIds nodes = {0};
    ElementIds ways = {0};
    ARRAY_EACH (const RouteRelation, relation, &relations->all) {
        ARRAY_APPEND(&nodes, relation->nodes.items, relation->nodes.count);
        ARRAY_APPEND(&ways, relation->ways.items, relation->ways.count);
    }
    sort_and_drop_repeats(&nodes);
    sort_and_drop_repeats(&ways);
    ARRAY_EACH (const int64_t, id, &nodes) {
        ARRAY_PUSH(&relations->nodes, (RouteNode){*id, .at = NOWHERE});
    }
    ARRAY_EACH (const int64_t, id, &ways) {
        ARRAY_PUSH(&relations->ways, (RouteWay){.id = *id});
    }
    ARRAY_FREE(&nodes);
    ARRAY_FREE(&ways);
}

static bool take_member(void *context, const Element *element, Error *error) {
    Relations *relations = context;
    RouteNode *node = element->is_way ? NULL : relations_node(relations, element->id);
    RouteWay *way = element->is_way ? relations_way(relations, element->id) : NULL;
    if (node != NULL) {
        *node = (RouteNode){element->id, element->at, keep_tag(relations, element, TAG_NAME)};
    }
    const bool is_track = way != NULL && meaning_of_track(element, &(WayTraits){0}, &(int32_t){0});
    if (is_track || (way != NULL && route_way_is_platform(element))) {
        *way = (RouteWay){element->id, is_track, keep_tag(relations, element, TAG_NAME),
                          relations->way_nodes.count, element->nodes.count};
        ARRAY_APPEND(&relations->way_nodes, element->nodes.items, element->nodes.count);
    }
    return relations->way_nodes.count <= LIMIT_POINTS ||
           FAIL(error, "too_large", "its routes have more than the limit of %d points",
                LIMIT_POINTS);
}

bool relations_read(Relations *relations, Input *input, Format format, Error *error) {
    ElementSink first = {take_relation, &(FirstPass){relations, 0}, .wants_relations = true};
    if (!osm_read(input, format, "reading routes", &first, error)) {
        return false;
    }
    ARRAY_SORT(&relations->all, compare_ids);
    list_members(relations);
    ElementSink second = {take_member, relations, .wants_ways = true};
    return relations->all.count == 0 ||
           (osm_read(input, format, "reading routes' ways", &second, error) &&
            wanted_read(relations->way_nodes.items, relations->way_nodes.count, input, format,
                        error));
}

void relations_free(Relations *relations) {
    ARRAY_EACH (RouteRelation, relation, &relations->all) {
        relation_free(relation);
    }
    ARRAY_FREE(&relations->texts);
    name_map_free(&relations->known_texts);
    ARRAY_FREE(&relations->all);
    ARRAY_FREE(&relations->nodes);
    ARRAY_FREE(&relations->ways);
    ARRAY_FREE(&relations->way_nodes);
}
