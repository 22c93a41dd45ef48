// The outlines are right only to some tens of kilometres. A map's own tags and signals come first,
// and `--keep` has the last word.
#include "load/signalling/countries.h"

#include "load/osm/element.h"

// Sets of TrackKind. Trams go with the road, which in many of these countries keeps right.
#define MAIN (1U << TRACK_RAIL | 1U << TRACK_NARROW_GAUGE)
#define METRO (1U << TRACK_SUBWAY)
#define ALL UINT32_MAX

#define OUTLINE(...)                                          \
    COUNT_OF(((const Vec2[]){__VA_ARGS__})), (const Vec2[]) { \
        __VA_ARGS__                                           \
    }

typedef struct {
    uint32_t left_kinds;
    uint32_t corner_count;
    const Vec2 *corners; // degrees east and north
} Country;

// clang-format off
static const Country countries[] = {
    // Britain and Ireland
    {ALL, OUTLINE({-11, 49.8}, {0, 50.3}, {1.6, 51.05}, {2.3, 52.6}, {0, 61.2}, {-11, 61.2})},
    // France but for Alsace and Moselle, Belgium, Switzerland, Italy and Slovenia
    {MAIN, OUTLINE({-5.5, 48.8}, {1.2, 50.7}, {2.5, 51.2}, {3.35, 51.4}, {3.45, 51.23},
        {4.2, 51.28}, {4.35, 51.47}, {5.05, 51.47}, {5.3, 51.27}, {5.8, 51.17}, {5.63, 50.8},
        {6, 50.74}, {6.35, 50.4}, {6, 50.15}, {5.75, 49.85}, {5.85, 49.52}, {6.05, 48.98},
        {6.5, 48.75}, {7.1, 48.55}, {6.9, 47.9}, {7.1, 47.5}, {7.55, 47.57}, {8.2, 47.6},
        {8.6, 47.75}, {9.15, 47.65}, {9.62, 47.45}, {9.48, 47.06}, {10.45, 46.88}, {11.5, 47},
        {12.2, 47}, {12.45, 46.68}, {13.7, 46.53}, {14.6, 46.42}, {15.6, 46.69}, {16.3, 46.85},
        {16.5, 46.5}, {15.65, 46.2}, {15.68, 45.85}, {15.3, 45.45}, {13.55, 45.45}, {13.2, 44.8},
        {19, 40.2}, {15.5, 36.4}, {11.8, 37.6}, {8, 38.7}, {3.2, 42.43}, {1.7, 42.45},
        {-1.78, 43.35}, {-1.9, 44.5})},
    // Portugal
    {MAIN | METRO, OUTLINE({-9.7, 36.9}, {-7.42, 37.1}, {-7.45, 37.6}, {-7.05, 38.9}, {-6.9, 40.3},
        {-6.3, 41.6}, {-6.6, 41.95}, {-8.2, 42.05}, {-8.9, 41.9}, {-9.7, 39})},
    // Madrid
    {METRO, OUTLINE({-3.95, 40.25}, {-3.4, 40.25}, {-3.4, 40.6}, {-3.95, 40.6})},
    // Sweden, north of Malmö
    {MAIN | METRO, OUTLINE({11.1, 59}, {11.8, 59.85}, {12.5, 60.5}, {12.1, 63.3}, {14.5, 65.5},
        {18.1, 68.5}, {20.5, 69}, {23.6, 67.5}, {24.1, 65.8}, {19, 62.5}, {19.3, 59.7}, {19.3, 57},
        {16, 55.8}, {14.4, 55.4}, {13.05, 55.65}, {12.66, 56.05}, {11.5, 57.6})},
    // Morocco, Algeria and Tunisia
    {MAIN, OUTLINE({-13, 27.5}, {-6.1, 35.85}, {-2, 35.9}, {3, 37.2}, {10, 37.6}, {11.6, 37.1},
        {11.5, 32}, {-2, 29})},
    // Egypt and Israel
    {MAIN, OUTLINE({25, 31.7}, {34.5, 32.5}, {35.05, 33.1}, {35.6, 33.1}, {35.5, 31.3},
        {34.95, 29.5}, {36.8, 22}, {25, 22})},
    // Southern and eastern Africa
    {ALL, OUTLINE({11.5, -17.3}, {22, -17.5}, {22, -13}, {29, -12.5}, {30.5, -8}, {29.6, -1.4},
        {31, 3.7}, {35, 4.6}, {41, 3}, {42, -2}, {41, -15}, {33, -35}, {17, -35.5})},
    // Pakistan, India, Bangladesh and Sri Lanka
    {ALL, OUTLINE({61, 25}, {62.5, 29.4}, {66.3, 30}, {66.4, 31}, {69.3, 32}, {71, 34.1},
        {74, 36.5}, {80, 31}, {88, 28}, {96, 29}, {97, 27.5}, {94.5, 24.5}, {92.4, 20.7},
        {82.5, 5.5}, {76, 6.5})},
    // Thailand, Malaysia and Singapore
    {ALL, OUTLINE({97.5, 19.5}, {100, 20.4}, {101, 18}, {102.75, 17.9}, {104.7, 17.5}, {105.6, 15},
        {102.55, 13.7}, {102.9, 11.6}, {104.6, 1.25}, {103.5, 1.15}, {100.5, 3.5}, {98, 7.5},
        {98.7, 11}, {99.1, 13}, {98.3, 16})},
    // China, Taiwan and Korea
    {MAIN, OUTLINE({74, 39}, {80.3, 44.3}, {82.5, 45.2}, {87, 48.8}, {91, 45.2}, {96.5, 42.7},
        {105, 41.7}, {111.9, 43.7}, {119.5, 47}, {116.5, 49.8}, {121, 53.3}, {127.4, 50.2},
        {131, 47.8}, {134.6, 48.3}, {131.2, 44.9}, {130.6, 42.4}, {129.7, 35.2}, {126, 33},
        {122.5, 25}, {121, 21.7}, {109.5, 18}, {108, 21.55}, {106.7, 22.1}, {103.9, 22.5},
        {101.2, 21.3}, {97.6, 24}, {98, 28.3}, {88, 28.1}, {79, 32})},
    // Hong Kong
    {ALL, OUTLINE({113.83, 22.15}, {114.45, 22.15}, {114.45, 22.5}, {113.95, 22.49})},
    // Japan
    {ALL, OUTLINE({127, 25.5}, {129.2, 34.2}, {131, 35}, {139, 42}, {141, 45.7}, {145.9, 44},
        {146, 43}, {141, 34}, {128.5, 25.5})},
    // Australia and New Zealand
    {ALL, OUTLINE({112, -48}, {179.5, -48}, {179.5, -30}, {154, -10.3}, {112, -11.5})},
    // Argentina, Chile and Uruguay
    {MAIN, OUTLINE({-76, -55}, {-70.4, -18.3}, {-68.5, -21}, {-66, -22.1}, {-62.7, -22.1},
        {-57.7, -25.4}, {-58.5, -27.2}, {-55.7, -27.4}, {-53.7, -26}, {-53.8, -27.2},
        {-57.5, -30.2}, {-53.3, -33.5}, {-56, -38}, {-64, -55})},
    // Buenos Aires
    {METRO, OUTLINE({-58.6, -34.75}, {-58.3, -34.75}, {-58.3, -34.5}, {-58.6, -34.5})},
};
// clang-format on

// A line due east from a point inside crosses the outline an odd number of times.
static bool holds(const Country *country, Vec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < country->corner_count; i++) {
        const Vec2 from = country->corners[i];
        const Vec2 to = country->corners[(i + 1) % country->corner_count];
        inside ^= (from.y > point.y) != (to.y > point.y) &&
                  point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
    }
    return inside;
}

KeepSide country_side(MapOrigin place, TrackKind kind) {
    const Vec2 point = {place.longitude / UNITS_PER_DEGREE, place.latitude / UNITS_PER_DEGREE};
    for (uint32_t i = 0; i < COUNT_OF(countries); i++) {
        if ((countries[i].left_kinds >> kind & 1) != 0 && holds(&countries[i], point)) {
            return KEEP_LEFT;
        }
    }
    return KEEP_RIGHT;
}
