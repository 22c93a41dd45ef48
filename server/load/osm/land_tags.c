#include "load/osm/land_tags.h"

#define STOREY_M 3.0
#define LANE_M 3.0
#define METRES_PER_FOOT 0.3048
#define WIDEST_M 60.0

// The first that fits is taken. A NULL list of values takes any but "no".
typedef struct {
    TagKey key;
    FeatureKind kind;
    const char *values; // with a space before and after each
    double size_m;
} Rule;

// clang-format off
static const Rule rules[] = {
    {TAG_RAILWAY, FEATURE_PLATFORM, " platform ", 0},
    {TAG_BUILDING, FEATURE_CANOPY, " roof carport canopy ", 5},
    {TAG_BUILDING, FEATURE_BUILDING, " garage garages shed hut kiosk greenhouse service toilets ", 3},
    {TAG_BUILDING, FEATURE_BUILDING, " house detached semidetached_house farm barn bungalow ", 8},
    {TAG_BUILDING, FEATURE_BUILDING, " industrial warehouse retail supermarket hangar ", 8},
    {TAG_BUILDING, FEATURE_BUILDING, " apartments office hotel hospital university ", 16},
    {TAG_BUILDING, FEATURE_BUILDING, " church cathedral tower ", 24},
    {TAG_BUILDING, FEATURE_BUILDING, NULL, 0},
    {TAG_NATURAL, FEATURE_SEA, " coastline ", 0},
    {TAG_NATURAL, FEATURE_WATER, " water ", 0},
    {TAG_WATERWAY, FEATURE_WATER, " riverbank dock ", 0},
    {TAG_LANDUSE, FEATURE_WATER, " reservoir basin ", 0},
    {TAG_WATERWAY, FEATURE_STREAM, " river canal ", 12},
    {TAG_WATERWAY, FEATURE_STREAM, " stream ", 2.5},
    {TAG_HIGHWAY, FEATURE_ROAD, " motorway trunk primary ", 10},
    {TAG_HIGHWAY, FEATURE_ROAD, " secondary tertiary ", 8},
    {TAG_HIGHWAY, FEATURE_ROAD, " residential unclassified living_street road busway "
                                "motorway_link trunk_link primary_link secondary_link "
                                "tertiary_link ", 6},
    {TAG_HIGHWAY, FEATURE_ROAD, " service ", 4},
    {TAG_HIGHWAY, FEATURE_PATH, " pedestrian ", 6},
    {TAG_HIGHWAY, FEATURE_PATH, " track ", 3},
    {TAG_HIGHWAY, FEATURE_PATH, " footway path cycleway steps bridleway ", 2},
    {TAG_AMENITY, FEATURE_PAVING, " parking ", 0},
    {TAG_NATURAL, FEATURE_WOOD, " wood ", 0},
    {TAG_LANDUSE, FEATURE_WOOD, " forest ", 0},
    {TAG_NATURAL, FEATURE_ROCK, " bare_rock scree sand beach shingle ", 0},
    {TAG_LEISURE, FEATURE_PARK, " park garden golf_course ", 0},
    {TAG_LANDUSE, FEATURE_PARK, " cemetery allotments orchard recreation_ground village_green ", 0},
    {TAG_NATURAL, FEATURE_PARK, " scrub heath ", 0},
    {TAG_LANDUSE, FEATURE_FIELD, " farmland vineyard ", 0},
    {TAG_LANDUSE, FEATURE_GRASS, " grass meadow ", 0},
    {TAG_NATURAL, FEATURE_GRASS, " grassland wetland ", 0},
    {TAG_LEISURE, FEATURE_GRASS, " pitch ", 0},
    {TAG_LANDUSE, FEATURE_TOWN, " residential farmyard ", 0},
    {TAG_LANDUSE, FEATURE_WORKS, " industrial commercial retail railway construction brownfield "
                                 "garages quarry ", 0},
};
// clang-format on

static bool is_among(const char *value, const char *values) {
    const size_t length = strlen(value);
    for (const char *found = values; length > 0 && (found = strstr(found + 1, value)) != NULL;) {
        if (found[-1] == ' ' && found[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool is_given(const Element *element, TagKey key) {
    const char *value = element_tag(element, key);
    return value[0] != '\0' && !is_among(value, " no false F 0 ");
}

// As "12", "12.5 m" or "40'". It is 0 if it makes no sense.
static double read_length_m(const char *text, double most_m) {
    char *unit = NULL;
    const double number = strtod(text, &unit);
    const double length_m = number * (strpbrk(unit, "'f") != NULL ? METRES_PER_FOOT : 1);
    return length_m >= 1 && length_m <= most_m ? length_m : 0;
}

static Roof read_roof(const char *shape) {
    if (is_among(shape, " flat skillion ")) {
        return ROOF_FLAT;
    }
    if (is_among(shape, " gabled gambrel saltbox round half-hipped ")) {
        return ROOF_GABLED;
    }
    return shape[0] != '\0' ? ROOF_HIPPED : ROOF_UNKNOWN;
}

static void read_building(const Element *element, LandTraits *traits) {
    const double height_m = read_length_m(element_tag(element, TAG_HEIGHT), FEATURE_SIZE_MAX_M);
    const double storeys = read_length_m(element_tag(element, TAG_BUILDING_LEVELS), 200);
    traits->roof = read_roof(element_tag(element, TAG_ROOF_SHAPE));
    if (height_m > 0 || storeys > 0) {
        const double roof_m = traits->roof == ROOF_FLAT ? 1 : 2.5;
        traits->size_m = height_m > 0 ? height_m : storeys * STOREY_M + roof_m;
    }
}

static void read_traffic(const Element *road, LandTraits *traits) {
    static const char *const highways[RANK_COUNT] = {
        [RANK_LOCAL] = " residential unclassified road secondary_link tertiary_link ",
        [RANK_SECONDARY] = " secondary tertiary motorway_link trunk_link primary_link ",
        [RANK_MAIN] = " trunk primary ",
        [RANK_MOTORWAY] = " motorway ",
    };
    const char *oneway = element_tag(road, TAG_ONEWAY);
    for (RoadRank rank = RANK_LOCAL; rank < RANK_COUNT; rank++) {
        if (is_among(element_tag(road, TAG_HIGHWAY), highways[rank]) &&
            !is_among(element_tag(road, TAG_ACCESS), " no private ")) {
            traits->traffic.rank = rank;
        }
    }
    const bool is_usually = traits->traffic.rank == RANK_MOTORWAY ||
                            is_among(element_tag(road, TAG_JUNCTION), " roundabout circular ");
    traits->traffic.is_one_way = oneway[0] == '\0' ? is_usually : is_given(road, TAG_ONEWAY);
    traits->is_reversed = is_among(oneway, " -1 reverse ");
}

static void read_line(const Element *element, LandTraits *traits) {
    if (traits->kind == FEATURE_ROAD) {
        read_traffic(element, traits);
    }
    const double width_m = read_length_m(element_tag(element, TAG_WIDTH), WIDEST_M);
    const double lanes = read_length_m(element_tag(element, TAG_LANES), WIDEST_M / LANE_M);
    if (width_m > 0 || lanes > 0) {
        traits->size_m = width_m > 0 ? width_m : lanes * LANE_M + 1;
    }
    if (element->is_relation || is_given(element, TAG_AREA)) {
        *traits =
            (LandTraits){.kind = traits->kind == FEATURE_STREAM ? FEATURE_WATER : FEATURE_PAVING};
    } else if (traits->kind != FEATURE_STREAM && is_given(element, TAG_BRIDGE)) {
        traits->kind = FEATURE_BRIDGE;
    }
}

// A road or a river that only passes under a bridge has a negative layer too.
static bool is_underground(const Element *element, FeatureKind kind) {
    const bool is_below = element_tag(element, TAG_LAYER)[0] == '-' && feature_is_structure(kind);
    return is_below || element_tag(element, TAG_LEVEL)[0] == '-' ||
           is_among(element_tag(element, TAG_LOCATION), " underground ") ||
           (is_given(element, TAG_TUNNEL) &&
            !is_among(element_tag(element, TAG_TUNNEL), " building_passage "));
}

bool land_traits_read(const Element *element, LandTraits *traits) {
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (rule->values != NULL ? !is_among(element_tag(element, rule->key), rule->values)
                                 : !is_given(element, rule->key)) {
            continue;
        }
        *traits = (LandTraits){rule->kind, .size_m = rule->size_m};
        if (rule->key == TAG_BUILDING) {
            read_building(element, traits);
        } else if (feature_is_line(rule->kind)) {
            read_line(element, traits);
        }
        return !is_underground(element, rule->kind);
    }
    return false;
}
