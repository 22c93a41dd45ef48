#include "simulator/antics.h"

#include "simulator/arguments.h"

#define HABITS_MAX 16
#define MODERATION_ONE_IN 10
#define GARBLED_ONE_IN 15

const char *const player_names[PLAYER_COUNT] = {"ada", "bob", "cyd", "dot"};

// What is listed twice is typed twice as often.
static const CommandKind habits[PASTIME_COUNT][HABITS_MAX] = {
    [PASTIME_DRIVING] = {COMMAND_SPEED, COMMAND_SPEED, COMMAND_SPEED, COMMAND_SPEED,
                         COMMAND_THROTTLE, COMMAND_REVERSER, COMMAND_GOTO, COMMAND_SWITCH,
                         COMMAND_HORN},
    [PASTIME_SHUNTING] = {COMMAND_SPEED, COMMAND_SPEED, COMMAND_SHUNT, COMMAND_UNCOUPLE,
                          COMMAND_COUPLE, COMMAND_COUPLE, COMMAND_SWITCH, COMMAND_HANDBRAKE},
    [PASTIME_RIDING] = {COMMAND_WALK, COMMAND_WALK, COMMAND_JUMP, COMMAND_CLIMB, COMMAND_CLIMB,
                        COMMAND_BOARD, COMMAND_ALIGHT, COMMAND_WORK, COMMAND_WORK, COMMAND_VANISH},
    [PASTIME_DISPATCHING] = {COMMAND_ROUTE, COMMAND_ROUTE, COMMAND_CANCEL, COMMAND_AUTO,
                             COMMAND_HOLD, COMMAND_SERVICE, COMMAND_SPAWN, COMMAND_SWITCH},
    [PASTIME_BUILDING] = {COMMAND_BUILD, COMMAND_BUILD, COMMAND_BUILD, COMMAND_BUILD,
                          COMMAND_DEMOLISH, COMMAND_DEMOLISH, COMMAND_UNDO, COMMAND_UNDO,
                          COMMAND_UNDO, COMMAND_REDO, COMMAND_TERRAIN, COMMAND_SERVICE,
                          COMMAND_PREVIEW},
    [PASTIME_SABOTAGE] = {COMMAND_SPEED, COMMAND_SPEED, COMMAND_TAKE, COMMAND_UNCOUPLE,
                          COMMAND_EMERGENCY, COMMAND_SHUNT, COMMAND_GOTO, COMMAND_SWITCH,
                          COMMAND_HANDBRAKE, COMMAND_BRAKE, COMMAND_THROTTLE, COMMAND_REVERSER,
                          COMMAND_TAKE, COMMAND_COUPLE, COMMAND_SPAWN, COMMAND_LOCO_BRAKE},
};

static CommandKind choose_habit(const Typist *typist) {
    const bool needs_cab = typist->pastime != PASTIME_RIDING &&
                           typist->pastime != PASTIME_DISPATCHING &&
                           typist->pastime != PASTIME_BUILDING;
    if (needs_cab && typist->own == NULL) {
        return COMMAND_TAKE;
    }
    if (needs_cab && typist->own->wrecked && one_in(typist->random, 4)) {
        return COMMAND_RERAIL;
    }
    if (typist->pastime == PASTIME_RIDING && typist->figure == NULL) {
        return COMMAND_APPEAR;
    }
    CommandKind kind = COMMAND_NONE;
    while (kind == COMMAND_NONE) {
        kind = habits[typist->pastime][random_below(typist->random, HABITS_MAX)];
    }
    return kind;
}

// What is sure to be refused, ends a session or empties the world would leave little to try.
static CommandKind choose_whim(Random *random, Role role) {
    for (;;) {
        const CommandKind kind = 1 + random_below(random, COMMAND_KIND_COUNT - 1);
        const CommandInfo *info = &command_table[kind];
        const bool is_rare = info->role > role || info->scope != SCOPE_WORLD ||
                             kind == COMMAND_REMOVE || kind == COMMAND_LEAVE;
        if (!is_rare || one_in(random, 4)) {
            return kind;
        }
    }
}

static const Person *find_figure(const Sim *sim, const char *name) {
    ARRAY_EACH (const Person, person, sim_people(sim)) {
        if (strcmp(person->name, name) == 0) {
            return person;
        }
    }
    return NULL;
}

static CommandKind choose_kind(const Typist *typist, Mood mood) {
    static const CommandKind moderation[] = {
        COMMAND_BAN,   COMMAND_BANS,   COMMAND_MUTE,     COMMAND_UNMUTE,   COMMAND_UNSEAT,
        COMMAND_PAUSE, COMMAND_RESUME, COMMAND_ROLLBACK, COMMAND_ROLLBACK, COMMAND_STOP};
    if (mood.moderates && one_in(typist->random, MODERATION_ONE_IN)) {
        return moderation[random_below(typist->random, COUNT_OF(moderation))];
    }
    return one_in(typist->random, 4) ? choose_whim(typist->random, mood.role)
                                     : choose_habit(typist);
}

char *antics_line(Random *random, const Sim *sim, Mood mood) {
    const Typist typist = {.random = random,
                           .fleet = sim_fleet(sim),
                           .pastime = mood.pastime,
                           .own = mood.seat != NULL ? fleet_find(sim_fleet(sim), mood.seat) : NULL,
                           .figure = find_figure(sim, mood.name)};
    const CommandKind kind = choose_kind(&typist, mood);
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    fputs(command_table[kind].name, out);
    arguments_type(&typist, kind, out);
    fclose(out);
    if (one_in(random, GARBLED_ONE_IN)) {
        const uint32_t place = random_below(random, (uint32_t)size);
        line[place] = (char)random_below(random, 256);
    }
    return line;
}
