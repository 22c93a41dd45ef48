// Least costs from a hierarchy, against Bellman-Ford's.
#include "support/check.h"
#include "track/guide.h"

#define TARGETS 3

// Whole costs, which floats add exactly.
static Arcs random_arcs(Random *random, uint32_t legs, uint32_t count) {
    Arcs arcs = {0};
    for (uint32_t i = 0; i < count; i++) {
        const LegId from = ID_AT(LegId, random_below(random, legs));
        const LegId to = ID_AT(LegId, random_below(random, legs));
        ARRAY_PUSH(&arcs, (Arc){from, to, (float)random_below(random, 100)});
    }
    return arcs;
}

static float *least_costs(const Arcs *arcs, uint32_t legs, const GuideTarget *targets) {
    float *least = NEW(float, legs);
    for (uint32_t i = 0; i < legs; i++) {
        least[i] = INFINITY;
    }
    for (uint32_t i = 0; i < TARGETS; i++) {
        least[ID_INDEX(targets[i].leg)] = fminf(least[ID_INDEX(targets[i].leg)], targets[i].cost);
    }
    for (bool changed = true; changed;) {
        changed = false;
        ARRAY_EACH (const Arc, arc, arcs) {
            const float cost = arc->cost + least[ID_INDEX(arc->to)];
            changed |= cost < least[ID_INDEX(arc->from)];
            least[ID_INDEX(arc->from)] = fminf(least[ID_INDEX(arc->from)], cost);
        }
    }
    return least;
}

// Prices only some of the arcs. Returns how many costs it guessed too low; none may be too high.
static uint32_t count_underestimates(Random *random, const Hierarchy *hierarchy, Arcs arcs,
                                     uint32_t legs) {
    arcs.count -= random_below(random, arcs.count / 4);
    Tariff tariff = tariff_create(hierarchy, &arcs);
    Guide *guide = guide_create(hierarchy);
    uint32_t low = 0;
    for (uint32_t aim = 0; aim < 4; aim++) {
        GuideTarget targets[TARGETS];
        for (uint32_t i = 0; i < TARGETS; i++) {
            targets[i].leg = ID_AT(LegId, random_below(random, legs));
            targets[i].cost = (float)random_below(random, 200);
        }
        float *least = least_costs(&arcs, legs, targets);
        guide_aim(guide, &tariff, targets, TARGETS);
        for (uint32_t i = 0; i < legs; i++) {
            const float guess = guide_least_from(guide, ID_AT(LegId, i));
            assert_true(guess <= least[i]);
            low += guess < least[i];
        }
        free(least);
    }
    guide_free(guide);
    tariff_free(&tariff);
    return low;
}

TEST(the_least_cost_to_any_of_some_goals_is_exact) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Random random = {seed};
        const uint32_t legs = 10 + random_below(&random, 150);
        Arcs arcs = random_arcs(&random, legs, legs + random_below(&random, legs));
        Hierarchy hierarchy = hierarchy_create(legs, &arcs);
        assert_int_equal(count_underestimates(&random, &hierarchy, arcs, legs), 0);
        hierarchy_free(&hierarchy);
        ARRAY_FREE(&arcs);
    }
}

TEST(a_tangle_is_left_unfinished_and_still_gives_bounds) {
    Random random = {1};
    const uint32_t legs = 4000;
    Arcs arcs = random_arcs(&random, legs, 3 * legs);
    Hierarchy hierarchy = hierarchy_create(legs, &arcs);
    assert_true(hierarchy.rank_count < legs);
    assert_true(count_underestimates(&random, &hierarchy, arcs, legs) > 0);
    hierarchy_free(&hierarchy);
    ARRAY_FREE(&arcs);
}

// Each round takes out at least a third of a chain, so 2^16 legs need under 28.
TEST(a_long_ring_lies_only_logarithmically_deep) {
    const uint32_t legs = 1U << 16;
    Arcs arcs = {0};
    for (uint32_t i = 0; i < legs; i++) {
        ARRAY_PUSH(&arcs, (Arc){ID_AT(LegId, i), ID_AT(LegId, (i + 1) % legs), 1});
    }
    Hierarchy hierarchy = hierarchy_create(legs, &arcs);
    for (Rank start = 0; start < hierarchy.rank_count; start++) {
        uint32_t depth = 0;
        for (Rank rank = start; hierarchy.first_link[rank] < hierarchy.first_link[rank + 1];
             rank = hierarchy.links[hierarchy.first_link[rank]]) {
            depth++;
        }
        assert_true(depth < 28);
    }
    hierarchy_free(&hierarchy);
    ARRAY_FREE(&arcs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_cost_to_any_of_some_goals_is_exact),
        cmocka_unit_test(a_tangle_is_left_unfinished_and_still_gives_bounds),
        cmocka_unit_test(a_long_ring_lies_only_logarithmically_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
