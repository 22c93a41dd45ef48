#include "train/formation.h"

#define RATE_MOST_N_PER_M 1e8
#define RATE_PER_KG \
    (0.5 / (TICK_S * TICK_S)) // of reduced mass; more would be unstable at this tick

#define WATCHED_MOST_M 0.09f   // from here the next tick could reach an end stop
#define WATCHED_N_PER_M 8.1e6f // standard gear is no stiffer up to there

#define KEY_DIGITS 7 // of five bits each

// The stock as text, with no zero byte in it.
static void write_key(char *key, const StockId *stock, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rest = stock[i].n;
        for (; rest >= 32; rest /= 32) {
            *key++ = (char)('@' + rest % 32);
        }
        *key++ = (char)(' ' + rest);
    }
    *key = 0;
}

static void describe_vehicle(Formation *formation, uint32_t i, const World *world,
                             const Stock *stock) {
    const double inertia_kg = stock_inertia_kg(world, stock);
    FORMATION_AT(formation, mps_per_n, i) = (float)(TICK_S / inertia_kg);
    FORMATION_AT(formation, weight_n, i) = (float)(stock->mass_kg * GRAVITY_MPS2);
    FORMATION_AT(formation, inertia_kg, i) = (float)inertia_kg;
    for (uint32_t term = 0; term < COUNT_OF(stock->resistance_n); term++) {
        FORMATION_AT(formation, resistance_n[term], i) = (float)stock->resistance_n[term];
    }
    FORMATION_AT(formation, brake_n, i) = (float)stock->brake_n;
    FORMATION_AT(formation, fill_per_s, i) = (float)(1 / stock->brake_fill_s);
}

static void describe_coupling(Formation *formation, uint32_t i, const World *world,
                              const Stock *ahead, const Stock *behind) {
    const double reduced_kg =
        1 / (1 / stock_inertia_kg(world, ahead) + 1 / stock_inertia_kg(world, behind));
    FORMATION_AT(formation, closing_s, i) = (float)-TICK_S;
    FORMATION_AT(formation, slack_m, i) = coupling_slack_m(ahead, behind);
    FORMATION_AT(formation, rate_n_per_m, i) =
        (float)MINIMUM(RATE_PER_KG * reduced_kg, RATE_MOST_N_PER_M);
}

static Formation formation_of(const World *world, const StockId *stock, uint32_t count) {
    const size_t size = vehicles_blocks(count) * sizeof(FormationBlock);
    Formation formation = {memset(memory_aligned(size), 0, size), .count = count};
    consist_assess(world, stock, count, &formation.ability, &formation.makeup);
    const float watched_m = MINIMUM(formation.makeup.weakest_n / WATCHED_N_PER_M, WATCHED_MOST_M);
    formation.watched_m2 = watched_m * watched_m;
    formation.middle_m = NEW(float, count + 1);
    formation.middle_m[count] = INFINITY;
    double ahead_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Stock *own = world_stock(world, stock[i]);
        formation.middle_m[i] = (float)(ahead_m + own->shape.length_m / 2);
        ahead_m += own->shape.length_m;
        FORMATION_AT(&formation, stock, i) = stock[i];
        describe_vehicle(&formation, i, world, own);
        if (i + 1 < count) {
            describe_coupling(&formation, i, world, own, world_stock(world, stock[i + 1]));
        }
    }
    return formation;
}

FormationId formation_pool_take(FormationPool *pool, const World *world, const StockId *stock,
                                uint32_t count) {
    char key[CONSIST_MAX * KEY_DIGITS + 1];
    write_key(key, stock, count);
    FormationId id = {name_map_find(&pool->keys, key)};
    if (ID_IS_NULL(id)) {
        if (pool->unused.count > 0) {
            id = pool->unused.items[--pool->unused.count];
        } else {
            id = ID_AT(FormationId, pool->all.count);
            ARRAY_PUSH(&pool->all, (Formation){0});
        }
        pool->all.items[ID_INDEX(id)] = formation_of(world, stock, count);
        pool->all.items[ID_INDEX(id)].key = text_copy(key);
        name_map_add(&pool->keys, key, id.n);
    }
    pool->all.items[ID_INDEX(id)].users++;
    return id;
}

static void formation_free(Formation *formation) {
    free(formation->blocks);
    free(formation->middle_m);
    free(formation->key);
    *formation = (Formation){0};
}

void formation_pool_release(FormationPool *pool, FormationId id) {
    Formation *formation = ID_IS_NULL(id) ? NULL : &pool->all.items[ID_INDEX(id)];
    if (formation != NULL && --formation->users == 0) {
        name_map_remove(&pool->keys, formation->key);
        formation_free(formation);
        ARRAY_PUSH(&pool->unused, id);
    }
}

void formation_pool_free(FormationPool *pool) {
    ARRAY_EACH (Formation, formation, &pool->all) {
        formation_free(formation);
    }
    ARRAY_FREE(&pool->all);
    ARRAY_FREE(&pool->unused);
    name_map_free(&pool->keys);
}
