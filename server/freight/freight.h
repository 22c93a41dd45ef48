// Industries load and empty the wagons that stand on their tracks. Freight owns its state, and
// borrows a world.
#pragma once

#include "freight/estate.h"
#include "train/train.h"

typedef struct Freight Freight;

Freight *freight_create(const World *world);
void freight_free(Freight *freight);
void freight_archive(Archive *archive, Freight *freight);

// Once in every tick.
void freight_step(Freight *freight, Fleet *fleet);

// Has an empty wagon begin with goods, so that an industry which makes several goes on with those.
void freight_begin_loading(Freight *freight, Fleet *fleet, Train *train, uint32_t place,
                           Goods goods);

// Before a train leaves the world.
void freight_write_off(Freight *freight, const Fleet *fleet, const Train *train);

// Takes over the ledger of the edition before, once the fleet is of the next.
void freight_adopt(Freight *freight, const Freight *before, const Fleet *fleet);

// Says which invariant is broken, or gives NULL.
const char *freight_audit(const Freight *freight, const Fleet *fleet);

const Estate *freight_estate(const Freight *freight);

// The track that the whole of a vehicle is on, or null if it is on several.
RunId wagon_track(const Fleet *fleet, const Train *train, uint32_t place);

static inline bool wagon_is_full(const Fleet *fleet, uint32_t vehicle) {
    return fleet->vehicles.load[vehicle] >= load_steps(fleet_stock(fleet, vehicle)->capacity_kg);
}
