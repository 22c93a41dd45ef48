// The work of every tick: all coupler forces from gaps and speeds, then all speeds from forces.
// Neither pass has a serial dependence or knows where a train ends, and each lane does exactly what
// scalar code would, so the vector width never changes a result.
#include "physics/realistic.h"

#define INLINED static inline __attribute__((always_inline))

#define RATE_MOST_N_PER_M 1e8f
#define RATE_PER_KG (0.5f / (STEP_S * STEP_S)) // more would be unstable at this tick
#define DAMPING 0.5f // of the last tick's change of force, which stills the ringing of stuck gear
#define STROKE_WATCHED_M 0.1f // from here the next tick could reach an end stop

// One coupling. What is marked so is in the sense in which it is loaded now.
typedef struct {
    float gap_m;
    float sense; // 1 in tension, -1 in compression
    float deflection_m;
    float deeper_m; // in that sense, in this tick
    float held_n;   // in that sense, before this tick
    float rate_n_per_m;
} Coupling;

// The rows of a span.
typedef struct {
    float *speed_mps;
    float *gap_m;
    float *coupler_n;
    const float *slack_m;
    const float *inverse_mass;
    const float *drive_n;
    const float *hold_n;
    float *pull_n; // ahead of each vehicle, and behind the last
    size_t count;
    float weakest_n;
} Rows;

INLINED float least(float a, float b) {
    return a < b ? a : b;
}

INLINED float most(float a, float b) {
    return a > b ? a : b;
}

// Choices are made by multiplying, since a branch would keep a compiler from vectorising.
INLINED Coupling coupling_move(Rows rows, size_t i) {
    const float slack_m = rows.slack_m[i];
    const float coupled_s = most(copysignf(STEP_S, slack_m), 0);
    const float opened_m = (rows.speed_mps[i] - rows.speed_mps[i + 1]) * coupled_s;
    const float gap_m = rows.gap_m[i] + opened_m;
    const float sense = copysignf(1, gap_m);
    return (Coupling){
        gap_m,
        sense,
        most(most(gap_m - fabsf(slack_m), -gap_m), 0),
        sense * opened_m,
        most(sense * rows.coupler_n[i], 0),
        least(RATE_PER_KG / (rows.inverse_mass[i] + rows.inverse_mass[i + 1]), RATE_MOST_N_PER_M)};
}

// Between the two curves the gear sticks, and the force moves at the rate. Returns 1 at a limit.
INLINED uint32_t coupling_load(Rows rows, size_t i, Coupling coupling, GearForce gear) {
    const float stuck_n = coupling.held_n + coupling.rate_n_per_m * coupling.deeper_m;
    const float high_n = least(gear.loading_n, coupling.rate_n_per_m * coupling.deflection_m);
    const float force_n = least(most(stuck_n, least(gear.unloading_n, coupling.held_n)), high_n);
    const float damped_n = most(force_n + DAMPING * (force_n - coupling.held_n), 0);
    rows.gap_m[i] = coupling.gap_m;
    rows.coupler_n[i] = coupling.sense * force_n + 0; // never minus zero
    rows.pull_n[i + 1] = coupling.sense * damped_n;
    return (uint32_t)(force_n > rows.weakest_n) |
           (uint32_t)(coupling.deflection_m + 2 * fabsf(coupling.deeper_m) > STROKE_WATCHED_M);
}

// What holds a vehicle takes speed off it and never adds any, so a held vehicle stays at exactly 0.
INLINED void accelerate(Rows rows) {
#pragma omp simd
    for (size_t i = 0; i < rows.count; i++) {
        const float mps_per_n = rows.inverse_mass[i] * STEP_S;
        const float force_n = rows.drive_n[i] + rows.pull_n[i] - rows.pull_n[i + 1];
        const float free_mps = rows.speed_mps[i] + force_n * mps_per_n;
        const float held_mps = rows.hold_n[i] * mps_per_n;
        rows.speed_mps[i] = free_mps - least(most(free_mps, 0 - held_mps), held_mps);
    }
}

INLINED uint32_t standard_row(Rows rows, size_t i) {
    const Coupling coupling = coupling_move(rows, i);
    return coupling_load(rows, i, coupling,
                         gear_standard_force(coupling.sense, coupling.deflection_m));
}

INLINED bool advance_standard(Rows rows) {
    const size_t couplings = rows.count - 1;
    uint32_t at_limit = 0;
#pragma omp simd reduction(| : at_limit)
    for (size_t i = 0; i < couplings; i++) {
        at_limit |= standard_row(rows, i);
    }
    accelerate(rows);
    return at_limit != 0;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static bool advance_wide(const Rows *rows) {
    return advance_standard(*rows);
}

bool stencil_can_be_wide(void) {
    return __builtin_cpu_supports("avx2");
}
#else
static bool advance_wide(const Rows *rows) {
    return advance_standard(*rows);
}

bool stencil_can_be_wide(void) {
    return false;
}
#endif

// Such gear may have any stroke, so it is always taken to be at a limit.
static bool advance_own_gear(const Physics *physics, const StockId *stock, Rows rows) {
    for (size_t i = 0; i + 1 < rows.count; i++) {
        const Coupling coupling = coupling_move(rows, i);
        coupling_load(rows, i, coupling,
                      gear_pair_force(physics_model(physics, stock[i])->gear,
                                      physics_model(physics, stock[i + 1])->gear,
                                      coupling.sense > 0, coupling.deflection_m,
                                      coupling.rate_n_per_m));
    }
    accelerate(rows);
    return true;
}

bool stencil_advance(Physics *physics, Vehicles *vehicles, const Span *span) {
    const uint32_t first = span->first;
    const Rows rows = {vehicles->speed_mps + first,
                       vehicles->gap_m + first,
                       vehicles->coupler_n + first,
                       vehicles->slack_m + first,
                       vehicles->inverse_mass + first,
                       vehicles->drive_n + first,
                       vehicles->hold_n + first,
                       physics->pull_n,
                       span->count,
                       span->weakest_n};
    rows.pull_n[0] = 0;
    rows.pull_n[rows.count] = 0;
    if (span->own_gear) {
        return advance_own_gear(physics, vehicles->stock + first, rows);
    }
    return physics->wide ? advance_wide(&rows) : advance_standard(rows);
}
