#include "view/play/ride.h"

// The count if it is not there.
static uint32_t index_in(const rh_train *train, uint32_t vehicle) {
    uint32_t index = 0;
    while (index < train->vehicle_count && train->vehicles[index].id != vehicle) {
        index++;
    }
    return index;
}

const rh_train *ride_find_train(const Ride *ride, const rh_frame *frame) {
    for (uint32_t i = 0; ride->vehicle != 0 && frame != NULL && i < frame->train_count; i++) {
        if (index_in(&frame->trains[i], ride->vehicle) < frame->trains[i].vehicle_count) {
            return &frame->trains[i];
        }
    }
    return NULL;
}

int32_t ride_update(Ride *ride, const rh_train *train, double time_s, int32_t *facing) {
    const uint32_t last = train->vehicle_count - 1;
    uint32_t index = index_in(train, ride->vehicle);
    if (index <= last && train->vehicles[index].flipped != ride->flipped) {
        *facing = ride->facing = -ride->facing;
    }
    if (index > last || *facing != ride->facing) {
        index = *facing > 0 ? 0 : last;
        ride->place = 0;
    }
    const uint32_t place_before = ride->place;
    *ride = (Ride){.vehicle = train->vehicles[index].id,
                   .seen_s = time_s,
                   .flipped = train->vehicles[index].flipped,
                   .facing = *facing,
                   .place = *facing > 0 ? index : last - index};
    text_store(ride->train, sizeof ride->train, train->id);
    return (int32_t)ride->place - (int32_t)place_before;
}
