// Two players at the couplers, through the commands and with the railway watching.
#include "sim/sim.h"

#include "load/load.h"
#include "support/check.h"
#include "support/rig.h"

#include <stdio.h>

#define VEHICLES 8

static const Actor ada = {{1}, "ada", ROLE_DRIVER};
static const Actor bob = {{2}, "bob", ROLE_DRIVER};
static const Actor foreman = {{3}, "foreman", ROLE_ADMIN};

typedef struct {
    World *world;
    Sim *sim;
    double x_m[VEHICLES]; // by id, at the last look
    char new_train[NAME_SIZE];
} Yard;

static Yard yard_create(const char *model) {
    char *text = text_format("railhead: 1\nphysics: %s\nprotection: false\n" RIG_LINE RIG_STOCK
                             "trains: [{id: A, track: line, at_m: 5000,\n"
                             "          consist: [loco, {stock: wagon, count: 6}, loco]}]",
                             model);
    Error error = {0};
    Yard yard = {.world = load_world_text("yard.yaml", text, NULL, &error)};
    assert_string_equal(error.message, "");
    yard.sim = sim_create(yard.world, &error);
    free(text);
    return yard;
}

static void yard_free(Yard *yard) {
    sim_free(yard->sim);
    world_free(yard->world);
}

// Says whether it was accepted. A refusal must have a reason.
PRINTF_LIKE(3) static bool order(Yard *yard, const Actor *actor, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Command command;
    Error error;
    assert_true(command_parse(line, &command, &error));
    json_t *reply = sim_apply(yard->sim, actor, &command);
    const bool accepted = json_is_true(json_object_get(reply, "ok"));
    assert_true(accepted || json_string_length(json_object_get(reply, "message")) > 0);
    const char *name = json_string_value(json_object_get(reply, "new_train"));
    if (name != NULL) {
        text_store(yard->new_train, sizeof yard->new_train, name);
    }
    json_decref(reply);
    return accepted;
}

// Every vehicle must be in exactly one train, and have moved no faster than a walk.
static void run_watching(Yard *yard, uint32_t ticks) {
    const Fleet *fleet = sim_fleet(yard->sim);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_int_equal(sim_step(yard->sim)->count, 0);
        uint32_t seen = 0;
        FLEET_EACH (const Train, train, fleet) {
            Layout layout = layout_begin(yard->world->track, NULL, &train->trail);
            for (uint32_t i = train->first; i <= train_last(train); i++) {
                const uint32_t index = ID_INDEX(fleet->vehicles.id[i]);
                const double x_m =
                    layout_next(&layout, fleet_stock(fleet, i)->shape, fleet->vehicles.gap_m[i])
                        .centre.x;
                assert_true(index < VEHICLES && (seen >> index & 1) == 0);
                assert_true(yard->x_m[index] == 0 || fabs(x_m - yard->x_m[index]) < 2 * TICK_S);
                yard->x_m[index] = x_m;
                seen |= 1U << index;
            }
        }
        assert_int_equal(seen, (1U << VEHICLES) - 1);
    }
}

static void a_thousand_couplings_with_a_driver_at_each_end(void **state) {
    Yard yard = yard_create(rig_model(state));
    Random random = {5};
    assert_true(order(&yard, &ada, "take A"));
    for (uint32_t round = 0; round < 1000; round++) {
        const int32_t speed_kmh = round / 25 % 2 == 0 ? 3 : -3;
        assert_true(order(&yard, &ada, "uncouple A %u", 1 + random_below(&random, VEHICLES - 1)));
        assert_true(order(&yard, &bob, "take %s", yard.new_train));
        assert_true(order(&yard, &ada, "speed %d", speed_kmh));
        assert_true(order(&yard, &bob, "speed %d", speed_kmh));
        run_watching(&yard, 10);
        assert_false(order(&yard, &ada, "couple A %s", yard.new_train)); // it is bob's
        assert_true(order(&yard, &foreman, "couple A %s", yard.new_train));
        run_watching(&yard, 10);
    }
    assert_string_equal(sim_driver_name(yard.sim, sim_seat(yard.sim, ada.id)), "ada");
    assert_true(ID_IS_NULL(sim_seat(yard.sim, bob.id)));
    yard_free(&yard);
}

static void two_players_work_one_coupler_in_the_same_tick(void **state) {
    Yard yard = yard_create(rig_model(state));
    assert_true(order(&yard, &ada, "uncouple A 4"));
    assert_false(order(&yard, &bob, "uncouple A 4"));
    run_watching(&yard, 1);
    assert_true(order(&yard, &bob, "take %s", yard.new_train));
    assert_true(order(&yard, &bob, "couple %s A", yard.new_train));
    assert_false(order(&yard, &ada, "couple A %s", yard.new_train));
    assert_true(order(&yard, &bob, "leave"));
    run_watching(&yard, 1);

    assert_true(order(&yard, &ada, "take %s", yard.new_train));
    assert_true(order(&yard, &ada, "uncouple %s 4", yard.new_train));
    assert_true(order(&yard, &ada, "speed 3"));
    run_watching(&yard, 20 * TICK_HZ);
    assert_true(yard.x_m[0] > 5000);
    yard_free(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(a_thousand_couplings_with_a_driver_at_each_end),
        IN_BOTH_MODELS(two_players_work_one_coupler_in_the_same_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
