// The fixed figures of a consist's vehicles, laid out for vector code. Trains of the same consist
// and load share one formation, so a tick reads from memory only what differs from train to train.
#pragma once

#include "train/ability.h"
#include "train/vehicles.h"

ID_TYPE(FormationId);

// All is 0 past the last vehicle, as is what belongs to a coupling behind that vehicle.
typedef struct {
    float closing_s[BLOCK_ROWS]; // minus a tick: the gap's change for each m/s of closing speed
    float slack_m[BLOCK_ROWS];
    float rate_n_per_m[BLOCK_ROWS]; // at which the force in stuck gear moves
    float mps_per_n[BLOCK_ROWS];    // in a tick
    float weight_n[BLOCK_ROWS];
    float inertia_kg[BLOCK_ROWS];
    float resistance_n[3][BLOCK_ROWS];
    float brake_n[BLOCK_ROWS];
    float fill_per_s[BLOCK_ROWS];
    StockId stock[BLOCK_ROWS];
    float driven_weight_n[BLOCK_ROWS];
} FormationBlock;

typedef struct {
    FormationBlock *blocks;
    uint32_t count;   // of vehicles
    float watched_m2; // the square of a deflection within which no coupling is near a limit
    Makeup makeup;
    uint32_t users;
    TrainAbility ability;
    float *middle_m; // of each vehicle from the front, were there no gaps; then infinity
    char *key;
} Formation;

typedef struct {
    ARRAY(Formation) all;
    ARRAY(FormationId) unused;
    NameMap keys;
} FormationPool;

// One figure of the vehicle at a place in the train, counting from 0.
#define FORMATION_AT(formation, figure, place) \
    ((formation)->blocks[(place) / BLOCK_ROWS].figure[(place) % BLOCK_ROWS])

// Finds or makes the formation of a consist, for one more user.
FormationId formation_pool_take(FormationPool *pool, const Rake *rake);

// Does nothing with a null id.
void formation_pool_release(FormationPool *pool, FormationId id);
void formation_pool_free(FormationPool *pool);
