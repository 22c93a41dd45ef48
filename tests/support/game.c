#include "support/game.h"

#include "edit/edit.h"
#include "proto/forms.h"
#include "support/check.h"
#include "support/worlds.h"

#define CHECK_TICKS 30

Game game_of(World *world) {
    Error error;
    Game game = {.world = world,
                 .sim = sim_create(world, &error),
                 .referee = referee_create(),
                 .actor = {{1}, "ada", ROLE_ADMIN}};
    REQUIRE(game.sim != NULL, error.message);
    return game;
}

Game game_open(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    World *world = world_from_format("", format, arguments);
    va_end(arguments);
    return game_of(world);
}

void game_free(Game *game) {
    json_decref(game->reply);
    json_decref(game->last_event);
    ARRAY_FREE(&game->arrived_s);
    referee_free(game->referee);
    sim_free(game->sim);
    world_free(game->world);
}

void game_close(Game *game) {
    const uint32_t *counts = game->counts;
    if (counts[EVENT_COLLISION] + counts[EVENT_DERAILMENT] + counts[EVENT_COUPLER_BREAK] +
            counts[EVENT_SIGNAL_PASSED_AT_DANGER] >
        0) {
        form_print(stderr, game->last_event);
        fail();
    }
    game_free(game);
}

json_t *command_apply(Sim *sim, const Actor *actor, const Command *command) {
    return command_table[command->kind].scope == SCOPE_LAYOUT
               ? edit_apply(sim, actor, command, NULL)
               : sim_apply(sim, actor, command);
}

void game_follow_edition(Game *game) {
    world_follow_edition(&game->world, sim_world(game->sim));
}

bool game_try(Game *game, const char *line) {
    Command command;
    Error error;
    REQUIRE(command_parse(line, &command, &error), error.message);
    json_decref(game->reply);
    game->reply = command_apply(game->sim, &game->actor, &command);
    game_follow_edition(game);
    sim_check(game->sim);
    return json_is_true(json_object_get(game->reply, "ok"));
}

void game_do(Game *game, const char *line) {
    if (!game_try(game, line)) {
        fail_msg("%s: %s", line, game_text(game, "message"));
    }
}

void game_refuse(Game *game, const char *line, const char *error, const char *part) {
    if (game_try(game, line)) {
        fail_msg("%s was carried out", line);
    }
    assert_contains(game_text(game, "error"), error);
    assert_contains(game_text(game, "message"), part);
}

static const json_t *follow(const json_t *value, const char *path) {
    for (size_t length; *path != '\0'; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return value;
}

const char *game_text(const Game *game, const char *path) {
    const char *text = json_string_value(follow(game->reply, path));
    return text != NULL ? text : "(none)";
}

double game_number(const Game *game, const char *path) {
    const json_t *value = follow(game->reply, path);
    return json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
}

static void note(Game *game, const Event *event) {
    const double now_s = sim_time_s(game->sim);
    game->counts[event->kind]++;
    if (event->kind == EVENT_REJOINED) {
        referee_forget(game->referee); // they may have been lifted
    }
    if (event->kind == EVENT_ARRIVE) {
        while (game->arrived_s.count < event->train.n) {
            ARRAY_PUSH(&game->arrived_s, 0);
        }
        double *last_s = &game->arrived_s.items[ID_INDEX(event->train)];
        game->longest_gap_s = MAXIMUM(game->longest_gap_s, now_s - *last_s);
        *last_s = now_s;
    } else if (event->kind != EVENT_DEPART) {
        json_decref(game->last_event);
        game->last_event = sim_event_json(game->sim, event);
    }
}

Sim *sim_through_save(Sim *sim, const World *world, bool same_version) {
    Reel reel = {0};
    Error error;
    Archive *archive = archive_writer(&reel);
    sim_save(sim, archive);
    REQUIRE(archive_close(archive, &error), error.message);
    sim_free(sim);
    archive = archive_reader(&reel, same_version);
    sim = sim_load(world, archive);
    REQUIRE(archive_close(archive, &error), error.message);
    ARRAY_FREE(&reel);
    return sim;
}

void game_reload(Game *game) {
    game->sim = sim_through_save(game->sim, game->world, true);
}

void game_upgrade(Game *game) {
    game->sim = sim_through_save(game->sim, game->world, false);
}

void game_step(Game *game) {
    const Events *events = sim_step(game->sim);
    ARRAY_EACH (const Event, event, events) {
        note(game, event);
    }
    // The invariants take long to check in a large world, so they are checked less often there.
    if (sim_tick(game->sim) % ((uint64_t)CHECK_TICKS * (1 + game->world->trains.count / 10)) == 0) {
        sim_check(game->sim);
    }
    if (sim_tick(game->sim) % CHECK_TICKS == 0) {
        Error error;
        if (!referee_look(game->referee, sim_fleet(game->sim), sim_time_s(game->sim), &error)) {
            fail_msg("at %.1f s: %s", sim_time_s(game->sim), error.message);
        }
    }
}

void game_run(Game *game, double seconds) {
    for (uint64_t ticks = (uint64_t)(seconds * TICK_HZ); ticks > 0; ticks--) {
        game_step(game);
    }
}

void game_explain(Game *game) {
    FLEET_EACH (const Train, train, sim_fleet(game->sim)) {
        char *line = text_format("why \"%s\"", train->name);
        if (train_is_stopped(sim_fleet(game->sim), train) && game_try(game, line)) {
            fprintf(stderr, "on %s: %s\n",
                    track_run(game->world->track, leg_run(train->trail.legs.items[0]))->name,
                    game_text(game, "why"));
        }
        free(line);
    }
}

static void step_before(Game *game, double deadline_s) {
    if (sim_time_s(game->sim) > deadline_s) {
        game_explain(game);
        fail_msg("time ran out at %.0f s, after %u arrivals", deadline_s,
                 game->counts[EVENT_ARRIVE]);
    }
    game_step(game);
}

void game_run_until_stopped(Game *game, const char *train, double limit_s) {
    const double deadline_s = sim_time_s(game->sim) + limit_s;
    while (!sim_is_stopped(game->sim, game_train(game, train)->id)) {
        step_before(game, deadline_s);
    }
}

void game_run_until_arrivals(Game *game, uint32_t arrivals, double limit_s) {
    const double deadline_s = sim_time_s(game->sim) + limit_s;
    while (game->counts[EVENT_ARRIVE] < arrivals) {
        step_before(game, deadline_s);
    }
}

const Train *game_train(const Game *game, const char *name) {
    const Train *train = fleet_find(sim_fleet(game->sim), name);
    REQUIRE(train != NULL, name);
    return train;
}

double game_speed_mps(const Game *game, const char *train) {
    return train_speed_mps(sim_fleet(game->sim), game_train(game, train));
}

Vec2 game_front(const Game *game, const char *train) {
    return vec3_plan(cursor_pose(game->world->track, &sim_fleet(game->sim)->settings,
                                 trail_front(&game_train(game, train)->trail))
                         .at);
}
