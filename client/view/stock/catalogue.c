#include "view/stock/catalogue.h"

#include "view/stock/body.h"
#include "view/stock/fittings.h"

#define LIVERIES 4
#define SHORTEST_BODY_M 5.0 // a shorter vehicle is this one, squeezed

typedef struct {
    BodyBuilder *build;
    double height_m; // of the block that stands for it far away
    Paint trim;      // what a stock's own trim colour takes the place of
    bool mixed;
    Paint liveries[LIVERIES];
} Design;

static const Design designs[BODY_KIND_COUNT] = {
    [BODY_DIESEL] =
        {body_build_diesel, 3.9, PAINT_CREAM, false, {0x1F5FA8, 0x23704A, 0xC2571E, 0x7A2430}},
    [BODY_SHUNTER] =
        {body_build_shunter, 3.2, PAINT_YELLOW, false, {0xE07B1A, 0x23704A, 0xB82A22, 0x1F5FA8}},
    [BODY_ELECTRIC] =
        {body_build_electric, 3.9, PAINT_STRIPE, false, {0xCF2A27, 0x2456A4, 0x3E4349, 0x1E8A8A}},
    [BODY_STEAM] =
        {body_build_steam, 3.2, PAINT_BRASS, false, {0x1F6B3C, 0x7A2028, 0x24478C, 0x2A2B2E}},
    [BODY_TENDER] =
        {body_build_tender, 2.8, PAINT_BRASS, false, {0x1F6B3C, 0x7A2028, 0x24478C, 0x2A2B2E}},
    [BODY_MULTIPLE_UNIT] = {body_build_multiple_unit,
                            3.7,
                            PAINT_SILVER,
                            false,
                            {0x1C6FC0, 0xCF2A27, 0x2A9157, 0x6C3FA0}},
    [BODY_TRAM] =
        {body_build_tram, 3.3, PAINT_CREAM, false, {0xD8362C, 0xF0B81E, 0x2A9157, 0x1C6FC0}},
    [BODY_COACH] =
        {body_build_coach, 3.9, PAINT_CREAM, false, {0x8A2430, 0x24478C, 0x2B6245, 0x6B4226}},
    [BODY_VAN] =
        {body_build_van, 3.7, PAINT_LIVERY_DARK, true, {0x8C4630, 0x7A3D2C, 0x6F757A, 0x96553A}},
    [BODY_OPEN_WAGON] = {body_build_open_wagon,
                         2.6,
                         PAINT_LIVERY_DARK,
                         true,
                         {0x8B8F92, 0x8C4630, 0x6F757A, 0x4B6152}},
    [BODY_HOPPER] =
        {body_build_hopper, 3.6, PAINT_LIVERY_DARK, true, {0x96553A, 0x8C4630, 0xA3663F, 0x7D8388}},
    [BODY_TANK] =
        {body_build_tank, 3.8, PAINT_LIVERY_DARK, true, {0xD5D8DA, 0x3B3E42, 0xB9BDC0, 0x3E6E58}},
    [BODY_FLAT] =
        {body_build_flat, 3.8, PAINT_LIVERY_DARK, true, {0x2466B0, 0xC4402A, 0x2F8A5A, 0xE09A22}},
};

typedef struct {
    Model models[DETAIL_COUNT];
    Vec3 lamps[2];
    uint32_t variant; // how many kinds of stock with the same body come before it
} Entry;

struct Catalogue {
    const World *world;
    Entry *entries; // by stock
    Model parts[PART_COUNT];
};

static Body build_body(const Stock *stock, Detail detail) {
    const double length_m = stock->shape.length_m - 2 * stock_buffer_m(stock);
    const double squeeze = fmin(1, length_m / SHORTEST_BODY_M);
    Body body = {.shape = shape_begin((Vec3){0}),
                 .half_m = length_m / squeeze / 2,
                 .bogie_m = stock->shape.bogie_spacing_m / squeeze / 2,
                 .laden = stock->capacity_kg <= 0,
                 .fine = detail == DETAIL_FINE};
    body.shape.axes.forward.x = squeeze;
    body.lamps[0] = body.lamps[1] = (Vec3){body.half_m, 0.95, FLOOR_M + 0.3};
    if (detail == DETAIL_BLOCK) {
        body.shape.paint = FINISH_LIVERY | 0xDDDDDD;
        shape_block(&body.shape, -body.half_m, body.half_m, 1.4, 0.3,
                    designs[stock->body].height_m);
    } else {
        designs[stock->body].build(&body);
    }
    if (stock->trim_colour.is_given) {
        shape_repaint(&body.shape, designs[stock->body].trim, stock->trim_colour.rgb & PAINT_WHITE);
    }
    body.lamps[0].x *= squeeze;
    body.lamps[1].x *= squeeze;
    return body;
}

Shape catalogue_shape_body(const Stock *stock, Detail detail) {
    return build_body(stock, detail).shape;
}

Catalogue *catalogue_create(const World *world) {
    Catalogue *catalogue = NEW(Catalogue, 1);
    catalogue->world = world;
    catalogue->entries = NEW(Entry, world->stock.count);
    uint32_t seen[BODY_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < world->stock.count; i++) {
        Body body = build_body(&world->stock.items[i], DETAIL_COARSE);
        catalogue->entries[i] = (Entry){.lamps = {body.lamps[0], body.lamps[1]},
                                        .variant = seen[world->stock.items[i].body]++};
        shape_free(&body.shape);
    }
    for (Part part = 0; part < PART_COUNT; part++) {
        Shape shape = fittings_shape(part);
        catalogue->parts[part] = model_make(&shape, MATERIAL_SMOOTH);
    }
    return catalogue;
}

void catalogue_free(Catalogue *catalogue) {
    for (uint32_t i = 0; i < catalogue->world->stock.count; i++) {
        for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
            model_free(&catalogue->entries[i].models[detail]);
        }
    }
    for (Part part = 0; part < PART_COUNT; part++) {
        model_free(&catalogue->parts[part]);
    }
    free(catalogue->entries);
    free(catalogue);
}

Model *catalogue_body(Catalogue *catalogue, StockId stock, Detail detail) {
    Model *model = &catalogue->entries[ID_INDEX(stock)].models[detail];
    if (model->index_count == 0) {
        Shape shape = catalogue_shape_body(world_stock(catalogue->world, stock), detail);
        *model = model_make(&shape, MATERIAL_SMOOTH);
    }
    return model;
}

Vec3 catalogue_lamp(const Catalogue *catalogue, StockId stock, bool own_front) {
    return catalogue->entries[ID_INDEX(stock)].lamps[own_front];
}

Model *catalogue_part(Catalogue *catalogue, Part part) {
    return &catalogue->parts[part];
}

Paint catalogue_livery(const Catalogue *catalogue, StockId stock, uint32_t vehicle) {
    const StockColour own = world_stock(catalogue->world, stock)->colour;
    if (own.is_given) {
        return own.rgb & PAINT_WHITE;
    }
    const Design *design = &designs[world_stock(catalogue->world, stock)->body];
    Random random = {vehicle};
    return design->liveries[design->mixed ? random_below(&random, LIVERIES)
                                          : catalogue->entries[ID_INDEX(stock)].variant % LIVERIES];
}
