#include "store/save/retention.h"

static uint64_t period_of(const Checkpoint *checkpoint) {
    return checkpoint->tick / RETAINED_SPACING_TICKS;
}

// What goes from the middle is still counted, since its journal stays.
Checkpoints checkpoints_to_drop(const Checkpoints *all) {
    Checkpoints dropped = {0};
    uint64_t size_bytes = 0;
    for (uint32_t i = all->count; i-- > 0;) {
        const Checkpoint *checkpoint = &all->items[i];
        size_bytes += checkpoint->size_bytes;
        const bool is_newest = all->count - i <= RETAINED_NEWEST;
        const bool opens_period = i == 0 || period_of(checkpoint - 1) != period_of(checkpoint);
        const bool fits = size_bytes <= RETAINED_BYTES &&
                          checkpoint->tick + RETAINED_TICKS >= ARRAY_LAST(all).tick;
        if (!is_newest && !(opens_period && fits)) {
            ARRAY_PUSH(&dropped, *checkpoint);
        }
    }
    return dropped;
}
