#include "support/accuracy.h"

#define STRAY_M 0.05

void truth_free(Truth *truth) {
    for (uint32_t i = 0; i < TRUTH_TICKS; i++) {
        ARRAY_FREE(&truth->by_tick[i]);
    }
}

void truth_skip(Truth *truth, const Sim *sim) {
    truth->by_tick[sim_tick(sim) % TRUTH_TICKS].count = 0;
}

void truth_record(Truth *truth, const Sim *sim) {
    const Fleet *fleet = sim_fleet(sim);
    Places *places = &truth->by_tick[sim_tick(sim) % TRUTH_TICKS];
    places->count = 0;
    FLEET_EACH (const Train, train, fleet) {
        Layout layout = layout_begin(fleet->world->track, &fleet->settings, &train->trail);
        for (uint32_t v = train->first; v < train->first + train->count; v++) {
            while (places->count <= fleet->vehicles.id[v].n) {
                ARRAY_PUSH(places, (Vec3){NAN, 0, 0});
            }
            places->items[fleet->vehicles.id[v].n] =
                layout_next(&layout, fleet_stock(fleet, v)->shape, fleet->vehicles.gap_m[v]).centre;
        }
    }
}

static Vec3 place_at(const Truth *truth, uint64_t tick, uint32_t vehicle) {
    const Places *places = &truth->by_tick[tick % TRUTH_TICKS];
    return vehicle < places->count ? places->items[vehicle] : (Vec3){NAN, 0, 0};
}

void accuracy_add(Accuracy *accuracy, const Truth *truth, const Sim *sim, const rh_frame *frame,
                  double line_delay_s) {
    const double ticks = frame->time_s * TICK_HZ;
    const uint64_t tick = (uint64_t)ticks;
    if (tick >= sim_tick(sim) || tick + TRUTH_TICKS <= sim_tick(sim)) {
        return;
    }
    accuracy->longest_delay_s =
        fmax(accuracy->longest_delay_s, sim_time_s(sim) - frame->time_s - line_delay_s);
    for (uint32_t t = 0; t < frame->train_count; t++) {
        for (uint32_t v = 0; v < frame->trains[t].vehicle_count; v++) {
            const rh_vehicle *vehicle = &frame->trains[t].vehicles[v];
            const Vec3 place =
                vec3_between(place_at(truth, tick, vehicle->id),
                             place_at(truth, tick + 1, vehicle->id), ticks - (double)tick);
            const double error_m =
                hypot(hypot(place.x - vehicle->body.x, place.y - vehicle->body.y),
                      place.z - vehicle->body.z);
            accuracy->positions += error_m >= 0;
            accuracy->strays += error_m > STRAY_M;
            accuracy->worst_m = fmax(accuracy->worst_m, error_m);
        }
    }
}
