#include "track/plan.h"

const char *const junction_kind_names[JUNCTION_KIND_COUNT] = {
    [JUNCTION_INFERRED] = "auto",
    [JUNCTION_BUFFER_STOP] = "buffer_stop",
    [JUNCTION_JOINT] = "joint",
    [JUNCTION_TURNOUT] = "turnout",
    [JUNCTION_THREE_WAY] = "three_way",
    [JUNCTION_DIAMOND] = "diamond",
    [JUNCTION_SINGLE_SLIP] = "single_slip",
    [JUNCTION_DOUBLE_SLIP] = "double_slip",
    [JUNCTION_COMPLEX] = "complex",
    [JUNCTION_TURNTABLE] = "turntable",
};

#define GAUGE_PLAY_PER_MILLE 7 // about what flanges have between the rails: 10 mm in 1435

bool gauges_match(uint16_t one_mm, uint16_t other_mm) {
    const int32_t narrower_mm = MINIMUM(one_mm, other_mm);
    return narrower_mm == 0 || abs(one_mm - other_mm) * 1000 <= narrower_mm * GAUGE_PLAY_PER_MILLE;
}

RunTraits track_default_traits(void) {
    return (RunTraits){.speed_limit_mps = {80 / KMH_PER_MPS, 80 / KMH_PER_MPS}};
}

bool run_traits_equal(const RunTraits *a, const RunTraits *b) {
    return a->speed_limit_mps[FORWARD] == b->speed_limit_mps[FORWARD] &&
           a->speed_limit_mps[BACKWARD] == b->speed_limit_mps[BACKWARD] && a->kind == b->kind &&
           a->traffic == b->traffic && a->structure == b->structure && a->siding == b->siding &&
           a->gauge_mm == b->gauge_mm;
}

RunId track_plan_add_run(TrackPlan *plan, const char *name, const Vec3 *points, uint32_t count,
                         RunTraits traits) {
    ARRAY_PUSH(&plan->runs, (PlanRun){text_copy(name), plan->points.count, count, traits});
    ARRAY_APPEND(&plan->points, points, count);
    return ID_AT(RunId, plan->runs.count - 1);
}

void track_plan_add_junction(TrackPlan *plan, const char *name, Vec2 at, JunctionKind kind,
                             RunId curve) {
    ARRAY_PUSH(&plan->junctions, (PlanJunction){text_copy(name), at, kind, curve});
}

void track_plan_free(TrackPlan *plan) {
    ARRAY_EACH (PlanRun, run, &plan->runs) {
        free(run->name);
    }
    ARRAY_EACH (PlanJunction, junction, &plan->junctions) {
        free(junction->name);
    }
    ARRAY_FREE(&plan->runs);
    ARRAY_FREE(&plan->points);
    ARRAY_FREE(&plan->junctions);
}
