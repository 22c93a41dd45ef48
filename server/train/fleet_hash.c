// Field by field, since the padding in a struct may hold anything.
#include "train/fleet.h"

#define AS_REAL(Type, name) (double)train->motion.name,

static uint64_t hash_request(uint64_t hash, const SpeedRequest *request) {
    const double fields[] = {request->active, request->fresh, request->speed_mps, request->time_s};
    return hash_bytes(hash, fields, sizeof fields);
}

static uint64_t hash_cab(uint64_t hash, const Cab *cab) {
    const double fields[] = {cab->throttle, cab->brake,     cab->loco_brake, cab->dynamic_brake,
                             cab->reverser, cab->emergency, cab->horn_ticks};
    hash = hash_request(hash_request(hash, &cab->request), &cab->override);
    return hash_bytes(hash, fields, sizeof fields);
}

static uint64_t hash_train(uint64_t hash, const Fleet *fleet, const Train *train) {
    const Trail *trail = &train->trail;
    const double fields[] = {train->revision,       train->wrecked, train->travel_m,
                             train->odometer_m,     trail->front_m, trail->length_m,
                             MOTION_FIELDS(AS_REAL)};
    hash = hash_bytes(hash_text(hash, train->name), fields, sizeof fields);
    hash = hash_bytes(hash, trail->legs.items, trail->legs.count * sizeof *trail->legs.items);
    return vehicles_hash(&fleet->vehicles, train->first, train->count, hash_cab(hash, &train->cab));
}

uint64_t fleet_hash(const Fleet *fleet, uint64_t hash) {
    const Track *track = fleet->world->track;
    const uint64_t counters[] = {fleet->tick, fleet->last_vehicle.n, fleet->last_number};
    hash = hash_bytes(hash, counters, sizeof counters);
    hash = hash_bytes(hash, fleet->settings.choice, track_leg_count(track));
    hash = hash_bytes(hash, fleet->settings.angle_rad, track->turntables.count * sizeof(double));
    ARRAY_EACH (const Train, train, &fleet->trains) {
        hash = hash_integer(hash, train->id.generation);
        if (!ID_IS_NULL(train->id)) {
            hash = hash_train(hash, fleet, train);
        }
    }
    return hash;
}
