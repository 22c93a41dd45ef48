#include "freight/freight.h"

#define STEPS_PER_S 12 // for each wagon: 3 t

// In steps of load. All that was ever loaded is aboard, delivered or written off.
typedef struct {
    uint64_t loaded;
    uint64_t delivered;
    uint64_t written_off; // it left the world in its wagon
} Ledger;

struct Freight {
    Estate estate;
    Ledger ledger;
};

Freight *freight_create(const World *world) {
    Freight *freight = NEW(Freight, 1);
    freight->estate = estate_create(world);
    return freight;
}

void freight_free(Freight *freight) {
    estate_free(&freight->estate);
    free(freight);
}

void freight_archive(Archive *archive, Freight *freight) {
    archive_begin(archive);
    archive_u64(archive, &freight->ledger.loaded);
    archive_u64(archive, &freight->ledger.delivered);
    archive_u64(archive, &freight->ledger.written_off);
    archive_end(archive);
}

const Estate *freight_estate(const Freight *freight) {
    return &freight->estate;
}

static RunId track_under(const Track *track, const Trail *trail, double behind_m, double length_m) {
    const LegId front = trail_cursor(trail, track, behind_m).leg;
    const LegId rear = trail_cursor(trail, track, behind_m + length_m).leg;
    return ID_EQUAL(front, rear) ? leg_run(front) : (RunId){0};
}

RunId wagon_track(const Fleet *fleet, const Train *train, uint32_t place) {
    return track_under(fleet->world->track, &train->trail, train_ahead_of_m(fleet, train, place),
                       fleet_stock(fleet, train->first + place)->shape.length_m);
}

// The first that the industry makes and the wagon takes.
static Goods goods_to_load(const Premises *works, const Stock *stock) {
    for (Goods goods = GOODS_FIRST_FREIGHT; goods < GOODS_KIND_COUNT; goods++) {
        if ((works->makes & goods_bit(goods)) != 0 && stock_carries(stock, goods)) {
            return goods;
        }
    }
    return GOODS_NONE;
}

static void serve_wagon(Freight *freight, const Premises *works, Fleet *fleet, Train *train,
                        uint32_t place) {
    const uint32_t row = train->first + place;
    const Stock *stock = fleet_stock(fleet, row);
    const LoadSteps load = fleet->vehicles.load[row];
    const Goods goods = load > 0 ? fleet->vehicles.goods[row] : goods_to_load(works, stock);
    if ((works->wants & goods_bit(goods)) != 0) {
        const LoadSteps taken = MINIMUM(load, STEPS_PER_S);
        freight->ledger.delivered += taken;
        fleet_set_load(fleet, train, place, goods, load - taken);
    } else if ((works->makes & goods_bit(goods)) != 0 && !wagon_is_full(fleet, row)) {
        const LoadSteps given =
            (LoadSteps)MINIMUM(load_steps(stock->capacity_kg) - load, STEPS_PER_S);
        freight->ledger.loaded += given;
        fleet_set_load(fleet, train, place, goods, load + given);
    }
}

static void serve_train(Freight *freight, Fleet *fleet, Train *train) {
    double behind_m = 0;
    for (uint32_t place = 0; place < train->count; place++) {
        const double length_m = fleet_stock(fleet, train->first + place)->shape.length_m;
        const RunId run = track_under(fleet->world->track, &train->trail, behind_m, length_m);
        const Premises *works = ID_IS_NULL(run) ? NULL : estate_industry_on(&freight->estate, run);
        if (works != NULL) {
            serve_wagon(freight, works, fleet, train, place);
        }
        behind_m += length_m + fleet->vehicles.gap_m[train->first + place];
    }
}

// Each train has its turn once a second.
void freight_step(Freight *freight, Fleet *fleet) {
    if (freight->estate.industries.count == 0) {
        return;
    }
    for (uint32_t slot = (uint32_t)(fleet->tick % TICK_HZ); slot < fleet->trains.count;
         slot += TICK_HZ) {
        Train *train = &fleet->trains.items[slot];
        if (train->makeup.takes_freight && !train->wrecked && train_is_standing(fleet, train)) {
            serve_train(freight, fleet, train);
        }
    }
}

void freight_begin_loading(Freight *freight, Fleet *fleet, Train *train, uint32_t place,
                           Goods goods) {
    REQUIRE(fleet->vehicles.load[train->first + place] == 0, "begin with an empty wagon");
    freight->ledger.loaded++;
    fleet_set_load(fleet, train, place, goods, 1);
}

static uint64_t aboard_train(const Fleet *fleet, const Train *train) {
    uint64_t load = 0;
    for (uint32_t i = train->first; train->makeup.laden && i <= train_last(train); i++) {
        load += fleet->vehicles.goods[i] >= GOODS_FIRST_FREIGHT ? fleet->vehicles.load[i] : 0;
    }
    return load;
}

static uint64_t aboard_fleet(const Fleet *fleet) {
    uint64_t load = 0;
    FLEET_EACH (const Train, train, fleet) {
        load += aboard_train(fleet, train);
    }
    return load;
}

void freight_write_off(Freight *freight, const Fleet *fleet, const Train *train) {
    freight->ledger.written_off += aboard_train(fleet, train);
}

// An edition may have taken trains away with their track.
void freight_adopt(Freight *freight, const Freight *before, const Fleet *fleet) {
    Ledger *ledger = &freight->ledger;
    *ledger = before->ledger;
    ledger->written_off = ledger->loaded - ledger->delivered - aboard_fleet(fleet);
}

const char *freight_audit(const Freight *freight, const Fleet *fleet) {
    const Ledger *ledger = &freight->ledger;
    return ledger->loaded == ledger->delivered + ledger->written_off + aboard_fleet(fleet)
               ? NULL
               : "some freight has been lost or doubled";
}
