// What vehicles carry, and the industries that make and want it.
#pragma once

#include "world/stock.h"

// A load is a whole number of steps, so that trains which are loaded alike share their figures.
#define LOAD_STEP_KG 250.0
#define LOAD_MOST UINT16_MAX

typedef uint16_t LoadSteps;

// Saves and the protocol hold these numbers.
typedef enum {
    GOODS_NONE,
    GOODS_PASSENGERS,
    GOODS_CRATES,
    GOODS_COAL,
    GOODS_STONE,
    GOODS_GRAIN,
    GOODS_TIMBER,
    GOODS_STEEL,
    GOODS_OIL,
    GOODS_KIND_COUNT,
} Goods;

#define GOODS_FIRST_FREIGHT GOODS_CRATES

// Keywords by Goods: "coal".
extern const char *const goods_names[GOODS_KIND_COUNT];

// One bit for each kind.
typedef uint32_t GoodsSet;

// It loads and empties the wagons that stand on its track.
typedef struct {
    char name[NAME_SIZE];
    char *title;
    char *track; // by name, which lasts from one edition to the next
    GoodsSet makes;
    GoodsSet wants;
} Industry;

typedef ARRAY(Industry) Industries;

Industry industry_copy(const Industry *industry);
void industries_free(Industries *industries);

// Whether its body suits those goods, and for freight, whether it has any capacity.
bool stock_carries(const Stock *stock, Goods goods);

static inline GoodsSet goods_bit(Goods goods) {
    return UINT32_C(1) << goods;
}

static inline LoadSteps load_steps(double load_kg) {
    return (LoadSteps)CLAMP(round(load_kg / LOAD_STEP_KG), 0, LOAD_MOST);
}
