// Couplings never make energy, lose momentum or let vehicles overlap, whatever the consist.
#include "support/check.h"
#include "support/rig.h"

#define SEEDS 120
#define STROKE_M 0.21 // of two standard buffers

// What two standard gears would give back: the force falls at the rate to the unloading curve, and
// then follows it. The figures are those of docs/physics.md.
static double stored_j(const Vehicles *vehicles, uint32_t i) {
    const double gap_m = vehicles->gap_m[i];
    const double force_n = fabsf(vehicles->coupler_n[i]);
    const double deflection_m = gap_m < 0 ? -gap_m : gap_m - vehicles->slack_m[i];
    const double reduced_kg = 1.0 / (vehicles->inverse_mass[i] + vehicles->inverse_mass[i + 1]);
    const double rate_n_per_m = fmin(0.5 * reduced_kg * TICK_HZ * TICK_HZ, 1e8);
    double sum_j = 0;
    for (uint32_t slice = 0; slice < 10 && force_n > 0; slice++) {
        const double x_m = deflection_m * (slice + 0.5) / 10;
        const double loading_n =
            gap_m < 0 ? 4e6 * x_m + 1.2e8 * x_m * x_m * x_m : 6e6 * x_m + 2.5e8 * x_m * x_m * x_m;
        const double stuck_n = force_n - rate_n_per_m * (deflection_m - x_m);
        const double back_n = MAXIMUM(stuck_n, MINIMUM(0.3 * loading_n, force_n));
        sum_j += MINIMUM(back_n, rate_n_per_m * x_m) * deflection_m / 10;
    }
    return sum_j;
}

// Also checks that nothing overlaps by more than its buffers give; a NaN fails that.
static double energy_j(const Rig *rig) {
    const Vehicles *vehicles = &rig->fleet->vehicles;
    double sum_j = 0;
    FLEET_EACH (const Train, train, rig->fleet) {
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            sum_j +=
                0.5 * vehicles->speed_mps[i] * vehicles->speed_mps[i] / vehicles->inverse_mass[i];
            sum_j += i < train_last(train) ? stored_j(vehicles, i) : 0;
            if (!(vehicles->gap_m[i] > -STROKE_M - 0.001)) {
                fail_msg("a gap of %g m", vehicles->gap_m[i]);
            }
        }
    }
    return sum_j;
}

static Rig random_consist(Random *random) {
    Rig empty = rig_create(RIG_LINE);
    World *world = empty.world;
    fleet_free(empty.fleet);
    physics_free(empty.physics);

    TrainPlan plan = {text_copy("A"), .front = cursor_at(world->track, (RunId){1}, 1e5, FORWARD)};
    const uint32_t count = 1 + random_below(random, random_below(random, 2) == 0 ? 250 : 6);
    const double slack_m = (const double[]){0, 0.01, 0.1, 1}[random_below(random, 4)];
    const bool extremes = random_below(random, 3) == 0;
    for (uint32_t i = 0; i < count; i++) {
        char *name = text_format("random%u", i);
        const double mass_t =
            extremes ? 5 + 195.0 * random_below(random, 2) : random_between(random, 5, 200);
        Stock stock = stock_make(name, 12, mass_t * 1000);
        stock.resistance_n[0] = stock.resistance_n[2] = 0;
        stock.coupler.slack_m = random_between(random, 0, slack_m);
        ARRAY_PUSH(&plan.consist, world_add_stock(world, stock));
        free(name);
    }
    ARRAY_PUSH(&world->trains, plan);
    return rig_of_world(world);
}

// The vehicles start with random speeds about none, so all the energy goes through the couplings.
// A snapped coupler puts the brakes on, which takes momentum too.
TEST(random_consists_gain_no_energy_and_keep_their_momentum) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Rig rig = random_consist(&random);
        const double most_mps = (const double[]){0.02, 0.3, 1.5, 6}[random_below(&random, 4)];
        const double mass_kg = rig_train(&rig, "A")->ability.mass_kg;
        for (uint32_t i = 0; i < rig.fleet->vehicles.count; i++) {
            rig.fleet->vehicles.speed_mps[i] = (float)random_between(&random, -most_mps, most_mps);
        }
        const double start_j = energy_j(&rig);
        const double start_n_s = rig_momentum_n_s(&rig);
        for (uint32_t tick = 0; tick < 15 * TICK_HZ; tick++) {
            rig_tick(&rig);
            const double now_j = energy_j(&rig);
            if (!(now_j <= start_j * 1.001)) {
                fail_msg("seed %u, tick %u: %g J from %g", (uint32_t)seed, tick, now_j, start_j);
            }
        }
        if (rig.events.count == 0) {
            assert_near(rig_momentum_n_s(&rig), start_n_s, 1e-5 * mass_kg * most_mps);
        }
        rig_free(&rig);
    }
}

// The energy may rise by the engines' work and no more.
static void run_counting_work(Rig *rig, double seconds) {
    const Vehicles *vehicles = &rig->fleet->vehicles;
    double allowed_j = energy_j(rig);
    for (uint32_t tick = 0; tick < seconds * TICK_HZ; tick++) {
        rig_tick(rig);
        for (uint32_t i = 0; i < 3; i++) {
            allowed_j += vehicles->drive_n[i] * vehicles->speed_mps[i] * TICK_S;
        }
        assert_true(energy_j(rig) <= allowed_j * 1.001 + 1000);
    }
}

static void a_long_mixed_train_is_pulled_pushed_and_braked_to_rest(void **state) {
    Rig rig = rig_create(
        "physics: %s\n" RIG_LINE "stock: [{id: empty, like: hopper, mass_t: 22, brake_kn: 20}]\n"
        "trains: [{id: A, track: line, at_m: 50000, brakes: released, consist: [\n"
        "  {stock: diesel, count: 3}, {stock: hopper, count: 30}, {stock: empty, count: 40},\n"
        "  {stock: tank, count: 25}, empty, hopper, empty, hopper, {stock: empty, count: 26},\n"
        "  {stock: hopper, count: 25}]}]",
        rig_model(state));
    const bool arcade = rig.world->physics == PHYSICS_ARCADE;
    void (*run)(Rig *, double) = arcade ? rig_run : run_counting_work;
    for (int32_t sign = 1; sign >= -1; sign -= 2) {
        rig_ask(&rig, "A", 25.0 * sign, 100);
        run(&rig, 200);
        assert_near(rig_speed_mps(&rig, "A", 152) * KMH_PER_MPS, 25 * sign, 3);
        *rig_cab(&rig, "A") = (Cab){.emergency = true};
        const double moving_j = energy_j(&rig);
        for (uint32_t tick = 0; tick < 40 * TICK_HZ; tick++) {
            rig_tick(&rig);
            assert_true(energy_j(&rig) <= moving_j * 1.001);
        }
        assert_true(rig_train(&rig, "A")->motion.asleep);
    }
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_consists_gain_no_energy_and_keep_their_momentum),
        IN_BOTH_MODELS(a_long_mixed_train_is_pulled_pushed_and_braked_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
