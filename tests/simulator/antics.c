#include "simulator/antics.h"

#include <stdio.h>

const char *const player_names[PLAYER_COUNT] = {"ada", "bob", "cyd", "dot"};

typedef struct {
    Random *random;
    const Fleet *fleet;
    const World *world;
    const Train *own;   // or NULL
    const Train *named; // the last in the line so far, or NULL
    RunId run;          // the track that the line is about
    FILE *out;
} Typist;

#define ANY(typist, array) (&(array)->items[random_below((typist)->random, (array)->count)])

static const Train *any_train(const Typist *typist) {
    const Train *train =
        typist->fleet->trains.count > 0 ? ANY(typist, &typist->fleet->trains) : NULL;
    return train != NULL && !ID_IS_NULL(train->id) ? train : NULL;
}

static const Train *neighbour_of(const Typist *typist, const Train *train) {
    FLEET_EACH (const Train, other, typist->fleet) {
        ARRAY_EACH (const LegId, leg, &other->trail.legs) {
            if (other != train &&
                (ID_EQUAL(leg_run(*leg), leg_run(train->trail.legs.items[0])) ||
                 ID_EQUAL(leg_run(*leg), leg_run(ARRAY_LAST(&train->trail.legs))))) {
                return other;
            }
        }
    }
    return any_train(typist);
}

static const char *train_name(Typist *typist) {
    if (typist->named != NULL) {
        typist->named = neighbour_of(typist, typist->named);
    } else {
        typist->named =
            typist->own != NULL && one_in(typist->random, 2) ? typist->own : any_train(typist);
    }
    return typist->named != NULL ? typist->named->name : NULL;
}

// Half of the time it is under a train, where it matters most.
static RunId choose_run(const Typist *typist) {
    const Train *train = one_in(typist->random, 2) ? any_train(typist) : NULL;
    const Track *track = typist->world->track;
    if (train == NULL) {
        return ID_AT(RunId, random_below(typist->random, track->runs.count));
    }
    const LegList exits = track_exits(track, ARRAY_LAST(&train->trail.legs));
    return leg_run(exits.count > 0 ? *ANY(typist, &exits) : train->trail.legs.items[0]);
}

static bool has_label(const Parameter *parameter, const char *start) {
    return strncmp(parameter->label, start, strlen(start)) == 0;
}

// NULL when there is nothing of the kind.
static const char *choose_name(Typist *typist, const Parameter *parameter) {
    const World *world = typist->world;
    const Run *run = track_run(world->track, typist->run);
    if (has_label(parameter, "TRAIN") || has_label(parameter, "OTHER")) {
        return train_name(typist);
    }
    if (has_label(parameter, "SIGNAL") || has_label(parameter, "FROM") ||
        has_label(parameter, "TO")) {
        return world->signals.count > 0 ? ANY(typist, &world->signals)->name : NULL;
    }
    if (has_label(parameter, "STATION") || has_label(parameter, "STOP")) {
        return world->stations.count > 0 ? ANY(typist, &world->stations)->name : NULL;
    }
    if (has_label(parameter, "JUNCTION")) {
        return track_junction(world->track, run->ends[random_below(typist->random, 2)])->name;
    }
    if (has_label(parameter, "TRACK")) {
        return run->name;
    }
    if (has_label(parameter, "STOCK")) {
        return ANY(typist, &world->stock)->name;
    }
    return has_label(parameter, "NAME") ? player_names[random_below(typist->random, PLAYER_COUNT)]
                                        : "12:34";
}

// Mostly of a size that a player would type, and sometimes at a limit.
static double choose_number(const Typist *typist, const Parameter *parameter) {
    Random *random = typist->random;
    if (one_in(random, 20)) {
        return one_in(random, 2) ? parameter->least : parameter->most;
    }
    if (parameter->kind == PARAMETER_INTEGER) {
        return parameter->least + random_below(random, 3);
    }
    const double most =
        has_label(parameter, "AT_M") ? track_run(typist->world->track, typist->run)->length_m : 90;
    return random_between(random, fmax(parameter->least, -most / 3), fmin(parameter->most, most));
}

static void type_argument(Typist *typist, const Parameter *parameter) {
    if (parameter->keyword_count > 0) {
        fprintf(typist->out, " %s",
                parameter->keywords[random_below(typist->random, parameter->keyword_count)]);
    } else if (parameter->kind == PARAMETER_NUMBER || parameter->kind == PARAMETER_INTEGER) {
        fprintf(typist->out, " %.9g", choose_number(typist, parameter));
    } else {
        const char *name =
            parameter->kind == PARAMETER_NAME ? choose_name(typist, parameter) : NULL;
        fprintf(typist->out, " \"%s\"", name != NULL ? name : "nothing");
    }
}

static CommandKind choose_kind(const Typist *typist) {
    static const CommandKind favourites[] = {COMMAND_SPEED, COMMAND_SPEED,  COMMAND_SWITCH,
                                             COMMAND_SHUNT, COMMAND_COUPLE, COMMAND_UNCOUPLE};
    Random *random = typist->random;
    if (one_in(random, 3)) {
        return typist->own == NULL ? COMMAND_TAKE
                                   : favourites[random_below(random, COUNT_OF(favourites))];
    }
    // What ends a session or empties the world would otherwise leave little to try.
    const CommandKind kind = 1 + random_below(random, COMMAND_KIND_COUNT - 1);
    const bool is_drastic = command_table[kind].scope == SCOPE_SERVER || kind == COMMAND_REMOVE ||
                            kind == COMMAND_LEAVE;
    return is_drastic && !one_in(random, 5) ? choose_kind(typist) : kind;
}

static void type_command(Typist *typist) {
    const CommandInfo *info = &command_table[choose_kind(typist)];
    fputs(info->name, typist->out);
    for (uint32_t i = 0; i < COMMAND_PARAMETERS_MAX && info->parameters[i].kind != PARAMETER_NONE;
         i++) {
        const Parameter *parameter = &info->parameters[i];
        if (parameter->optional && one_in(typist->random, 2)) {
            return;
        }
        for (uint32_t count = parameter->repeats ? 1 + random_below(typist->random, 4) : 1;
             count > 0; count--) {
            type_argument(typist, parameter);
        }
    }
}

char *antics_line(Random *random, const Sim *sim, const char *seat) {
    char *line = NULL;
    size_t size = 0;
    const Fleet *fleet = sim_fleet(sim);
    Typist typist = {random, fleet, fleet->world, seat != NULL ? fleet_find(fleet, seat) : NULL,
                     .out = open_memstream(&line, &size)};
    typist.run = choose_run(&typist);
    type_command(&typist);
    fclose(typist.out);
    if (one_in(random, 15)) {
        const uint32_t place = random_below(random, (uint32_t)size);
        line[place] = (char)random_below(random, 256);
    }
    return line;
}
