#include "fuzz/targets.h"
#include "support/check.h"

// A seed that its parser turned away would leave the fuzzer at the door.
static void seeds_get_in_and_findings_do_no_harm(void **state) {
    const FuzzTarget *target = *state;
    uint32_t seed_count = 0;
    FuzzInputs inputs = fuzz_inputs(target, &seed_count);
    assert_true(seed_count > 0);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (!target->feed(inputs.items[i].items, inputs.items[i].count) && i < seed_count) {
            fail_msg("seed %u of %s was turned away", i, target->name);
        }
    }
    fuzz_inputs_free(&inputs);
}

int main(void) {
    int failures = 0;
    for (uint32_t i = 0; i < fuzz_target_count; i++) {
        const FuzzTarget *target = &fuzz_targets[i];
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(seeds_get_in_and_findings_do_no_harm, (void *)target)};
        failures += cmocka_run_group_tests_name(target->name, tests, NULL, NULL);
    }
    return failures;
}
