#include "load/osm/survey.h"

#include "load/osm/land_tags.h"
#include "load/osm/wanted.h"

// How much of a survey there is.
typedef struct {
    uint32_t ways, nodes, facilities, unused_ways;
} Tally;

// The first pass. A history, or a merger of extracts, has the versions of an element together, so
// it is enough to be able to take back the last element.
typedef struct {
    Survey *survey;
    bool is_way;
    int64_t id;
    uint32_t version;
    Tally before;
} Surveyor;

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

static bool add_element(Survey *survey, const Element *element, Error *error) {
    const uint32_t telling = 1U << TAG_RAILWAY | 1U << TAG_PUBLIC_TRANSPORT | 1U << TAG_SWITCH |
                             1U << TAG_SIGNAL_MAIN | 1U << TAG_SIGNAL_COMBINED;
    if ((element->tag_bits & telling) == 0) {
        survey->has_land =
            survey->has_land || (element->is_way && land_traits_read(element, &(LandTraits){0}));
        return true;
    }
    Way way = {0};
    if (element->is_way && meaning_of_track(element, &way.traits, &way.level)) {
        way.details = meaning_of_details(element);
        return add_way(survey, element, way, error);
    }
    if (element->is_way && meaning_is_foreign_track(element)) {
        return add_way(survey, element, (Way){.is_foreign = true}, error);
    }
    survey->unused_ways += element->is_way && meaning_is_unused_track(element);
    const Facility facility = meaning_of_facility(element);
    if (facility.kind == FACILITY_NONE) {
        return true;
    }
    ARRAY_PUSH(&survey->facilities, facility);
    if (survey->facilities.count > LIMIT_FACILITIES) {
        return FAIL(error, "too_large",
                    "there are more than the limit of %d signals, switches, stops and the like",
                    LIMIT_FACILITIES);
    }
    return add_way(survey, element, (Way){.facility = survey->facilities.count}, error);
}

static void take_back(Survey *survey, Tally before) {
    while (survey->facilities.count > before.facilities) {
        free(survey->facilities.items[--survey->facilities.count].name);
    }
    survey->ways.count = before.ways;
    survey->nodes.count = before.nodes;
    survey->unused_ways = before.unused_ways;
}

static bool take_newest(void *context, const Element *element, Error *error) {
    Surveyor *last = context;
    Survey *survey = last->survey;
    survey->has_elements = true;
    const bool is_same = element->is_way == last->is_way && element->id == last->id;
    if (is_same && version_is_older(element->version, last->version)) {
        return true;
    }
    if (is_same && version_is_older(last->version, element->version)) {
        take_back(survey, last->before);
    }
    const Tally before = {survey->ways.count, survey->nodes.count, survey->facilities.count,
                          survey->unused_ways};
    *last = (Surveyor){survey, element->is_way, element->id, element->version, before};
    return add_element(survey, element, error);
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

// Puts an outline's facility halfway between its two ends.
static void place_outline(Survey *survey, const Way *way) {
    Facility *facility = &survey->facilities.items[way->facility - 1];
    const Coordinate one = farthest_node(survey, way, farthest_node(survey, way, NOWHERE));
    const Coordinate other = farthest_node(survey, way, one);
    if (coordinate_is_known(one)) {
        facility->ends[0] = one;
        facility->ends[1] = other;
        facility->at = (Coordinate){(int32_t)(((int64_t)one.longitude + other.longitude) / 2),
                                    (int32_t)(((int64_t)one.latitude + other.latitude) / 2)};
    }
}

// A stop whose tags do not say what it serves belongs to the monorail or the like that it lies on.
static void drop_foreign_stops(Survey *survey) {
    ARRAY(Coordinate) places = {0};
    ARRAY_EACH (const Way, way, &survey->ways) {
        for (uint32_t i = 0; way->is_foreign && i < way->node_count; i++) {
            ARRAY_PUSH(&places, survey->nodes.items[way->first_node + i].at);
        }
    }
    ARRAY_SORT(&places, coordinate_order);
    ARRAY_EACH (Facility, facility, &survey->facilities) {
        if (places.count > 0 && facility->track_kinds == ANY_TRACK_KIND &&
            bsearch(&facility->at, places.items, places.count, sizeof facility->at,
                    coordinate_order) != NULL) {
            facility->at = NOWHERE;
        }
    }
    ARRAY_FREE(&places);
}

static int compare_facilities(const void *left, const void *right) {
    const Facility *a = left;
    const Facility *b = right;
    const int orders[] = {
        coordinate_compare(a->at, b->at),
        COMPARE(a->kind, b->kind),
        COMPARE(a->junction, b->junction),
        COMPARE(a->facings, b->facings),
        COMPARE(a->track_kinds, b->track_kinds),
        COMPARE(a->is_underground, b->is_underground),
        coordinate_compare(a->ends[0], b->ends[0]),
        strcmp(a->code, b->code),
        strcmp(a->name != NULL ? a->name : "", b->name != NULL ? b->name : ""),
    };
    uint32_t i = 0;
    while (i + 1 < COUNT_OF(orders) && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

// Overpass gives an element once for each part of the query that found it.
static void tidy_facilities(Survey *survey) {
    ARRAY_SORT(&survey->facilities, compare_facilities);
    uint32_t kept = 0;
    ARRAY_EACH (const Facility, facility, &survey->facilities) {
        if (coordinate_is_known(facility->at) &&
            (kept == 0 || compare_facilities(facility, &survey->facilities.items[kept - 1]) != 0)) {
            survey->facilities.items[kept++] = *facility;
        } else {
            free(facility->name);
        }
    }
    survey->facilities.count = kept;
}

bool survey_read(Survey *survey, Input *input, Format format, Error *error) {
    Surveyor surveyor = {.survey = survey};
    ElementSink sink = {.take = take_newest, .context = &surveyor, .wants_ways = true};
    if (!osm_read(input, format, "reading ways", &sink, error) ||
        !wanted_read(survey->nodes.items, survey->nodes.count, input, format, error)) {
        return false;
    }
    text_store(survey->remark, sizeof survey->remark, sink.remark + strspn(sink.remark, " "));
    survey->cut_tags = sink.cut_tags;
    drop_foreign_stops(survey);
    uint32_t tracks = 0;
    ARRAY_EACH (const Way, way, &survey->ways) {
        if (way->facility > 0) {
            place_outline(survey, way);
        } else if (!way->is_foreign) {
            survey->ways.items[tracks++] = *way;
        }
    }
    survey->ways.count = tracks;
    tidy_facilities(survey);
    return true;
}

void survey_free(Survey *survey) {
    ARRAY_EACH (Facility, facility, &survey->facilities) {
        free(facility->name);
    }
    ARRAY_FREE(&survey->facilities);
    ARRAY_FREE(&survey->ways);
    ARRAY_FREE(&survey->nodes);
}
