// Track as a person or a map gives it: named lines of points. The plan is also what is sent and
// stored, since building it gives the same Track, bit for bit, everywhere.
#pragma once

#include "base/base.h"

#define TRACK_JOIN_M 0.05    // ends this close are joined
#define TRACK_EXTENT_M 2.0e7 // no coordinate is larger
#define TRACK_JUNCTION_ENDS_MAX 48
#define KMH_PER_MPH 1.609344

ID_TYPE(RunId);
ID_TYPE(JunctionId);

// Forward is from a run's first point to its last.
typedef enum {
    FORWARD,
    BACKWARD,
} Direction;

typedef enum {
    TRACK_RAIL,
    TRACK_LIGHT_RAIL,
    TRACK_SUBWAY,
    TRACK_TRAM,
    TRACK_NARROW_GAUGE,
} TrackKind;

#define TRACK_KIND_COUNT (TRACK_NARROW_GAUGE + 1)

typedef enum {
    TRAFFIC_BOTH_WAYS,
    TRAFFIC_MOSTLY_FORWARD,
    TRAFFIC_MOSTLY_BACKWARD,
    TRAFFIC_ONE_WAY, // forward only
} TrackTraffic;

typedef enum {
    STRUCTURE_GROUND,
    STRUCTURE_BRIDGE,
    STRUCTURE_TUNNEL,
    STRUCTURE_TURNTABLE, // a straight deck that turns about its middle and meets each end on its
                         // rim
} TrackStructure;

typedef enum {
    JUNCTION_INFERRED, // in a plan only: go by the angles
    JUNCTION_BUFFER_STOP,
    JUNCTION_JOINT,
    JUNCTION_TURNOUT,
    JUNCTION_THREE_WAY,
    JUNCTION_DIAMOND,
    JUNCTION_SINGLE_SLIP,
    JUNCTION_DOUBLE_SLIP,
    JUNCTION_COMPLEX, // any other meeting of ends
    JUNCTION_TURNTABLE,
    JUNCTION_KIND_COUNT,
} JunctionKind;

// Keywords by JunctionKind: "turnout", "double_slip".
extern const char *const junction_kind_names[JUNCTION_KIND_COUNT];

// Of track that is partly each, the later here is what counts. The numbers are the protocol's.
typedef enum {
    WIRES_UNKNOWN,
    WIRES_PRESENT,
    WIRES_THIRD_RAIL,
    WIRES_ABSENT,
} Wires;

// In which its drivers are shown speeds.
typedef enum {
    SIGNS_KMH,
    SIGNS_MPH,
} SpeedSigns;

typedef struct {
    double speed_limit_mps[2]; // by Direction
    TrackKind kind;
    TrackTraffic traffic;
    TrackStructure structure;
    bool siding;       // yard, spur or siding: through trains keep off it when they can
    uint16_t gauge_mm; // 0 takes stock of any gauge
    Wires wires;       // any train runs on any of them
    SpeedSigns signs;
} RunTraits;

// Becomes the run with the same index.
typedef struct {
    char *name;
    uint32_t first_point;
    uint32_t point_count;
    RunTraits traits;
} PlanRun;

// Names the junction nearest to `at`, within a metre, or overrides its kind. A kind that the ends
// cannot form is passed over: compare it with the built junction's to tell the user.
typedef struct {
    char *name; // or NULL
    Vec2 at;
    JunctionKind kind;
    RunId curve; // single slip: a run on its curved path, or null for the gentler curve
} PlanJunction;

typedef ARRAY(Vec3) Points;

// Owns its arrays and names. A zeroed plan is empty.
typedef struct {
    ARRAY(PlanRun) runs;
    Points points;
    ARRAY(PlanJunction) junctions;
} TrackPlan;

// Both ways at 80 km/h, on the ground, any gauge.
RunTraits track_default_traits(void);
bool run_traits_equal(const RunTraits *a, const RunTraits *b);

// Whether wheels for one gauge run on the other, as for 1520 and 1524 mm. 0 goes with any.
bool gauges_match(uint16_t one_mm, uint16_t other_mm);

// These copy their arguments.
RunId track_plan_add_run(TrackPlan *plan, const char *name, const Vec3 *points, uint32_t count,
                         RunTraits traits);
void track_plan_add_junction(TrackPlan *plan, const char *name, Vec2 at, JunctionKind kind,
                             RunId curve);

void track_plan_free(TrackPlan *plan);
