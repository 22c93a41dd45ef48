#include "physics/crash/accident.h"

#define HARMLESS_MPS 1.5

double accident_energy_j(double one_kg, double other_kg, double speed_mps) {
    const double excess_mps = MAXIMUM(speed_mps - HARMLESS_MPS, 0);
    const double reduced_kg = 1 / (1 / one_kg + 1 / other_kg);
    return reduced_kg * excess_mps * excess_mps / 4;
}

void accident_wreck(Fleet *fleet, Train *train, Impact impact) {
    crumple_begin(fleet, train, impact);
    train_halt(fleet, train);
    train->wrecked = true;
    train->motion.asleep = true;
    train->cab = (Cab){.brake = 1, .reverser = train->cab.reverser};
}

static void derail(const Step *step, Train *train, uint32_t vehicle, const char *cause,
                   JunctionId junction) {
    const double speed_mps = fabsf(step->fleet->vehicles.speed_mps[vehicle]);
    ARRAY_PUSH(step->events, (Event){EVENT_DERAILMENT, train->id, .junction = junction,
                                     .cause = cause, .speed_mps = speed_mps});
    // The ground takes most of it.
    const double own_kg = fleet_laden(step->fleet, vehicle).mass_kg;
    const Vec2 from = {step->fleet->vehicles.speed_mps[vehicle] < 0 ? -1 : 1, 0};
    accident_wreck(step->fleet, train,
                   (Impact){vehicle, from, accident_energy_j(own_kg, INFINITY, speed_mps)});
}

void accident_meet_switch(const Step *step, Train *train, TrackMove move, double former_m) {
    // No brake keeps a train that stands at the blades from a jolt, so with protection they do.
    if (step->fleet->world->protection && fabs(move.moved_m) <= HARMLESS_MPS * TICK_S) {
        train_move(step->fleet, train, -move.moved_m, former_m);
        train_halt(step->fleet, train);
        return;
    }
    const JunctionId junction = move.trailed;
    const Track *track = step->fleet->world->track;
    const bool at_front = train_speed_mps(step->fleet, train) > 0 && train->trail.legs.count > 1 &&
                          ID_EQUAL(track_leg_end(track, train->trail.legs.items[1]), junction);
    derail(step, train, at_front ? train->first : train_last(train), "switch_run_through",
           junction);
}

void accident_guard_curve(const Step *step, Train *train) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    if (accident_is_overspeed(step->fleet, train)) {
        uint32_t vehicle = train->first;
        while (vehicle < train_last(train) &&
               vehicles->bend_per_m[vehicle] < train->motion.sharpest_per_m) {
            vehicle++;
        }
        derail(step, train, vehicle, "overspeed", (JunctionId){0});
    }
}

void accident_crush(const Step *step, Train *train) {
    Fleet *fleet = step->fleet;
    Vehicles *vehicles = &fleet->vehicles;
    train_halt(fleet, train); // its speeds mean nothing
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        vehicles->gap_m[i] = vehicles->coupler_n[i] = vehicles->strain_s[i] = 0;
    }
    train_move(fleet, train, 0, train->makeup.bodies_m);
    derail(step, train, train->first, "crushed", (JunctionId){0});
}
