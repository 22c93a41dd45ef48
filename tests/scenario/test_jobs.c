// Jobs, from the offer until their stock has gone again.
#include "support/check.h"
#include "support/shift.h"
#include "support/worlds.h"

#include <stdio.h>

// A lead with three sidings of 300 m, and a mile further on a fourth.
#define YARD                                                                   \
    "railhead: 1\n"                                                            \
    "x-siding: &siding {siding: true, speed_limit_kmh: 30}\n"                  \
    "tracks:\n"                                                                \
    "- {id: works, points: [[-1900, 0], [-1600, 0]], <<: *siding}\n"           \
    "- {id: line, points: [[-1600, 0], [-300, 0]], speed_limit_kmh: 80}\n"     \
    "- {id: lead, points: [[-300, 0], [0, 0]], <<: *siding}\n"                 \
    "- {id: one, points: [[0, 0], [400, 0]], <<: *siding}\n"                   \
    "- {id: ladder, points: [[0, 0], [10, 0], [50, -5]], <<: *siding}\n"       \
    "- {id: two, points: [[50, -5], [58, -6], [400, -6]], <<: *siding}\n"      \
    "- {id: three, points: [[50, -5], [106, -12], [400, -12]], <<: *siding}\n" \
    "industries:\n"                                                            \
    "- {id: pit, track: works, makes: [coal]}\n"                               \
    "- {id: mill, name: The Mill, track: three, wants: [coal]}\n"

static const Actor bob = {{2}, "bob", ROLE_DRIVER};

static Game built_in(const char *name) {
    Error error;
    Game game = game_of(load_world(name, NULL, NULL, &error));
    game.actor.role = ROLE_DRIVER;
    return game;
}

static uint32_t count_vehicles(const Game *game) {
    return sim_fleet(game->sim)->vehicles.count;
}

// Works until the job's step is of that action.
static void work_until(Game *game, const char *action) {
    Worker worker = game_worker(game);
    for (uint32_t turns = 0; turns < 2000; turns++) {
        game_do(game, "jobs");
        const json_t *list = json_object_get(game->reply, "jobs");
        const json_t *step =
            json_object_get(json_array_get(list, json_array_size(list) - 1), "step");
        assert_non_null(step);
        if (strcmp(json_string_value(json_object_get(step, "action")), action) == 0) {
            return;
        }
        worker_act(&worker);
        game_run(game, WORKER_TURN_S);
    }
    fail_msg("the job never came to %s", action);
}

TEST(a_bot_does_every_kind_in_the_built_in_world) {
    Game game = built_in("default");
    const uint32_t vehicles = count_vehicles(&game);
    for (uint32_t i = 0; i < COUNT_OF(shift_kinds); i++) {
        assert_true(game_accept(&game, shift_kinds[i], 0));
        assert_true(game_work(&game, SHIFT_LONGEST_S));
    }
    game_run(&game, 40);
    assert_int_equal(count_vehicles(&game), vehicles);
    game_do(&game, "logbook");
    assert_near(game_number(&game, "logbook.jobs"), 3, 0);
    assert_near(game_number(&game, "logbook.stops"), 2, 0);
    game_close(&game);
}

TEST(the_first_job_on_the_list_takes_about_five_minutes) {
    Game game = built_in("default");
    game_do(&game, "jobs");
    const Worker worker = game_worker(&game);
    assert_true(worker_accept(&worker, (int64_t)game_number(&game, "jobs.0.id")));
    assert_true(game_work(&game, 360));
    game_close(&game);
}

TEST(a_bot_works_real_maps) {
    char *path = reference_data_path("osm/traisen_single_track.osm.pbf");
    if (path == NULL) {
        skip();
    }
    Error error;
    Game game = game_of(load_world(path, &(LoadOptions){.traffic = 2, .seed = 1}, NULL, &error));
    for (uint32_t i = 0; i < COUNT_OF(shift_kinds); i++) {
        assert_true(game_accept(&game, shift_kinds[i], 0));
        assert_true(game_work(&game, SHIFT_LONGEST_S));
    }
    game_close(&game);
    free(path);
}

TEST(hours_of_careless_work_lose_no_wagon_and_no_load) {
    Game game = game_open(YARD "jobs: true\n");
    const Shifts shifts = game_work_carelessly(&game, &(Random){1}, 3 * 3600);
    assert_true(shifts.done >= 5 && shifts.left >= 2);
    assert_int_equal(shifts.stuck, 0);
    assert_int_equal(count_vehicles(&game), 0);
    game_close(&game);
}

TEST(any_wagon_is_loaded_and_emptied_where_it_stands) {
    Game game = game_open(
        YARD
        "jobs: true\n"
        "trains: [{id: A, consist: [diesel, hopper_wagon, tank_wagon], track: works, at_m: 200}]");
    game_run(&game, 10);
    game_do(&game, "show A");
    assert_near(game_number(&game, "train.vehicles.1.load_t"), 10 * 3, 0);
    game_run(&game, 20);
    game_do(&game, "show A");
    assert_string_equal(game_text(&game, "train.vehicles.1.goods"), "coal");
    assert_near(game_number(&game, "train.vehicles.2.load_t"), 0, 0);
    assert_near(game_number(&game, "train.mass_t"), 126 + 23 + 65 + 24, 0);
    game_do(&game, "take A");
    game_refuse(&game, "goto three 9000", "off_track", "long");
    game_do(&game, "goto three 200");
    game_do(&game, "speed 80");
    game_run(&game, 400);
    game_do(&game, "show A");
    assert_string_equal(game_text(&game, "train.track"), "three");
    assert_near(game_number(&game, "train.at_m"), 200, 2.5);
    assert_near(game_number(&game, "train.vehicles.1.load_t"), 0, 0);
    game_close(&game);
}

TEST(a_world_file_has_none_of_it_unless_it_asks) {
    Game game = game_open(
        YARD "trains: [{id: A, consist: [diesel, hopper_wagon], track: works, at_m: 200}]");
    game_run(&game, 30);
    game_do(&game, "show A");
    assert_near(game_number(&game, "train.mass_t"), 126 + 23, 0);
    game_do(&game, "jobs");
    assert_int_equal(json_array_size(json_object_get(game.reply, "jobs")), 0);
    game_refuse(&game, "accept 1", "no_such_job", "see jobs");
    game_refuse(&game, "abandon", "no_job", "see jobs");
    game_close(&game);
}

TEST(no_job_is_offered_past_a_parked_train) {
    Game game =
        game_open(YARD "jobs: true\ntrains: [{id: A, consist: [van], track: line, at_m: 600}]");
    const Worker worker = game_worker(&game);
    game_run(&game, 300);
    assert_int_equal(worker_find_offer(&worker, "freight", 0), 0);
    game_do(&game, "remove A");
    assert_true(game_accept(&game, "freight", 0));
    game_close(&game);
}

TEST(a_job_goes_on_through_a_save_an_upgrade_and_an_edition) {
    Game game = game_open(YARD "jobs: true\n");
    assert_true(game_accept(&game, "freight", 0));
    assert_false(game_work(&game, 90));
    const uint64_t hash = sim_hash(game.sim);
    game_reload(&game);
    assert_true(sim_hash(game.sim) == hash);
    assert_false(game_work(&game, 20));
    game_upgrade(&game);
    assert_false(game_work(&game, 20));
    game_do(&game, "build tracks {id: aside, points: [[0, 500], [300, 500]]}");
    assert_true(game_work(&game, 600));
    game_close(&game);
}

TEST(a_job_whose_track_is_demolished_is_tidied_away) {
    Game game = game_open(YARD "jobs: true\n");
    assert_true(game_accept(&game, "freight", 0));
    game_do(&game, "demolish tracks three");
    game_do(&game, "jobs");
    game_reload(&game);
    game_run(&game, 2);
    assert_int_equal(game.counts[EVENT_JOB_ENDED], 1);
    assert_int_equal(count_vehicles(&game), 0);
    game_close(&game);
}

TEST(a_job_whose_crew_has_gone_is_tidied_away) {
    Game game = game_open(YARD "jobs: true\n");
    assert_true(game_accept(&game, "shunting", 0));
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_RESTART});
    game_run(&game, 290);
    assert_true(count_vehicles(&game) > 0);
    game_run(&game, 20);
    assert_int_equal(count_vehicles(&game), 0);
    game_close(&game);
}

TEST(tidying_leaves_other_vehicles_that_were_coupled_on) {
    Game game = game_open(YARD "jobs: true\n");
    assert_true(game_accept(&game, "freight", 0));
    game_do(&game, "show T1");
    char line[100];
    snprintf(line, sizeof line, "spawn works %.2f van", game_number(&game, "train.at_m") - 21.5);
    game_do(&game, line);
    game_do(&game, "couple T1 T3");
    game_do(&game, "abandon");
    game_run(&game, 2);
    assert_int_equal(count_vehicles(&game), 1);
    game_close(&game);
}

TEST(wagons_that_are_left_on_the_way_are_fetched) {
    Game game = game_open(YARD "jobs: true\n");
    assert_true(game_accept(&game, "freight", 0));
    work_until(&game, "goto");
    assert_false(game_work(&game, 60));
    game_do(&game, "speed 0");
    game_run_until_stopped(&game, "T1", 60);
    game_do(&game, "uncouple T1 2");
    game_do(&game, "speed 40");
    game_run(&game, 40);
    assert_true(game_work(&game, 900));
    game_close(&game);
}

TEST(only_its_crew_touches_a_job_and_a_latecomer_earns_little) {
    Game game = game_open(YARD "jobs: true\n");
    const Actor ada = game.actor;
    const Worker worker = game_worker(&game);
    const int64_t job = worker_find_offer(&worker, "freight", 0);
    assert_true(worker_accept(&worker, job));
    const double points = game_number(&game, "job.points");
    game_do(&game, "leave");
    game.actor = bob;
    game_refuse(&game, "take T1", "train_in_use", "join its crew");
    game_refuse(&game, "uncouple T2 1", "train_in_use", "join its crew");
    game.actor = ada;
    work_until(&game, "goto");
    work_until(&game, "wait");
    game.actor = bob;
    assert_true(worker_accept(&worker, job));
    game.actor = ada;
    assert_true(game_work(&game, 60));
    game_do(&game, "ranking");
    assert_near(game_number(&game, "ranking.0.points"), points, 0);
    assert_string_equal(game_text(&game, "ranking.1.name"), "bob");
    assert_true(game_number(&game, "ranking.1.points") < points / 4);
    game_close(&game);
}

TEST(a_passenger_job_that_is_left_to_the_ai_earns_nothing) {
    Game game = built_in("default");
    assert_true(game_accept(&game, "passenger", 0));
    game_refuse(&game, "accept 5", "has_job", "abandon");
    game_do(&game, "leave");
    game_run(&game, 420);
    assert_int_equal(game.counts[EVENT_JOB_ENDED], 1);
    game_do(&game, "logbook");
    assert_near(game_number(&game, "logbook.points"), 0, 0);
    game_close(&game);
}

TEST(the_offer_of_a_train_stays_for_the_player_who_takes_it) {
    Game game = built_in("default");
    const Actor ada = game.actor;
    game_do(&game, "take express");
    game_run(&game, 5);
    game.actor = bob;
    game_refuse(&game, "accept 1", "train_in_use", "ada");
    game.actor = ada;
    game_do(&game, "accept 1");
    assert_string_equal(game_text(&game, "job.train"), "express");
    game_close(&game);
}

TEST(a_train_that_is_coming_in_stops_by_itself_and_the_job_begins_there) {
    Game game = built_in("default");
    do {
        game_run(&game, 1);
        game_do(&game, "show express");
    } while (game_number(&game, "ahead.next_stop.distance_m") > 230);
    game_do(&game, "accept 1");
    assert_contains(game_text(&game, "job.summary"), "to Carlton and Ashby");
    assert_string_equal(game_text(&game, "job.steps.0.text"), "Call at Carlton");
    game_run_until_stopped(&game, "express", 60);
    game_run(&game, 1);
    game_do(&game, "show express");
    assert_string_equal(game_text(&game, "train.next_stop"), "Carlton");
    assert_true(game_work(&game, SHIFT_LONGEST_S));
    assert_int_equal(game.counts[EVENT_STOP_SCORED], 3);
    game_close(&game);
}

TEST(faults_in_industries_and_colours_are_named) {
    assert_refused(YARD "- {id: farm, track: nowhere}", "nowhere");
    assert_refused(YARD "- {id: farm, track: three}", "already has an industry");
    assert_refused(YARD "- {id: farm, track: one, makes: [oil], wants: [oil]}",
                   "cannot want what it makes");
    assert_refused(YARD "- {id: farm, track: one, makes: [passengers]}", "passengers");
    assert_refused(YARD "stock: [{id: red, like: coach, colour: red}]", "hexadecimal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_does_every_kind_in_the_built_in_world),
        cmocka_unit_test(the_first_job_on_the_list_takes_about_five_minutes),
        cmocka_unit_test(a_bot_works_real_maps),
        cmocka_unit_test(hours_of_careless_work_lose_no_wagon_and_no_load),
        cmocka_unit_test(any_wagon_is_loaded_and_emptied_where_it_stands),
        cmocka_unit_test(a_world_file_has_none_of_it_unless_it_asks),
        cmocka_unit_test(no_job_is_offered_past_a_parked_train),
        cmocka_unit_test(a_job_goes_on_through_a_save_an_upgrade_and_an_edition),
        cmocka_unit_test(a_job_whose_track_is_demolished_is_tidied_away),
        cmocka_unit_test(a_job_whose_crew_has_gone_is_tidied_away),
        cmocka_unit_test(tidying_leaves_other_vehicles_that_were_coupled_on),
        cmocka_unit_test(wagons_that_are_left_on_the_way_are_fetched),
        cmocka_unit_test(only_its_crew_touches_a_job_and_a_latecomer_earns_little),
        cmocka_unit_test(a_passenger_job_that_is_left_to_the_ai_earns_nothing),
        cmocka_unit_test(the_offer_of_a_train_stays_for_the_player_who_takes_it),
        cmocka_unit_test(a_train_that_is_coming_in_stops_by_itself_and_the_job_begins_there),
        cmocka_unit_test(faults_in_industries_and_colours_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
