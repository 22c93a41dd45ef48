#include "world/goods.h"

const char *const goods_names[GOODS_KIND_COUNT] = {
    [GOODS_NONE] = "none",     [GOODS_PASSENGERS] = "passengers", [GOODS_CRATES] = "crates",
    [GOODS_COAL] = "coal",     [GOODS_STONE] = "stone",           [GOODS_GRAIN] = "grain",
    [GOODS_TIMBER] = "timber", [GOODS_STEEL] = "steel",           [GOODS_OIL] = "oil",
};

Industry industry_copy(const Industry *industry) {
    Industry copy = *industry;
    copy.title = text_copy(industry->title);
    copy.track = text_copy(industry->track);
    return copy;
}

void industries_free(Industries *industries) {
    ARRAY_EACH (Industry, industry, industries) {
        free(industry->title);
        free(industry->track);
    }
    ARRAY_FREE(industries);
}

static GoodsSet goods_of_body(BodyKind body) {
    switch (body) {
    case BODY_MULTIPLE_UNIT:
    case BODY_TRAM:
    case BODY_COACH:
        return goods_bit(GOODS_PASSENGERS);
    case BODY_VAN:
        return goods_bit(GOODS_CRATES);
    case BODY_OPEN_WAGON:
        return goods_bit(GOODS_COAL) | goods_bit(GOODS_STONE) | goods_bit(GOODS_TIMBER);
    case BODY_HOPPER:
        return goods_bit(GOODS_COAL) | goods_bit(GOODS_STONE) | goods_bit(GOODS_GRAIN);
    case BODY_TANK:
        return goods_bit(GOODS_OIL);
    case BODY_FLAT:
        return goods_bit(GOODS_TIMBER) | goods_bit(GOODS_STEEL);
    default:
        return 0;
    }
}

bool stock_carries(const Stock *stock, Goods goods) {
    return (goods_of_body(stock->body) & goods_bit(goods)) != 0 &&
           (goods == GOODS_PASSENGERS || load_steps(stock->capacity_kg) > 0);
}
