// A bot works jobs as they are offered, a few for each seed. Prints how many were done and how long
// they took, and exits with 1 if fewer than 95 in 100 were, or if there was an accident.
//
//     bench.jobs WORLD TRAINS|auto KIND|first|all FIRST_SEED LAST_SEED [GTFS]
#include "proto/forms.h"
#include "support/shift.h"

#include <inttypes.h>

#define JOBS_PER_SEED 5
#define PAUSE_MOST_S 400
#define DONE_LEAST 0.95

typedef struct {
    uint32_t begun;
    uint32_t done;
    double time_s; // of those
    double longest_s;
} Tally;

static void explain_failure(Game *game, uint64_t seed) {
    printf("seed %" PRIu64 " at %.0f s: NOT DONE\n", seed, sim_time_s(game->sim));
    game_do(game, "jobs");
    const json_t *list = json_object_get(game->reply, "jobs");
    const json_t *job = json_array_get(list, json_array_size(list) - 1);
    const bool is_own = json_object_get(job, "step") != NULL;
    form_print(stdout, is_own ? job : game->last_event);
    if (is_own) {
        char *why = text_format("why \"%s\"", json_string_value(json_object_get(job, "train")));
        char *command =
            text_copy(json_string_value(json_object_get(json_object_get(job, "step"), "command")));
        if (command != NULL && !game_try(game, command)) {
            puts(game_text(game, "message"));
        }
        free(command);
        game_do(game, why);
        puts(game_text(game, "why"));
        form_print_new(stdout, sim_ahead_json(game->sim, sim_seat(game->sim, game->actor.id)));
        game_do(game, "abandon");
        free(why);
    }
}

// Returns the count of accidents.
static uint32_t work_seed(Game *game, const char *only, uint64_t seed, Tally *tallies) {
    Random random = {seed};
    for (uint32_t i = 0; i < JOBS_PER_SEED; i++) {
        const uint32_t kind = only != NULL ? 0 : (uint32_t)(seed + i) % COUNT_OF(shift_kinds);
        game_run(game, random_below(&random, PAUSE_MOST_S));
        if (!game_accept(game, only != NULL ? only : shift_kinds[kind],
                         random_below(&random, 12))) {
            continue;
        }
        const double began_s = sim_time_s(game->sim);
        tallies[kind].begun++;
        if (game_work(game, SHIFT_LONGEST_S)) {
            tallies[kind].done++;
            tallies[kind].time_s += sim_time_s(game->sim) - began_s;
            tallies[kind].longest_s =
                MAXIMUM(tallies[kind].longest_s, sim_time_s(game->sim) - began_s);
        } else {
            explain_failure(game, seed);
        }
        game_do(game, "leave");
    }
    return game->counts[EVENT_COLLISION] + game->counts[EVENT_DERAILMENT] +
           game->counts[EVENT_COUPLER_BREAK] + game->counts[EVENT_SIGNAL_PASSED_AT_DANGER];
}

int main(int argc, char **argv) {
    uint64_t trains = 0;
    uint64_t first = 0;
    uint64_t last = 0;
    const bool is_auto = argc > 2 && strcmp(argv[2], "auto") == 0;
    if (argc < 6 || argc > 7 || !(is_auto || text_to_integer(argv[2], &trains)) ||
        trains > INT32_MAX || !text_to_integer(argv[4], &first) ||
        !text_to_integer(argv[5], &last)) {
        fputs("usage: bench.jobs WORLD TRAINS|auto KIND|first|all FIRST_SEED LAST_SEED [GTFS]\n",
              stderr);
        return 2;
    }
    const char *only = strcmp(argv[3], "all") != 0 ? argv[3] : NULL;
    Tally tallies[COUNT_OF(shift_kinds)] = {0};
    uint32_t accidents = 0;
    double points = 0;
    double stops = 0;
    for (uint64_t seed = first; seed <= last; seed++) {
        LoadOptions options = {.traffic = is_auto ? TRAFFIC_AUTO : (int32_t)trains, .seed = seed};
        Error error;
        REQUIRE(argc == 6 || paths_add(&options.feeds, argv[6], &error), error.message);
        World *world = load_world(argv[1], &options, NULL, &error);
        REQUIRE(world != NULL, error.message);
        Game game = game_of(world);
        game.actor.role = ROLE_DRIVER;
        accidents += work_seed(&game, only, seed, tallies);
        game_do(&game, "logbook");
        points += game_number(&game, "logbook.points");
        stops += game_number(&game, "logbook.stops");
        game_free(&game);
    }
    bool is_good = accidents == 0;
    for (uint32_t i = 0; i < (only != NULL ? 1 : COUNT_OF(shift_kinds)); i++) {
        const Tally *tally = &tallies[i];
        printf("%s, %s: %u of %u done, in %.1f min on average and %.1f at most\n", argv[1],
               only != NULL ? only : shift_kinds[i], tally->done, tally->begun,
               tally->time_s / 60 / MAXIMUM(tally->done, 1), tally->longest_s / 60);
        is_good &= tally->done >= DONE_LEAST * tally->begun;
    }
    printf("%u accidents, %.0f stops scored, %.0f points\n", accidents, stops, points);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
