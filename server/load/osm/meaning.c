#include "load/osm/meaning.h"

#include <strings.h>

#define KMH_PER_KNOT 1.852
#define LEVEL_MAX 9
#define CODE_LENGTH_MAX 3
#define NARROW_GAUGE_MAX_MM 1000

#define KIND_BIT(kind) (1U << (kind))
#define HEAVY_RAIL (KIND_BIT(TRACK_RAIL) | KIND_BIT(TRACK_NARROW_GAUGE))
#define STREET_RAIL (KIND_BIT(TRACK_TRAM) | KIND_BIT(TRACK_LIGHT_RAIL))

// Whether the tag has this value, alone or in a list such as "forward;backward".
static bool has(const Element *element, TagKey key, const char *word) {
    for (const char *item = element_tag(element, key); *item != '\0'; item += strcspn(item, ";")) {
        item += strspn(item, "; ");
        if (strcspn(item, "; ") == strlen(word) && strncasecmp(item, word, strlen(word)) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_yes(const Element *element, TagKey key) {
    return has(element, key, "yes") || has(element, key, "true") || has(element, key, "1");
}

// For tags whose value says what kind of the thing it is: bridge=viaduct. A table has F or 0 for
// no.
static bool is_given(const Element *element, TagKey key) {
    return element_tag(element, key)[0] != '\0' && !has(element, key, "no") &&
           !has(element, key, "false") && !has(element, key, "f") && !has(element, key, "0");
}

// A list of gauges is track with more rails, which takes any stock.
static uint16_t read_gauge_mm(const Element *way) {
    const char *text = element_tag(way, TAG_GAUGE);
    const double gauge_mm = has(way, TAG_GAUGE, "standard") ? 1435 : strtod(text, NULL);
    const bool is_single = strchr(text, ';') == NULL && gauge_mm >= 100 && gauge_mm <= 10000;
    return (uint16_t)(is_single ? gauge_mm : 0);
}

static bool is_foreign(const Element *element, TagKey key) {
    return has(element, key, "monorail") || has(element, key, "funicular") ||
           has(element, key, "miniature");
}

bool meaning_is_foreign_track(const Element *way) {
    return is_foreign(way, TAG_RAILWAY);
}

static bool find_kind(const Element *way, TrackKind *kind) {
    static const char *const values[] = {"rail", "light_rail", "subway", "tram", "narrow_gauge"};
    for (*kind = TRACK_RAIL; *kind <= TRACK_NARROW_GAUGE; ++*kind) {
        if (has(way, TAG_RAILWAY, values[*kind])) {
            return true;
        }
    }
    // A heritage line's tag takes the place of its kind, which leaves only the gauge to go by.
    const uint16_t gauge_mm = read_gauge_mm(way);
    *kind = gauge_mm > 0 && gauge_mm <= NARROW_GAUGE_MAX_MM ? TRACK_NARROW_GAUGE : TRACK_RAIL;
    return has(way, TAG_RAILWAY, "preserved");
}

static bool is_out_of_use(const Element *element) {
    return is_yes(element, TAG_DISUSED) || is_yes(element, TAG_ABANDONED) ||
           is_yes(element, TAG_PROPOSED) || is_yes(element, TAG_CONSTRUCTION);
}

bool meaning_is_unused_track(const Element *way) {
    static const char *const values[] = {"abandoned", "disused", "razed",       "dismantled",
                                         "proposed",  "planned", "construction"};
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        if (has(way, TAG_RAILWAY, values[i])) {
            return true;
        }
    }
    TrackKind kind;
    return find_kind(way, &kind) && is_out_of_use(way);
}

static double usual_speed_kmh(const Element *way, TrackKind kind) {
    static const double by_kind_kmh[] = {
        [TRACK_RAIL] = 80, [TRACK_LIGHT_RAIL] = 70,   [TRACK_SUBWAY] = 70,
        [TRACK_TRAM] = 50, [TRACK_NARROW_GAUGE] = 50,
    };
    if (has(way, TAG_SERVICE, "yard") || has(way, TAG_SERVICE, "spur")) {
        return 25;
    }
    if (is_given(way, TAG_SERVICE) || has(way, TAG_USAGE, "industrial")) {
        return kind == TRACK_TRAM ? 25 : 40;
    }
    if (kind == TRACK_RAIL && is_yes(way, TAG_HIGHSPEED)) {
        return 200;
    }
    return kind == TRACK_RAIL && has(way, TAG_USAGE, "main") ? 120 : by_kind_kmh[kind];
}

static bool is_in_mph(const char *speed) {
    return strpbrk(speed, "pP") != NULL && strpbrk(speed, "kK") == NULL;
}

// The lowest of a list such as "80;60" or "25 mph". Words such as "signals" give the fallback.
static double read_speed_kmh(const char *text, double fallback_kmh) {
    double scale = is_in_mph(text) ? KMH_PER_MPH : 1;
    scale = strstr(text, "knots") != NULL ? KMH_PER_KNOT : scale;
    double lowest_kmh = INFINITY;
    for (const char *item = text; *item != '\0'; item += strcspn(item, ";|")) {
        item += strspn(item, ";| ");
        const double kmh = strtod(item, NULL) * scale;
        lowest_kmh = kmh >= 1 && kmh <= 1000 ? MINIMUM(lowest_kmh, kmh) : lowest_kmh;
    }
    return isfinite(lowest_kmh) ? lowest_kmh : fallback_kmh;
}

static int16_t read_flow(const Element *way) {
    if (is_yes(way, TAG_ONEWAY)) {
        return 2;
    }
    if (has(way, TAG_ONEWAY, "-1") || has(way, TAG_ONEWAY, "reverse")) {
        return -2;
    }
    return (int16_t)(has(way, TAG_PREFERRED_DIRECTION, "forward") -
                     has(way, TAG_PREFERRED_DIRECTION, "backward"));
}

static TrackStructure read_structure(const Element *way, int32_t *level) {
    TrackStructure structure = is_given(way, TAG_BRIDGE) ? STRUCTURE_BRIDGE : STRUCTURE_GROUND;
    const bool is_only_roofed = has(way, TAG_TUNNEL, "building_passage") ||
                                has(way, TAG_TUNNEL, "avalanche_protector") ||
                                has(way, TAG_TUNNEL, "covered");
    if (is_given(way, TAG_TUNNEL) && !is_only_roofed) {
        structure = STRUCTURE_TUNNEL;
    }
    // Within one layer a bridge is still above the ground, and a tunnel below it.
    const long layer = strtol(element_tag(way, TAG_LAYER), NULL, 10);
    *level = LEVELS_PER_LAYER * (int32_t)CLAMP(layer, -LEVEL_MAX, LEVEL_MAX) +
             (structure == STRUCTURE_BRIDGE) - (structure == STRUCTURE_TUNNEL);
    return structure;
}

bool meaning_of_track(const Element *way, WayTraits *traits, int32_t *level) {
    TrackKind kind;
    if (!find_kind(way, &kind) || is_out_of_use(way) || is_yes(way, TAG_AREA)) {
        return false;
    }
    *traits = (WayTraits){
        .gauge_mm = read_gauge_mm(way),
        .flow = read_flow(way),
        .kind = (uint8_t)kind,
        .structure = (uint8_t)read_structure(way, level),
        .siding = is_given(way, TAG_SERVICE) && !has(way, TAG_SERVICE, "crossover"),
    };
    const double both_kmh =
        read_speed_kmh(element_tag(way, TAG_MAXSPEED), usual_speed_kmh(way, kind));
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        const double kmh =
            read_speed_kmh(element_tag(way, TAG_MAXSPEED_FORWARD + direction), both_kmh);
        traits->speed_limits[direction] = (uint32_t)round(kmh * SPEED_UNITS_PER_KMH);
    }
    return true;
}

// As "3.5%", "-25‰" or "4°". A rack is as steep as may be.
static float read_incline(const Element *way) {
    char *unit = NULL;
    const double number = fabs(strtod(element_tag(way, TAG_INCLINE), &unit));
    const double gradient = strstr(unit, "°") != NULL
                                ? number * RAD_PER_DEG
                                : number / (strstr(unit, "‰") != NULL ? 1000 : 100);
    return gradient > 0 && gradient < 1 ? (float)gradient : (float)is_given(way, TAG_RACK);
}

static Wires read_wires(const Element *way) {
    if (element_tag(way, TAG_ELECTRIFIED)[0] == '\0') {
        return WIRES_UNKNOWN;
    }
    if (has(way, TAG_ELECTRIFIED, "rail") || has(way, TAG_ELECTRIFIED, "4th_rail")) {
        return WIRES_THIRD_RAIL;
    }
    return is_given(way, TAG_ELECTRIFIED) ? WIRES_PRESENT : WIRES_ABSENT;
}

WayDetails meaning_of_details(const Element *way) {
    const char *limit = element_tag(way, TAG_MAXSPEED);
    const int8_t vote = is_in_mph(limit) ? 1 : -1;
    return (WayDetails){read_incline(way), read_wires(way),
                        (int8_t)(strtod(limit, NULL) > 0 ? vote : 0)};
}

static Facility read_junction(const Element *node) {
    Facility facility = {.kind = FACILITY_JUNCTION, .junction = JUNCTION_DOUBLE_SLIP};
    if (has(node, TAG_RAILWAY, "buffer_stop")) {
        facility.junction = JUNCTION_BUFFER_STOP;
    } else if (has(node, TAG_SWITCH, "single_slip")) {
        facility.junction = JUNCTION_SINGLE_SLIP;
    } else if (has(node, TAG_SWITCH, "three_way")) {
        facility.junction = JUNCTION_THREE_WAY;
    } else if (has(node, TAG_RAILWAY, "railway_crossing") &&
               !has(node, TAG_SWITCH, "double_slip")) {
        facility.junction = JUNCTION_DIAMOND;
    } else if (!has(node, TAG_RAILWAY, "switch") && !is_given(node, TAG_SWITCH)) {
        facility.kind = FACILITY_NONE;
    }
    return facility;
}

// Of a kind that can stop a train. One that is crossed out keeps its tags.
static bool is_working_signal(const Element *node) {
    const bool is_main = is_given(node, TAG_SIGNAL_MAIN) && !is_yes(node, TAG_MAIN_DEACTIVATED);
    const bool is_combined =
        is_given(node, TAG_SIGNAL_COMBINED) && !is_yes(node, TAG_COMBINED_DEACTIVATED);
    return (is_main || is_combined) && !is_out_of_use(node) && !meaning_is_unused_track(node);
}

static Facility read_signal(const Element *node) {
    const bool both = has(node, TAG_SIGNAL_DIRECTION, "both");
    const bool forward = both || has(node, TAG_SIGNAL_DIRECTION, "forward");
    const bool backward = both || has(node, TAG_SIGNAL_DIRECTION, "backward");
    return (Facility){.kind = FACILITY_SIGNAL,
                      .facings = (uint8_t)(forward << FORWARD | backward << BACKWARD)};
}

// 0 where the tags do not say.
static uint32_t read_track_kinds(const Element *place) {
    uint32_t kinds = is_yes(place, TAG_TRAIN) ? HEAVY_RAIL : 0;
    if (is_yes(place, TAG_SUBWAY) || has(place, TAG_STATION, "subway")) {
        kinds |= KIND_BIT(TRACK_SUBWAY);
    }
    if (is_yes(place, TAG_LIGHT_RAIL) || has(place, TAG_STATION, "light_rail") ||
        is_yes(place, TAG_TRAM) || has(place, TAG_RAILWAY, "tram_stop")) {
        kinds |= STREET_RAIL;
    }
    return kinds;
}

// An interchange serves a railway too. But `train=yes` is put on miniature railways' stations.
static bool serves_only_foreign_track(const Element *place, uint32_t track_kinds) {
    if (is_foreign(place, TAG_STATION)) {
        return (track_kinds & ~HEAVY_RAIL) == 0 && !has(place, TAG_STATION, "train");
    }
    return track_kinds == 0 && (is_yes(place, TAG_MONORAIL) || is_yes(place, TAG_FUNICULAR) ||
                                is_yes(place, TAG_MINIATURE));
}

static FacilityKind read_place_kind(const Element *place, uint32_t track_kinds) {
    if (serves_only_foreign_track(place, track_kinds) || meaning_is_unused_track(place) ||
        is_out_of_use(place)) {
        return FACILITY_NONE;
    }
    const bool is_position = has(place, TAG_PUBLIC_TRANSPORT, "stop_position") &&
                             (track_kinds != 0 || !is_yes(place, TAG_BUS));
    const bool is_stop = has(place, TAG_RAILWAY, "stop") || has(place, TAG_RAILWAY, "tram_stop");
    if (!place->is_way && (is_position || is_stop)) {
        return FACILITY_STOP;
    }
    if (is_stop || has(place, TAG_RAILWAY, "station") || has(place, TAG_RAILWAY, "halt") ||
        (track_kinds != 0 && has(place, TAG_PUBLIC_TRANSPORT, "station"))) {
        return FACILITY_STATION;
    }
    return place->is_way && has(place, TAG_RAILWAY, "platform") ? FACILITY_PLATFORM : FACILITY_NONE;
}

// The length of a name without a platform's number: "Walle (Steig B)", "Ashby platform 2".
static size_t station_name_length(const char *name) {
    static const char *const words[] = {
        "platform", "track", "gleis",   "gl.", "steig", "bahnsteig", "bussteig", "voie",
        "quai",     "spoor", "binario", "vía", "andén", "peron",     "spår",     "raide",
    };
    for (const char *word = name; *word != '\0'; word += strspn(word, " (")) {
        const size_t length = strcspn(word, " (");
        const char *number = word + length + strspn(word + length, " ");
        const size_t number_length = strcspn(number, " )/,");
        const bool is_number = number_length == 1 || (number[0] >= '0' && number[0] <= '9');
        for (uint32_t i = 0; is_number && i < COUNT_OF(words); i++) {
            if (length == strlen(words[i]) && strncasecmp(word, words[i], length) == 0) {
                while (word > name && strchr(" (,-/", word[-1]) != NULL) {
                    word--;
                }
                return (size_t)(word - name);
            }
        }
        word += length;
    }
    return strlen(name);
}

// A long one is the stop's number in its network. A list is an island's, and fits neither side.
static void read_code(const Element *place, char code[PLATFORM_CODE_SIZE]) {
    const bool has_local = element_tag(place, TAG_LOCAL_REF)[0] != '\0';
    const char *text = element_tag(place, has_local ? TAG_LOCAL_REF : TAG_REF);
    if (strlen(text) <= CODE_LENGTH_MAX && strpbrk(text, ";,/-+ ") == NULL &&
        text_is_printable(text)) {
        text_store(code, PLATFORM_CODE_SIZE, text);
    }
}

static Facility read_place(const Element *place) {
    const uint32_t track_kinds = read_track_kinds(place);
    Facility facility = {.kind = read_place_kind(place, track_kinds),
                         .track_kinds = (uint8_t)track_kinds};
    // A stop position that is not known to be a railway's counts only if it lies on a track.
    if (track_kinds == 0 && element_tag(place, TAG_RAILWAY)[0] != '\0') {
        facility.track_kinds = ANY_TRACK_KIND;
    }
    facility.is_underground = element_tag(place, TAG_LAYER)[0] == '-' ||
                              element_tag(place, TAG_LEVEL)[0] == '-' || is_yes(place, TAG_TUNNEL);
    if (facility.kind == FACILITY_STOP || facility.kind == FACILITY_PLATFORM) {
        read_code(place, facility.code);
    }
    const char *name = element_tag(place, TAG_NAME);
    if (facility.kind != FACILITY_NONE && station_name_length(name) > 0) {
        facility.name = text_format("%.*s", (int)station_name_length(name), name);
        text_make_printable(facility.name);
    }
    return facility;
}

Facility meaning_of_facility(const Element *element) {
    Facility facility = read_place(element);
    if (facility.kind == FACILITY_NONE && !element->is_way) {
        if (is_working_signal(element)) {
            facility = read_signal(element);
        } else if (has(element, TAG_RAILWAY, "level_crossing") ||
                   has(element, TAG_RAILWAY, "tram_level_crossing")) {
            facility = (Facility){.kind = FACILITY_LEVEL_CROSSING};
        } else {
            facility = read_junction(element);
        }
    }
    facility.at = element->at;
    return facility;
}

WayTraits way_traits_reverse(WayTraits traits) {
    WayTraits reversed = traits;
    reversed.speed_limits[FORWARD] = traits.speed_limits[BACKWARD];
    reversed.speed_limits[BACKWARD] = traits.speed_limits[FORWARD];
    reversed.flow = (int16_t)-traits.flow;
    return reversed;
}

RunTraits way_traits_to_run(WayTraits traits) {
    static const TrackTraffic by_flow[] = {TRAFFIC_MOSTLY_BACKWARD, TRAFFIC_BOTH_WAYS,
                                           TRAFFIC_MOSTLY_FORWARD, TRAFFIC_ONE_WAY};
    REQUIRE(traits.flow >= -1 && traits.flow <= 2, "reverse a run that is one-way backward");
    return (RunTraits){
        .speed_limit_mps = {traits.speed_limits[FORWARD] / SPEED_UNITS_PER_KMH / KMH_PER_MPS,
                            traits.speed_limits[BACKWARD] / SPEED_UNITS_PER_KMH / KMH_PER_MPS},
        .kind = traits.kind,
        .traffic = by_flow[traits.flow + 1],
        .structure = traits.structure,
        .siding = traits.siding != 0,
        .gauge_mm = traits.gauge_mm,
    };
}
