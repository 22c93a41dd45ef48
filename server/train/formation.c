#include "train/formation.h"

#define RATE_MOST_N_PER_M 1e8
#define RATE_PER_KG \
    (0.5 / (TICK_S * TICK_S)) // of reduced mass; more would be unstable at this tick

#define WATCHED_MOST_M 0.09f   // from here the next tick could reach an end stop
#define WATCHED_N_PER_M 8.1e6f // standard gear is no stiffer up to there

#define KEY_DIGITS 11 // of five bits each, for a vehicle's stock and load

static char *write_number(char *key, uint32_t number) {
    for (; number >= 32; number /= 32) {
        *key++ = (char)('@' + number % 32);
    }
    *key++ = (char)(' ' + number);
    return key;
}

// The stock and the loads as text, with no zero byte in it.
static void write_key(char *key, const Rake *rake) {
    for (uint32_t i = 0; i < rake->count; i++) {
        key = write_number(write_number(key, rake->stock[i].n), rake->load[i]);
    }
    *key = 0;
}

static void describe_vehicle(Formation *formation, const Rake *rake, uint32_t i) {
    const Stock *stock = rake_stock(rake, i);
    const Laden laden = rake_laden(rake, i);
    const double weight_n = laden.mass_kg * GRAVITY_MPS2;
    FORMATION_AT(formation, stock, i) = rake->stock[i];
    FORMATION_AT(formation, mps_per_n, i) = (float)(TICK_S / laden.inertia_kg);
    FORMATION_AT(formation, weight_n, i) = (float)weight_n;
    FORMATION_AT(formation, driven_weight_n, i) = (float)(weight_n * stock->driven_share);
    FORMATION_AT(formation, inertia_kg, i) = (float)laden.inertia_kg;
    FORMATION_AT(formation, resistance_n[0], i) = (float)laden.rolling_n;
    FORMATION_AT(formation, resistance_n[1], i) = (float)stock->resistance_n[1];
    FORMATION_AT(formation, resistance_n[2], i) = (float)stock->resistance_n[2];
    FORMATION_AT(formation, brake_n, i) = (float)laden.brake_n;
    FORMATION_AT(formation, fill_per_s, i) = (float)(1 / stock->brake_fill_s);
}

static void describe_coupling(Formation *formation, const Rake *rake, uint32_t i) {
    const double reduced_kg =
        1 / (1 / rake_laden(rake, i).inertia_kg + 1 / rake_laden(rake, i + 1).inertia_kg);
    FORMATION_AT(formation, closing_s, i) = (float)-TICK_S;
    FORMATION_AT(formation, slack_m, i) =
        coupling_slack_m(rake_stock(rake, i), rake_stock(rake, i + 1));
    FORMATION_AT(formation, rate_n_per_m, i) =
        (float)MINIMUM(RATE_PER_KG * reduced_kg, RATE_MOST_N_PER_M);
}

static Formation formation_of(const Rake *rake) {
    const uint32_t count = rake->count;
    const size_t size = vehicles_blocks(count) * sizeof(FormationBlock);
    Formation formation = {memset(memory_aligned(size), 0, size), .count = count};
    rake_assess(rake, &formation.ability, &formation.makeup);
    const float watched_m = MINIMUM(formation.makeup.weakest_n / WATCHED_N_PER_M, WATCHED_MOST_M);
    formation.watched_m2 = watched_m * watched_m;
    formation.middle_m = NEW(float, count + 1);
    formation.middle_m[count] = INFINITY;
    double ahead_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double length_m = rake_stock(rake, i)->shape.length_m;
        formation.middle_m[i] = (float)(ahead_m + length_m / 2);
        ahead_m += length_m;
        describe_vehicle(&formation, rake, i);
        if (i + 1 < count) {
            describe_coupling(&formation, rake, i);
        }
    }
    return formation;
}

FormationId formation_pool_take(FormationPool *pool, const Rake *rake) {
    char key[CONSIST_MAX * KEY_DIGITS + 1];
    write_key(key, rake);
    FormationId id = {name_map_find(&pool->keys, key)};
    if (ID_IS_NULL(id)) {
        if (pool->unused.count > 0) {
            id = pool->unused.items[--pool->unused.count];
        } else {
            id = ID_AT(FormationId, pool->all.count);
            ARRAY_PUSH(&pool->all, (Formation){0});
        }
        pool->all.items[ID_INDEX(id)] = formation_of(rake);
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
