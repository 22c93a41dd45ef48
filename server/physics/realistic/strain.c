#include "physics/realistic/strain.h"

#include "physics/crash/accident.h"
#include "physics/step/bunch.h"

#define STRAIN_LIMIT_S 0.25f // twice the breaking force for a twelfth of a second
#define STRAIN_FADE_S 20.0f
#define STRAIN_FORGOTTEN_S 1e-3f

bool strain_check(const Step *step, Train *train) {
    Fleet *fleet = step->fleet;
    Vehicles *vehicles = &fleet->vehicles;
    if (!train_is_in_shape(fleet, train)) {
        return true;
    }
    bunch_hold_end_stops(step, train);
    if (train->motion.parted) {
        return false; // one break is enough to relieve the rest
    }
    bool snapping = false;
    for (uint32_t i = train->first; i < train_last(train); i++) {
        if (vehicles->coupler_n[i] <= train->makeup.weakest_n) {
            continue;
        }
        const float load = vehicles->coupler_n[i] /
                           coupling_breaking_n(fleet_stock(fleet, i), fleet_stock(fleet, i + 1));
        vehicles->strain_s[i] += MAXIMUM(load * load - 1, 0) * STEP_S;
        train->motion.couplings_busy = true;
        snapping |= vehicles->strain_s[i] > STRAIN_LIMIT_S;
    }
    return snapping;
}

void strain_relax(Fleet *fleet, Train *train) {
    Vehicles *vehicles = &fleet->vehicles;
    bool busy = false;
    for (uint32_t i = train->first; i < train_last(train); i++) {
        const float strain_s = vehicles->strain_s[i] * (1 - CONTROL_S / STRAIN_FADE_S);
        vehicles->strain_s[i] = strain_s < STRAIN_FORGOTTEN_S ? 0 : strain_s;
        const float usual_m = coupling_slack_m(fleet_stock(fleet, i), fleet_stock(fleet, i + 1));
        vehicles->slack_m[i] = MINIMUM(vehicles->slack_m[i], MAXIMUM(usual_m, vehicles->gap_m[i]));
        busy |= vehicles->strain_s[i] > 0 || vehicles->slack_m[i] > usual_m;
    }
    train->motion.couplings_busy = busy;
}

static void part_pipe(Fleet *fleet, TrainId id, uint32_t vehicle) {
    Train *part = fleet_train(fleet, id);
    memset(fleet->vehicles.strain_s + part->first, 0, part->count * sizeof(float));
    part->motion.parted = true;
    part->motion.pipe_source = vehicle;
    part->cab.emergency = true;
}

void strain_snap(const Step *step, Train *train) {
    if (!train_is_in_shape(step->fleet, train)) {
        accident_crush(step, train);
        return;
    }
    const float *strain_s = step->fleet->vehicles.strain_s + train->first;
    uint32_t worst = 0;
    for (uint32_t i = 1; i + 1 < train->count; i++) {
        worst = strain_s[i] > strain_s[worst] ? i : worst;
    }
    Error error;
    const TrainId front = train->id;
    const TrainId rear = fleet_uncouple(step->fleet, front, worst + 1, &error);
    REQUIRE(!ID_IS_NULL(rear), "only a train with a coupler can snap");
    part_pipe(step->fleet, front, worst);
    part_pipe(step->fleet, rear, 0);
    ARRAY_PUSH(step->events, (Event){EVENT_COUPLER_BREAK, front, rear, .vehicle = worst + 1});
}
