#include "support/rig.h"

#include "support/check.h"
#include "support/worlds.h"

Rig rig_create(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    World *world = world_from_format("railhead: 1\n", format, arguments);
    va_end(arguments);
    return rig_of_world(world);
}

Rig rig_of_world(World *world) {
    const Rig rig = {world, fleet_create(world), physics_create(world), {0}};
    ARRAY_EACH (const TrainPlan, plan, &world->trains) {
        Error error = {0};
        fleet_spawn(rig.fleet, plan, &error);
        assert_string_equal(error.message, "");
    }
    return rig;
}

void rig_free(Rig *rig) {
    ARRAY_FREE(&rig->events);
    physics_free(rig->physics);
    fleet_free(rig->fleet);
    world_free(rig->world);
}

Train *rig_train(const Rig *rig, const char *name) {
    Train *train = fleet_find(rig->fleet, name);
    REQUIRE(train != NULL, "the test names a train that is not there");
    return train;
}

Cab *rig_cab(const Rig *rig, const char *name) {
    Train *train = rig_train(rig, name);
    fleet_notice_cab(rig->fleet, train);
    return &train->cab;
}

void rig_tick(Rig *rig) {
    physics_step(rig->physics, rig->fleet, &rig->events);
}

void rig_run(Rig *rig, double seconds) {
    for (int64_t left = llround(seconds * TICK_HZ); left > 0; left--) {
        rig_tick(rig);
    }
}

double rig_run_until_stopped(Rig *rig, const char *name, double most_s) {
    uint32_t ticks = 0;
    while (!train_is_stopped(rig->fleet, rig_train(rig, name))) {
        assert_true(ticks++ * TICK_S < most_s);
        rig_tick(rig);
    }
    return ticks * TICK_S;
}

void rig_ask(const Rig *rig, const char *name, double speed_kmh, double seconds) {
    rig_cab(rig, name)->request = speed_request(speed_kmh / KMH_PER_MPS, seconds);
}

double rig_speed_mps(const Rig *rig, const char *name, uint32_t vehicle) {
    return rig->fleet->vehicles.speed_mps[rig_train(rig, name)->first + vehicle];
}

Vec2 rig_place(const Rig *rig, const char *name, uint32_t vehicle) {
    const Fleet *fleet = rig->fleet;
    const Train *train = rig_train(rig, name);
    Layout layout = layout_begin(rig->world->track, &fleet->settings, &train->trail);
    for (uint32_t i = train->first; i < train->first + vehicle; i++) {
        layout_skip(&layout, fleet_stock(fleet, i)->shape.length_m + fleet->vehicles.gap_m[i]);
    }
    return vec3_plan(
        layout_next(&layout, fleet_stock(fleet, train->first + vehicle)->shape, 0).centre);
}

uint64_t rig_hash(const Rig *rig) {
    Archive *archive = archive_hasher();
    fleet_archive(archive, rig->fleet);
    return archive_close_hasher(archive);
}

double rig_momentum_n_s(const Rig *rig) {
    double sum_n_s = 0;
    FLEET_EACH (const Train, train, rig->fleet) {
        for (uint32_t i = train->first; i <= train_last(train); i++) {
            sum_n_s += fleet_laden(rig->fleet, i).inertia_kg * rig->fleet->vehicles.speed_mps[i];
        }
    }
    return sum_n_s;
}
