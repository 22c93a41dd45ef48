#include "load/osm/survey.h"

// The nodes that the second pass looks for.
typedef struct {
    ARRAY(WayNode) nodes; // by id
    uint32_t hint;        // where the last search ended; most files are sorted
} Wanted;

static bool add_way(Survey *survey, const Element *element, Way way, Error *error) {
    way.first_node = survey->nodes.count;
    way.node_count = element->nodes.count;
    if (way.node_count > 0) {
        ARRAY_PUSH(&survey->ways, way);
        ARRAY_APPEND(&survey->nodes, element->nodes.items, element->nodes.count);
    }
    return survey->nodes.count <= LIMIT_POINTS ||
           FAIL(error, "too_large", "the railway has more than the limit of %d points",
                LIMIT_POINTS);
}

static bool take_railway(void *context, const Element *element, Error *error) {
    Survey *survey = context;
    survey->has_elements = true;
    const uint32_t telling = 1U << TAG_RAILWAY | 1U << TAG_PUBLIC_TRANSPORT | 1U << TAG_SWITCH |
                             1U << TAG_SIGNAL_MAIN | 1U << TAG_SIGNAL_COMBINED;
    if ((element->tag_bits & telling) == 0) {
        return true;
    }
    Way way = {0};
    if (element->is_way && meaning_of_track(element, &way.traits, &way.level)) {
        return add_way(survey, element, way, error);
    }
    survey->unused_ways += element->is_way && meaning_is_unused_track(element);
    const Mark mark = meaning_of_mark(element);
    if (mark.kind == MARK_NONE) {
        return true;
    }
    ARRAY_PUSH(&survey->marks, mark);
    if (survey->marks.count > LIMIT_MARKS) {
        return FAIL(error, "too_large",
                    "there are more than the limit of %d signals, switches, stops and the like",
                    LIMIT_MARKS);
    }
    return add_way(survey, element, (Way){.mark = survey->marks.count}, error);
}

// The index of the first node whose id is no lower.
static uint32_t find_wanted(Wanted *wanted, int64_t id) {
    const WayNode *nodes = wanted->nodes.items;
    uint32_t low = 0;
    uint32_t high = wanted->nodes.count;
    if ((wanted->hint == 0 || nodes[wanted->hint - 1].id < id) &&
        (wanted->hint == high || id <= nodes[wanted->hint].id)) {
        return wanted->hint;
    }
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (nodes[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return wanted->hint = low;
}

static bool take_place(void *context, const Element *element, Error *error) {
    Wanted *wanted = context;
    const uint32_t index = find_wanted(wanted, element->id);
    if (index == wanted->nodes.count || wanted->nodes.items[index].id != element->id ||
        !coordinate_is_known(element->at)) {
        return true;
    }
    Coordinate *at = &wanted->nodes.items[index].at;
    if (coordinate_is_known(*at) && coordinate_compare(*at, element->at) != 0) {
        return FAIL(error, "repeated_id", "the id of node %lld is repeated, at another place",
                    (long long)element->id);
    }
    *at = element->at;
    return true;
}

static int compare_node_ids(const void *a, const void *b) {
    return COMPARE(((const WayNode *)a)->id, ((const WayNode *)b)->id);
}

static bool read_pass(Input *input, Format format, ElementSink *sink, Error *error) {
    input_rewind(input, sink->wants_ways ? "reading ways" : "reading nodes");
    if (format == FORMAT_OSM_PBF) {
        return osm_read_pbf(input, sink, error);
    }
    return format == FORMAT_OSM_XML ? osm_read_xml(input, sink, error)
                                    : osm_read_json(input, sink, error);
}

static bool locate_nodes(Survey *survey, Input *input, Format format, Error *error) {
    Wanted wanted = {0};
    ARRAY_EACH (const WayNode, node, &survey->nodes) {
        if (!coordinate_is_known(node->at)) {
            ARRAY_PUSH(&wanted.nodes, *node);
        }
    }
    if (wanted.nodes.count == 0) {
        return true;
    }
    ARRAY_SORT(&wanted.nodes, compare_node_ids);
    ElementSink sink = {.take = take_place, .context = &wanted};
    const bool ok = read_pass(input, format, &sink, error);
    ARRAY_EACH (WayNode, node, &survey->nodes) {
        if (!coordinate_is_known(node->at)) {
            node->at = wanted.nodes.items[find_wanted(&wanted, node->id)].at;
        }
    }
    ARRAY_FREE(&wanted.nodes);
    return ok;
}

static double rough_distance(Coordinate a, Coordinate b) {
    const double narrowing = vec2_at_angle(a.latitude / UNITS_PER_DEGREE * RAD_PER_DEG).x;
    return vec2_length(
        (Vec2){((double)a.longitude - b.longitude) * narrowing, (double)a.latitude - b.latitude});
}

static Coordinate farthest_node(const Survey *survey, const Way *way, Coordinate from) {
    Coordinate farthest = from;
    for (uint32_t i = 0; i < way->node_count; i++) {
        const Coordinate at = survey->nodes.items[way->first_node + i].at;
        if (coordinate_is_known(at) &&
            (!coordinate_is_known(from) ||
             rough_distance(from, at) > rough_distance(from, farthest))) {
            farthest = at;
        }
    }
    return farthest;
}

// Puts an outline's mark halfway between its two ends.
static void place_outline(Survey *survey, const Way *way) {
    Mark *mark = &survey->marks.items[way->mark - 1];
    const Coordinate one = farthest_node(survey, way, farthest_node(survey, way, NOWHERE));
    const Coordinate other = farthest_node(survey, way, one);
    if (coordinate_is_known(one)) {
        mark->ends[0] = one;
        mark->ends[1] = other;
        mark->at = (Coordinate){(int32_t)(((int64_t)one.longitude + other.longitude) / 2),
                                (int32_t)(((int64_t)one.latitude + other.latitude) / 2)};
    }
}

static int compare_marks(const void *left, const void *right) {
    const Mark *a = left;
    const Mark *b = right;
    const int orders[] = {
        coordinate_compare(a->at, b->at),
        COMPARE(a->kind, b->kind),
        COMPARE(a->junction, b->junction),
        COMPARE(a->facings, b->facings),
        COMPARE(a->track_kinds, b->track_kinds),
        COMPARE(a->is_underground, b->is_underground),
        coordinate_compare(a->ends[0], b->ends[0]),
        strcmp(a->name != NULL ? a->name : "", b->name != NULL ? b->name : ""),
    };
    uint32_t i = 0;
    while (i + 1 < COUNT_OF(orders) && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

// Overpass gives an element once for each part of the query that found it.
static void tidy_marks(Survey *survey) {
    ARRAY_SORT(&survey->marks, compare_marks);
    uint32_t kept = 0;
    ARRAY_EACH (const Mark, mark, &survey->marks) {
        if (coordinate_is_known(mark->at) &&
            (kept == 0 || compare_marks(mark, &survey->marks.items[kept - 1]) != 0)) {
            survey->marks.items[kept++] = *mark;
        } else {
            free(mark->name);
        }
    }
    survey->marks.count = kept;
}

bool survey_read(Survey *survey, Input *input, Format format, Error *error) {
    ElementSink sink = {.take = take_railway, .context = survey, .wants_ways = true};
    if (!read_pass(input, format, &sink, error) || !locate_nodes(survey, input, format, error)) {
        return false;
    }
    text_store(survey->remark, sizeof survey->remark, sink.remark + strspn(sink.remark, " "));
    survey->cut_tags = sink.cut_tags;
    uint32_t tracks = 0;
    ARRAY_EACH (const Way, way, &survey->ways) {
        if (way->mark > 0) {
            place_outline(survey, way);
        } else {
            survey->ways.items[tracks++] = *way;
        }
    }
    survey->ways.count = tracks;
    tidy_marks(survey);
    return true;
}

void survey_free(Survey *survey) {
    ARRAY_EACH (Mark, mark, &survey->marks) {
        free(mark->name);
    }
    ARRAY_FREE(&survey->marks);
    ARRAY_FREE(&survey->ways);
    ARRAY_FREE(&survey->nodes);
}
