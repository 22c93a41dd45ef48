#include "view/play/berth.h"

// The count if it is not there.
static uint32_t index_in(const rh_train *train, uint32_t vehicle) {
    uint32_t index = 0;
    while (index < train->vehicle_count && train->vehicles[index].id != vehicle) {
        index++;
    }
    return index;
}

const rh_train *berth_find_train(const Berth *berth, const rh_frame *frame) {
    for (uint32_t i = 0; berth->vehicle != 0 && frame != NULL && i < frame->train_count; i++) {
        if (index_in(&frame->trains[i], berth->vehicle) < frame->trains[i].vehicle_count) {
            return &frame->trains[i];
        }
    }
    return NULL;
}

int32_t berth_update(Berth *berth, const rh_train *train, double time_s, int32_t *facing) {
    const uint32_t last = train->vehicle_count - 1;
    uint32_t index = index_in(train, berth->vehicle);
    if (index <= last && train->vehicles[index].flipped != berth->flipped) {
        *facing = berth->facing = -berth->facing;
    }
    if (index > last || *facing != berth->facing) {
        index = *facing > 0 ? 0 : last;
        berth->place = 0;
    }
    const uint32_t place_before = berth->place;
    *berth = (Berth){.vehicle = train->vehicles[index].id,
                     .seen_s = time_s,
                     .flipped = train->vehicles[index].flipped,
                     .facing = *facing,
                     .place = *facing > 0 ? index : last - index};
    text_store(berth->train, sizeof berth->train, train->id);
    return (int32_t)berth->place - (int32_t)place_before;
}
