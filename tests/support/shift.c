#include "support/shift.h"

#define OFFER_TRIES 60
#define OFFER_PAUSE_S 10
#define WALK_OUT_MOST_S 300
#define TIDYING_S 40

const char *const shift_kinds[3] = {"passenger", "freight", "shunting"};

static const json_t *ask_game(void *context, const char *line) {
    Game *game = context;
    Command command;
    Error error;
    REQUIRE(command_parse(line, &command, &error), error.message);
    json_decref(game->reply);
    game->reply = sim_apply(game->sim, &game->actor, &command);
    return game->reply;
}

Worker game_worker(Game *game) {
    return (Worker){.ask = ask_game, .context = game};
}

bool game_work(Game *game, double limit_s) {
    Worker worker = game_worker(game);
    const uint32_t done = game->counts[EVENT_JOB_DONE];
    const double end_s = sim_time_s(game->sim) + limit_s;
    while (worker_act(&worker) && sim_time_s(game->sim) < end_s) {
        game_run(game, WORKER_TURN_S);
    }
    return game->counts[EVENT_JOB_DONE] > done;
}

bool game_accept(Game *game, const char *kind, uint32_t n) {
    const Worker worker = game_worker(game);
    for (uint32_t i = 0; i < OFFER_TRIES; i++) {
        if (worker_accept(&worker, worker_find_offer(&worker, kind, n))) {
            return true;
        }
        game_run(game, OFFER_PAUSE_S);
    }
    return false;
}

Shifts game_work_carelessly(Game *game, Random *random, double duration_s) {
    Shifts shifts = {0};
    for (const double end_s = sim_time_s(game->sim) + duration_s; sim_time_s(game->sim) < end_s;) {
        if (!game_accept(game, shift_kinds[random_below(random, COUNT_OF(shift_kinds))],
                         random_below(random, 12))) {
            continue;
        }
        const bool walks_out = random_below(random, 3) == 0;
        if (game_work(game, walks_out ? random_below(random, WALK_OUT_MOST_S) : SHIFT_LONGEST_S)) {
            shifts.done++;
        } else {
            game_try(game, "abandon");
            *(walks_out ? &shifts.left : &shifts.stuck) += 1;
        }
        game_do(game, "leave");
    }
    game_run(game, TIDYING_S);
    return shifts;
}
