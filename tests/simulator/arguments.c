#include "simulator/arguments.h"

#include "simulator/building.h"

#define SHUNTING_KMH 12
#define USUAL_MOST 90
#define ROUTE_LEGS_MAX 8
#define ROLLBACK_MOST_S 30
#define TRIES_MAX 20

// What one line is about. Its arguments are drawn from this, so that they go together.
typedef struct {
    const Typist *typist;
    CommandKind kind;
    Random *random;
    const World *world;
    const Train *train; // or NULL
    RunId run;
    const Signal *signal; // or NULL
} Topic;

#define ANY(random, array) \
    ((array)->count > 0 ? &(array)->items[random_below((random), (array)->count)] : NULL)

static const Train *any_train(const Typist *typist) {
    const Train *train = ANY(typist->random, &typist->fleet->trains);
    return train != NULL && !ID_IS_NULL(train->id) ? train : NULL;
}

static Vec2 place_on(const Fleet *fleet, const Train *train, double behind_m) {
    const Track *track = fleet->world->track;
    return vec3_plan(cursor_pose(track, NULL, trail_cursor(&train->trail, track, behind_m)).at);
}

// The train that has an end nearest to either of two places, or NULL.
static const Train *nearest_train(const Fleet *fleet, Vec2 one, Vec2 other, const Train *but) {
    const Train *nearest = NULL;
    double nearest_m = INFINITY;
    FLEET_EACH (const Train, train, fleet) {
        for (uint32_t end = 0; train != but && end < 2; end++) {
            const Vec2 at = place_on(fleet, train, end * train->trail.length_m);
            const double apart_m = fmin(vec2_distance(at, one), vec2_distance(at, other));
            nearest = apart_m < nearest_m ? train : nearest;
            nearest_m = fmin(nearest_m, apart_m);
        }
    }
    return nearest;
}

static const Train *neighbour_of(const Fleet *fleet, const Train *train) {
    return nearest_train(fleet, place_on(fleet, train, 0),
                         place_on(fleet, train, train->trail.length_m), train);
}

static bool suits(const Train *train, CommandKind kind) {
    return kind == COMMAND_RERAIL ? train->wrecked : train->ability.powered && !train->wrecked;
}

static const Train *choose_train(const Typist *typist, CommandKind kind) {
    if (one_in(typist->random, 5)) {
        return any_train(typist);
    }
    for (uint32_t i = 0; i < TRIES_MAX && (kind == COMMAND_TAKE || kind == COMMAND_RERAIL); i++) {
        const Train *train = any_train(typist);
        // A saboteur looks for one that is at speed.
        const bool dull =
            typist->pastime == PASTIME_SABOTAGE && i < TRIES_MAX / 2 && train != NULL &&
            (train->count == 1 ||
             fabs(train_speed_mps(typist->fleet, train)) * KMH_PER_MPS < 3 * SHUNTING_KMH);
        if (train != NULL && suits(train, kind) && !dull) {
            return train;
        }
    }
    if (kind == COMMAND_BOARD && typist->figure != NULL) {
        const Vec2 feet = vec3_plan(typist->figure->feet);
        return nearest_train(typist->fleet, feet, feet, NULL);
    }
    return typist->own != NULL ? typist->own : any_train(typist);
}

// A track that a train could come to within a few junctions, at either end.
static RunId run_beyond(const Typist *typist, const Train *train) {
    const Legs *legs = &train->trail.legs;
    LegId leg = one_in(typist->random, 3) ? leg_reverse(ARRAY_LAST(legs)) : legs->items[0];
    for (uint32_t left = random_below(typist->random, 4); left > 0; left--) {
        const LegList exits = track_exits(typist->fleet->world->track, leg);
        leg = exits.count > 0 ? *ANY(typist->random, &exits) : leg;
    }
    return leg_run(leg);
}

// Half of the time it is just behind a train, where it matters most.
static RunId choose_run(const Typist *typist) {
    if (typist->pastime == PASTIME_SABOTAGE && typist->own != NULL) {
        return run_beyond(typist, typist->own);
    }
    const Train *train = one_in(typist->random, 2) ? any_train(typist) : NULL;
    const Track *track = typist->fleet->world->track;
    if (train == NULL) {
        return ID_AT(RunId, random_below(typist->random, track->runs.count));
    }
    const LegList exits = track_exits(track, ARRAY_LAST(&train->trail.legs));
    return leg_run(exits.count > 0 ? *ANY(typist->random, &exits) : train->trail.legs.items[0]);
}

// One that a train could come to after `from`, or else any.
static const Signal *signal_beyond(const Topic *topic, const Signal *from) {
    Cursor place = from->place;
    for (uint32_t legs = 0; legs < ROUTE_LEGS_MAX; legs++) {
        ARRAY_EACH (const Signal, signal, &topic->world->signals) {
            if (ID_EQUAL(signal->place.leg, place.leg) && signal->place.along_m > place.along_m &&
                !one_in(topic->random, 4)) {
                return signal;
            }
        }
        const LegList exits = track_exits(topic->world->track, place.leg);
        if (exits.count == 0) {
            break;
        }
        place = (Cursor){*ANY(topic->random, &exits), -1};
    }
    return ANY(topic->random, &topic->world->signals);
}

static const Junction *choose_junction(const Topic *topic) {
    const Track *track = topic->world->track;
    const JunctionId *ends = track_run(track, topic->run)->ends;
    const uint32_t end = random_below(topic->random, 2);
    const Junction *junction = track_junction(track, ends[end]);
    return junction_is_switch(junction) ? junction : track_junction(track, ends[1 - end]);
}

static bool has_label(const Parameter *parameter, const char *start) {
    return strncmp(parameter->label, start, strlen(start)) == 0;
}

#define NAME_OF(thing) ((thing) != NULL ? (thing)->name : "nothing")

static const char *choose_name(const Topic *topic, const Parameter *parameter) {
    const World *world = topic->world;
    if (has_label(parameter, "TRAIN")) {
        return NAME_OF(topic->train);
    }
    if (has_label(parameter, "OTHER") && topic->train != NULL) {
        const Train *other = neighbour_of(topic->typist->fleet, topic->train);
        return NAME_OF(other);
    }
    if (has_label(parameter, "SIGNAL") || has_label(parameter, "FROM")) {
        return NAME_OF(topic->signal);
    }
    if (has_label(parameter, "TO") && topic->signal != NULL) {
        return signal_beyond(topic, topic->signal)->name;
    }
    if (has_label(parameter, "STATION") || has_label(parameter, "STOP")) {
        const Station *station = ANY(topic->random, &world->stations);
        return NAME_OF(station);
    }
    if (has_label(parameter, "JUNCTION")) {
        return choose_junction(topic)->name;
    }
    if (has_label(parameter, "TRACK")) {
        return track_run(world->track, topic->run)->name;
    }
    if (has_label(parameter, "STOCK")) {
        return world->stock.items[random_below(topic->random, world->stock.count)].name;
    }
    if (has_label(parameter, "NAME")) {
        return player_names[random_below(topic->random, PLAYER_COUNT)];
    }
    return has_label(parameter, "COMMAND") ? "speed" : "12:34";
}

// Mostly of a size that a player would type, and sometimes at a limit.
static double choose_number(const Topic *topic, const Parameter *parameter) {
    Random *random = topic->random;
    const bool sabotage = topic->typist->pastime == PASTIME_SABOTAGE;
    if (topic->kind == COMMAND_ROLLBACK) {
        return random_between(random, 0, ROLLBACK_MOST_S);
    }
    if (sabotage && has_label(parameter, "SECONDS")) {
        return random_between(random, 0, one_in(random, 2) ? 0.1 : 5);
    }
    if (one_in(random, sabotage && parameter->kind == PARAMETER_NUMBER ? 2 : 20)) {
        return one_in(random, 2) ? parameter->least : parameter->most;
    }
    if (parameter->kind == PARAMETER_INTEGER) {
        const bool is_any = topic->train != NULL && one_in(random, 2);
        return parameter->least + (is_any ? random_below(random, topic->train->count) : 0);
    }
    if (has_label(parameter, "AT_M")) {
        return random_between(random, 0, track_run(topic->world->track, topic->run)->length_m);
    }
    if (topic->typist->pastime == PASTIME_SHUNTING || topic->typist->pastime == PASTIME_RIDING) {
        return random_between(random, fmax(parameter->least, -SHUNTING_KMH),
                              fmin(parameter->most, SHUNTING_KMH));
    }
    return random_between(random, fmax(parameter->least, -USUAL_MOST / 3.0),
                          fmin(parameter->most, USUAL_MOST));
}

static void type_argument(const Topic *topic, const Parameter *parameter, FILE *out) {
    if (parameter->keyword_count > 0) {
        fprintf(out, " %s",
                parameter->keywords[random_below(topic->random, parameter->keyword_count)]);
    } else if (parameter->kind == PARAMETER_NUMBER || parameter->kind == PARAMETER_INTEGER) {
        fprintf(out, " %.9g", choose_number(topic, parameter));
    } else {
        fprintf(out, " \"%s\"",
                parameter->kind == PARAMETER_NAME ? choose_name(topic, parameter) : "hello");
    }
}

void arguments_type(const Typist *typist, CommandKind kind, FILE *out) {
    Random *random = typist->random;
    Topic topic = {.typist = typist, .kind = kind, .random = random, .world = typist->fleet->world};
    topic.train = choose_train(typist, kind);
    topic.run = choose_run(typist);
    topic.signal = ANY(random, &topic.world->signals);
    if (kind == COMMAND_PREVIEW && !one_in(random, 4)) {
        kind = one_in(random, 2) ? COMMAND_BUILD : COMMAND_DEMOLISH;
        fprintf(out, " %s", command_table[kind].name);
    }
    if (kind == COMMAND_BUILD || kind == COMMAND_DEMOLISH) {
        building_type(typist, kind, topic.run, out);
        return;
    }
    const Parameter *parameters = command_table[kind].parameters;
    for (uint32_t i = 0; i < COMMAND_PARAMETERS_MAX && parameters[i].kind != PARAMETER_NONE; i++) {
        if (parameters[i].optional && !one_in(random, i == 0 ? 2 : 5)) {
            return;
        }
        for (uint32_t count = parameters[i].repeats ? 1 + random_below(random, 3) : 1; count > 0;
             count--) {
            type_argument(&topic, &parameters[i], out);
        }
    }
}
