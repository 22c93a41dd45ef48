#include "physics/realistic/air_brake.h"

#include "physics/realistic/kernels.h"

#define SETTLED 1e-3f

// Each vehicle takes what was a little nearer the source a moment ago. `stride` is 1 or -1.
static void pass_along(float *source, ptrdiff_t stride, uint32_t count, float reach, float demand) {
    const uint32_t reached = (uint32_t)MINIMUM(reach, (float)count);
    const ptrdiff_t back = stride * (ptrdiff_t)(reached + 1);
    const float part = (float)(reached + 1) - reach;
    float *own = source + stride * (ptrdiff_t)count;
    for (uint32_t away = count; away > reached; away--, own -= stride) {
        const float value = own[-back] + (own[stride - back] - own[-back]) * part;
        *own = fabsf(value - demand) < SETTLED ? demand : value;
    }
    for (; own != source; own -= stride) {
        *own = demand;
    }
}

// In an emergency the valve at the end of the train opens too, and the two meet half way.
static void pass_to_end(float *source, ptrdiff_t stride, uint32_t count, float reach,
                        float demand) {
    const uint32_t from_end = demand > 1 ? count / 2 : 0;
    pass_along(source, stride, count - from_end, reach, demand);
    if (from_end > 0) {
        float *end = source + stride * (ptrdiff_t)count;
        pass_along(end, -stride, from_end - 1, reach, demand);
        *end = demand;
    }
}

void air_brake_work(const Step *step, Train *train, float demand) {
    Motion *motion = &train->motion;
    if (demand == motion->pipe && !motion->brakes_moving) {
        return;
    }
    Vehicles *vehicles = &step->fleet->vehicles;
    const uint32_t source = motion->parted ? motion->pipe_source : train->makeup.loco;
    const float reach = (float)(BRAKE_PIPE_MPS * CONTROL_S * train->count / train->makeup.bodies_m);
    float *pipe = vehicles->pipe + train->first + source;
    pass_to_end(pipe, 1, train->count - 1 - source, reach, demand);
    pass_to_end(pipe, -1, source, reach, demand);
    *pipe = demand;

    motion->pipe = demand;
    motion->brakes_moving = step->physics->kernels->fill_cylinders(step->fleet, train);
}
